import { eq } from "drizzle-orm";
import type { Database } from "../../../schema/database.ts";
import type { Action, ActionRequest } from "../../../schema/domain/action.ts";
import type { Assessment } from "../../../schema/domain/decision.ts";
import type { Order, OrderRef } from "../../../schema/domain/order.ts";
import { onOrder, orderIdOf } from "../../../schema/domain/own-actions/account.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import type { RequestRow } from "../../../schema/tables/shop/requests.ts";
import { tickets } from "../../../schema/tables/shop/tickets.ts";
import { valuesText } from "../../actions/custom/wording.ts";
import { namedLines } from "../../actions/traits.ts";
import type { AssessFailure, Confirmation, Execution, Requester } from "../../ports/shop-api.ts";
import { unitsOf } from "../../rules/claims.ts";
import { beyond, covers, including, overlap } from "../../rules/continuation.ts";
import { isSameQuote } from "../../rules/request.ts";
import { say } from "../../texts/say.ts";
import { type Assessor, obstacleTo, type Prepared } from "../ledger/assessor.ts";
import { entriesOn } from "../ledger/entries.ts";
import { entriesOf, lastingHold, live, requestsOn, waitingOn } from "./rows.ts";

// What a customer's ask comes to, given their requests so far. All of it is synchronous.

/** Why a request stays with staff whatever the policy would allow. */
const HOLDS = {
  earlier_decline: "Staff have declined such a request before.",
  reason_changed: "The customer has changed the reason for this request.",
  maybe_answered:
    "Money has gone back on this order since the request was made. Check that it was not for these items.",
  with_staff: "Staff are already working on this request.",
};

/** For a new ask: it is no second request for units that are under way, and it continues one that waits for staff. */
export function resolveAsk(db: Database, order: Order, ask: ActionRequest): Result<ActionRequest, "not_allowed"> {
  const underWay = requestsOn(db, order)
    .filter((request) => request.state === "under_way" || request.state === "with_staff")
    .filter((request) => overlap(ask, request.action) && live(entriesOf(db, request)).length > 0)
    .map(({ action }) => action);
  const rest = beyond(ask, underWay);
  if (rest) return withWaiting(db, order, rest);
  const units = underWay.flatMap(namedLines).map(({ id, quantity }) => `${quantity} of line ${id}`);
  const more = ` It covers ${units.join(" and ")}. Only if the customer means further units, ask for the total, those included.`;
  const [{ own } = {}] = underWay;
  const earlier = own?.values.length
    ? ` It was sent with ${valuesText(own)}, and no other values can be until it ends.`
    : "";
  return fail(
    "not_allowed",
    `This request is already under way${onOrder(orderIdOf(order))}.${units.length ? more : earlier}`,
  );
}

export function withWaiting(db: Database, order: Order, ask: ActionRequest): Result<ActionRequest, "not_allowed"> {
  const waiting = waitingOn(db, order, ask).map(({ action }) => action);
  const whole = including(ask, waiting);
  return whole
    ? ok(whole)
    : fail("not_allowed", "Staff are deciding a larger request that includes these items, and only they can split it.");
}

/** The entries that have remedied units of this action's lines. */
function remediesOn(db: Database, action: Action): string[] {
  return entriesOn(db, action.order)
    .filter(({ status, returnState }) => status !== "failed" && returnState !== "cancelled")
    .filter((entry) => !entry.action.forReturn && (namedLines(entry.action).length > 0 || entry.action.own))
    .filter((entry) => overlap(action, entry.action))
    .map(({ id }) => id);
}

/** Those, and the counts of units that the shop has refunded itself, each as a mark that changes when it does. */
function allRemedies(db: Database, assessor: Assessor, order: Order, action: Action): string[] {
  const byTheShop = assessor.balance(order).unitsElsewhere.filter(({ id }) => unitsOf(id, action.lines) > 0);
  return [...remediesOn(db, action), ...byTheShop.map(({ id, quantity }) => `${quantity} of ${id}`)];
}

/** Whether the complaint that a quote was for has had its remedy since, in another chat or from staff. */
export function isOvertaken(db: Database, action: Action, knownRemedies: string[] = []): boolean {
  return remediesOn(db, action).some((id) => !knownRemedies.includes(id));
}

function isInHand(db: Database, request: RequestRow): boolean {
  const own = db.select().from(tickets).where(eq(tickets.requestId, request.id));
  return own.all().some(({ id, status, handoff }) => {
    // With no action to approve, a write has gone half way and only a person can finish it.
    return status === "claimed" || (id === request.ticketId && !handoff.recommendedAction.action);
  });
}

function holdOn(db: Database, order: OrderRef, action: Action, waiting: RequestRow[]): keyof typeof HOLDS | null {
  const lasting = lastingHold(db, waiting, action);
  if (lasting) return lasting;
  if (waiting.some((request) => isInHand(db, request) || !covers(action, request.action))) return "with_staff";
  const declined = requestsOn(db, order).filter(({ state }) => state === "declined");
  return declined.some((request) => overlap(action, request.action)) ? "earlier_decline" : null;
}

/** Decides a resolved ask under the policy, and keeps with staff what they have a hand in. */
export function assessAsk(
  db: Database,
  assessor: Assessor,
  requester: Requester,
  prepared: Prepared,
): Result<Assessment, AssessFailure> {
  const assessed = assessor.assess(requester, prepared);
  if (!assessed.ok || !assessed.value.action) return assessed;
  const { action, decision } = assessed.value;
  const waiting = waitingOn(db, prepared.order, action);
  const isRepeat = waiting.length === 1 && waiting.every((request) => isSameQuote(request.action, action));
  const assessment = {
    ...assessed.value,
    remedies: allRemedies(db, assessor, prepared.order, action),
    ...(action.own && waiting.length > 0 && !isRepeat && { amends: true }),
  };
  // What staff are asked to make an exception for is not refused behind their backs.
  const hold = decision.outcome === "deny" ? isRepeat && "with_staff" : holdOn(db, prepared.order, action, waiting);
  const withStaff = isRepeat && waiting.every(({ confirmed }) => confirmed);
  if (!hold && decision.outcome !== "review") return ok(assessment);

  const detail = [decision.outcome === "review" && decision.detail, hold && HOLDS[hold]].filter(Boolean).join(" ");
  const explanation = say(requester.locale, "decision.review");
  const held = hold && decision.outcome !== "review" && { outcome: "review" as const, cause: hold, explanation };
  return ok({ ...assessment, decision: { ...decision, ...held, detail }, ...(withStaff && { withStaff }) });
}

/** The last checks of a confirmed proposal. An assessment means that it may be carried out. */
export function checkConfirmed(
  db: Database,
  assessor: Assessor,
  confirmation: Confirmation,
  prepared: Prepared,
): Execution | Assessment {
  const { action, remedies = [] } = confirmation;
  const current = allRemedies(db, assessor, prepared.order, action);
  if (current.some((mark) => !remedies.includes(mark))) return { type: "overtaken" };
  if (current.length < remedies.length) {
    return { type: "refused", code: "not_allowed", message: "An earlier remedy for these items has fallen through." };
  }
  const assessed = assessAsk(db, assessor, confirmation, prepared);
  if (!assessed.ok)
    return {
      type: "refused",
      code: assessed.error.code,
      message: assessed.error.message,
      reason: assessed.error.reason,
    };
  return obstacleTo(confirmation, assessed.value) ?? assessed.value;
}
