import { randomUUID } from "node:crypto";
import { and, eq, lte, min, type SQL } from "drizzle-orm";
import { fail } from "../../schema/result.ts";
import { deliveries } from "../../schema/tables/shop/deliveries.ts";
import type { Platform } from "../ports/platform.ts";
import { type Outlet, SEND_TIMEOUT, type Sent } from "./outlet.ts";

type Delivery = typeof deliveries.$inferSelect;
type Lane = Pick<Delivery, "channel" | "target">;
type Outlets = Record<Delivery["channel"], Outlet>;

export interface QueueHost {
  platform: Omit<Platform, "wakeAt">;
  rearm(): void;
}

/** How long an attempt holds its row. If the process dies meanwhile, the row falls due again after this. */
const LEASE = SEND_TIMEOUT + 5000;

function inLane({ channel, target }: Lane): SQL | undefined {
  return and(eq(deliveries.channel, channel), eq(deliveries.target, target));
}

/** Stored rows, delivered at least once and in order for each target. Targets never wait for each other. */
export class DeliveryQueue {
  readonly #host: QueueHost;
  readonly #outlets: Outlets;
  readonly #isPaused: () => boolean;
  readonly #running = new Map<string, Promise<void>>();
  /** What a target answered, until that is stored, so that a failing store does not have it sent again. */
  readonly #unstored = new Map<string, Sent>();
  #failed = false;
  #finishing = false;
  #closed = false;

  /** While it is paused, only updates for chats go out, as those never leave Handrail. */
  constructor(host: QueueHost, outlets: Outlets, isPaused: () => boolean) {
    this.#isPaused = isPaused;
    this.#host = host;
    this.#outlets = outlets;
  }

  /** Joins the caller's transaction. The first attempt starts once that has committed. */
  add(delivery: Lane & Pick<Delivery, "payload" | "expiresAt">, id: string = randomUUID()): string {
    const { db, now } = this.#host.platform;
    const dueAt = this.#head(delivery) ? null : now();
    db.insert(deliveries)
      .values({ ...delivery, id, dueAt })
      .run();
    this.#host.rearm();
    void this.#run(delivery);
    return id;
  }

  /** An attempt that is under way may still arrive. */
  remove(id: string): void {
    const { db, now, transaction } = this.#host.platform;
    transaction(() => {
      const removed = db.delete(deliveries).where(eq(deliveries.id, id)).returning().get();
      const next = removed && this.#head(removed);
      if (next?.dueAt === null) this.#setDue(next, now());
    });
  }

  /** Ends a target's wait for its next attempt. */
  hurry(lane: Lane): void {
    const head = this.#head(lane);
    if (head) this.#setDue(head, this.#host.platform.now());
    void this.#run(lane);
  }

  /** Tries a target now, even if it is waiting to retry. True when nothing is left for it. */
  async flush(lane: Lane): Promise<boolean> {
    this.hurry(lane);
    await this.#run(lane);
    return this.#head(lane) === undefined;
  }

