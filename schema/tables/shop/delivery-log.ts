import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/**
 * What became of each ticket sent to an outside queue, and of each mail that failed. A pending row has a twin of the
 * same id in `deliveries`.
 */
export const deliveryLog = sqliteTable(
  "delivery_log",
  {
    seq: integer("seq").primaryKey(),
    id: text("id").notNull().unique(),
    ticketId: text("ticket_id"),
    ticketNumber: integer("ticket_number"),
    /** A mail has this in place of a ticket. */
    subject: text("subject"),
    channel: text("channel", { enum: ["webhook", "slack", "zendesk", "mail"] }).notNull(),
    /** A digest of the queue's address, or a mail's recipient. */
    target: text("target").notNull(),
    host: text("host").notNull(),
    /** Empty for a mail, which may hold a code or a link that signs in. */
    payload: text("payload").notNull(),
    status: text("status", { enum: ["pending", "delivered", "failed"] }).notNull(),
    attempts: integer("attempts").notNull().default(0),
    error: text("error"),
    createdAt: integer("created_at").notNull(),
    updatedAt: integer("updated_at").notNull(),
  },
  (table) => [
    index("delivery_log_status").on(table.status),
    index("delivery_log_updated").on(table.updatedAt),
    index("delivery_log_ticket").on(table.ticketId),
    index("delivery_log_target").on(table.target),
  ],
);

/** Queues that answered 410. Nothing is sent to one until staff redeliver. */
export const goneQueues = sqliteTable("gone_queues", { target: text("target").primaryKey() });
