import type { Action } from "../../schema/domain/action.ts";
import type { ReturnState } from "../../schema/domain/ledger.ts";
import type { Order, SourceRefund, SourceReturn, Units, WriteStatus } from "../../schema/domain/order.ts";
import type { Arrival } from "../../schema/domain/returns/arrivals.ts";
import { givesCredit, namedLines, paysBack, TRAITS } from "../actions/traits.ts";
import { minorOf, sum } from "../normalize/paid.ts";
import { stillHeld } from "./returns/owed.ts";

/** A ledger entry, as far as the maths needs it. */
export interface Claim {
  key: string;
  reference: string | null;
  status: WriteStatus;
  action: Action;
  /** The units that the shop had refunded outside Handrail when the entry was made. */
  unitsElsewhere: Units[];
  returnState?: ReturnState | null;
  /** The source knows nothing of this return or exchange. */
  kept?: boolean;
  arrivals?: Arrival[];
  restClosed?: boolean;
  /** Null when the policy allowed it. */
  approvedBy?: string | null;
  /** Set when staff, and not the source, said how it ended. */
  settledBy?: string | null;
}

/** What the shop did on an order outside Handrail. */
export interface Elsewhere {
  /** Minor units paid back; NaN when one of the amounts is unreadable, or cannot be told from an unsettled claim. */
  minor: number;
  /** Those that the source lists, and that match no entry. */
  refunds: SourceRefund[];
  refundedUnits: Units[];
  /** In the shop's own returns that it has yet to refund. */
  returningUnits: Units[];
}

export function unitsOf(lineId: string, lines: Units[]): number {
  return sum(lines.filter(({ id }) => id === lineId).map(({ quantity }) => quantity));
}

const isRefund = ({ action }: Claim): boolean => TRAITS[action.kind].pays === "exact";

/** Whether a source's refund or return is this claim. A source may number the two lists alike. */
export function isRecordOf(
  claim: Claim,
  list: "refunds" | "returns",
  record: Pick<SourceRefund, "id" | "key"> & Partial<Pick<SourceRefund, "amount">>,
): boolean {
  if (record.key === claim.key) return true;
  if (record.id !== claim.reference) return false;
  const { kind, amount } = claim.action;
  const { goodsTravelBack, pays } = TRAITS[kind];
  if (list === "returns") return goodsTravelBack;
  // A cancellation's reference is its refund's id, or one of its own that an earlier refund may share.
  return (
    pays === "exact" || ((pays === "rest" || pays === "quoted") && !!amount && record.amount?.minor === amount.minor)
  );
}

/** The entries that hold money and units. A return gives each parcel's up to its payout, unless that fails. */
export function liveClaims(entries: Claim[]): Claim[] {
  const standing = entries.filter(({ status, returnState }) => status !== "failed" && returnState !== "cancelled");
  const payouts = standing.filter(({ action }) => action.forReturn);
  return standing.flatMap((claim) => stillHeld(claim, payouts));
}

/**
 * Staff may record a refund that they made in the shop under any reference. The shop's record of it is one for the same
 * amount and no other lines, which has come on top of what the shop had paid back before.
 */
function withHandRefunds({ refunds, currency }: Order, claims: Claim[]): Claim[] {
  const isListed = (claim: Claim): boolean => !!refunds?.some((refund) => isRecordOf(claim, "refunds", refund));
  if (!claims.some((claim) => claim.settledBy && !isListed(claim))) return claims;
  let free = (refunds ?? []).filter(
    (refund) => refund.status !== "failed" && !claims.some((claim) => isRecordOf(claim, "refunds", refund)),
  );
  return claims.map((claim) => {
    const { amount, refundedElsewhere } = claim.action;
    const lines = namedLines(claim.action);
    if (!claim.settledBy || !isRefund(claim) || !amount || isListed(claim)) return claim;
    const risen = sum(free.map((refund) => minorOf(refund.amount, currency))) - refundedElsewhere;
    const made = free.findLast(
      (refund) =>
        refund.amount?.minor === amount.minor && (refund.lines ?? []).every(({ id }) => unitsOf(id, lines) > 0),
    );
    if (!made || !(risen >= amount.minor)) return claim;
    free = free.filter((refund) => refund !== made);
    return { ...claim, reference: made.id };
  });
}

/** The ids of the source's refunds and returns that are the ledger's own entries. */
export function recordsOf(order: Order, entries: Claim[]): Record<"refunds" | "returns", string[]> {
  const claims = withHandRefunds(order, entries);
  const own = (list: "refunds" | "returns"): string[] =>
    (order[list] ?? []).filter((record) => claims.some((claim) => isRecordOf(claim, list, record))).map(({ id }) => id);
  return { refunds: own("refunds"), returns: own("returns") };
}

function listedAs({ refunds }: Order, claim: Claim): SourceRefund[] {
  return (refunds ?? []).filter((refund) => refund.status !== "failed" && isRecordOf(claim, "refunds", refund));
}

/** What the source should have paid out for a claim by now. */
function paidOut(order: Order, claim: Claim): number {
  const { kind, amount, bonus } = claim.action;
  const minor = (amount?.minor ?? 0) - (bonus?.minor ?? 0);
  // Credit, or what an own action pays, is no refund unless the source itself lists it as one.
  if (givesCredit(kind) || TRAITS[kind].pays === "quoted")
    return sum(listedAs(order, claim).map((refund) => minorOf(refund.amount, order.currency)));
  if (TRAITS[kind].pays === "difference") return claim.kept ? 0 : Math.max(0, -minor);
  if (TRAITS[kind].pays !== "on_arrival") return minor;
  if (claim.returnState === "refunded") return minor;
  // A source's "refunded" may mean only the parcels that Handrail has paid.
  if (claim.arrivals?.length && claim.returnState === "open") return 0;
  return order.returns.some((made) => made.status === "refunded" && isRecordOf(claim, "returns", made)) ? minor : 0;
}

