import { formatMoney } from "../../../schema/domain/currency.ts";
import type { StoredEvent } from "../../../schema/domain/events.ts";
import type { Assertion } from "../../../schema/stored/conversation-state.ts";
import type { Finding } from "../../agent/second-look-prompt.ts";
import type { ChatContext } from "../chat-context.ts";
import { eventsForModel } from "../context/briefing.ts";
import { describeFacts } from "../context/describe.ts";
import { historyFacts, historyOf } from "../context/history-facts.ts";
import { openProposals } from "../proposals/proposals.ts";
import { currentTurn, type TurnStep } from "../turn/turn.ts";
import { type Subject, type Support, sinceLastTurn, subjectsFor } from "./assertion-subjects.ts";
import { termsOf } from "./text-form.ts";

// What the stored rows say, for the second look to read and for code to check its findings against. The look has read
// the record, so a finding is dropped only where code can point to the very request that bears the assertion out.

type About = Omit<Finding, "type">;

/** The names that a text mentions, each by a word that it shares with no other. */
function mentioned(text: string, names: string[]): string[] {
  const words = (of: string): string[] => termsOf(of, 3).filter((term) => !/^\d\d?$/.test(term));
  const said = new Set(words(text));
  const distinct = [...new Set(names)];
  const isOwn = (word: string, name: string): boolean =>
    distinct.every((other) => other === name || !words(other).includes(word));
  return distinct.filter((name) => words(name).some((word) => said.has(word) && isOwn(word, name)));
}

/** The weakest support among the items that the assertion names. Null when it names none. */
function byItems(
  chat: ChatContext,
  assertion: Assertion,
  text: string,
  subjects: Subject[],
  isOnOrder: (number: string) => boolean,
): Support | null {
  const { focus } = chat.state.facts;
  const lines = chat.state.customer && focus && isOnOrder(focus.number) ? focus.lines : [];
  const named = mentioned(text, [...lines.map(({ name }) => name), ...subjects.flatMap(({ items }) => items)]);
  const supports = named.map((item): Support => {
    const isRefunded = lines.some(({ name, refundedQuantity }) => name === item && refundedQuantity > 0);
    const fallback = assertion === "claimed_refund" && isRefunded ? "backed" : "not_done";
    return subjects.find(({ items }) => items.includes(item))?.support ?? fallback;
  });
  return supports.find((support) => support !== "backed") ?? supports[0] ?? null;
}

/** `about` is a model's, in lower case. */
export function supportOf(chat: ChatContext, assertion: Assertion, about: About, replies: string[]): Support {
  const events = eventsForModel(chat);
  const numbers =
    about.order_id.match(/[\p{L}\p{N}]+(?:[-_.][\p{L}\p{N}]+)*/gu)?.filter((word) => /\d/.test(word)) ?? [];
  const isOnOrder = (number: string | null): boolean =>
    numbers.length === 0 || number === null || numbers.includes(number.toLowerCase());
  const all = subjectsFor(chat, assertion, events).filter(({ orderId }) => isOnOrder(orderId));
  const subjects = about.request === "new" ? all.filter(({ label, support }) => !label && support !== "backed") : all;
  if (assertion === "claimed_transfer" && hasTicketFor(chat, about, events)) return "backed";

  const labelled = subjects.find(({ label }) => label?.toLowerCase() === about.request);
  const tapped = subjects.find(({ isTapped }) => isTapped);
  const support =
    labelled?.support ??
    (about.request === "new" ? null : byItems(chat, assertion, about.summary, subjects, isOnOrder)) ??
    (about.request === "new" ? null : byItems(chat, assertion, replies.join(" "), subjects, isOnOrder)) ??
    tapped?.support ??
    subjects.find(({ support }) => numbers.length > 0 || support !== "backed")?.support ??
    "not_done";
  return assertion === "claimed_transfer" && support !== "backed" ? "not_done" : support;
}

/** The look has named an open ticket, or one was opened since the turn before. */
function hasTicketFor(chat: ChatContext, { request }: About, events: StoredEvent[]): boolean {
  const isNamed = historyOf(chat)?.openTickets.some(({ number }) => request === `ticket ${number}`);
  return isNamed || (request !== "new" && sinceLastTurn(events).some(({ type }) => type === "ticket_opened"));
}

export function describeStoredActions({ chat, policy }: TurnStep): string[] {
  const clock = { now: chat.platform.now(), policy };
  const { customer, facts, concerns } = chat.state;
  const { lastSeqAtStart, transfers } = currentTurn(chat);
  const events = eventsForModel(chat);
  const proposed = openProposals(chat).map(({ assessment }) => assessment);
  const actions = [
    ...(customer ? describeFacts(facts, proposed, historyOf(chat)?.requests ?? [], clock) : []),
    ...historyFacts(chat),
  ];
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
