import { mkdirSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { StartupError } from "../../ports/startup-error.ts";

export function storeFile(dataDir: string): string {
  return join(dataDir, "handrail.sqlite");
}

/**
 * Makes the folder if need be, and keeps every other server off it until the returned function is called. The lock is
 * the operating system's, so a crash frees it. It is on a file of its own, so that commands can still open the store.
 */
export function lockFolder(dataDir: string): () => void {
  let lock: Sqlite.Database | undefined;
  try {
    // It holds customers' chats and the signing secret.
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    lock = new Sqlite(join(dataDir, "handrail.lock"), { timeout: 0 });
    lock.exec("pragma journal_mode = memory; begin exclusive");
    return () => void lock?.close();
  } catch (error) {
    lock?.close();
    if (error instanceof Sqlite.SqliteError && error.code === "SQLITE_BUSY") {
      throw new StartupError(
        `Another Handrail is using ${dataDir}. Stop it first, or give another folder with --data.`,
      );
    }
    throw cannotOpen(dataDir, error);
  }
}

export function cannotOpen(dataDir: string, error: unknown): StartupError {
  return new StartupError(
    `Cannot open ${storeFile(dataDir)} (${(error as Error).message}). --data must be a folder you can write to.`,
  );
}
