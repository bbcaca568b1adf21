import { formatMoney } from "../../../schema/currency.ts";
import type { Handoff } from "../../../schema/handoff.ts";
import type { StaffMember } from "../../../schema/staff-api.ts";
import type { EntryRow } from "../../../schema/tables/shop/ledger.ts";
import { DAY_MS } from "../../normalize/calendar.ts";
import { letter } from "../../outbox/letter.ts";
import type { Outbox } from "../../outbox/outbox.ts";
import type { ShopUpdate } from "../../ports/conversation-api.ts";
import { say } from "../../texts/say.ts";
import type { Audit } from "../audit.ts";
import type { ShopContext } from "../context.ts";
import type { Pause } from "../pause.ts";
import type { Policies } from "../policies.ts";
import type { Tickets } from "../tickets/tickets.ts";
import { toEntry } from "./entries.ts";

const MAIL_LIFETIME = 3 * DAY_MS;

export interface LedgerModules {
  pause: Pause;
  tickets: Tickets;
  outbox: Outbox;
  policies: Policies;
  audit: Audit;
}

/** An entry has at most one ticket on each topic. */
type Topic = "failed" | "unsettled" | "received" | "revived";

function valuesOf({ action: { order, amount }, locale }: EntryRow): Record<string, string> {
  return { order: order.number, amount: amount ? formatMoney(amount, locale) : "" };
}

/** Tells the customer and staff about an entry. Each call stores rows in the caller's transaction. */
export class Notices {
  readonly #context: ShopContext;
  readonly #modules: LedgerModules;

  constructor(context: ShopContext, modules: LedgerModules) {
    this.#context = context;
    this.#modules = modules;
  }

  receipt(entry: EntryRow): void {
    this.#tell(entry, { type: "receipt", entry: toEntry(entry) });
  }

  openTicket(entry: EntryRow, topic: Topic, handoff: Handoff): void {
    const id = `${entry.id}-${topic}`;
    const opened = this.#modules.tickets.open({ id, conversationId: entry.conversationId, handoff });
    if (opened) this.#tell(entry, { type: "ticket_opened", ticketId: id });
  }

  hasTicket(entry: EntryRow, topic: Topic): boolean {
    return this.#modules.tickets.get(`${entry.id}-${topic}`).ok;
  }

  /** Says on the entry's ticket, if it has one, that its question has been answered. */
  noteSettled(entry: EntryRow, topic: Topic, text: string, by: StaffMember | null = null): void {
    const found = this.#modules.tickets.get(`${entry.id}-${topic}`);
    if (found.ok) this.#modules.tickets.record(found.value, { type: "settled", by, text });
  }

  mail(entry: EntryRow, about: "returnRefunded" | "returnCancelled" | "refundFailed" | "requestFailed"): void {
    const subject = say(entry.locale, `mail.${about}.subject`, valuesOf(entry));
    this.#send(entry, subject, [say(entry.locale, `mail.${about}.body`, valuesOf(entry))]);
  }

  mailInstructions(entry: EntryRow): void {
    const { locale, action } = entry;
    const values = valuesOf(entry);
    this.#send(entry, say(locale, "mail.return.subject", values), [
      say(locale, "mail.return.intro", values),
      action.lines.map(({ name, quantity }) => `${quantity} × ${name}`).join("\n"),
      this.#modules.policies.current().policy.returns.instructions ?? say(locale, "mail.return.instructions"),
      ...(action.amount?.minor ? [say(locale, "mail.return.refund", values)] : []),
    ]);
  }

  #send({ customerEmail: to, locale }: EntryRow, subject: string, paragraphs: string[]): void {
    const mail = { to, ...letter(locale, subject, paragraphs) };
    this.#modules.outbox.enqueueMail(mail, this.#context.platform.now() + MAIL_LIFETIME);
  }

  #tell({ conversationId }: EntryRow, update: ShopUpdate): void {
    if (conversationId !== null) this.#modules.outbox.enqueueUpdate(conversationId, update);
  }
}
