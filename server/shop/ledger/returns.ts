import { isNotNull } from "drizzle-orm";
import type { Action } from "../../../schema/action.ts";
import type { LedgerEntry } from "../../../schema/ledger.ts";
import type { Order } from "../../../schema/order.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import type { Page, PageQuery, StaffMember } from "../../../schema/staff-api.ts";
import { type EntryRow, ledgerEntries } from "../../../schema/tables/shop/ledger.ts";
import { isSameQuote } from "../../rules/request.ts";
import { payoutOf, recordOfReturn } from "../../rules/returns.ts";
import type { ShopContext } from "../context.ts";
import { flagOn } from "../flags.ts";
import { entriesOn, entryById, entryByKey, type Origin, pageOfEntries, toEntry, updateEntry } from "./entries.ts";
import type { LedgerModules, Notices } from "./notices.ts";
import type { OrderQueue } from "./order-queue.ts";
import { isUnfinishedReturn } from "./schedule.ts";
import { returnHandoff } from "./trouble.ts";

type Outcome = Result<LedgerEntry, "not_found" | "conflict">;

interface Parts extends Pick<LedgerModules, "policies" | "audit" | "pause"> {
  notices: Notices;
  queue: OrderQueue;
  /** Stores an entry and sends it. */
  carryOut(order: Order, action: Action, origin: Origin): Promise<EntryRow>;
}

/** Takes a return that the source has opened to its end: refunded once, or cancelled. */
export class Returns {
  readonly #context: ShopContext;
  readonly #parts: Parts;

  constructor(context: ShopContext, parts: Parts) {
    this.#context = context;
    this.#parts = parts;
  }

