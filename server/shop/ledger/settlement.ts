import { and, inArray, isNotNull, lte, min } from "drizzle-orm";
import type { Settling, StaffMember } from "../../../schema/api/staff.ts";
import type { LedgerEntry } from "../../../schema/domain/ledger.ts";
import type { Order } from "../../../schema/domain/order.ts";
import { orderIdOf } from "../../../schema/domain/own-actions/account.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import { type EntryRow, ledgerEntries as entries } from "../../../schema/tables/shop/ledger.ts";
import { givesCredit, sendsAgain, TRAITS } from "../../actions/traits.ts";
import { DAY_MS } from "../../normalize/calendar.ts";
import type { WriteOutcome } from "../../ports/order-source.ts";
import { sentAs } from "../../rules/abilities.ts";
import { balanceOf } from "../../rules/money/balance.ts";
import { observe } from "../../rules/observe.ts";
import { recordOfReturn } from "../../rules/returns/payout.ts";
import { netOfDeductions } from "../../rules/terms/deductions.ts";
import { type Audit, HANDRAIL } from "../audit/audit.ts";
import { refusalOf } from "../audit/refusals.ts";
import type { ShopContext, Timed } from "../context.ts";
import { isIdempotent, readSubject, sendOwn } from "../own-actions/calls.ts";
import type { Pause } from "../pause/pause.ts";
import type { Progress } from "../requests/progress.ts";
import { restockHandoff } from "../returns/handoffs.ts";
import type { Returns } from "../returns/returns.ts";
import { endParcel, updateReturn } from "../returns/rows.ts";
import { seekAgreement } from "./agreement.ts";
import { entriesOn, entryById, entryByKey, toEntry, updateEntry } from "./entries.ts";
import type { Notices } from "./notices.ts";
import type { OrderQueue } from "./order-queue.ts";
import { awaitsGoods, isUnfinishedReturn, isUnsettled, nextCheck } from "./schedule.ts";
import { troubleHandoff } from "./trouble.ts";

const CHECKS_AT_ONCE = 10;

/** How long an entry may stay unsettled before staff get it. Card refunds are often pending for a day or two. */
const DEADLINES = { unknown: 5 * 60_000, pending: 3 * DAY_MS };
/** Sources tend to forget a key after a day. */
const RESEND_WITHIN = DAY_MS / 2;

/** A return that Handrail keeps needs no write. */
const OPENED_HERE: WriteOutcome = { status: "succeeded", reference: null, message: null };

interface Parts {
  notices: Notices;
  progress: Progress;
  queue: OrderQueue;
  returns: Returns;
  audit: Audit;
  pause: Pause;
}

/** What a read changes about a settled entry. An earlier stage, or no sign at all, is only a stale read. */
function lateNews(entry: EntryRow, order: Order): WriteOutcome | null {
  const seen = observe(order, entry);
  if (!seen) return null;
  const byHand = entry.settledBy !== null;
  const isNews =
    entry.status === "failed"
      ? byHand && seen.status === "succeeded"
      : TRAITS[entry.kind].pays === "exact" && (seen.status === "failed" || (seen.message !== null && !byHand));
  return isNews ? seen : null;
}

/** Takes a stored intent to its outcome: sends it, stores what the source says, and keeps asking while that can change. */
export class Settlement implements Timed {
  readonly #context: ShopContext;
  readonly #parts: Parts;

  constructor(context: ShopContext, parts: Parts) {
    this.#context = context;
    this.#parts = parts;
    const { db, now } = context.platform;
    const unsettled = and(isNotNull(entries.checkAt), inArray(entries.status, ["pending", "unknown"]));
    db.update(entries).set({ checkAt: now() }).where(unsettled).run();
  }

  /** The first and usually only send. The caller holds the order's turn in the queue. */
  async send(claimed: EntryRow, order: Order): Promise<EntryRow> {
    const { platform, orders } = this.#context;
    if (claimed.kept) return this.#store(claimed, OPENED_HERE);
    let entry = claimed;
    if (entry.warehouse === "asked") {
      const refusal = await seekAgreement(orders, entry, order);
      if (refusal) return this.#store(entry, { status: "failed", reference: null, message: refusal });
      entry = updateEntry(platform.db, entry, { warehouse: "agreed" });
    }
    const outcome = await this.#write(entry);
    const { notRestocked } = outcome;
    return platform.transaction(() => {
      if (notRestocked && outcome.status !== "failed") {
        this.#parts.progress.warn(entry, "restock", restockHandoff(entry, notRestocked));
      }
      return this.#store(entry, outcome);
    });
  }

