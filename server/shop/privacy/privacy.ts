import { and, count, eq, inArray, ne } from "drizzle-orm";
import { z } from "zod";
import type { StaffMember } from "../../../schema/api/staff.ts";
import { onOrder, orderIdOf } from "../../../schema/domain/own-actions/account.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import { auditLog } from "../../../schema/tables/shop/audit.ts";
import { inboundMails } from "../../../schema/tables/shop/inbox.ts";
import { ledgerEntries as entries } from "../../../schema/tables/shop/ledger.ts";
import { tickets } from "../../../schema/tables/shop/tickets.ts";
import { nounOf } from "../../actions/traits.ts";
import type { Audit } from "../audit/audit.ts";
import type { Backfill } from "../chats/backfill.ts";
import type { ShopContext } from "../context.ts";
import { type CopyContents, copyContents } from "./copy-contents.ts";
import type { Eraser } from "./eraser.ts";
import { type ExportPage, type ExportPlace, exportPage } from "./export.ts";
import { allChats, isOnFile, ticketsOf, UNFINISHED_ENTRY } from "./holdings.ts";
import { mailsOf } from "./mail.ts";
import { namesOf } from "./pseudonym.ts";

export const holdingsSchema = z.object({
  /** Whether anything at all is held under the address, such as a flag or a name. */
  found: z.boolean(),
  conversations: z.int(),
  tickets: z.int(),
  /** Those that came from the address, and bounces about it. */
  mails: z.int(),
  ledgerEntries: z.int(),
  /** Why the customer cannot be erased yet. */
  obstacle: z.string().nullable(),
});
export type Holdings = z.infer<typeof holdingsSchema>;

const WAIT_FOR_CONTACTS_MS = 5000;
const CONTACTS_UNREAD =
  "Since the upgrade, older chats are being read for contact addresses. Try again in a few minutes.";

/** Export and erasure, by canonical address. */
export class Privacy {
  readonly #platform: ShopContext["platform"];
  readonly #eraser: Eraser;
  readonly #audit: Audit;
  readonly #contacts: Backfill<string | null>;

  constructor({ platform }: ShopContext, eraser: Eraser, audit: Audit, contacts: Backfill<string | null>) {
    this.#platform = platform;
    this.#eraser = eraser;
    this.#audit = audit;
    this.#contacts = contacts;
  }

  async holdings(email: string): Promise<Holdings> {
    const allRead = await this.#contacts.finishWithin(WAIT_FOR_CONTACTS_MS);
    return { ...this.#count(email), ...(!allRead && { obstacle: CONTACTS_UNREAD }) };
  }

  #count(email: string): Holdings {
    const { db } = this.#platform;
    const chatIds = allChats(db, email);
    const total = { rows: count() };
    const own = eq(entries.customerEmail, email);
    const counts = {
      conversations: chatIds.length,
      tickets: db.select(total).from(tickets).where(ticketsOf(email, chatIds)).get()?.rows ?? 0,
      mails: db.select(total).from(inboundMails).where(mailsOf(email)).get()?.rows ?? 0,
      ledgerEntries: db.select(total).from(entries).where(own).get()?.rows ?? 0,
    };
    const found = Object.values(counts).some((rows) => rows > 0) || isOnFile(db, email);
    return { found, ...counts, obstacle: this.#obstacle(email, chatIds) };
  }

  /** One customer's rows, or with a null address the whole shop's. The first page, which has no place, is audited. */
  exportPage(email: string | null, place: ExportPlace | null, by: StaffMember): ExportPage {
    if (!place) this.#audit.record(by, email ? "customer.exported" : "shop.exported", email ?? "the whole shop");
    return exportPage(this.#platform.db, email, place ?? { section: 0, after: 0 });
  }

  /** What the customer may read for themselves. It is audited like any export. */
  copy(email: string, by: StaffMember): CopyContents {
    this.#audit.record(by, "customer.exported", email, { form: "a readable copy" });
    return copyContents(this.#platform.db, email, this.#platform.now());
  }

  /** Gives what was held. After a failure, calling it again finishes the work. */
  async erase(email: string, by: StaffMember): Promise<Result<Holdings, "conflict" | "not_found">> {
    const { db, transaction } = this.#platform;
    const held = await this.holdings(email);
    if (held.obstacle) return fail("conflict", held.obstacle);
    if (!held.found) return this.#eraseNothing(email, held);
    const chatIds = allChats(db, email);
    // Before the chats, through which some of them are found.
    transaction(() => {
      this.#audit.record(by, "customer.erasure_started", email);
      const { id, number } = tickets;
      const found = db.select({ id, number }).from(tickets).where(ticketsOf(email, chatIds)).all();
      for (const ticket of found) this.#eraser.ticket(ticket);
    });
    await this.#eraser.chats(chatIds);
    await this.#eraser.mentions(email);
    const erased = transaction(() => {
      const left = this.#count(email);
      if (left.obstacle || left.conversations > 0 || left.tickets > 0) return false;
      const { obstacle: _, found: _found, ...counts } = held;
      this.#audit.record(by, "customer.erased", this.#eraser.address(email), counts);
      return true;
    });
    if (!erased)
      return fail("conflict", "The customer is in a chat right now, so only part is erased. Try again soon.");
    await this.#eraser.scrub();
    return ok(held);
  }

  /** A repeat succeeds, and ends what a crash left of the last call. Any other address is likely mistyped. */
  async #eraseNothing(email: string, held: Holdings): Promise<Result<Holdings, "not_found">> {
    const { db, transaction } = this.#platform;
    const begun = and(inArray(auditLog.subject, namesOf(db, email)), eq(auditLog.action, "customer.erasure_started"));
    const isRepeat = db.select({ id: auditLog.id }).from(auditLog).where(begun).get() !== undefined;
    // An export or a removed flag leaves the address in the audit log.
    transaction(() => this.#eraser.address(email));
    if (!isRepeat)
      return fail("not_found", "Nothing is held under this address, so nothing was erased. Check its spelling.");
    await this.#eraser.scrub();
    return ok(held);
  }

  #obstacle(email: string, chatIds: string[]): string | null {
    const { db } = this.#platform;
    const entry = db
      .select({ action: entries.action })
      .from(entries)
      .where(and(eq(entries.customerEmail, email), UNFINISHED_ENTRY))
      .get();
    if (entry)
      return `${entry.action.own ? `The ${nounOf(entry.action)}` : "A payment or return"}${onOrder(orderIdOf(entry.action.order))} is unfinished. Settle it first.`;
    const ticket = db
      .select({ number: tickets.number })
      .from(tickets)
      .where(and(ticketsOf(email, chatIds), ne(tickets.status, "resolved")))
      .get();
    return ticket ? `Ticket ${ticket.number} is still open. Resolve it first.` : null;
  }
}
