import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const customers = sqliteTable("customers", {
  id: text("id").primaryKey(),
  email: text("email").notNull().unique(),
  name: text("name"),
  createdAt: integer("created_at").notNull(),
});

/** A chat can have several, all for one address. */
export const codes = sqliteTable(
  "codes",
  {
    /** The outbox row that carries it. */
    deliveryId: text("delivery_id").primaryKey(),
    conversationId: text("conversation_id").notNull(),
    email: text("email").notNull(),
    /** Null once wrong guesses have ended it. The row stays to say which address further guesses count against. */
    digest: text("digest"),
    digits: integer("digits").notNull(),
    expiresAt: integer("expires_at").notNull(),
  },
  (table) => [
    index("codes_expiry").on(table.expiresAt),
    index("codes_conversation").on(table.conversationId),
    index("codes_email").on(table.email),
  ],
);
