import type { StoredEvent } from "../../../schema/domain/events.ts";
import type { Job } from "../../../schema/stored/conversation-state.ts";
import type { TurnReport } from "../../ports/shop-api.ts";
import { endingOf } from "../../rules/chat-ending.ts";
import type { ChatContext } from "../chat-context.ts";
import { contactOf } from "../identity/contact.ts";
import { settledSeq } from "../mail/state.ts";

const EVENTS_PER_REPORT = 100;
const RECENT_EVENTS = 100;
const RECENT_TRACES = 100;

/** A visitor who is only signed in, and has said nothing, has not had a chat. */
const UNREMARKABLE = new Set<StoredEvent["type"]>(["verified", "verification_lapsed", "turn_ended"]);

/** Whether something happened outside the agent's turns, which report for themselves. */
export function hasUnreportedNews({ store, state }: ChatContext): boolean {
  if (state.reportedSeq === state.lastSeq) return false;
  return store
    .eventsAfter(state.reportedSeq)
    .some(({ type }) => !UNREMARKABLE.has(type) || (type === "verified" && state.reportedSeq > 0));
}

/** The chat as it stands now, for the Shop's index. It holds only what the customer can see. */
export function buildReport(chat: ChatContext, job: Extract<Job, { type: "report" }>): TurnReport {
  const { store, state } = chat;
  const contact = contactOf(chat);
  const events = store
    .eventsAfter(state.reportedSeq)
    .filter(({ seq }) => seq <= settledSeq(chat))
    .slice(0, EVENTS_PER_REPORT);
  return {
    conversationId: store.id,
    turnId: job.turnId,
    mode: state.mode,
    customerEmail: state.ownerEmail,
    contactEmail: contact.proven ? null : contact.email,
    usage: job.usage,
    modelHealth: job.modelHealth,
    rating: job.rating,
    ending: endingOf(store.recentEvents(RECENT_EVENTS), store.traces(RECENT_TRACES)),
    lastSeq: events.at(-1)?.seq ?? state.reportedSeq,
    messages: events
      .filter((event) => event.type === "message")
      .map(({ seq, author, text }) => ({ seq, author, text })),
  };
}
