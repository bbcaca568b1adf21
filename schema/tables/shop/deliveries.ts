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
