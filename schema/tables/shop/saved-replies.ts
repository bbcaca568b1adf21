import { sqliteTable, text } from "drizzle-orm/sqlite-core";

export const savedReplies = sqliteTable("saved_replies", {
  id: text("id").primaryKey(),
  title: text("title").notNull(),
  text: text("text").notNull(),
});
