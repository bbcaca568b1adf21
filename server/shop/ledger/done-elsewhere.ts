import type { Remedy } from "../../../schema/api/ticket-decisions.ts";
import type { Action } from "../../../schema/domain/action.ts";
import type { Order, OrderRef } from "../../../schema/domain/order.ts";
import { isAccount } from "../../../schema/domain/own-actions/account.ts";
import { ok, type Result } from "../../../schema/result.ts";
import { countedValue, TRAITS } from "../../actions/traits.ts";
import type { AssessFailure } from "../../ports/shop-api.ts";
import { withAdjustedShares } from "../../rules/money/adjustments.ts";
import { type Balance, balanceOf } from "../../rules/money/balance.ts";
import type { ShopContext } from "../context.ts";
import { readSubject } from "../own-actions/calls.ts";
import { traceToOriginal } from "../replacements/trace.ts";
import type { Assessor, NewEntry } from "./assessor.ts";
import { entriesOn } from "./entries.ts";
import type { StaffQuotes } from "./staff-quotes.ts";

// Staff do a thing in the shop and then record it, so the order may already show it. It must count once.

interface Parts {
  assessor: Assessor;
  quotes: StaffQuotes;
}

interface Done {
  email: string;
  ref: OrderRef;
  reference: string;
  /** What the ticket asks for. It is what was done, unless there is a `remedy`. */
  owed: Action | null;
  remedy: Remedy | undefined;
  /** When the ticket was opened. */
  since: string;
}

type Priced = Result<Action, AssessFailure | "quote_changed">;

function untouchedByTheShop(order: Order): Order {
  return {
    ...order,
    status: order.status === "refunded" ? "delivered" : order.status,
    refunded: { minor: 0, currency: order.currency },
    refunds: [],
    returns: [],
    lines: order.lines.map((line) => ({ ...line, refundedQuantity: 0 })),
  };
}

async function price({ assessor, quotes }: Parts, order: Order, remedy: Remedy, done: Done): Promise<Priced> {
  const prepared = await assessor.prepare(order, remedy);
  const asItStands = prepared.ok ? quotes.changed(remedy, prepared.value) : prepared;
  const priced =
    asItStands.ok && !asItStands.value.loweredFrom
      ? asItStands
      : quotes.changed(remedy, { order: untouchedByTheShop(order), request: remedy, products: [] });
  if (!priced.ok) return priced;

  const { refundedElsewhere } = assessor.balance(order);
  const minor = TRAITS[priced.value.kind].pays === "exact" ? (priced.value.amount?.minor ?? 0) : 0;
  const isThisOne = ({ id, amount, createdAt }: NonNullable<Order["refunds"]>[number]): boolean =>
    id === done.reference || (amount?.minor === minor && createdAt !== null && createdAt >= done.since);
  const { owed } = done;
  const hasRisen = owed !== null && refundedElsewhere - owed.refundedElsewhere >= minor;
  const isShown = !asItStands.ok || hasRisen || (order.refunds ?? []).some(isThisOne);
  return ok({
    ...priced.value,
    paid: owed?.paid,
    refundedElsewhere: Math.max(0, refundedElsewhere - (isShown ? minor : 0)),
  });
}

/** Where the reference names one of the shop's refunds, that is what was paid, and it is no earlier refund. */
function asListed(order: Order, balance: Balance, action: Action, reference: string): Action {
  const listed = order.refunds?.find(({ id }) => id === reference)?.amount;
  if (TRAITS[action.kind].pays !== "exact" || !listed || !action.amount) return action;
  const before = Math.max(0, Math.min(action.refundedElsewhere, balance.refundedElsewhere - listed.minor));
  const lowered = { amount: listed, loweredFrom: action.loweredFrom ?? action.amount, payments: undefined };
  return withAdjustedShares({
    ...action,
    refundedElsewhere: before,
    ...(listed.minor < action.amount.minor && lowered),
  });
}

/** The claim for what staff did by hand. Null when the ticket asks for nothing and they name no remedy. */
export async function claimDoneElsewhere(
  context: ShopContext,
  parts: Parts,
  done: Done,
): Promise<Result<NewEntry, AssessFailure | "quote_changed"> | null> {
  const { platform } = context;
  const { email, ref, reference, owed, remedy } = done;
  if (remedy && isAccount(ref)) return null;
  const read = await readSubject(context, email, ref);
  // Nothing is sent, so an order that has since moved to another address need not be read.
  if (!read.ok && read.error.code === "not_found" && owed && !remedy) {
    const columns = { source: ref.source, sourceOrderId: ref.id, kind: owed.kind, customerEmail: email };
    return ok({ ...countedValue(owed), ...columns, action: owed, unitsElsewhere: [], warehouse: null });
  }
  if (!read.ok) return read;
  const traced = remedy && (await traceToOriginal(context, { order: read.value.order, request: remedy }));
  if (traced?.ok === false) return traced;
  const { order } = traced?.value ?? read.value;
  const priced = traced ? await price(parts, order, traced.value.request, done) : owed && ok(owed);
  if (!priced?.ok) return priced;

  const action = asListed(order, parts.assessor.balance(order), priced.value, reference);
  const entries = entriesOn(platform.db, order);
  const recorded = { key: "", reference, status: "succeeded" as const, settledBy: "staff", action, unitsElsewhere: [] };
  const { unitsElsewhere } = balanceOf(order, [...entries, recorded]);
  const claim = parts.assessor.claim(order, action);
  // An exchange that staff made by hand is over, while a return that they opened still waits for its goods.
  const kept = claim.kept && TRAITS[action.kind].pays === "on_arrival";
  return ok({ ...claim, unitsElsewhere, warehouse: null, kept });
}
