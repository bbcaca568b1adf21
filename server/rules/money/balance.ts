import type { Action, ActionKind, Replacement } from "../../../schema/domain/action.ts";
import type { Order, Units } from "../../../schema/domain/order.ts";
import { endsAs, namedLines, TRAITS } from "../../actions/traits.ts";
import { minorOf, shareOf, sum } from "../../normalize/paid.ts";
import { type Claim, findElsewhere, liveClaims, unitsOf } from "../claims.ts";
import { type Adjusted, adjustmentsOn, splitOff } from "./adjustments.ts";
import { asBought } from "./as-bought.ts";
import { type PaidRecord, paymentOf } from "./first-total.ts";
import { placeRefunds } from "./shop-refunds.ts";
import { afterTakeovers, unitsLeftOf } from "./takeovers.ts";
import { dueOn } from "./unpaid.ts";

/** The units of a line that have had no remedy, and the minor units that were paid for them. */
export interface LineBalance extends Units {
  name: string;
  minor: number;
  /** What the shop has paid back on this line without counting a unit. It is already off `minor`. */
  partRefunded: number;
  /** Those of the units that have had part of their price back from Handrail. That too is already off `minor`. */
  adjusted: Adjusted;
}

export interface Balance {
  /** The most that can still go back, in minor units. Null when an amount on the order is unreadable or in doubt. */
  remaining: number | null;
  lines: LineBalance[];
  /** Shipping that would go back with the last unit. */
  shipping: number;
  refundedElsewhere: number;
  unitsElsewhere: Units[];
  /** The part of `refundedElsewhere` that names no line, so that it may have been for any. */
  unnamedRefunds: number;
  /** Due on delivery or not yet paid, and so no part of `remaining`. */
  uncollected: number;
  /** For the next entry to store. Absent while the amount is unreadable or still to be paid. */
  paid?: PaidRecord;
  /** Set when the source shows another total than was paid. All else here goes by what was paid. */
  totalChange?: { paid: number; shown: number };
  /** How far the source has lowered its total for the units that Handrail removed. */
  takenOffTotal: number;
  /** The entries that hold money or units. */
  claims: Claim[];
  /** The swaps that would fall away with the order. They are not among `claims`. */
  undoneSwaps: Action[];
}

/** Which units go first where only some have had part of their price back. */
export type First = "adjusted" | "unadjusted";

/** What has gone back on the units that `take` would remove, and on those that it would leave. */
export function splitAdjusted(line: LineBalance, quantity: number, first: First): ReturnType<typeof splitOff> {
  const passedOver = first === "adjusted" ? 0 : Math.max(0, line.quantity - line.adjusted.quantity);
  return splitOff(line.adjusted, Math.max(0, Math.min(quantity, line.quantity) - passedOver));
}

/** Removes units from a line and returns their cost. Pricing from what remains makes any series add up exactly. */
export function take(line: LineBalance, quantity: number, first: First = "adjusted"): number {
  const units = Math.min(quantity, line.quantity);
  const { taken, left } = splitAdjusted(line, units, first);
  const share = shareOf(line.minor + line.adjusted.minor, units, line.quantity) - taken.minor;
  const minor = Math.min(line.minor, Math.max(0, share));
  line.quantity -= units;
  line.minor -= minor;
  line.adjusted = left;
  return minor;
}

/** An entry holds all that its units cost, so that a kept fee, an exchange or a replacement is never also refunded. */
function held(action: Action): number {
  if (TRAITS[action.kind].pays === "quoted") return action.amount?.minor ?? 0;
  return sum(namedLines(action).map(({ amount }) => amount.minor)) + (action.shipping?.minor ?? 0);
}

/** A return's payout was priced when the return began, so it takes that place. */
function inOrderOfPricing(claims: Claim[], entries: Claim[]): Action[] {
  const places = new Map(entries.map(({ key }, index) => [key, index]));
  const place = ({ key, action }: Claim): number => places.get(action.forReturn ?? key) ?? places.get(key) ?? 0;
  return claims.toSorted((a, b) => place(a) - place(b)).map(({ action }) => action);
}

