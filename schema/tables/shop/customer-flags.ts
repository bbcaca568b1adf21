import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** One row for each address that is flagged now. */
export const customerFlags = sqliteTable("customer_flags", {
  email: text().primaryKey(),
  note: text().notNull(),
  staffName: text("staff_name").notNull(),
  createdAt: integer("created_at").notNull(),
});
