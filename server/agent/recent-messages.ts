import type { EventOf, StoredEvent } from "../../schema/domain/events.ts";
import { customerMessage, escapeText } from "./markup.ts";

const EARLIER_MESSAGE_LENGTH = 1000;
const UNANSWERED_MAILS = 4;

/**
 * Recent events as a model may read them. The customer's messages of their latest turn stand word for word, and so
 * do mails whose answer was never sent; the `earlierCount` messages nearest to the end are kept as context, shortened.
 */
export function renderTranscript(events: StoredEvent[], earlierCount: number): string {
  const latest = events.findLastIndex(isFromCustomer);
  const turnStart = events.findLastIndex(({ type }, position) => type === "turn_ended" && position < latest);
  const answered = events.findLastIndex((event, position) => isAnswerToMail(event) && position < latest);
  const unanswered = events.slice(answered + 1).filter((event) => event.type === "message" && event.mail);
  const current = new Set(
    [...unanswered.slice(-UNANSWERED_MAILS), ...events.slice(turnStart + 1)].filter(isFromCustomer),
  );
  const messages = events.filter((event) => event.type === "message");
  const earlier = new Set(messages.filter((message) => !current.has(message)).slice(-earlierCount));
  return messages
    .flatMap((message) => {
      if (current.has(message)) return [customerMessage(wordsOf(message))];
      return earlier.has(message) ? [earlierMessage(message)] : [];
    })
    .join("\n");
}

/** A notice is none, and neither is what comes of a card: the customer may have written about more since. */
export function isAnswerToMail(event: StoredEvent): boolean {
  if (event.type === "message")
    return event.author === "staff" || (event.author === "agent" && event.fixed !== "outcome");
  return event.type === "proposal" || (event.type === "receipt" && event.proposalId === null);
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
