import { sqliteTable, text } from "drizzle-orm/sqlite-core";

export const settings = sqliteTable("settings", {
  name: text("name", { enum: ["stamp", "secret", "backupAt"] }).primaryKey(),
  value: text("value").notNull(),
});
