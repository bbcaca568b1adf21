import type { Action, ActionKind } from "../../schema/action.ts";
import type { CaseFacts, EntryFact, OrderFact } from "../../schema/case-facts.ts";
import { formatMoney, type Money } from "../../schema/currency.ts";
import type { Assessment } from "../../schema/decision.ts";

// Code's own sentences about a case, for briefs, notices and handoffs.

const KINDS: Record<ActionKind, string> = {
  refund: "refund",
  return: "return",
  replace: "replacement",
  exchange: "exchange",
  cancel: "cancellation",
  change_address: "address change",
};

function withAmount(kind: ActionKind, amount: Money | null): string {
  if (!amount) return KINDS[kind];
  return `${KINDS[kind]} ${kind === "exchange" ? "with a price difference of" : kind === "refund" ? "of" : "worth"} ${formatMoney(amount)}`;
}

/** "refund of $39.00 for 1 × Kettle on order 1001 (damaged)" */
export function describeAction({ kind, amount, lines, order, reason, address }: Action): string {
  const units = lines
    .map(({ quantity, name, variantName }) => `${quantity} × ${name}${variantName ? ` (to ${variantName})` : ""}`)
    .join(", ");
  const where = address ? ` to ${Object.values(address).filter(Boolean).join(", ")}` : "";
  const why = reason ? ` (${reason.replace("_", " ")})` : "";
  return `${withAmount(kind, amount)}${units && ` for ${units}`} on order ${order.number}${where}${why}`;
}

export function describeOrder({ number, status, total, deliveredAt }: OrderFact): string {
  const delivered = deliveredAt ? `, delivered at ${deliveredAt}` : "";
  return `Order ${number}: status ${status}, total ${total ? formatMoney(total) : "unknown"}${delivered}.`;
}

export function describeEntry({ kind, amount, orderId, status }: EntryFact): string {
  return `Ledger: ${withAmount(kind, amount)} on order ${orderId}, status ${status}.`;
}

export function describeRequest({ action }: Assessment): string {
  return action ? describeAction(action) : "request whose amount could not be worked out";
}

/** Only what the customer may hear: a decision's `detail` names the shop's limits. */
export function describeFacts(facts: CaseFacts, openProposals: Action[]): string[] {
  return [
    ...facts.orders.map((order) => [describeOrder(order), ...order.conflicts.map(({ text }) => text)].join(" ")),
    ...facts.assessments.map(
      (assessment) => `Checked, not carried out: ${describeRequest(assessment)}. ${assessment.decision.explanation}`,
    ),
    ...openProposals.map((action) => `Waiting for the customer's Confirm: ${describeAction(action)}.`),
    ...facts.entries.map(describeEntry),
    ...facts.attempts
      .filter(({ outcome }) => outcome === "source_unavailable")
      .slice(-1)
      .map(({ tool }) => `Earlier, ${tool} could not reach the order system.`),
  ];
}