  /** Stores as done what staff did by hand. The source is sent nothing. */
  markDone(entry: EntryRow, reference: string, by: StaffMember): EntryRow {
    return this.#store(entry, { status: "succeeded", reference, message: null }, by);
  }

  /** Brings forward the check of each entry that someone else's read shows to have moved on. */
  notice(order: Order): void {
    const { db, now } = this.#context.platform;
    const hasMoved = (entry: EntryRow): boolean => {
      if (isUnsettled(entry)) return (observe(order, entry)?.status ?? entry.status) !== entry.status;
      if (!isUnfinishedReturn(entry)) return lateNews(entry, order) !== null;
      const known = (entry.returnState === "open" && entry.arrivals.at(-1)?.sourceStatus) || entry.returnState;
      return (recordOfReturn(order, entry)?.status ?? known) !== known;
    };
    const moved = entriesOn(db, order).filter(hasMoved);
    for (const entry of moved) updateEntry(db, entry, { checkAt: now() });
    if (moved.length > 0) this.#context.rearm();
  }

  /** Asks the source once more first, so that its answer wins over a guess. */
  async settleByHand(
    id: string,
    by: StaffMember,
    { status, note, code }: Settling,
  ): Promise<Result<LedgerEntry, "not_found" | "conflict">> {
    const { platform } = this.#context;
    const found = entryById(platform.db, id);
    if (!found) return fail("not_found", "There is no such ledger entry.");
    return this.#parts.queue.run(found.action.order, async () => {
      const read = await readSubject(this.#context, found.customerEmail, found.action.order);
      const stored = entryById(platform.db, id) ?? found;
      const seen = read.ok && isUnsettled(stored) ? observe(read.value.order, stored) : null;
      const entry = seen ? this.#store(stored, seen) : stored;
      if (!isUnsettled(entry)) return fail("conflict", `This entry is already settled: it ${entry.status}.`);
      return platform.transaction(() => {
        const details = { orderId: orderIdOf(entry.action.order), from: entry.status, to: status, note };
        this.#parts.audit.record(by, "entry.settled", id, details);
        const outcome = { status, code, reference: null, message: `${by.name} marked it as ${status}: ${note}` };
        return ok(toEntry(this.#store(entry, outcome, by)));
      });
    });
  }

  /** A check may send again or pay for a return, so none is made during a pause. */
  nextDue(): number | null {
    if (this.#parts.pause.isOn()) return null;
    return (
      this.#context.platform.db
        .select({ time: min(entries.checkAt) })
        .from(entries)
        .get()?.time ?? null
    );
  }

  async runDue(): Promise<void> {
    if (this.#parts.pause.isOn()) return;
    const { db, now } = this.#context.platform;
    const due = db
      .select()
      .from(entries)
      .where(lte(entries.checkAt, now()))
      .orderBy(entries.checkAt)
      .limit(CHECKS_AT_ONCE)
      .all();
    for (const entry of due) updateEntry(db, entry, { checkAt: nextCheck(entry, now()) });
    await Promise.all(due.map(({ key, action }) => this.#parts.queue.run(action.order, () => this.#check(key))));
  }

  async #check(key: string): Promise<void> {
    const { platform } = this.#context;
    const due = entryByKey(platform.db, key);
    if (!due) return;
    if (due.warehouse === "asked" && isUnsettled(due)) {
      this.#store(due, { status: "failed", reference: null, message: "Handrail stopped before it had the answer." });
      return;
    }
    const read = await readSubject(this.#context, due.customerEmail, due.action.order);
    // Staff may have declined a return's refund meanwhile.
    const entry = entryByKey(platform.db, key) ?? due;
    if (!read.ok) {
      if (isUnsettled(entry)) this.#reconcile(entry, null, read.error.message);
      else this.#parts.returns.followUnread(entry, read.error);
      return;
    }
    const { order } = read.value;
    if (isUnsettled(entry)) {
      const learnt = await this.#learn(entry, order);
      return this.#parts.returns.follow(this.#reconcile(entry, learnt, learnt?.message ?? null), order);
    }
    const news = lateNews(entry, order);
    await this.#parts.returns.follow(news ? this.#reconcile(entry, news, news.message) : entry, order);
  }

  #reconcile(entry: EntryRow, learnt: WriteOutcome | null, detail: string | null): EntryRow {
    const { db, now, transaction } = this.#context.platform;
    const stored = this.#store(entry, learnt ?? { status: entry.status, reference: null, message: null });
    if (stored.overdue || !isUnsettled(stored)) return stored;
    // Waiting would bring no more news of it.
    const isLost = stored.status === "unknown" && stored.action.own && !isIdempotent(this.#context, stored);
    if (!isLost && now() - stored.createdAt < DEADLINES[stored.status]) return stored;
    return transaction(() => {
      this.#parts.progress.watch(stored, "unsettled", troubleHandoff(stored, detail));
      return updateEntry(db, stored, { overdue: true });
    });
  }

  async #learn(entry: EntryRow, order: Order): Promise<WriteOutcome | null> {
    const seen = entry.kept ? OPENED_HERE : observe(order, entry);
    if (seen || !this.#mayResend(entry, order)) return seen;
    const outcome = await this.#write(entry);
    // A refusal of the repeat, such as for expired credentials, says nothing about the first attempt.
    if (outcome.status === "failed") return null;
    // Nor does a repeat that gets no answer undo the source's word that it has the first.
    return outcome.status === "unknown" && entry.status === "pending" ? null : outcome;
  }

  /** Never once someone may have made up for it by hand: the key would not stop a second remedy. */
  #mayResend(entry: EntryRow, order: Order): boolean {
    const { platform, orders } = this.#context;
    // An order shows no sign of credit or a replacement, so only a repeat can tell how a pending one has ended.
    const isAskable = entry.status === "unknown" || givesCredit(entry.kind) || sendsAgain(entry.kind);
    if (entry.overdue || platform.now() - entry.createdAt > RESEND_WITHIN) return false;
    if (entry.action.own) return isIdempotent(this.#context, entry);
    if (!isAskable) return false;
    const can = orders.source(entry.source)?.capabilities;
    if (!can?.idempotent || can.keyless?.includes(sentAs(entry.kind)) || order.status === "cancelled") return false;
    // The source has it, and only its list can say for how much.
    if (TRAITS[entry.kind].pays === "exact" && entry.reference !== null && order.refunds !== null) return false;
    const { remaining, refundedElsewhere } = balanceOf(order, entriesOn(platform.db, order));
    return remaining !== null && refundedElsewhere === entry.action.refundedElsewhere;
  }

  async #write(entry: EntryRow): Promise<WriteOutcome> {
    const { source, key, action } = entry;
    if (action.own) return sendOwn(this.#context, entry);
    const kind = sentAs(action.kind);
    // A source may count on each refund having a reason.
    const reason = kind === action.kind ? action.reason : "other";
    const outcome = await this.#context.orders.source(source)?.write(key, { ...netOfDeductions(action), kind, reason });
    return outcome ?? { status: "unknown", reference: null, message: null };
  }

  /** Stores an outcome, and with it the receipt and any mail or ticket that it calls for. */
  #store(entry: EntryRow, { status, reference, message, code }: WriteOutcome, by: StaffMember | null = null): EntryRow {
    const { db, now, transaction } = this.#context.platform;
    const known = {
      reference: entry.reference ?? reference,
      code: givesCredit(entry.kind) ? code || entry.code : null,
      doubt: status === "unknown" ? (entry.doubt ?? message) : null,
    };
    if (status === entry.status && entry.revision > 0) return updateEntry(db, entry, known);
    const changes: Partial<EntryRow> = {
      ...known,
      status,
      revision: entry.revision + 1,
      updatedAt: now(),
      settledBy: by?.name ?? null,
      ...(awaitsGoods(entry) && status === "succeeded" && { returnState: "open" }),
    };
    return transaction(() => {
      const stored = updateEntry(db, entry, { ...changes, checkAt: nextCheck({ ...entry, ...changes }, now()) });
      if (entry.action.forReturn) this.#updateReturn(entry.action.forReturn, entry.action.parcel ?? 1);
      if (status === "failed" && !by) {
        const details = { reason: message, allowedBy: entry.approvedBy ?? "the policy" };
        this.#parts.audit.record(HANDRAIL, `entry.${refusalOf(entry.kind)}`, entry.id, details);
      }
      const told = this.#parts.notices.outcome(entry, stored, message);
      this.#context.rearm();
      return told;
    });
  }

  /** A parcel is paid only while its payout stands. One that was declined and then approved is owed like any other. */
  #updateReturn(key: string, parcel: number): void {
    const entry = entryByKey(this.#context.platform.db, key);
    if (!entry) return;
    if (entry.arrivals[parcel - 1]?.end === "declined") endParcel(this.#context, entry, parcel, undefined);
    else updateReturn(this.#context, entry);
  }
}
