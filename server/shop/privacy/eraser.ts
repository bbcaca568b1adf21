import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { ACCOUNT_SOURCE } from "../../../schema/domain/own-actions/account.ts";
import { auditLog } from "../../../schema/tables/shop/audit.ts";
import { cases } from "../../../schema/tables/shop/cases.ts";
import { chatAddresses } from "../../../schema/tables/shop/chat-addresses.ts";
import { conversationIndex as chats, reportedTurns } from "../../../schema/tables/shop/conversation-index.ts";
import { customerFlags } from "../../../schema/tables/shop/customer-flags.ts";
import { deliveries, deliveryLog } from "../../../schema/tables/shop/deliveries.ts";
import { codes, customers } from "../../../schema/tables/shop/identity.ts";
import { ledgerEntries as entries } from "../../../schema/tables/shop/ledger.ts";
import { missedMails } from "../../../schema/tables/shop/out-of-hours.ts";
import { requests } from "../../../schema/tables/shop/requests.ts";
import { sandboxes, sandboxRows } from "../../../schema/tables/shop/sandboxes.ts";
import { ticketActivity, tickets } from "../../../schema/tables/shop/tickets.ts";
import type { Outbox } from "../../outbox/outbox.ts";
import type { ConversationApi } from "../../ports/conversation-api.ts";
import { pause } from "../../ports/waiting.ts";
import type { Unanswered } from "../articles/unanswered.ts";
import type { ShopContext } from "../context.ts";
import { forgetCounts } from "../limits.ts";
import { withAccountAs, withoutCustomer, withoutOwnValues } from "./blanked-json.ts";
import { othersChats, replaysOf } from "./holdings.ts";
import { awaitsMail, eraseMailIn, eraseMailOf } from "./mail.ts";
import { pseudonymFor } from "./pseudonym.ts";

interface Parts {
  outbox: Outbox;
  unanswered: Unanswered;
  conversation(id: string): Pick<ConversationApi, "transcript" | "erase" | "forgetAddress">;
}

const searchSchema = z.object({ input: z.object({ query: z.string() }) });

const MERGE_PAGES = 16;
const MAX_MERGES = 25_000;

/** Removes things for good, for erasure and retention alike. Each method is safe to repeat. */
export class Eraser {
  readonly #context: ShopContext;
  readonly #parts: Parts;

  constructor(context: ShopContext, parts: Parts) {
    this.#context = context;
    this.#parts = parts;
  }

  /** Gives how many are gone: one that is at work stays. Other work gets a turn after each. */
  async chats(ids: string[]): Promise<number> {
    let gone = 0;
    for (const id of ids) {
      if (await this.#chat(id)) gone += 1;
      await pause();
    }
    return gone;
  }

  /** Takes the address out of other customers' chats, and of their replays. */
  async mentions(email: string): Promise<void> {
    const { db } = this.#context.platform;
    const ids = othersChats(db, email);
    for (const id of [...replaysOf(db, ids), ...ids]) await this.#parts.conversation(id).forgetAddress(email);
  }

  /** Its replays go first and the Shop forgets it last, so that a crash leaves all that remains findable. */
  async #chat(id: string): Promise<boolean> {
    const { db, transaction } = this.#context.platform;
    const replays = replaysOf(db, [id]);
    if ((await this.chats(replays)) < replays.length) return false;
    const conversation = this.#parts.conversation(id);
    const trace = (await conversation.transcript())?.trace ?? [];
    const queries = trace.flatMap((entry) => searchSchema.safeParse(entry).data?.input.query ?? []);
    transaction(() => {
      for (const query of queries) this.#parts.unanswered.forget(query);
    });
    if (awaitsMail(db, id) || !(await conversation.erase()) || awaitsMail(db, id)) return false;
    transaction(() => {
      // The row stays for the reports, which count it by its times and outcome.
      const blank = { customerEmail: null, opening: null, lastSeq: 0 };
      // Its requests are told by mail from now on.
      const owner = db.select({ email: chats.customerEmail }).from(chats).where(eq(chats.id, id));
      const others = sql`(select json_group_array(value) from json_each(${requests.chats}) where value <> ${id})`;
      db.update(requests).set({ chats: others }).where(inArray(requests.customerEmail, owner)).run();
      const row = db.update(chats).set(blank).where(eq(chats.id, id)).returning().get();
      if (row) db.run(sql`delete from conversation_search where rowid = cast(${row.number} as integer)`);
      for (const table of [chatAddresses, reportedTurns, missedMails, codes]) {
        db.delete(table).where(eq(table.conversationId, id)).run();
      }
      eraseMailIn(db, id);
      db.delete(sandboxRows).where(eq(sandboxRows.sandboxId, id)).run();
      db.delete(sandboxes).where(eq(sandboxes.id, id)).run();
      db.delete(deliveries)
        .where(and(eq(deliveries.channel, "conversation"), eq(deliveries.target, id)))
        .run();
    });
    return true;
  }

