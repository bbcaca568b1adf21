import type { EventOf } from "../../../schema/domain/events.ts";
import type { MailedEvent } from "../../ports/mail-replies.ts";
import type { ChatContext } from "../chat-context.ts";
import { findProposal } from "../proposals/proposals.ts";

/** One mail can answer several turns. What a later one has replaced or said again is left out of it. */
export function stillHolds(chat: ChatContext, event: MailedEvent, all: MailedEvent[]): boolean {
  const isLast = (isAlike: (other: MailedEvent) => boolean): boolean => event === all.findLast(isAlike);
  switch (event.type) {
    case "proposal":
      return findProposal(chat, event.proposalId)?.state === "open";
    case "verification_required":
      return !chat.state.customer && isLast(({ type }) => type === event.type);
    case "receipt":
      return isLast((other) => other.type === "receipt" && other.entryId === event.entryId);
    case "order":
      return isLast((other) => other.type === "order" && other.order.orderId === event.order.orderId);
    case "message":
      if (!event.fixed) return true;
      return isLast((other) => other.type === "message" && other.text === event.text) && isApt(chat, event, all);
    default:
      return true;
  }
}

/** Code's sentence about a card goes with that card. */
function isApt(chat: ChatContext, message: EventOf<"message">, all: MailedEvent[]): boolean {
  if (message.fixed === "verify") return !chat.state.customer;
  if (message.fixed !== "card") return true;
  const before = all.slice(0, all.indexOf(message));
  const round = before.slice(before.findLastIndex((event) => event.type === "message" && event.fixed === "card") + 1);
  const cards = round.filter(({ type }) => type === "proposal");
  return cards.length === 0 || cards.some((card) => stillHolds(chat, card, all));
}
