import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** One row for each counted attempt, so that a limit holds over any span of its length. */
export const rateHits = sqliteTable(
  "rate_hits",
  { counter: text("counter").notNull(), expiresAt: integer("expires_at").notNull() },
  (table) => [
    index("rate_hits_counter").on(table.counter, table.expiresAt),
    index("rate_hits_expiry").on(table.expiresAt),
  ],
);
