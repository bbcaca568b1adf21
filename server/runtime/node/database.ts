import Sqlite from "better-sqlite3";
import { drizzle } from "drizzle-orm/better-sqlite3";
import type { Log } from "../../ports/platform.ts";
import { consoleLog } from "../log.ts";
import type { Storage } from "../migrate.ts";
import { StoreWatch } from "../store-watch.ts";
import { synchronousOnly } from "../transaction.ts";
import { SqliteDisk } from "./disk.ts";

/** A Durable Object's limit. Holding Node to it makes a query that would fail there fail in every test. */
const MAX_BOUND_PARAMETERS = 100;
const MAX_CACHED_STATEMENTS = 1000;

export interface NodeDatabase extends Storage {
  close(): void;
}

/** drizzle prepares every query anew, and compiling costs more than running most of them. */
class CachingSqlite extends Sqlite {
  readonly #statements = new Map<string, Sqlite.Statement>();
  readonly #watch: StoreWatch;

  constructor(file: string, watch: StoreWatch) {
    super(file);
    this.#watch = watch;
  }

  override prepare: Sqlite.Database["prepare"] = ((source: string): Sqlite.Statement => {
    const cached = this.#statements.get(source);
    // drizzle leaves a statement in raw mode after reading rows as arrays.
    if (cached) return cached.reader ? cached.raw(false) : cached;
    if (this.#statements.size >= MAX_CACHED_STATEMENTS) this.#statements.clear();
    const statement = super.prepare(source);
    for (const name of statement.readonly ? [] : (["run", "get", "all"] as const)) {
      const write = statement[name].bind(statement);
      Object.assign(statement, { [name]: (...values: unknown[]) => this.#watch.run(() => write(...values)) });
    }
    this.#statements.set(source, statement);
    return statement;
  }) as Sqlite.Database["prepare"];
}

/** `file` may be `:memory:`. */
export function openDatabase(file: string, log: Log = consoleLog): NodeDatabase {
  const watch = new StoreWatch(log);
  const sqlite = new CachingSqlite(file, watch);
  sqlite.pragma("journal_mode = WAL");
  // A ledger entry must be on the disk before its refund is sent.
  sqlite.pragma("synchronous = FULL");
  // What is erased must not linger in free pages.
  sqlite.pragma("secure_delete = ON");
  sqlite.pragma("foreign_keys = ON");
  const atomically = sqlite.transaction((work: () => unknown) => work());
  const db = drizzle(sqlite, { logger: { logQuery: limitParameters } });
  const disk = new SqliteDisk(sqlite, db, watch);
  return {
    db,
    transaction: synchronousOnly(<Value>(work: () => Value) => watch.run(() => atomically(work) as Value)),
    disk,
    close(): void {
      disk.close();
      sqlite.close();
    },
  };
}

function limitParameters(query: string, parameters: unknown[]): void {
  if (parameters.length <= MAX_BOUND_PARAMETERS) return;
  throw new RangeError(
    `A query may bind at most ${MAX_BOUND_PARAMETERS} parameters, not ${parameters.length}: ${query.slice(0, 120)}`,
  );
}
