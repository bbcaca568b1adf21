import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { JsonObject } from "../../json.ts";

export const auditLog = sqliteTable("audit_log", {
  id: integer().primaryKey({ autoIncrement: true }),
  staffId: text("staff_id").notNull(),
  staffName: text("staff_name").notNull(),
  action: text().notNull(),
  subject: text().notNull(),
  details: text({ mode: "json" }).$type<JsonObject>().notNull(),
  at: integer().notNull(),
});