/** Each refund that is tried both in and out of a total doubles the work. */
const TRIED_BOTH_WAYS = 12;

/**
 * A sum of whole amounts that is no more than `limit`: the largest, unless one before the last twelve must be left out.
 * A smaller sum counts more as the shop's own, so it can only lower what is paid.
 */
function mostWithin(limit: number, amounts: number[]): number {
  if (sum(amounts) <= limit) return sum(amounts);
  const earlier = amounts.slice(0, -TRIED_BOTH_WAYS);
  const totals = [earlier.reduce((total, amount) => (total + amount <= limit ? total + amount : total), 0)];
  for (const amount of amounts.slice(-TRIED_BOTH_WAYS)) {
    totals.push(...totals.map((total) => total + amount).filter((total) => total <= limit));
  }
  return Math.max(...totals);
}

/** The part of the order's `refunded` that is not ours. It may lack any of our refunds yet, but never half of one. */
function unexplained(order: Order, claims: Claim[]): number {
  const counted = minorOf(order.refunded, order.currency);
  // Those most likely to be missing come last: the newest, and then the unsettled.
  const byCertainty = claims.toSorted((a, b) => Number(b.status === "succeeded") - Number(a.status === "succeeded"));
  const amounts = (areRefunds: boolean): number[] =>
    byCertainty.filter((claim) => isRefund(claim) === areRefunds).map((claim) => paidOut(order, claim));
  return counted - mostWithin(counted, amounts(true)) - sum(amounts(false));
}

function minorElsewhere(order: Order, claims: Claim[], refunds: SourceRefund[], unmatched: SourceRefund[]): number {
  // A source pays for our returns and cancellations with refunds of its own, which need not carry the key.
  const unkeyed = claims.filter(
    (claim) => !isRefund(claim) && !refunds.some((refund) => isRecordOf(claim, "refunds", refund)),
  );
  const paidFor = (some: Claim[]): number => sum(some.map((claim) => paidOut(order, claim)));
  const minor = Math.max(
    0,
    sum(unmatched.map(({ amount }) => minorOf(amount, order.currency))) - paidFor(unkeyed),
    unexplained(order, claims),
    ...claims.map(({ action }) => action.refundedElsewhere),
  );
  // With only a running total, a rise may be an unsettled claim or a refund made by hand, and both may get paid.
  const settled = claims.filter(({ status }) => status === "succeeded");
  const isAmbiguous = order.refunds === null && minorOf(order.refunded, order.currency) - paidFor(settled) > minor;
  return isAmbiguous ? Number.NaN : minor;
}

function showsAsPaid({ refunds }: Order, claim: Claim): boolean {
  if (!refunds) return claim.status === "succeeded";
  return refunds.some((refund) => refund.status === "succeeded" && isRecordOf(claim, "refunds", refund));
}

/**
 * Tells the shop's own refunds and returns from the ledger's `entries`. A source's counters mix the
 * two and may lag, so no figure here falls below the one that an earlier claim saw.
 */
export function findElsewhere(order: Order, entries: Claim[]): Elsewhere {
  const claims = withHandRefunds(order, liveClaims(entries));
  // A return that staff cancelled here may stay open at the source. If it moves on there, it is the shop's own.
  const isOurs = (made: SourceReturn): boolean =>
    entries.some(
      (entry) =>
        entry.status !== "failed" &&
        isRecordOf(entry, "returns", made) &&
        (entry.returnState !== "cancelled" || made.status === "open"),
    );
  const theirs = order.returns.filter((made) => made.status !== "cancelled" && !isOurs(made));
  const refunded = theirs.filter(({ status }) => status === "refunded").flatMap(({ lines }) => lines);
  // An open return that names no lines could be for any of them.
  const covered = ({ lines }: SourceReturn): Units[] => (lines.length > 0 ? lines : order.lines);
  const refunds = (order.refunds ?? []).filter(({ status }) => status !== "failed");
  const unmatched = refunds.filter((refund) => !claims.some((claim) => isRecordOf(claim, "refunds", refund)));
  const minor = minorElsewhere(order, claims, refunds, unmatched);
  const booked = minor > 0 ? unmatched.flatMap(({ lines = [] }) => lines) : [];
  // A source may count a credited unit as refunded. That hides none of the shop's while its list shows no refund.
  const mayBeCounted = (claim: Claim): boolean =>
    (minor === 0 && order.refunds !== null) || listedAs(order, claim).length > 0;
  // Once the shop has refunded too, a counted unit is ours only if our refund shows. Else ours would hide theirs.
  const ours = claims
    .filter((claim) => minor === 0 || !isRefund(claim) || showsAsPaid(order, claim))
    .filter((claim) =>
      givesCredit(claim.action.kind) ? mayBeCounted(claim) : paysBack(claim.action.kind) && paidOut(order, claim) > 0,
    )
    .flatMap(({ action }) => action.lines);

  const refundedUnits = order.lines.map(({ id, refundedQuantity }) => ({
    id,
    quantity: Math.max(
      refundedQuantity - unitsOf(id, ours),
      unitsOf(id, refunded),
      unitsOf(id, booked),
      ...claims.map(({ unitsElsewhere }) => unitsOf(id, unitsElsewhere)),
    ),
  }));
  return {
    minor,
    refunds: unmatched,
    refundedUnits: refundedUnits.filter(({ quantity }) => quantity > 0),
    returningUnits: theirs.filter(({ status }) => status !== "refunded").flatMap(covered),
  };
}
