import { randomUUID } from "node:crypto";
import { and, eq, ne } from "drizzle-orm";
import type { TicketDetail } from "../../../schema/api/staff.ts";
import type { Handoff } from "../../../schema/domain/handoff-fields.ts";
import type { InboundMail } from "../../../schema/domain/mail/inbound-mail.ts";
import { type MailRow, inboundMails as mails } from "../../../schema/tables/shop/inbox.ts";
import { tickets } from "../../../schema/tables/shop/tickets.ts";
import type { Outbox } from "../../outbox/outbox.ts";
import { recordEscalation } from "../chats/chat-reports.ts";
import type { ShopContext } from "../context.ts";
import type { TicketAlerts } from "../mail/alerts.ts";
import { afterDraft } from "../tickets/after-draft.ts";
import type { Step, Tickets } from "../tickets/tickets.ts";
import { explain } from "./causes.ts";
import type { BouncedReply, Thread, Threads } from "./threads.ts";
import { senderOf } from "./ticket-sender.ts";

const LONGEST_STEP = 8000;

const FLOOD =
  "More mail has come than the limits allow, so the rest is set aside without an answer. Customers' mail may be among it.";

function plainHandoff(reason: Handoff["reason"], rootCause: string, summary: string): Handoff {
  return {
    customerId: null,
    customer: null,
    reason,
    rootCause,
    amount: null,
    recommendedAction: { type: "investigate", summary, action: null },
    orderId: null,
    order: null,
    evidence: [],
    attempted: [],
    openConcerns: [],
    priority: "normal",
  };
}

interface Parts {
  tickets: Tickets;
  threads: Threads;
  outbox: Outbox;
  alerts: TicketAlerts;
}

/** What mail does to tickets. Call each method inside a transaction. */
export class MailTickets {
  readonly #context: ShopContext;
  readonly #parts: Parts;

  constructor(context: ShopContext, parts: Parts) {
    this.#context = context;
    this.#parts = parts;
  }

  /** The newest that is not resolved. */
  openIn(conversationId: string): TicketDetail | undefined {
    return this.#unresolved(conversationId).at(-1);
  }

  /** Gives the ticket that must hold a reply's conversation from now on, if that changes. */
  follow(
    { address, conversationId }: Pick<MailRow, "address"> & { conversationId: string },
    thread: Thread,
  ): string | null {
    this.#tellAssignees(thread.conversationId);
    if (conversationId === thread.conversationId) return this.#reopen(thread)?.id ?? null;

    this.#parts.threads.move(address, thread.conversationId, conversationId);
    const answered = this.#answered(thread);
    const ticket =
      answered && answered.status !== "resolved" ? answered : (this.openIn(thread.conversationId) ?? answered);
    // A verified customer's ticket never follows another address.
    if (!ticket || (ticket.handoff.customer && ticket.handoff.customer.email !== address)) return null;
    this.#move(ticket, conversationId, address);
    return ticket.id;
  }

  /** Puts a mail before staff and nobody else. Its words are in no handoff, as those leave Handrail. */
  hold(mail: MailRow & { conversationId: string }): void {
    const { conversationId } = mail;
    const explanation = explain(mail) ?? "";
    this.#tellAssignees(conversationId);
    const known = this.#reopen(mail) ?? this.openIn(conversationId);
    const id = known?.id ?? randomUUID();
    const held = { state: "held", cause: mail.cause, ticketId: id } as const;
    this.#context.platform.db.update(mails).set(held).where(eq(mails.id, mail.id)).run();
    if (!known) {
      const reason = mail.proof === "passed" ? "no_progress" : "verification_failed";
      const handoff = plainHandoff(reason, explanation, "Read the mail, and reply if it is the customer's.");
      this.#parts.tickets.open({ id, conversationId, handoff });
    }
    const words = [explanation, mail.subject, mail.text].filter(Boolean).join("\n\n");
    const text = words.length > LONGEST_STEP ? `${words.slice(0, LONGEST_STEP).toWellFormed()}…` : words;
    const ticket = this.#parts.tickets.get(id);
    if (ticket.ok) this.#parts.tickets.record(ticket.value, { type: "mail_held", by: null, text, messageId: mail.id });
    this.noteSender(conversationId);
    this.#parts.tickets.customerWaits(conversationId);
  }

