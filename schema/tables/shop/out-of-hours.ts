import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const staffPresence = sqliteTable("staff_presence", {
  staffId: text("staff_id").primaryKey(),
  seenAt: integer("seen_at").notNull(),
  away: integer("away", { mode: "boolean" }).notNull(),
});

/** How far each chat's missed news has been mailed, which makes a repeated call harmless. */
export const missedMails = sqliteTable("missed_mails", {
  conversationId: text("conversation_id").primaryKey(),
  throughSeq: integer("through_seq").notNull(),
});