/** A finished swap on an order that has not left has given the customer nothing, so it ends with the order. */
function endsWithOrder(order: Order, { action, status }: Claim): boolean {
  return order.status === "paid" && status === "succeeded" && TRAITS[action.kind].pays === "difference";
}

/**
 * What is left on an order after the ledger's entries and whatever the shop did itself, for a request of `kind`. One
 * about a `replacement` has the units that this holds.
 */
export function balanceOf(read: Order, all: Claim[], kind?: ActionKind, replacement?: Replacement): Balance {
  // An own action that pays nothing is no write to the order.
  const entries = all.filter(({ action }) => !action.own || action.amount);
  const order = asBought(read, entries);
  const live = liveClaims(entries);
  const undone = kind && TRAITS[kind].claims === "order" ? live.filter((claim) => endsWithOrder(order, claim)) : [];
  const claims = live.filter((claim) => !undone.includes(claim));
  const undoneSwaps = undone.map(({ action }) => action);
  const freed = replacement ? unitsLeftOf(replacement, claims) : [];
  const actions = afterTakeovers(inOrderOfPricing(claims, entries), freed);
  const claimed = actions.flatMap(({ lines }) => lines);
  const paid = paymentOf(order, entries);
  const elsewhere = findElsewhere(order, entries);
  const placed = paid && placeRefunds(order, paid, elsewhere);

  const lines = order.lines.map(({ id, name, quantity }, index): LineBalance => {
    const left = Math.max(0, quantity - unitsOf(id, claimed));
    const spent = sum(claimed.filter((line) => line.id === id).map(({ amount }) => amount.minor));
    const adjustments = adjustmentsOn(id, actions);
    const minor = left > 0 ? Math.max(0, (paid?.lines[index] ?? 0) - spent - adjustments.spent) : 0;
    const adjusted = adjustments.open;
    const line = { id, name, quantity: left, minor, partRefunded: placed?.onLines[index] || 0, adjusted };
    // Nothing says which units the shop took, and this way no adjustment is forgotten.
    take(line, unitsOf(id, elsewhere.refundedUnits), "unadjusted");
    if (line.partRefunded > 0 && line.partRefunded >= line.minor) take(line, line.quantity);
    else line.minor -= line.partRefunded;
    return line;
  });
  const returning = sum(lines.map((line) => take(line, unitsOf(line.id, elsewhere.returningUnits), "unadjusted")));

  const keepsGoods = actions.some((action) => TRAITS[endsAs(action)].sendsGoods);
  const shippingClaimed = sum(actions.map((action) => action.shipping?.minor ?? 0));
  const shipping = paid && !keepsGoods ? Math.max(0, paid.shipping - shippingClaimed) : 0;

  const uncollected = dueOn(order, entries);
  const balance = {
    lines,
    shipping,
    claims,
    undoneSwaps,
    takenOffTotal: minorOf(order.total, order.currency) - minorOf(read.total, read.currency),
    unitsElsewhere: elsewhere.refundedUnits,
    uncollected,
    paid: uncollected === 0 ? paid?.record : undefined,
    ...(paid?.hasChanged && { totalChange: { paid: paid.record.total, shown: minorOf(order.total, order.currency) } }),
  };
  if (!paid || !placed || Number.isNaN(sum([elsewhere.minor, uncollected, placed.unnamed, ...placed.onLines]))) {
    return { ...balance, remaining: null, refundedElsewhere: 0, unnamedRefunds: 0 };
  }
  const shown = paid.hasChanged ? paid.record.total : sum(paid.lines) + paid.shipping;
  // The total need not show that a swap for something cheaper has paid the difference back.
  const swapped = paid.record.total + sum(undoneSwaps.map(({ amount }) => amount?.minor ?? 0));
  const total = undone.length > 0 ? Math.min(shown, swapped) : shown;
  const unspent = total - sum(actions.map(held)) - elsewhere.minor - returning;
  const remaining = Math.max(0, Math.min(unspent, sum(lines.map(({ minor }) => minor)) + shipping) - uncollected);
  return { ...balance, remaining, refundedElsewhere: elsewhere.minor, unnamedRefunds: placed.unnamed };
}
