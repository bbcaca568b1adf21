import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { ModelFault } from "../../model-status.ts";

/** One row, from a turn that the API failed until the next that it answers. */
export const breaker = sqliteTable("breaker", {
  id: integer("id").primaryKey(),
  fault: text("fault").$type<ModelFault>().notNull(),
  /** The last few chats that it failed. */
  chats: text("chats", { mode: "json" }).$type<string[]>().notNull(),
  retryAt: integer("retry_at").notNull(),
});
