import { drizzle } from "drizzle-orm/durable-sqlite";
import { consoleLog } from "../log.ts";
import type { Storage } from "../migrate.ts";
import { StoreWatch, writeTrial } from "../store-watch.ts";
import { synchronousOnly } from "../transaction.ts";

/** A Durable Object's SQLite as the core sees it. */
export function openStorage(storage: DurableObjectStorage): Storage {
  const watch = new StoreWatch(consoleLog);
  const exec: SqlStorage["exec"] = (query, ...values) => watch.run(() => storage.sql.exec(query, ...values));
  // drizzle needs no more of it, as transactions are made here.
  const db = drizzle({ sql: { exec } } as DurableObjectStorage);
  return {
    db,
    transaction: synchronousOnly((work) => watch.run(() => storage.transactionSync(work))),
    disk: {
      // An object never waits for a commit: the platform holds back what it sends until its writes are safe.
      unsynced: (work) => work(),
      sync: async () => {},
      scrub: () => {},
      isWritable: () => watch.isWritable(() => writeTrial(db)),
    },
  };
}