  /** Call it inside a transaction. */
  ticket({ id, number }: { id: string; number: number }): void {
    const { db } = this.#context.platform;
    db.delete(tickets).where(eq(tickets.id, id)).run();
    db.delete(ticketActivity).where(eq(ticketActivity.ticketId, id)).run();
    db.run(sql`delete from ticket_search where rowid = cast(${number} as integer)`);
    const logged = db.delete(deliveryLog).where(eq(deliveryLog.ticketId, id)).returning({ id: deliveryLog.id }).all();
    for (const delivery of logged) this.#parts.outbox.remove(delivery.id);
    if (logged.length > 0) this.#context.rearm();
    this.#blankAudit(eq(auditLog.subject, id));
  }

  /** Deletes what is kept by address, and moves what guards money under the pseudonym. Call it inside a transaction. */
  address(email: string): string {
    const { db } = this.#context.platform;
    const pseudonym = pseudonymFor(db, email);
    const own = eq(entries.customerEmail, email);
    this.#blankAudit(inArray(auditLog.subject, db.select({ id: entries.id }).from(entries).where(own)));
    db.update(auditLog)
      .set({ subject: pseudonym, details: {} })
      .where(and(eq(auditLog.subject, email), sql`(action like 'customer.%' or action like 'playground.%')`))
      .run();
    db.update(entries)
      .set({
        customerEmail: pseudonym,
        owner: { customerId: null, customer: null },
        code: null,
        action: withoutCustomer(entries.action, pseudonym),
        sourceOrderId: sql`iif(${entries.source} = ${ACCOUNT_SOURCE}, ${pseudonym}, ${entries.sourceOrderId})`,
        // An order is read by its owner's address, so the source can no longer be asked.
        checkAt: null,
        // The shipment's id stays, so that an unused label is still refunded.
        trip: sql`json_replace(${entries.trip}, '$.isOver', json('true'), '$.closingReason', null, '$.sourceCheckAt', null, '$.label.url', null, '$.label.tracking', null, '$.label.problem', null)`,
      })
      .where(own)
      .run();
    db.update(requests)
      .set({
        customerEmail: pseudonym,
        action: withoutCustomer(requests.action, pseudonym),
        sourceOrderId: sql`iif(${requests.source} = ${ACCOUNT_SOURCE}, ${pseudonym}, ${requests.sourceOrderId})`,
        chats: [],
        unverifiedChat: null,
      })
      .where(eq(requests.customerEmail, email))
      .run();
    const blankAddress = sql`(select json_group_object(key, '') from json_each(${cases.request}, '$.address'))`;
    db.update(cases)
      .set({
        customerEmail: pseudonym,
        request: withoutOwnValues(sql`json_replace(${cases.request}, '$.address', json(${blankAddress}))`),
        order: withAccountAs(sql`${cases.order}`, "$", pseudonym),
      })
      .where(eq(cases.customerEmail, email))
      .run();
    const flag = db.delete(customerFlags).where(eq(customerFlags.email, email)).returning().get();
    if (flag) {
      const kept = { ...flag, email: pseudonym, note: "Flagged before this customer's data was erased." };
      db.insert(customerFlags).values(kept).onConflictDoNothing().run();
    }
    for (const table of [customers, codes, chatAddresses]) db.delete(table).where(eq(table.email, email)).run();
    db.delete(deliveries)
      .where(and(eq(deliveries.channel, "mail"), eq(deliveries.target, email)))
      .run();
    db.delete(deliveryLog).where(eq(deliveryLog.target, email)).run();
    eraseMailOf(db, email);
    this.#parts.unanswered.forgetAddress(email);
    forgetCounts(db, email, "codesPerAddress", "codesPerAddressAndIp", "guessesPerAddress", "guessesPerAddressAndIp");
    forgetCounts(db, email, "numbersPerAddress");
    return pseudonym;
  }

  /**
   * Ends what deleted rows leave behind. A search index keeps their words until its segments are merged, so this
   * merges them all, a slice at a time.
   */
  async scrub(): Promise<void> {
    const { db, disk } = this.#context.platform;
    const changes = (): number => db.values<[number]>(sql`select total_changes()`)[0]?.[0] ?? 0;
    for (const name of ["conversation_search", "ticket_search"]) {
      for (let step = 0; step < MAX_MERGES; step += 1) {
        const before = changes();
        // A negative count starts a merge of everything, and a positive one carries it on.
        const merge = `insert into ${name} (${name}, rank) values ('merge', ${step ? MERGE_PAGES : -MERGE_PAGES})`;
        disk.unsynced(() => void db.run(sql.raw(merge)));
        if (changes() - before < 2) break;
        await pause();
      }
    }
    disk.scrub();
  }

  /** Who did what stays. What they wrote about the customer goes. */
  #blankAudit(records: SQL): void {
    const details = sql`json_remove(${auditLog.details}, '$.note', '$.reason', '$.email', '$.identityCheck')`;
    this.#context.platform.db.update(auditLog).set({ details }).where(records).run();
  }
}