  list(query: PageQuery): Page<LedgerEntry> {
    return pageOfEntries(this.#context.platform.db, query, isNotNull(ledgerEntries.returnState));
  }

  /** A repeat changes nothing. While the source is down, the refund waits for the return's next check. */
  receive(id: string, by: StaffMember): Promise<Outcome> {
    return this.#byStaff(id, async (entry, order) => {
      if (entry.returnState === "cancelled") return "This return was cancelled.";
      if (entry.returnState !== "open") return null;
      const received = this.#context.platform.transaction(() => {
        this.#parts.audit.record(by, "return.received", id, { orderId: entry.action.order.number });
        return this.#markReceived(entry, null);
      });
      if (order) await this.follow(received, order);
      return null;
    });
  }

  cancel(id: string, by: StaffMember): Promise<Outcome> {
    return this.#byStaff(id, async (entry) => {
      if (entry.returnState === "cancelled") return null;
      if (entry.returnState !== "open") return "This return has already arrived, so it cannot be cancelled.";
      this.#context.platform.transaction(() => {
        this.#parts.audit.record(by, "return.cancelled", id, { orderId: entry.action.order.number });
        this.#markCancelled(entry);
      });
      return null;
    });
  }

  /** Acts on a fresh read of the return's order. The caller holds the order's turn in the queue. */
  async follow(entry: EntryRow, order: Order): Promise<void> {
    if (!isUnfinishedReturn(entry)) return;
    if (entry.returnState === "received") return this.#payOut(entry, order);
    const record = recordOfReturn(order, entry);
    if (record?.status === "cancelled") this.#markCancelled(entry);
    if (record?.status === "received" || record?.status === "refunded") {
      await this.#payOut(this.#markReceived(entry, record.receivedAt), order);
    }
  }

  /** Checks a ticket's refund of a return against a fresh read. */
  requote(approved: Action, order: Order): Result<Action, "quote_changed"> {
    const entries = entriesOn(this.#context.platform.db, order);
    const entry = entries.find(({ key }) => key === approved.forReturn);
    const isOwed = entry?.returnState === "received" && !hasLiveRefund(entry, entries);
    const payout = isOwed ? payoutOf(order, entries, entry) : null;
    if (!payout || payout.type === "paid") {
      return fail("quote_changed", "This return has already been refunded.");
    }
    return payout.type === "due" && isSameQuote(approved, payout.action)
      ? ok(payout.action)
      : fail("quote_changed", "Its amounts or refunds have changed.");
  }

  async #payOut(entry: EntryRow, order: Order): Promise<void> {
    const { db, transaction } = this.#context.platform;
    const { notices, carryOut } = this.#parts;
    const entries = entriesOn(db, order);
    if (this.#parts.pause.isOn() || hasLiveRefund(entry, entries)) return;
    const payout = payoutOf(order, entries, entry);
    if (payout.type === "paid") return this.#markPaidBySource(entry);

    // Once staff have a ticket, for the return or for its failed refund, only they send the money.
    const key = `return-${entry.id}`;
    if (entryByKey(db, key) || notices.hasTicket(entry, "received")) return;
    const action = payout.type === "due" ? payout.action : null;
    const doubt = payout.doubt ?? this.#needsPerson(entry);
    if (action && !doubt) {
      const { owner, conversationId, locale } = entry;
      await carryOut(order, action, {
        key,
        owner,
        conversationId,
        locale,
        proposalId: null,
        ticketId: null,
        approvedBy: null,
      });
    } else {
      transaction(() => notices.openTicket(entry, "received", returnHandoff(entry, action, doubt)));
    }
  }

  #needsPerson({ source, action, customerEmail }: EntryRow): string | null {
    const can = this.#context.orders.source(source)?.capabilities;
    if (!can?.actions.includes("refund")) return `The source "${source}" cannot refund, so it must be done by hand.`;
    if (action.payments && !can.splitsRefunds) {
      return `The source "${source}" cannot split a refund among payments, so it must be done by hand.`;
    }
    if (flagOn(this.#context.platform.db, customerEmail)) return "Staff have flagged this customer.";
    return this.#parts.policies.current().policy.mode === "automatic"
      ? null
      : "The policy has staff approve each refund.";
  }

  #markReceived(entry: EntryRow, at: string | null): EntryRow {
    const { db, now } = this.#context.platform;
    const receivedAt = at ?? new Date(now()).toISOString();
    const received = updateEntry(db, entry, { returnState: "received", receivedAt, checkAt: now(), updatedAt: now() });
    this.#context.rearm();
    return received;
  }

  #markCancelled(entry: EntryRow): void {
    const { db, now, transaction } = this.#context.platform;
    transaction(() => {
      updateEntry(db, entry, { returnState: "cancelled", checkAt: null, updatedAt: now() });
      this.#parts.notices.mail(entry, "returnCancelled");
    });
  }

  #markPaidBySource(entry: EntryRow): void {
    const { db, now, transaction } = this.#context.platform;
    transaction(() => {
      updateEntry(db, entry, { returnState: "refunded", checkAt: null, updatedAt: now() });
      this.#parts.notices.noteSettled(entry, "received", `${entry.source} has refunded this return itself.`);
    });
  }

  /** The source's own news comes first. `act` returns why it is refused, or null. */
  async #byStaff(id: string, act: (entry: EntryRow, order: Order | null) => Promise<string | null>): Promise<Outcome> {
    const { platform, orders } = this.#context;
    const found = entryById(platform.db, id);
    if (found?.kind !== "return") return fail("not_found", "There is no such return.");
    const current = (): EntryRow => entryById(platform.db, id) ?? found;
    return this.#parts.queue.run(found.action.order, async () => {
      if (current().returnState === null) return fail("conflict", "The source has not opened this return.");
      const read = await orders.read(found.customerEmail, found.action.order);
      if (read.ok) await this.follow(current(), read.value.order);
      const refusal = await act(current(), read.ok ? read.value.order : null);
      return refusal ? fail("conflict", refusal) : ok(toEntry(current()));
    });
  }
}

function hasLiveRefund({ key }: EntryRow, entries: EntryRow[]): boolean {
  return entries.some(({ action, status }) => action.forReturn === key && status !== "failed");
}
