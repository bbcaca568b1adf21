import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const customers = sqliteTable("customers", {
  id: text("id").primaryKey(),
  email: text("email").notNull().unique(),
  name: text("name"),
  createdAt: integer("created_at").notNull(),
});

export const codes = sqliteTable(
  "codes",
  {
    conversationId: text("conversation_id").primaryKey(),
    email: text("email").notNull(),
    digest: text("digest").notNull(),
    /** The outbox row that carries it. */
    deliveryId: text("delivery_id").notNull(),
    expiresAt: integer("expires_at").notNull(),
  },
  (table) => [index("codes_expiry").on(table.expiresAt)],
);
