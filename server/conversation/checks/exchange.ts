import type { EventOf, StoredEvent } from "../../../schema/domain/events.ts";
import type { Exchange } from "../../agent/second-look-prompt.ts";
import type { ChatContext } from "../chat-context.ts";
import { eventsForModel } from "../context/briefing.ts";
import { currentTurn } from "../turn/turn.ts";
import { sinceLastTurn } from "./assertion-subjects.ts";

const MAX_EARLIER_REPLIES = 4;

type Message = EventOf<"message">;

/** A typed code is stored as dots, and asks for nothing. */
export function isCustomersWords(event: StoredEvent): event is Message {
  return event.type === "message" && event.author === "customer" && /[^•\s]/u.test(event.text);
}

/** What the customer wrote in their last turn among these events. */
function lastWords(events: StoredEvent[]): Message[] {
  const upToThem = events.slice(0, events.findLastIndex(isCustomersWords) + 1);
  return sinceLastTurn(upToThem).filter(isCustomersWords);
}

/** What led to the form, if the customer has just verified. They may have written of other things since. */
function wordsBeforeForm(events: StoredEvent[]): Message[] {
  const at = events.findLastIndex(({ type }) => type === "verification_required");
  const hasVerified = sinceLastTurn(events).some(({ type }) => type === "verified");
  return hasVerified && at >= 0 ? lastWords(events.slice(0, at)) : [];
}

/**
 * What the replies after `readToSeq` answer. After a verification that is the message which led to the form, and in
 * any other turn without words the one before it. It may have been answered in part since.
 */
export function whatWasAsked(chat: ChatContext, readToSeq: number): Pick<Exchange, "messages" | "earlierReplies"> {
  const events = eventsForModel(chat);
  const typed = currentTurn(chat).inputs.flatMap((input) => (input.type === "message" ? [input.text] : []));
  const causes = wordsBeforeForm(events);
  const latest = typed.length > 0 || causes.length === 0 ? lastWords(events) : [];
  const asked = events.filter(isCustomersWords).filter((event) => causes.includes(event) || latest.includes(event));
  const from = asked[0]?.seq ?? readToSeq;
  const earlierReplies = events.flatMap((event) =>
    event.type === "message" && event.author !== "customer" && event.seq > from && event.seq <= readToSeq
      ? [event.text]
      : [],
  );
  return {
    messages: [...new Set([...asked.map(({ text }) => text), ...typed])],
    earlierReplies: earlierReplies.slice(-MAX_EARLIER_REPLIES),
  };
}
