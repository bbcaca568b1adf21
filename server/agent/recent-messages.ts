import type { EventOf, StoredEvent } from "../../schema/domain/events.ts";
import { customerMessage, escapeText } from "./markup.ts";

const EARLIER_MESSAGE_LENGTH = 1000;

/**
 * Recent events as a model may read them. The customer's messages of their latest turn stand word for word;
 * the `earlierCount` messages nearest to the end are kept as context, shortened.
 */
export function renderTranscript(events: StoredEvent[], earlierCount: number): string {
  const latest = events.findLastIndex(isFromCustomer);
  const turnStart = events.findLastIndex(({ type }, position) => type === "turn_ended" && position < latest);
  const current = new Set<StoredEvent>(events.slice(turnStart + 1).filter(isFromCustomer));
  const messages = events.filter((event) => event.type === "message");
  const earlier = new Set(messages.filter((message) => !current.has(message)).slice(-earlierCount));
  return messages
    .flatMap((message) => {
      if (current.has(message)) return [customerMessage(wordsOf(message))];
      return earlier.has(message) ? [earlierMessage(message)] : [];
    })
    .join("\n");
}

/** The subject of a first mail often holds the order's number, or half of the request. */
export function wordsOf({ text, mail }: Pick<EventOf<"message">, "text" | "mail">): string {
  return mail?.isFirst && !text.includes(mail.subject) ? `Subject: ${mail.subject}\n\n${text}` : text;
}

function isFromCustomer(event: StoredEvent): boolean {
  return event.type === "message" && event.author === "customer";
}

function earlierMessage(message: EventOf<"message">): string {
  const [author, text] = [message.author, wordsOf(message)];
  const shown = text.length > EARLIER_MESSAGE_LENGTH ? `${text.slice(0, EARLIER_MESSAGE_LENGTH)} [shortened]` : text;
  return `<earlier from="${author}">${escapeText(shown)}</earlier>`;
}
