import { and, eq, gt, lte, ne, or, sql } from "drizzle-orm";
import { prepared } from "../../../schema/prepared.ts";
import { wakeUps } from "../../../schema/tables/runtime/wake-ups.ts";
import type { Platform } from "../../ports/platform.ts";

const upsertWakeUp = prepared((db) =>
  db
    .insert(wakeUps)
    .values({ owner: sql.placeholder("owner"), at: sql.placeholder("at") })
    .onConflictDoUpdate({
      target: wakeUps.owner,
      set: { at: sql`excluded.at` },
      setWhere: ne(wakeUps.at, sql`excluded.at`),
    }),
);
const deleteWakeUp = prepared((db) => db.delete(wakeUps).where(eq(wakeUps.owner, sql.placeholder("owner"))));

const RETRY_MS = 10_000;
/** How often a store that refuses writes is asked again. */
const STORE_POLL_MS = 1000;
/** A machine that slept, or whose clock was set, is noticed this soon. */
const MAX_WAIT_MS = 30_000;
/** Work under way keeps its wake-up nearer than this. */
const RESUME_WITHIN_MS = 30_000;
/** A backlog, as after a long stop, is fired this many at a time, with requests served in between. */
const SLICE = 20;

interface Firing {
  /** The owner set its next wake-up meanwhile. */
  replaced: boolean;
  done: Promise<void>;
}

/**
 * Stored wake-ups that behave like a Durable Object's alarm: one per owner, never two calls at once, and kept
 * until the call returns, so that a crash repeats it. None fires while the store refuses writes.
 */
export class WakeUps {
  readonly #firing = new Map<string, Firing>();
  /** Owners whose wake-up could not be stored. They are woken as soon as may be, and set it again. */
  readonly #unstored = new Set<string>();
  #timer: NodeJS.Timeout | undefined;
  #timerAt = Number.POSITIVE_INFINITY;
  #running = false;

  constructor(
    private readonly platform: Pick<Platform, "db" | "disk" | "now" | "log">,
    private readonly wake: (owner: string) => Promise<void>,
  ) {}

  set(owner: string, time: number | null): void {
    const { db, now } = this.platform;
    const firing = this.#firing.get(owner);
    if (firing) firing.replaced = true;
    let at = Math.ceil(time ?? Number.POSITIVE_INFINITY);
    try {
      if (time === null) deleteWakeUp(db).run({ owner });
      else upsertWakeUp(db).run({ owner, at });
    } catch (error) {
      this.#unstored.add(owner);
      at = now() + STORE_POLL_MS;
      throw error;
    } finally {
      if (at < this.#timerAt) this.#arm(at);
    }
  }

  /**
   * Fires early the wake-ups that are nearly due, as their work may have died with the last process, and those of
   * `eager`, however far off.
   */
  start(eager: string): void {
    const { db, now } = this.platform;
    this.#running = true;
    const near = and(gt(wakeUps.at, now()), lte(wakeUps.at, now() + RESUME_WITHIN_MS));
    const early = db
      .select()
      .from(wakeUps)
      .where(or(near, eq(wakeUps.owner, eager)))
      .all();
    for (const { owner } of early) this.#fire(owner);
    this.#armNext();
  }

  /** Resolves when the calls that it starts have returned. */
  async fireDue(most = 2 ** 31): Promise<void> {
    if (!this.#running) return;
    const { db, disk, now } = this.platform;
    if (!disk.isWritable()) return this.#arm(now() + STORE_POLL_MS);
    const due = db
      .select()
      .from(wakeUps)
      .where(lte(wakeUps.at, now()))
      .orderBy(wakeUps.at)
      .limit(this.#firing.size + most)
      .all();
    const owners = new Set([...this.#unstored, ...due.map(({ owner }) => owner)]);
    const waiting = [...owners].filter((owner) => !this.#firing.has(owner));
    const started = waiting.slice(0, most).map((owner) => this.#fire(owner));
    this.#armNext();
    await Promise.all(started);
  }

  /** Fires no more, leaves every row for the next start, and resolves when the calls under way have returned. */
  async stop(): Promise<void> {
    this.#running = false;
    clearTimeout(this.#timer);
    await Promise.all([...this.#firing.values()].map(({ done }) => done));
  }

  #fire(owner: string): Promise<void> {
    this.#unstored.delete(owner);
    const firing: Firing = {
      replaced: false,
      done: Promise.resolve()
        .then(async () => {
          await this.wake(owner);
          if (this.#running && !firing.replaced) this.set(owner, null);
          // Its row is then still due, and would fire again without pause.
          if (this.#unstored.has(owner)) throw new Error("The next wake-up could not be stored");
        })
        .catch(async (error: unknown) => {
          if (!this.#running || !this.platform.disk.isWritable()) return;
          this.platform.log("error", "A wake-up failed and will be tried again", { owner, error });
          // Waiting here, not in the table, also holds when the table is what failed.
          await new Promise((resolve) => setTimeout(resolve, RETRY_MS).unref());
        })
        .finally(() => {
          this.#firing.delete(owner);
          this.#armNext();
        }),
    };
    this.#firing.set(owner, firing);
    return firing.done;
  }

  #armNext(): void {
    if (!this.#running) return;
    const earliest = this.platform.db
      .select()
      .from(wakeUps)
      .orderBy(wakeUps.at)
      .limit(this.#firing.size + 1)
      .all();
    const stored = earliest.find(({ owner }) => !this.#firing.has(owner))?.at ?? Number.POSITIVE_INFINITY;
    const isOwed = [...this.#unstored].some((owner) => !this.#firing.has(owner));
    this.#arm(isOwed ? Math.min(stored, this.platform.now()) : stored);
  }

  #arm(at: number): void {
    if (!this.#running) return;
    clearTimeout(this.#timer);
    this.#timerAt = at;
    const wait = Math.min(Math.max(at - this.platform.now(), 0), MAX_WAIT_MS);
    this.#timer = setTimeout(() => void this.fireDue(SLICE), wait).unref();
  }
}
