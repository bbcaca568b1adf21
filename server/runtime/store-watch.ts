import { sql } from "drizzle-orm";
import type { Database } from "../../schema/database.ts";
import type { Log } from "../ports/platform.ts";

/** What the store itself cannot do, whatever the statement. A Durable Object gives the code in its message. */
const STORE_FAULT = /\b(SQLITE_(FULL|IOERR|READONLY|CANTOPEN|CORRUPT|BUSY|NOMEM)|ENOSPC|EDQUOT|EIO)/;
/** The largest value that is ever stored. */
const TRIAL_BYTES = 1_000_000;
const BETWEEN_TRIALS_MS = 1000;

function isStoreFault(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return STORE_FAULT.test("code" in error ? String(error.code) : error.message);
}

/** `settle` moves what was written to its lasting place. A small write proves nothing: it can fit in a page's gaps. */
export function writeTrial(db: Database, settle = (): void => {}): void {
  settle();
  db.run(sql`drop table if exists trial_write`);
  db.run(sql.raw(`create table trial_write as select zeroblob(${TRIAL_BYTES}) as filler`));
  settle();
  db.run(sql`drop table trial_write`);
  settle();
}

/** Sees every write to one store. After one is refused, the store counts as unwritable until a large trial passes. */
export class StoreWatch {
  readonly #log: Log;
  #refusing = false;
  #trialFailedAt = 0;

  constructor(log: Log) {
    this.#log = log;
  }

  run<Value>(write: () => Value): Value {
    try {
      return write();
    } catch (error) {
      this.note(error);
      throw error;
    }
  }

  note(error: unknown): void {
    if (this.#refusing || !isStoreFault(error)) return;
    this.#refusing = true;
    this.#log("error", "The store refuses writes, as on a full disk. All work waits until it takes them again", {
      error,
    });
  }

  isWritable(trial: () => void): boolean {
    if (!this.#refusing) return true;
    // A clock that was set back must not put the trial off.
    if (Math.abs(Date.now() - this.#trialFailedAt) < BETWEEN_TRIALS_MS) return false;
    try {
      trial();
    } catch {
      this.#trialFailedAt = Date.now();
      return false;
    }
    this.#refusing = false;
    this.#log("warn", "The store takes writes again, and work resumes");
    return true;
  }
}
