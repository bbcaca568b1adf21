import type { NewEvent, StoredEvent } from "../../../schema/domain/events.ts";
import type { MailState } from "../../../schema/stored/mail-state.ts";
import { conversations } from "../../../schema/tables/conversation/conversations.ts";
import { events } from "../../../schema/tables/conversation/logs.ts";
import { NO_FACTS } from "../../conversation/context/case-facts.ts";
import { selectState } from "../../conversation/store/queries.ts";
import type { Platform } from "../../ports/platform.ts";
import { type SampleChat, sampleChatById } from "./scenes.ts";

export function sampleEvents(chat: SampleChat): StoredEvent[] {
  const { id, at, lines, customer, action, handoff, unanswered, article, parcel, mail } = chat;
  const log: NewEvent[] = lines.map((text, index) => ({
    type: "message",
    messageId: `${id}-${index}`,
    author: index % 2 === 0 ? "customer" : "agent",
    text,
    ...(mail && index === 0 && { mail: { subject: mail.subject, proof: mail.proof, isFirst: true } }),
    ...(article && index === 1 && { citations: [article] }),
  }));
  if (parcel) log.splice(1, 0, { type: "order", order: parcel });
  if (customer) log.splice(1, 0, { type: "verified", email: customer.email });
  if (unanswered) log.push({ type: "verification_required", email: null });
  if (handoff) log.push({ type: "escalated", ticketId: id });
  else if (action) {
    const { kind, amount, order } = action;
    log.push({
      type: "receipt",
      entryId: id,
      proposalId: null,
      kind,
      orderId: order.number,
      amount,
      status: "succeeded",
    });
  }
  return log.map((event, index) => ({ ...event, seq: index + 1, at: new Date(at).toISOString() }));
}

function mailStateOf({ mail }: SampleChat, through: number): MailState | null {
  const idle = { inChat: false, news: [], passedOver: [], answers: null, draft: null, draftTicketId: null };
  return mail ? { to: mail.address, subject: mail.subject, through, ...idle } : null;
}

/** Stores a sample chat the first time that it is opened, which spares a start hundreds of them. Other ids are left alone. */
export function restoreSampleChat(id: string, platform: Platform): void {
  const chat = sampleChatById(id);
  if (!chat || selectState(platform.db).get({ conversationId: id })) return;
  const log = sampleEvents(chat);
  platform.transaction(() => {
    platform.db
      .insert(conversations)
      .values({
        id,
        createdAt: chat.at,
        activeAt: chat.at,
        locale: "en",
        recentMessages: [],
        ownerEmail: chat.customer?.email,
        mode: chat.waiting ? "queued" : "agent",
        ticketId: chat.waiting ? id : null,
        lastSeq: log.length,
        turnOpen: false,
        concerns: [],
        askedToClarify: false,
        facts: NO_FACTS,
        mail: mailStateOf(chat, log.length),
      })
      .run();
    const rows = log.map((event) => ({ conversationId: id, seq: event.seq, type: event.type, event }));
    platform.db.insert(events).values(rows).run();
  });
}
