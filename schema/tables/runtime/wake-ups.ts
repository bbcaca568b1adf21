import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** On Node, what alarms are to Durable Objects. `owner` is `shop` or a conversation's id. */
export const wakeUps = sqliteTable(
  "wake_ups",
  { owner: text("owner").primaryKey(), at: integer("at").notNull() },
  (table) => [index("wake_ups_at").on(table.at)],
);
