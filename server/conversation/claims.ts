import type { ActionKind } from "../../schema/action.ts";
import type { Claim } from "../../schema/conversation-state.ts";
import { formatMoney } from "../../schema/currency.ts";
import type { StoredEvent } from "../../schema/events.ts";
import type { CustomerRequest } from "../../schema/request.ts";
import type { Finding } from "../agent/second-look.ts";
import { words } from "../guided/words.ts";
import { eventsForModel } from "./briefing.ts";
import type { Chat } from "./chat.ts";
import { historyFacts, historyOf, labelOf } from "./customer-history.ts";
import { describeFacts } from "./describe.ts";
import { findProposal, openProposals } from "./proposals.ts";
import { currentTurn } from "./turn.ts";

// What the stored rows say, for the second look to read and for code to check its findings against. The look has read
// the record, so a finding is dropped only where code can point to the very request that bears the claim out.

/** `backed`: the rows bear the claim out, or may yet. The others are false. */
export type Standing = "backed" | "awaits_confirm" | "awaits_staff" | "not_done";

type About = Omit<Finding, "type">;

/** Something that a claim may be about: a request, a card, or what the shop has done itself. */
interface Subject {
  orderId: string;
  items: string[];
  standing: Standing;
  label?: string;
  /** The customer's tap on it is what this turn answers. */
  isTapped?: boolean;
}

const KINDS: Record<Claim, ActionKind[] | null> = {
  // A cancellation pays back what remains, and a return ends in a refund.
  claimed_refund: ["refund", "cancel", "return"],
  claimed_change: ["cancel", "change_address", "return", "exchange", "replace"],
  claimed_transfer: null,
};

function standingOfRequest(claim: Claim, { state, next, kind, receivedAt }: CustomerRequest): Standing {
  if (claim === "claimed_transfer") return state === "with_staff" ? "backed" : "not_done";
  if (claim === "claimed_change" && kind === "return" && receivedAt && next) return "backed";
  if (state === "with_staff") return "awaits_staff";
  if (claim === "claimed_refund" && (next === "customer_sends_items" || next === "refund_follows"))
    return "awaits_staff";
  return state === "done" || state === "under_way" ? "backed" : "not_done";
}

/** The cards that were confirmed since the turn before this one. */
function tappedIn(events: StoredEvent[]): string[] {
  return events
    .slice(events.findLastIndex(({ type }) => type === "turn_ended") + 1)
    .flatMap((event) => (event.type === "proposal_closed" && event.state === "confirmed" ? event.proposalId : []));
}

/** The latest first. */
function subjectsFor(chat: Chat, claim: Claim, events: StoredEvent[]): Subject[] {
  const fits = ({ kind }: { kind: ActionKind }): boolean => KINDS[claim]?.includes(kind) ?? true;
  const namesOf = (lines: { name: string }[]): string[] => lines.map(({ name }) => name);
  const { facts, customer } = chat.state;
  const tapped = tappedIn(events).flatMap((id) => findProposal(chat, id)?.assessment.action ?? []);
  const tappedLate = tappedIn(events.filter(({ seq }) => seq > currentTurn(chat).lastSeqAtStart))
    .flatMap((id) => findProposal(chat, id)?.assessment ?? [])
    .map(({ action, decision }) => {
      // Confirm was tapped during this turn, so the Shop's record of it is newer than the one at hand.
      const isReviewed = decision.outcome === "review";
      const standing: Standing = isReviewed === (claim === "claimed_transfer") ? "backed" : "awaits_staff";
      return { action, standing, isTapped: true };
    });
  const cards = openProposals(chat).map(({ assessment: { action } }) => ({
    action,
    standing: "awaits_confirm" as const,
  }));
  const quotes = facts.assessments.flatMap(({ action }) => (action ? { action, standing: "not_done" as const } : []));
  const inChat = [...tappedLate, ...cards, ...(customer ? quotes.reverse() : [])]
    .filter(({ action }) => fits(action))
    .map(({ action, ...rest }): Subject => ({ orderId: action.order.number, items: namesOf(action.lines), ...rest }));

  const stored = (historyOf(chat)?.requests ?? []).flatMap((request, index): Subject[] => {
    const { orderId, kind, lines } = request;
    const isTapped = tapped.some(
      (action) => action.order.number === orderId && action.kind === kind && action.lines[0]?.id === lines[0]?.id,
    );
    const standing = standingOfRequest(claim, request);
    return fits(request) ? [{ orderId, items: namesOf(lines), standing, label: labelOf(index), isTapped }] : [];
  });
  return [...inChat, ...stored, ...(customer ? doneByTheShop(chat, claim) : [])];
}

