import { closeSync, fdatasync, openSync } from "node:fs";
import { promisify } from "node:util";
import type Sqlite from "better-sqlite3";
import type { Disk, NotPromise } from "../../ports/platform.ts";

const flush = promisify(fdatasync);

/** Commits are appended to the write-ahead log in order, so flushing that file makes every earlier one safe. */
export class SqliteDisk implements Disk {
  readonly #sqlite: Sqlite.Database;
  #log: number | undefined;

  constructor(sqlite: Sqlite.Database) {
    this.#sqlite = sqlite;
  }

  unsynced<Value>(work: () => Value & NotPromise<Value>): Value {
    if (this.#sqlite.inTransaction) return work();
    this.#sqlite.exec("pragma synchronous = NORMAL");
    try {
      return work();
    } finally {
      this.#sqlite.exec("pragma synchronous = FULL");
    }
  }

  /** SQLite would wait on this thread. It keeps the log while the store is open, and holds no lock on it. */
  async sync(): Promise<void> {
    if (this.#sqlite.memory) return;
    this.#log ??= openSync(`${this.#mainFile()}-wal`, "r+");
    await flush(this.#log);
  }

  /** A backup that is reading keeps the log as it is, until it is next reused. */
  scrub(): void {
    const patience = this.#sqlite.pragma("busy_timeout", { simple: true });
    this.#sqlite.exec("pragma busy_timeout = 0");
    try {
      this.#sqlite.exec("pragma wal_checkpoint(TRUNCATE)");
    } finally {
      this.#sqlite.exec(`pragma busy_timeout = ${patience}`);
    }
  }

  close(): void {
    if (this.#log !== undefined) closeSync(this.#log);
    this.#log = undefined;
  }

  /** With links resolved, as the log lies beside the real file. */
  #mainFile(): unknown {
    return this.#sqlite.prepare("select file from pragma_database_list where name = 'main'").pluck().get();
  }
}
