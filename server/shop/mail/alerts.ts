import { and, eq, type SQL } from "drizzle-orm";
import type { Alerts } from "../../../schema/api/mail-drafts.ts";
import type { StaffMember } from "../../../schema/api/staff.ts";
import { STAFF_MAIL_ID } from "../../../schema/domain/mail/inbound-mail.ts";
import type { Ticket } from "../../../schema/domain/ticket.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import { staff } from "../../../schema/tables/shop/staff.ts";
import { letter } from "../../outbox/letter.ts";
import type { Outbox } from "../../outbox/outbox.ts";
import { type Announcement, ticketUrl } from "../../outbox/outside-queue.ts";
import { readSender } from "../../outbox/sender.ts";
import { headline } from "../../outbox/ticket-text.ts";
import type { ShopContext } from "../context.ts";
import { isWorking } from "../staff/members.ts";
import type { Post } from "./post.ts";

/** Mails the members who have asked for it about tickets that need them. Each call joins its caller's transaction. */
export class TicketAlerts {
  readonly #context: ShopContext;
  readonly #outbox: Outbox;
  readonly #post: Post;
  /** Every visitor can read the demo's inbox. */
  readonly #from: string | undefined;

  constructor(context: ShopContext, outbox: Outbox, post: Post) {
    this.#context = context;
    this.#outbox = outbox;
    this.#post = post;
    this.#from = context.config.demo ? undefined : context.config.mail?.from;
  }

  of({ id, email }: StaffMember): Alerts {
    const row = this.#context.platform.db.select().from(staff).where(eq(staff.id, id)).get();
    const available = this.#from !== undefined && email !== null;
    return { newTickets: available && row?.ticketAlerts === true, available };
  }

  set(member: StaffMember, ticketAlerts: boolean): Result<Alerts, "conflict"> {
    if (ticketAlerts && !this.of(member).available) {
      return fail("conflict", "Tickets are mailed only to a member's account, in a live shop that has mail set up.");
    }
    this.#context.platform.db.update(staff).set({ ticketAlerts }).where(eq(staff.id, member.id)).run();
    return ok(this.of(member));
  }

  announce({ ticket, isBack }: Announcement): void {
    // Whoever takes a chat over has its ticket before them.
    if (isBack || !ticket.handoff.takeover) this.#mail(ticket, headline(ticket, isBack));
  }

  /** A mail can come days after a member's reply, when they no longer watch the ticket. */
  tellAssignee(ticket: Ticket): void {
    const { number, assignee } = ticket;
    if (assignee) this.#mail(ticket, `Your ticket #${number} has new mail`, eq(staff.id, assignee.id));
  }

  /** It names no customer, since erasure cannot reach a member's inbox. */
  #mail(ticket: Ticket, news: string, who?: SQL): void {
    if (this.#from === undefined) return;
    const { db } = this.#context.platform;
    const url = ticketUrl(this.#context.config, ticket);
    const members = db
      .select()
      .from(staff)
      .where(and(isWorking(eq(staff.ticketAlerts, true)), who))
      .all();
    const id = `${STAFF_MAIL_ID}${ticket.number}@${readSender(this.#from).domain}>`;
    const content = letter("en", `${this.#post.shopName()}: ${news}`, [
      `${news}\nPriority: ${ticket.handoff.priority}`,
      ...(url ? [{ url, label: "Open the ticket", isAction: true }] : []),
      {
        footer: [
          "Answer in the console: a reply to this mail reaches no customer. You can stop these mails on your account page.",
        ],
      },
    ]);
    // A reply goes back to its writer. One that reaches the shop's inbox anyway carries this id, and is set aside.
    for (const { email } of members) {
      this.#outbox.enqueueMail({ to: email, ...content, replyTo: email, headers: { References: id } });
    }
  }
}
