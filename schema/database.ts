import type { BaseSQLiteDatabase } from "drizzle-orm/sqlite-core";

/** The synchronous store that better-sqlite3 and a Durable Object both provide. */
export type Database = BaseSQLiteDatabase<"sync", unknown>;
