import { and, desc, eq, inArray, lt, lte, min } from "drizzle-orm";
import type { Delivery, DeliveryQuery } from "../../../schema/api/deliveries.ts";
import type { Page, StaffMember } from "../../../schema/api/staff.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import { deliveryLog, goneQueues } from "../../../schema/tables/shop/deliveries.ts";
import { DAY_MS } from "../../normalize/calendar.ts";
import type { Outbox } from "../../outbox/outbox.ts";
import type { Audit } from "../audit/audit.ts";
import type { ShopContext, Timed } from "../context.ts";

type Row = typeof deliveryLog.$inferSelect;

function toDelivery({ seq: _seq, payload: _payload, target, subject, createdAt, updatedAt, ...row }: Row): Delivery {
  const mail = row.channel === "mail" ? { to: target, subject } : null;
  return { ...row, mail, createdAt: new Date(createdAt).toISOString(), updatedAt: new Date(updatedAt).toISOString() };
}

/** The delivery log as staff see it. The outbox writes it. */
export class Deliveries implements Timed {
  readonly #context: ShopContext;
  readonly #outbox: Outbox;
  readonly #audit: Audit;

  constructor(context: ShopContext, outbox: Outbox, audit: Audit) {
    this.#context = context;
    this.#outbox = outbox;
    this.#audit = audit;
  }

  /** Newest first. */
  list({ status, cursor, limit }: DeliveryQuery): Page<Delivery> {
    const rows = this.#context.platform.db
      .select()
      .from(deliveryLog)
      .where(and(status && eq(deliveryLog.status, status), cursor ? lt(deliveryLog.seq, Number(cursor)) : undefined))
      .orderBy(desc(deliveryLog.seq))
      .limit(limit + 1)
      .all();
    const shown = rows.slice(0, limit);
    return { items: shown.map(toDelivery), next: rows.length > limit ? String(shown.at(-1)?.seq) : null };
  }

  /**
   * Sends the same payload under the same id. For a pending delivery it only ends the wait. `seen` is its number of
   * attempts as the caller saw it, so that a second click or a colleague does not send it once more.
   */
  redeliver(id: string, by: StaffMember, seen?: number): Result<Delivery, "not_found" | "conflict"> {
    const { db, now, transaction } = this.#context.platform;
    const row = db.select().from(deliveryLog).where(eq(deliveryLog.id, id)).get();
    if (!row) return fail("not_found", "There is no such delivery.");
    if (seen !== undefined && seen !== row.attempts) return ok(toDelivery(row));
    if (row.channel === "mail" && row.status !== "pending") {
      return fail("conflict", "A mail's content is not kept, so it cannot be sent again.");
    }
    const target = row.channel === "mail" ? row : this.#outbox.currentTarget(row);
    if (!target) return fail("conflict", "This destination is no longer configured.");
    return transaction(() => {
      this.#audit.record(by, "delivery.redelivered", id, { ticketId: row.ticketId, channel: row.channel });
      if (row.status === "pending") {
        this.#outbox.hurry(row);
        return ok(toDelivery(row));
      }
      const changes = { ...target, status: "pending" as const, error: null, updatedAt: now() };
      db.delete(goneQueues).where(eq(goneQueues.target, target.target)).run();
      db.update(deliveryLog).set(changes).where(eq(deliveryLog.id, id)).run();
      this.#outbox.enqueueLogged({ ...row, ...changes });
      return ok(toDelivery({ ...row, ...changes }));
    });
  }

  nextDue(): number | null {
    const oldest = this.#context.platform.db
      .select({ at: min(deliveryLog.updatedAt) })
      .from(deliveryLog)
      .get()?.at;
    return oldest == null ? null : oldest + this.#context.config.retention.deliveryDays * DAY_MS;
  }

  /** Payloads hold customers' data, so old rows go, a slice at a time. */
  runDue(): void {
    const { db, now } = this.#context.platform;
    const { seq, updatedAt } = deliveryLog;
    const old = db
      .select({ seq })
      .from(deliveryLog)
      .where(lte(updatedAt, now() - this.#context.config.retention.deliveryDays * DAY_MS))
      .limit(500);
    db.delete(deliveryLog).where(inArray(seq, old)).run();
  }
}
