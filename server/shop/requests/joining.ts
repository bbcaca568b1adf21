import { eq } from "drizzle-orm";
import type { TicketDetail } from "../../../schema/api/staff.ts";
import { type Handoff, type Priority, prioritySchema } from "../../../schema/domain/handoff-fields.ts";
import { conversationIndex } from "../../../schema/tables/shop/conversation-index.ts";
import type { Referral } from "../../ports/shop-api.ts";
import { recordEscalation } from "../chats/chat-reports.ts";
import type { ShopContext } from "../context.ts";
import { senderOf } from "../inbox/ticket-sender.ts";
import type { Tickets } from "../tickets/tickets.ts";
import { requestById, updateRequest, withChats } from "./rows.ts";

// What happens to an open ticket when its matter comes up again. Each function joins the caller's transaction.

const MOST_CONCERNS = 10;
const JOINED_QUEUE = "The customer is now waiting for a person in the chat.";

export function higher(a: Priority, b: Priority): Priority {
  return prioritySchema.options.indexOf(a) > prioritySchema.options.indexOf(b) ? a : b;
}

/** The ticket keeps its own diagnosis and gains the new one, so nothing is lost if the two matters differ after all. */
export function joinTicket(context: ShopContext, stored: Tickets, ticket: TicketDetail, referral: Referral): void {
  const { conversationId, handoff: latest } = referral;
  const { handoff } = ticket;
  const said = latest.rootCause === handoff.rootCause ? [] : [latest.rootCause, ...latest.openConcerns];
  const concerns = said.filter((text) => !handoff.openConcerns.includes(text));
  const evidence = latest.evidence.filter(
    (item) =>
      item.kind !== "decision" && !handoff.evidence.some(({ ref, text }) => ref === item.ref && text === item.text),
  );
  const isNewChat = ticket.conversationId !== conversationId;
  // A ticket says how well a mail's sender was proved, which would be wrong for another conversation.
  const isMail = ticket.mail !== null || senderOf(context.platform.db, { id: ticket.id, conversationId }) !== null;
  const moves = isNewChat && !isMail && !isHeld(context, ticket);
  const chats = withChats(handoff.otherChats ?? [], [ticket.conversationId ?? conversationId, conversationId]);
  const otherChats = chats.filter((id) => id !== (moves ? conversationId : ticket.conversationId));
  const joinsQueue = !latest.aside && !handoff.inQueue;
  if (concerns.length === 0 && evidence.length === 0 && !moves && !joinsQueue) return;

  const request = requestById(context.platform.db, ticket.requestId);
  if (request && isNewChat) updateRequest(context, request, { chats: withChats(request.chats, [conversationId]) });
  if (isNewChat) recordEscalation(context, conversationId);
  const joined: Handoff = {
    ...handoff,
    ...(!handoff.order && latest.order && orderOf(latest)),
    evidence,
    openConcerns: [...handoff.openConcerns, ...concerns].slice(-MOST_CONCERNS),
    priority: higher(handoff.priority, latest.priority),
    ...(otherChats.length > 0 && { otherChats }),
    ...(joinsQueue && { inQueue: true }),
  };
  const where = moves ? " in a new chat, where replies now go" : isNewChat ? " in another chat" : "";
  const text = joinsQueue ? JOINED_QUEUE : `The customer asked again${where}.`;
  // "It has just arrived" must be read before the refund is approved.
  const mustBeRead = concerns.length > 0 && !joinsQueue && handoff.recommendedAction.action !== null;
  const set = { ...(moves && { conversationId }), ...(mustBeRead && { revision: ticket.revision + 1 }) };
  const revised = stored.revise(ticket, joined, text, set);
  if (joinsQueue && !ticket.activity.some((step) => step.text === JOINED_QUEUE)) stored.alertAgain(revised);
}

export function raiseForChargeback(stored: Tickets, ticket: TicketDetail): void {
  const { handoff } = ticket;
  if (handoff.chargeback) return;
  const raised: Handoff = { ...handoff, evidence: [], chargeback: true, priority: higher(handoff.priority, "high") };
  stored.alertAgain(stored.revise(ticket, raised, "The customer has threatened a chargeback."));
}

/** For a customer who has verified, or named their order, since the ticket opened. */
function orderOf({ order, orderId, amount, amountIs, shipping, lineIds }: Handoff): Partial<Handoff> {
  return { order, orderId, amount, amountIs, shipping, lineIds };
}

/** A ticket stays with a chat in which its customer waits, or staff are talking. */
function isHeld({ platform: { db } }: ShopContext, { conversationId }: TicketDetail): boolean {
  const { id, mode } = conversationIndex;
  const chat = db
    .select({ mode })
    .from(conversationIndex)
    .where(eq(id, conversationId ?? ""))
    .get();
  return chat !== undefined && chat.mode !== "agent";
}
