import { drizzle } from "drizzle-orm/durable-sqlite";
import type { Storage } from "../migrate.ts";
import { synchronousOnly } from "../transaction.ts";

/** A Durable Object's SQLite as the core sees it. */
export function openStorage(storage: DurableObjectStorage): Storage {
  return {
    db: drizzle(storage),
    transaction: synchronousOnly((work) => storage.transactionSync(work)),
    // An object never waits for a commit: the platform holds back what it sends until its writes are safe.
    disk: { unsynced: (work) => work(), sync: async () => {}, scrub: () => {} },
  };
}
