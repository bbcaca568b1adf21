import { and, eq } from "drizzle-orm";
import { type MailRow, inboundMails as mails } from "../../../schema/tables/shop/inbox.ts";
import { ticketActivity } from "../../../schema/tables/shop/tickets.ts";
import type { DeliveredMail, MailDoor } from "../../ports/mail-door.ts";
import type { ShopContext } from "../context.ts";
import { admitCustomer } from "../identity/customers.ts";
import type { Tickets } from "../tickets/tickets.ts";
import { explain } from "./causes.ts";
import { readFile } from "./files.ts";
import type { MailTickets } from "./mail-tickets.ts";

interface Parts {
  tickets: Tickets;
  mailTickets: MailTickets;
}

/** Takes a stored mail to its conversation, or to staff alone. */
export class MailDelivery {
  readonly #context: ShopContext;
  readonly #parts: Parts;
  readonly #door: MailDoor | undefined;

  constructor(context: ShopContext, parts: Parts, door: MailDoor | undefined) {
    this.#context = context;
    this.#parts = parts;
    this.#door = door;
  }

  /** The outbox calls it until it has once returned, so it is safe to repeat. */
  async deliver(mailId: string): Promise<void> {
    const { db, transaction } = this.#context.platform;
    const { mailTickets } = this.#parts;
    const mail = this.#row(mailId);
    const conversationId = mail?.conversationId;
    if (!mail || !conversationId || mail.state === "taken") return;
    if (mail.state === "held") {
      if (!this.#isOnItsTicket(mail)) transaction(() => mailTickets.hold({ ...mail, conversationId }));
      return;
    }

    if (!this.#door) throw new Error("This Shop has no way to its conversations for mail");
    const outcome = await this.#door(conversationId, mail.address).deliver(this.#parcelOf(mail));
    transaction(() => {
      if (!this.#row(mailId)) return;
      if (!outcome.ok) return mailTickets.hold({ ...mail, conversationId, cause: outcome.error.code });
      const attachments = mail.attachments.map((file, index) => ({ ...file, photoId: outcome.value[index] ?? null }));
      db.update(mails).set({ state: "taken", attachments }).where(eq(mails.id, mailId)).run();
      mailTickets.noteSender(conversationId);
    });
  }

  #row(id: string): MailRow | undefined {
    return this.#context.platform.db.select().from(mails).where(eq(mails.id, id)).get();
  }

  #isOnItsTicket({ id, ticketId }: MailRow): boolean {
    const step = and(eq(ticketActivity.ticketId, ticketId ?? ""), eq(ticketActivity.messageId, id));
    return this.#context.platform.db.select().from(ticketActivity).where(step).get() !== undefined;
  }

  #parcelOf(mail: MailRow): DeliveredMail {
    const { id, subject, text, language, proof, address, cause, ticketId } = mail;
    const found = ticketId === null ? null : this.#parts.tickets.get(ticketId);
    const ticket = found?.ok && found.value.status !== "resolved" ? found.value : null;
    // A machine may have written one that was restored, and then it proves no person.
    const proves = proof === "passed" && address !== "" && cause !== "restored";
    return {
      id,
      subject,
      text,
      language,
      proof,
      customer: proves ? admitCustomer(this.#context, { verifiedBy: "dmarc", email: address }) : null,
      photos: mail.attachments.map(({ isEvidence, inline }, index) =>
        isEvidence ? { inline, bytes: readFile(this.#context.platform.db, id, index) } : null,
      ),
      ticket: ticket && { id: ticket.id, isClaimed: ticket.status === "claimed" },
      toStaff: explain(mail),
    };
  }
}
