import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** Chats that hold an address, proven or not, so that erasure also finds those that the index never hears of. */
export const chatAddresses = sqliteTable(
  "chat_addresses",
  {
    conversationId: text("conversation_id").notNull(),
    /** Empty for a playground chat with no customer. */
    email: text("email").notNull(),
    at: integer("at").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.conversationId, table.email] }),
    index("chat_addresses_email").on(table.email),
  ],
);
