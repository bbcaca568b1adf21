import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { JsonObject } from "../../json.ts";

export const auditLog = sqliteTable(
  "audit_log",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    staffId: text("staff_id").notNull(),
    staffName: text("staff_name").notNull(),
    action: text().notNull(),
    subject: text().notNull(),
    details: text({ mode: "json" }).$type<JsonObject>().notNull(),
    at: integer().notNull(),
  },
  (table) => [index("audit_log_staff").on(table.staffId), index("audit_log_subject").on(table.subject)],
);
