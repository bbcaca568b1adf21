import { and, desc, eq, gt, lte, min } from "drizzle-orm";
import { fail, ok, type Result } from "../../schema/result.ts";
import { rateHits } from "../../schema/tables/shop/rate-hits.ts";
import type { ShopContext, Timed } from "./context.ts";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

/** Each limit: how many, over how long, and of what. */
function limitsOf({ config }: ShopContext) {
  const { conversationsPerIpPerHour, codesPerIpPerHour } = config.limits;
  return {
    conversationsPerIp: { most: conversationsPerIpPerHour, span: HOUR, of: "new chats an hour from one network" },
    codesPerIp: { most: codesPerIpPerHour, span: HOUR, of: "codes an hour from one network" },
    codesPerAddress: { most: 5, span: HOUR, of: "codes an hour to one address" },
    guessesPerAddress: { most: 5, span: HOUR, of: "wrong codes an hour for one address" },
    resetsPerAccount: { most: 3, span: HOUR, of: "reset links an hour for one address" },
    signInsPerIp: { most: 30, span: 15 * MINUTE, of: "sign-in attempts in 15 minutes from one network" },
    signInsPerAccount: { most: 10, span: 15 * MINUTE, of: "failed sign-ins in 15 minutes for one account" },
  };
}

/** A limit, and whom it counts: a network address or a mail address. */
type Counter = [limit: keyof ReturnType<typeof limitsOf>, subject: string];

/** Stored rate counters over sliding spans. */
export class Limits implements Timed {
  readonly #context: ShopContext;
  readonly #limits: ReturnType<typeof limitsOf>;

  constructor(context: ShopContext) {
    this.#context = context;
    this.#limits = limitsOf(context);
  }

  /** Counts one attempt on every counter, or on none when any of them is full. */
  take(...counters: Counter[]): Result<null, "rate_limited"> {
    const { db, now, transaction } = this.#context.platform;
    return transaction(() => {
      const full = counters.map((counter) => this.check(counter)).find((room) => !room.ok);
      if (full) return full;
      const hits = counters.map((counter) => ({
        counter: counter.join(" "),
        expiresAt: now() + this.#limits[counter[0]].span,
      }));
      db.insert(rateHits).values(hits).run();
      this.#context.rearm();
      return ok(null);
    });
  }

  /** Counts nothing. */
  check(counter: Counter): Result<null, "rate_limited"> {
    const { db, now } = this.#context.platform;
    const { most, of } = this.#limits[counter[0]];
    const filling = db
      .select()
      .from(rateHits)
      .where(and(eq(rateHits.counter, counter.join(" ")), gt(rateHits.expiresAt, now())))
      .orderBy(desc(rateHits.expiresAt))
      .limit(1)
      .offset(most - 1)
      .get();
    if (!filling) return ok(null);
    const retryAfterSeconds = Math.ceil((filling.expiresAt - now()) / 1000);
    return fail("rate_limited", `The limit is ${most} ${of}. Try again later.`, { retryAfterSeconds });
  }

  reset(counter: Counter): void {
    this.#context.platform.db
      .delete(rateHits)
      .where(eq(rateHits.counter, counter.join(" ")))
      .run();
  }

  /** Late by design, so that one wake-up prunes many rows. */
  nextDue(): number | null {
    const oldest = this.#context.platform.db
      .select({ at: min(rateHits.expiresAt) })
      .from(rateHits)
      .get()?.at;
    return oldest ? oldest + 10 * MINUTE : null;
  }

  runDue(): void {
    const { db, now } = this.#context.platform;
    db.delete(rateHits).where(lte(rateHits.expiresAt, now())).run();
  }
}
