import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Mode } from "../../events.ts";

export const conversationIndex = sqliteTable("conversation_index", {
  id: text("id").primaryKey(),
  mode: text("mode").$type<Mode>().notNull(),
  customerEmail: text("customer_email"),
  /** The customer's latest, from 1 to 5. */
  rating: integer("rating"),
  firstTurnAt: integer("first_turn_at").notNull(),
  lastTurnAt: integer("last_turn_at").notNull(),
});

/** The turns already counted, which makes a repeated report harmless. */
export const reportedTurns = sqliteTable(
  "reported_turns",
  { conversationId: text("conversation_id").notNull(), turnId: text("turn_id").notNull() },
  (table) => [primaryKey({ columns: [table.conversationId, table.turnId] })],
);

export const modelUsage = sqliteTable("model_usage", {
  id: integer("id").primaryKey(),
  conversationId: text("conversation_id").notNull(),
  agent: text("agent").notNull(),
  model: text("model").notNull(),
  calls: integer("calls").notNull(),
  inputTokens: integer("input_tokens").notNull(),
  cacheWriteTokens: integer("cache_write_tokens").notNull(),
  cacheReadTokens: integer("cache_read_tokens").notNull(),
  outputTokens: integer("output_tokens").notNull(),
  microdollars: integer("microdollars").notNull(),
  at: integer("at").notNull(),
});
