import type { Fetch, Platform } from "../../server/ports/platform.ts";
import { migrate } from "../../server/runtime/migrate.ts";
import { openDatabase } from "../../server/runtime/node/database.ts";
import { createClock } from "./clock.ts";

interface Options {
  now?: number | string;
  fetch?: Fetch;
  /** Default: in memory. */
  file?: string;
}

/** A Platform over real SQLite with every store migrated. It records its wake-up and logs, and fires nothing. */
export function createTestPlatform({ now, fetch = globalThis.fetch, file = ":memory:" }: Options = {}) {
  const database = openDatabase(file);
  migrate(database, ["shop", "conversation", "demo", "runtime"]);
  const clock = createClock(now);
  const platform = {
    ...database,
    clock,
    now: clock.now,
    fetch,
    wakeTime: null as number | null,
    wakeAt(time: number | null) {
      platform.wakeTime = time;
    },
    logs: [] as { level: string; message: string; fields?: Record<string, unknown> }[],
    log(level: string, message: string, fields?: Record<string, unknown>) {
      platform.logs.push({ level, message, fields });
    },
  };
  return platform satisfies Platform;
}

export type TestPlatform = ReturnType<typeof createTestPlatform>;
