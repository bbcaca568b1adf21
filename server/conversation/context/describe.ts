import type { Action } from "../../../schema/domain/action.ts";
import { formatMoney } from "../../../schema/domain/currency.ts";
import type { ActionableAssessment, Assessment } from "../../../schema/domain/decision.ts";
import { onOrder, orderIdOf } from "../../../schema/domain/own-actions/account.ts";
import { type CustomerRequest, isAnswered, type NextStep, type RequestState } from "../../../schema/domain/request.ts";
import type { CaseFacts, EntryFact, OrderFact } from "../../../schema/stored/case-facts.ts";
import { valuesText } from "../../actions/custom/wording.ts";
import { namedLines, nounOf, TRAITS } from "../../actions/traits.ts";
import { type Clock, timeText } from "../../hooks/post/times.ts";
import { whyReview } from "../../rules/tickets/why-review.ts";

// Code's own sentences about a case, for briefs, notices and handoffs.

function withAmount(named: Pick<CustomerRequest, "kind" | "own" | "amount" | "settlesAs">): string {
  const { kind, own, amount, settlesAs } = named;
  const { pays } = TRAITS[kind];
  const values = own?.values.length ? ` (${valuesText(own)})` : "";
  const noun = settlesAs ? `${nounOf(named)} that ends in ${TRAITS[settlesAs].words.noun}` : nounOf(named) + values;
  const link = pays === "difference" ? "with a price difference of" : pays === "exact" ? "of" : "worth";
  return amount ? `${noun} ${link} ${formatMoney(amount)}` : noun;
}

function forUnits(lines: Action["lines"]): string {
  const units = lines.map(
    ({ quantity, name, variantName }) => `${quantity} × ${name}${variantName ? ` (to ${variantName})` : ""}`,
  );
  return units.length > 0 ? ` for ${units.join(", ")}` : "";
}

/** "refund of $39.00 for 1 × Kettle on order 1001 (damaged)" */
export function describeAction(action: Action): string {
  const { order, reason, address } = action;
  const where = address ? ` to ${Object.values(address).filter(Boolean).join(", ")}` : "";
  const why = reason ? ` (${reason.replace("_", " ")}${action.condition ? `, ${action.condition}` : ""})` : "";
  const kept = action.deductions?.map((each) => `${each.type.replace("_", " ")} of ${formatMoney(each.amount)}`);
  const after = kept?.length ? `, after ${kept.join(" and ")}` : "";
  return `${withAmount(action)}${forUnits(namedLines(action))}${onOrder(orderIdOf(order))}${where}${why}${after}`;
}

/** With a `clock`, the time is in the form that a model's results have. The console words a plain one itself. */
export function describeOrder({ number, status, total, deliveredAt }: OrderFact, clock?: Clock): string {
  const delivered = deliveredAt ? `, delivered at ${clock ? timeText(deliveredAt, clock) : deliveredAt}` : "";
  return `Order ${number}: status ${status}, total ${total ? formatMoney(total) : "unknown"}${delivered}.`;
}

/** What was read is not repeated once a request has changed the order, in this chat or anywhere else. */
function describeKnownOrder(order: OrderFact, entries: EntryFact[], requests: CustomerRequest[], clock: Clock): string {
  const own = requests.filter(({ orderId }) => orderId === order.number);
  const carriedOut = [
    ...entries.filter(({ orderId, status }) => orderId === order.number && status === "succeeded"),
    ...own.filter(({ state }) => state === "done"),
  ];
  if (carriedOut.some(({ kind }) => TRAITS[kind].claims === "order")) return `Order ${order.number}: status cancelled.`;
  const isOutdated =
    order.changed || own.some((request) => isAnswered(request) && Date.parse(request.updatedAt) > (order.readAt ?? 0));
  if (isOutdated) return `Order ${order.number} has changed since it was read. Look it up for its status and amounts.`;
  return [describeOrder(order, clock), ...order.conflicts.map(({ text }) => text)].join(" ");
}

export function describeEntry(entry: EntryFact): string {
  const { kind, orderId, status } = entry;
  const unpaid = TRAITS[kind].pays === "on_arrival" ? " Opening it pays nothing." : "";
  return `Ledger: ${withAmount(entry)}${onOrder(orderId)}, status ${status}.${unpaid}`;
}

const STANDINGS: Record<NextStep | RequestState, string> = {
  staff_decide: "It waits for staff, who may or may not approve it.",
  staff_retry: "It did not go through, and staff are following it up.",
  shop_completes: "The order system has accepted it and is still processing it.",
  being_checked: "The order system has not confirmed it, and it is being checked.",
  customer_sends_items: "The return is open. No money moves until the items arrive.",
  refund_follows: "The items have arrived, and have not been refunded yet.",
  with_staff: "It waits for staff.",
  under_way: "It is under way.",
  done: "It has been carried out.",
  declined: "Staff declined it.",
  withdrawn: "It was closed without being carried out.",
  superseded: "Another request took its place.",
};

/** "refund of $39.00 for 1 × Kettle on order 1001. It has been carried out." */
export function describeCustomerRequest(request: CustomerRequest): string {
  const { lines, orderId, state, next, receivedAt, refundedSoFar } = request;
  const arrived = receivedAt && state === "with_staff" ? " These items have arrived." : "";
  const paid = refundedSoFar
    ? ` Its other items came earlier, and ${formatMoney(refundedSoFar)} was refunded for them.`
    : "";
  return `${withAmount(request)}${forUnits(lines)}${onOrder(orderId)}.${arrived} ${STANDINGS[next ?? state]}${paid}`;
}

export function describeRequest({ action }: Assessment): string {
  return action ? describeAction(action) : "request whose amount could not be worked out";
}

function describeChecked(assessment: Assessment): string {
  const { outcome, explanation } = assessment.decision;
  const noCard = outcome === "deny" ? "" : " No card is open for it, so they cannot confirm it until it is proposed.";
  return `Checked, not carried out: ${describeRequest(assessment)}. ${explanation}${noCard}`;
}

function describeCard({ action, decision, alternatives = [] }: ActionableAssessment): string {
  const review = decision.outcome === "review" ? ` Confirm only sends it to staff. ${whyReview(decision)}` : "";
  const others = alternatives.map((other) => describeAction(other.action)).join("; or ");
  return `Waiting for the customer's Confirm: ${describeAction(action)}.${review}${others && ` On the same card they can pick instead: ${others}.`}`;
}

/** Only what the customer may hear: a decision's `detail` names the shop's limits. */
export function describeFacts(
  facts: CaseFacts,
  cards: ActionableAssessment[],
  requests: CustomerRequest[],
  clock: Clock,
): string[] {
  return [
    ...facts.orders.map((order) => describeKnownOrder(order, facts.entries, requests, clock)),
    ...facts.assessments.filter(({ caseId }) => !cards.some((card) => card.caseId === caseId)).map(describeChecked),
    ...cards.map(describeCard),
    ...facts.entries.map(describeEntry),
    ...facts.attempts
      .filter(({ outcome }) => outcome === "source_unavailable")
      .slice(-1)
      .map(({ tool }) => `Earlier, ${tool} could not reach the order system.`),
  ];
}