  /** Brings up to date how far the sender of a conversation's open tickets is proved. */
  noteSender(conversationId: string): void {
    for (const ticket of this.#unresolved(conversationId)) {
      const sender = senderOf(this.#context.platform.db, ticket);
      const earlierConversationId = ticket.mail?.earlierConversationId ?? null;
      if (sender && (sender.proof !== ticket.mail?.proof || sender.subject !== ticket.mail.subject)) {
        this.#parts.tickets.amend(ticket, { mail: { ...sender, earlierConversationId } });
      }
    }
  }

  /** Anyone can write a bounce, so only one that names the reply puts a resolved ticket back in the queue. */
  noteBounce(mailId: string, mail: InboundMail): BouncedReply | null {
    const bounced = this.#parts.threads.bouncedReply(mail);
    const found = bounced && this.#parts.tickets.get(bounced.ticketId);
    if (!bounced || !found?.ok) return null;
    const ticket = found.value;
    const lastStep = ticket.activity.findLast(({ type }) =>
      ["bounced", "replied", "draft_sent", "declined"].includes(type),
    );
    // A server can report one failure twice.
    if (lastStep?.type === "bounced") return bounced;
    const { address, isNamed } = bounced;
    const what = isNamed ? `The reply did not reach ${address}.` : `A mail to ${address} bounced, perhaps this reply.`;
    const text = `${what} ${mail.bounce?.cause ?? ""}`.trim();
    const step = { type: "bounced", by: null, text, messageId: mailId } as const;
    if (ticket.conversationId) this.#tellAssignees(ticket.conversationId);
    if (isNamed && ticket.status === "resolved") this.#putBack(ticket, step);
    else this.#parts.tickets.record(ticket, step);
    if (ticket.conversationId) this.#parts.tickets.customerWaits(ticket.conversationId);
    return bounced;
  }

  /** Opens one ticket a day. */
  noteFlood(): void {
    const id = `mail-flood-${new Date(this.#context.platform.now()).toISOString().slice(0, 10)}`;
    const handoff = plainHandoff(
      "no_progress",
      FLOOD,
      "Look through the mail that is set aside, and restore customers'.",
    );
    this.#parts.tickets.open({ id, conversationId: null, handoff });
  }

  #unresolved(conversationId: string): TicketDetail[] {
    const own = and(eq(tickets.conversationId, conversationId), ne(tickets.status, "resolved"));
    return this.#parts.tickets.where(own).sort((a, b) => a.number - b.number);
  }

  /** The ticket whose reply from staff is being answered. After a hand-back or a draft, the agent has that answer. */
  #answered({ conversationId, ticketId }: Thread): TicketDetail | null {
    const found = this.#parts.tickets.get(ticketId ?? "");
    if (!found.ok || found.value.conversationId !== conversationId) return null;
    const lastStep = found.value.activity.findLast(({ type }) => type !== "note")?.type;
    return lastStep === "handed_back" || lastStep === "draft_sent" ? null : found.value;
  }

  /** Gives the answered ticket, back in the queue if it was resolved and its conversation has no other. */
  #reopen(thread: Thread): TicketDetail | null {
    const ticket = this.#answered(thread);
    if (ticket?.status !== "resolved") return ticket;
    if (this.openIn(thread.conversationId)) return null;
    const text = "A mail has come since the ticket was resolved.";
    return this.#putBack(ticket, { type: "updated", by: null, text });
  }

  #putBack(ticket: TicketDetail, step: Step & { text: string }): TicketDetail {
    const set = { status: "open", assignee: null, handoff: afterDraft(ticket.handoff, step.text) } as const;
    const back = this.#parts.tickets.record(ticket, { ...step, set });
    this.#parts.tickets.alertAgain(back, { isBack: true });
    return back;
  }

  /** Of a ticket that waits already they know. */
  #tellAssignees(conversationId: string): void {
    for (const ticket of this.#unresolved(conversationId)) {
      if (ticket.waitingSince === null) this.#parts.alerts.tellAssignee(ticket);
    }
  }

  /** A stranger's browser may hold the chat that it began in, so that chat loses the ticket and hears no more of it. */
  #move(ticket: TicketDetail, conversationId: string, address: string): void {
    const { id, status, conversationId: earlierConversationId } = ticket;
    if (earlierConversationId && status !== "resolved") {
      const released = { type: "released", ticketId: id, instruction: null, toMail: true, noMail: true } as const;
      this.#parts.outbox.enqueueUpdate(earlierConversationId, released);
    }
    recordEscalation(this.#context, conversationId);
    const sender = senderOf(this.#context.platform.db, { id, conversationId });
    const moved = this.#parts.tickets.amend(ticket, {
      conversationId,
      mail: sender && { ...sender, earlierConversationId },
    });
    const text = `${address}, which was left in the chat, has answered by mail. Replies now go only there.`;
    const step = { type: "updated", by: null, text } as const;
    if (status === "resolved") this.#putBack(moved, step);
    else this.#parts.tickets.record(moved, step);
  }
}