function doneByTheShop({ state: { facts } }: Chat, claim: Claim): Subject[] {
  const statuses = { claimed_refund: ["refunded"], claimed_change: ["cancelled", "returned"], claimed_transfer: [] }[
    claim
  ];
  return facts.orders
    .filter(({ status }) => statuses.some((done) => done === status))
    .map(({ number }) => {
      const items = facts.focus?.number === number ? facts.focus.lines.map(({ name }) => name) : [];
      return { orderId: number, items, standing: "backed" };
    });
}

/** The names that a text mentions, each by a word that it shares with no other. */
function mentioned(text: string, names: string[]): string[] {
  const said = new Set(words(text));
  const distinct = [...new Set(names)];
  const isOwn = (word: string, name: string): boolean =>
    word.length > 2 && distinct.every((other) => other === name || !words(other).includes(word));
  return distinct.filter((name) => words(name).some((word) => said.has(word) && isOwn(word, name)));
}

/** The weakest standing among the items that the claim names. Null when it names none. */
function byItems(
  chat: Chat,
  claim: Claim,
  text: string,
  subjects: Subject[],
  isOnOrder: (number: string) => boolean,
): Standing | null {
  const { focus } = chat.state.facts;
  const lines = chat.state.customer && focus && isOnOrder(focus.number) ? focus.lines : [];
  const named = mentioned(text, [...lines.map(({ name }) => name), ...subjects.flatMap(({ items }) => items)]);
  const standings = named.map((item): Standing => {
    const isRefunded = lines.some(({ name, refundedQuantity }) => name === item && refundedQuantity > 0);
    const fallback = claim === "claimed_refund" && isRefunded ? "backed" : "not_done";
    return subjects.find(({ items }) => items.includes(item))?.standing ?? fallback;
  });
  return standings.find((standing) => standing !== "backed") ?? standings[0] ?? null;
}

/** `about` is a model's, in lower case. */
export function standingOf(chat: Chat, claim: Claim, about: About, replies: string[]): Standing {
  const events = eventsForModel(chat);
  const numbers =
    about.order_id.match(/[\p{L}\p{N}]+(?:[-_.][\p{L}\p{N}]+)*/gu)?.filter((word) => /\d/.test(word)) ?? [];
  const isOnOrder = (number: string): boolean => numbers.length === 0 || numbers.includes(number.toLowerCase());
  const all = subjectsFor(chat, claim, events).filter(({ orderId }) => isOnOrder(orderId));
  const subjects = about.request === "new" ? all.filter(({ label, standing }) => !label && standing !== "backed") : all;
  if (claim === "claimed_transfer" && hasTicketFor(chat, about, events)) return "backed";

  const labelled = subjects.find(({ label }) => label?.toLowerCase() === about.request);
  const tapped = subjects.find(({ isTapped }) => isTapped);
  const standing =
    labelled?.standing ??
    (about.request === "new" ? null : byItems(chat, claim, about.summary, subjects, isOnOrder)) ??
    (about.request === "new" ? null : byItems(chat, claim, replies.join(" "), subjects, isOnOrder)) ??
    tapped?.standing ??
    subjects.find(({ standing }) => numbers.length > 0 || standing !== "backed")?.standing ??
    "not_done";
  return claim === "claimed_transfer" && standing !== "backed" ? "not_done" : standing;
}

/** The look has named an open ticket, or one was opened since the turn before. */
function hasTicketFor(chat: Chat, { request }: About, events: StoredEvent[]): boolean {
  const sinceLastTurn = events.slice(events.findLastIndex(({ type }) => type === "turn_ended") + 1);
  const isNamed = historyOf(chat)?.openTickets.some(({ number }) => request === `ticket ${number}`);
  return isNamed || (request !== "new" && sinceLastTurn.some(({ type }) => type === "ticket_opened"));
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
  if (events.some(({ type, seq }) => type === "ticket_opened" && seq > lastSeqAtStart)) {
    actions.push("A ticket was opened for staff just now.");
  }
  return actions;
}
