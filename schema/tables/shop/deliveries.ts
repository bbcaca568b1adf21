import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** The outbox. A row goes once it is delivered, refused for good or expired. */
export const deliveries = sqliteTable(
  "deliveries",
  {
    seq: integer("seq").primaryKey(),
    /** The same on every attempt, so that the receiver can drop a repeat. */
    id: text("id").notNull().unique(),
    channel: text("channel", { enum: ["conversation", "mail", "webhook", "slack", "zendesk"] }).notNull(),
    /** A conversation's id, a mail address or the digest of an outside queue's address. */
    target: text("target").notNull(),
    payload: text("payload").notNull(),
    attempts: integer("attempts").notNull().default(0),
    /** Set on each target's oldest row only: the others wait behind it. */
    dueAt: integer("due_at"),
    expiresAt: integer("expires_at"),
  },
  (table) => [index("deliveries_target").on(table.channel, table.target), index("deliveries_due").on(table.dueAt)],
);
