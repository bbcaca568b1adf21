import type { ActionKind } from "../../schema/action.ts";
import type { Claim } from "../../schema/conversation-state.ts";
import { formatMoney } from "../../schema/currency.ts";
import type { EventOf, ProposalEnd, StoredEvent } from "../../schema/events.ts";
import { eventsForModel } from "./briefing.ts";
import type { Chat } from "./chat.ts";
import { historyFacts, historyOf } from "./customer-history.ts";
import { describeFacts } from "./describe.ts";
import { openProposals } from "./proposals.ts";
import { currentTurn } from "./turn.ts";

// What the stored rows say, for the second look to read and for code to check its findings against.

/** `backed`: the rows bear the claim out, or may yet. The others are false. */
export type Standing = "backed" | "awaits_confirm" | "awaits_staff" | "not_done";

const RECORDS: Record<Exclude<Claim, "claimed_transfer">, { kinds: ActionKind[]; statuses: string[] }> = {
  // A cancellation pays back what remains.
  claimed_refund: { kinds: ["refund", "cancel"], statuses: ["refunded"] },
  claimed_change: {
    kinds: ["cancel", "change_address", "return", "exchange", "replace"],
    statuses: ["cancelled", "returned"],
  },
};

function stateOf({ proposalId }: EventOf<"proposal">, events: StoredEvent[]): ProposalEnd | "open" {
  const closings = events.filter((event) => event.type === "proposal_closed");
  return closings.findLast((closing) => closing.proposalId === proposalId)?.state ?? "open";
}

/** A review and a failed write each open a ticket without taking the chat from the agent. */
function staffKnow(chat: Chat, events: StoredEvent[]): boolean {
  return (
    events.some(({ type }) => type === "ticket_opened") ||
    chat.state.facts.entries.some(({ status }) => status === "failed") ||
    Boolean(historyOf(chat)?.openTickets.length)
  );
}

/** `orderId` is a model's text, in lower case. Unless it holds a number, a row for any order counts. */
export function standingOf(chat: Chat, claim: Claim, orderId: string): Standing {
  const events = eventsForModel(chat);
  if (claim === "claimed_transfer") return staffKnow(chat, events) ? "backed" : "not_done";

  const { kinds, statuses } = RECORDS[claim];
  const { entries, orders, focus } = chat.state.facts;
  const isNamed = (number: string): boolean => !/\d/.test(orderId) || orderId.includes(number.toLowerCase());
  const matches = (row: { kind: ActionKind; orderId: string }): boolean =>
    kinds.includes(row.kind) && isNamed(row.orderId);
  const written = entries.filter(matches);
  const fromOtherChats = (historyOf(chat)?.refunds ?? []).filter(
    ({ action }) =>
      // An old refund bears out only a claim that names its order.
      kinds.includes(action.kind) && orderId.includes(action.order.number.toLowerCase()),
  );
  if ([...written, ...fromOtherChats].some(({ status }) => status !== "failed")) return "backed";
  if (orders.some(({ number, status }) => isNamed(number) && statuses.includes(status))) return "backed";
  if (claim === "claimed_refund" && focus?.refunded?.minor && isNamed(focus.number)) return "backed";
  if (openProposals(chat).some(({ assessment: { action } }) => matches({ ...action, orderId: action.order.number }))) {
    return "awaits_confirm";
  }

  const proposals = events.filter((event) => event.type === "proposal").filter(matches);
  const confirmed = proposals.findLast((proposal) => stateOf(proposal, events) === "confirmed");
  if (!confirmed) return "not_done";
  // With no entry yet, Confirm was tapped during this turn and the write is about to be made.
  return confirmed.needsReview || written.length > 0 ? "awaits_staff" : "backed";
}

export function describeStoredActions(chat: Chat): string[] {
  const { customer, facts, concerns } = chat.state;
  const { lastSeqAtStart, transfers } = currentTurn(chat);
  const events = eventsForModel(chat);
  const proposed = openProposals(chat).map(({ assessment }) => assessment.action);
  const actions = customer ? [...describeFacts(facts, proposed), ...historyFacts(chat)] : [];
  if (customer && facts.focus?.refunded?.minor) {
    actions.push(`Refunded earlier on order ${facts.focus.number}: ${formatMoney(facts.focus.refunded)}.`);
  }
  for (const event of events) {
    if (event.type === "order" && event.seq > lastSeqAtStart) {
      actions.push(`A card shows the status and tracking of order ${event.order.orderId}.`);
    }
  }
  if (concerns.some(({ needsVerification }) => needsVerification)) actions.push("The verification form is shown.");
  if (transfers.length > 0) actions.push("The chat was passed to another assistant.");
  if (staffKnow(chat, events)) actions.push("A ticket was opened for staff.");
  return actions;
}
