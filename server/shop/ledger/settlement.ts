import { eq, isNotNull, lte, min } from "drizzle-orm";
import type { Order } from "../../../schema/order.ts";
import { type EntryRow, ledgerEntries as entries } from "../../../schema/tables/shop/ledger.ts";
import { DAY_MS } from "../../normalize/calendar.ts";
import type { Outbox } from "../../outbox/outbox.ts";
import type { ShopUpdate } from "../../ports/conversation-api.ts";
import type { WriteOutcome } from "../../ports/order-source.ts";
import { balanceOf } from "../../rules/balance.ts";
import { observe } from "../../rules/observe.ts";
import type { ShopContext, Timed } from "../context.ts";
import type { Tickets } from "../tickets/tickets.ts";
import { entriesOn, entryByKey, toEntry } from "./entries.ts";
import type { OrderQueue } from "./order-queue.ts";
import { troubleHandoff } from "./trouble.ts";

export const FIRST_CHECK = 5000;
const LONGEST_WAIT = 3_600_000;
const CHECKS_AT_ONCE = 10;

/** How long an entry may stay unsettled before staff get it. Card refunds are often pending for a day or two. */
const DEADLINES = { unknown: 5 * 60_000, pending: 3 * DAY_MS };
/** Sources tend to forget a key after a day. */
const RESEND_WITHIN = DAY_MS / 2;
const WATCH_FOR = 30 * DAY_MS;

export interface Notified {
  tickets: Tickets;
  outbox: Outbox;
}

/** Takes a stored intent to its outcome: sends it, stores what the source says, and keeps asking until it is settled. */
export class Settlement implements Timed {
  readonly #context: ShopContext;
  readonly #notified: Notified;
  readonly #queue: OrderQueue;

  constructor(context: ShopContext, notified: Notified, queue: OrderQueue) {
    this.#context = context;
    this.#notified = notified;
    this.#queue = queue;
    const { db, now } = context.platform;
    db.update(entries).set({ checkAt: now() }).where(isNotNull(entries.checkAt)).run();
  }

  /** The first and usually only send. The caller holds the order's turn in the queue. */
  async send(entry: EntryRow): Promise<EntryRow> {
    return this.#store(entry, await this.#write(entry));
  }

  nextDue(): number | null {
    return (
      this.#context.platform.db
        .select({ time: min(entries.checkAt) })
        .from(entries)
        .get()?.time ?? null
    );
  }

  async runDue(): Promise<void> {
    const { db, now } = this.#context.platform;
    const due = db
      .select()
      .from(entries)
      .where(lte(entries.checkAt, now()))
      .orderBy(entries.checkAt)
      .limit(CHECKS_AT_ONCE)
      .all();
    for (const entry of due) {
      // The wait grows with the entry's age, which backs off without a counter.
      const age = now() - entry.createdAt;
      const wait = Math.min(Math.max(Math.floor(age / 4), FIRST_CHECK), LONGEST_WAIT);
      this.#update(entry, { checkAt: entry.overdue && age > WATCH_FOR ? null : now() + wait });
    }
    await Promise.all(due.map(({ key, action }) => this.#queue.run(action.order, () => this.#reconcile(key))));
  }

  async #reconcile(key: string): Promise<void> {
    const { platform, orders } = this.#context;
    const entry = entryByKey(platform.db, key);
    if (!entry || entry.status === "succeeded" || entry.status === "failed") return;
    const read = await orders.read(entry.customerEmail, entry.action.order);
    const learnt = read.ok ? await this.#learn(entry, read.value.order) : null;
    const stored = this.#store(entry, learnt ?? { status: entry.status, reference: null, message: null });

    if (stored.overdue || stored.status === "succeeded" || stored.status === "failed") return;
    if (platform.now() - stored.createdAt < DEADLINES[stored.status]) return;
    platform.transaction(() => {
      this.#openTicket(this.#update(stored, { overdue: true }), read.ok ? null : read.error.message);
    });
  }

  async #learn(entry: EntryRow, order: Order): Promise<WriteOutcome | null> {
    const seen = observe(order, entry);
    if (seen) return { ...seen, message: null };
    if (!this.#mayResend(entry, order)) return null;
    const outcome = await this.#write(entry);
    // A refusal of the repeat, such as for expired credentials, says nothing about the first attempt.
    return outcome.status === "failed" ? null : outcome;
  }

  /** Never once someone may have made up for it by hand: the key would not stop a second remedy. */
  #mayResend(entry: EntryRow, order: Order): boolean {
    const { platform, orders } = this.#context;
    if (entry.status !== "unknown" || entry.overdue || platform.now() - entry.createdAt > RESEND_WITHIN) return false;
    if (!orders.source(entry.source)?.capabilities.idempotent || order.status === "cancelled") return false;
    const { remaining, refundedElsewhere } = balanceOf(order, entriesOn(platform.db, order));
    return remaining !== null && refundedElsewhere === entry.action.refundedElsewhere;
  }

  async #write({ source, key, action }: EntryRow): Promise<WriteOutcome> {
    const outcome = await this.#context.orders.source(source)?.write(key, action);
    return outcome ?? { status: "unknown", reference: null, message: null };
  }

  /** Stores an outcome, and with it the receipt and any ticket that it calls for. */
  #store(entry: EntryRow, { status, reference, message }: WriteOutcome): EntryRow {
    const { now, transaction } = this.#context.platform;
    const isNews = status !== entry.status || entry.revision === 0;
    return transaction(() => {
      const stored = this.#update(entry, {
        status,
        reference: entry.reference ?? reference,
        ...(isNews && { revision: entry.revision + 1, updatedAt: now() }),
        ...((status === "succeeded" || status === "failed") && { checkAt: null }),
      });
      if (isNews) this.#tell(stored, { type: "receipt", entry: toEntry(stored) });
      if (status === "failed") this.#openTicket(stored, message);
      this.#context.rearm();
      return stored;
    });
  }

  #openTicket(entry: EntryRow, message: string | null): void {
    const id = `${entry.id}-${entry.status === "failed" ? "failed" : "unsettled"}`;
    const ticket = { id, conversationId: entry.conversationId, handoff: troubleHandoff(entry, message) };
    if (this.#notified.tickets.open(ticket)) this.#tell(entry, { type: "ticket_opened", ticketId: id });
  }

  #tell({ conversationId }: EntryRow, update: ShopUpdate): void {
    if (conversationId !== null) this.#notified.outbox.enqueueUpdate(conversationId, update);
  }

  #update(entry: EntryRow, fields: Partial<EntryRow>): EntryRow {
    this.#context.platform.db.update(entries).set(fields).where(eq(entries.seq, entry.seq)).run();
    return { ...entry, ...fields };
  }
}