  nextDue(): number | null {
    return (
      this.#host.platform.db
        .select({ at: min(deliveries.dueAt) })
        .from(deliveries)
        .where(this.#unpaused())
        .get()?.at ?? null
    );
  }

  /** Rejects if the store has failed since the last call, so that the caller backs off. */
  async runDue(): Promise<void> {
    const { db, now } = this.#host.platform;
    const { id, channel, target } = deliveries;
    const due = db
      .select({ id, channel, target })
      .from(deliveries)
      .where(and(lte(deliveries.dueAt, now()), this.#unpaused()))
      .all();
    await Promise.all(
      due.map((head) => {
        // An attempt that outlasts its lease gets another, or its row would wake the Shop without pause.
        if (this.#running.has(laneKey(head))) this.#setDue(head, now() + LEASE);
        return this.#run(head);
      }),
    );
    const failed = this.#failed;
    this.#failed = false;
    if (failed) throw new Error("A delivery could not be stored");
  }

  /** Starts no more attempts, and waits for those under way, so that what a target takes is not sent again. */
  async finishAttempts(): Promise<void> {
    this.#finishing = true;
    await Promise.all(this.#running.values());
  }

  /** Leaves the store alone from now on. What was under way is sent again after the next start. */
  close(): void {
    this.#finishing = true;
    this.#closed = true;
  }

  #unpaused(): SQL | undefined {
    return this.#isPaused() ? eq(deliveries.channel, "conversation") : undefined;
  }

  #run(lane: Lane): Promise<void> {
    const key = laneKey(lane);
    const run = this.#running.get(key) ?? this.#drain(lane);
    this.#running.set(key, run);
    return run;
  }

  async #drain(lane: Lane): Promise<void> {
    const { disk, now, log } = this.#host.platform;
    // Transactions are synchronous, so the caller's has ended by the time this continues.
    await null;
    try {
      while (!this.#finishing && (lane.channel === "conversation" || !this.#isPaused())) {
        const head = this.#head(lane);
        if (!head || (head.dueAt ?? 0) > now() || !disk.isWritable()) break;
        await this.#attempt(head);
      }
    } catch (error) {
      log("error", "The outbox could not use the store", { channel: lane.channel, error });
      this.#failed = true;
    } finally {
      this.#running.delete(laneKey(lane));
    }
  }

  async #attempt(delivery: Delivery): Promise<void> {
    const { db, now, log } = this.#host.platform;
    const { id, channel, expiresAt } = delivery;
    const attempts = delivery.attempts + 1;
    const known = this.#unstored.get(id);
    if (known) return this.#finish(delivery, known);
    if (expiresAt !== null && expiresAt <= now()) {
      log("error", "A delivery expired before it was taken", { id, channel, attempts: delivery.attempts });
      return this.#finish(delivery, fail("rejected", "It expired before it was taken"));
    }

    db.update(deliveries).set({ attempts }).where(eq(deliveries.id, id)).run();
    this.#setDue(delivery, now() + LEASE);
    const { send, record, longestWait } = this.#outlets[channel];
    const sent = await send(delivery).catch((error: unknown) => {
      log("error", "A delivery could not be attempted", { id, channel, error });
      return fail("unavailable", "An internal error stopped the attempt");
    });
    if (this.#closed) return;
    if (sent.ok) return this.#finish(delivery, sent);

    const fields = { id, channel, attempts, cause: sent.error.message };
    if (sent.error.code === "rejected") {
      log("error", "A delivery was refused and will not be sent again", fields);
      return this.#finish(delivery, sent);
    }
    log("warn", "A delivery failed and will be tried again", fields);
    record?.(delivery, sent);
    const asked = (sent.error.retryAfterSeconds ?? 0) * 1000;
    const wait = Math.min(Math.max(1000 * 2 ** (attempts - 1), asked), longestWait);
    this.#setDue(delivery, Math.min(now() + wait, expiresAt ?? Number.POSITIVE_INFINITY));
  }

  #finish(delivery: Delivery, outcome: Sent): void {
    this.#unstored.set(delivery.id, outcome);
    this.#host.platform.transaction(() => {
      this.#outlets[delivery.channel].record?.(delivery, outcome);
      this.remove(delivery.id);
    });
    this.#unstored.delete(delivery.id);
    this.#host.rearm();
  }

  #head(lane: Lane): Delivery | undefined {
    return this.#host.platform.db.select().from(deliveries).where(inLane(lane)).orderBy(deliveries.seq).limit(1).get();
  }

  #setDue({ id }: Pick<Delivery, "id">, dueAt: number): void {
    this.#host.platform.db.update(deliveries).set({ dueAt }).where(eq(deliveries.id, id)).run();
    this.#host.rearm();
  }
}

function laneKey({ channel, target }: Lane): string {
  return `${channel} ${target}`;
}
