import { sql } from "drizzle-orm";
import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { TicketActivity } from "../../api/staff.ts";
import type { Handoff } from "../../domain/handoff-fields.ts";
import type { Ticket } from "../../domain/ticket.ts";

export const tickets = sqliteTable(
  "tickets",
  {
    number: integer("number").primaryKey({ autoIncrement: true }),
    id: text("id").notNull().unique(),
    conversationId: text("conversation_id"),
    status: text("status").$type<Ticket["status"]>().notNull(),
    assigneeId: text("assignee_id"),
    assigneeName: text("assignee_name"),
    handoff: text("handoff", { mode: "json" }).$type<Handoff>().notNull(),
    contactEmail: text("contact_email"),
    mail: text("mail", { mode: "json" }).$type<NonNullable<Ticket["mail"]>>(),
    entryId: text("entry_id"),
    requestId: text("request_id"),
    revision: integer("revision").notNull().default(1),
    /** The members who have read this revision. Kept only after the first. */
    shownTo: text("shown_to", { mode: "json" }).$type<string[]>().notNull().default([]),
    /** The chat's, for mail about what staff order here. */
    locale: text("locale").notNull().default("en"),
    decision: text("decision").$type<NonNullable<Ticket["decision"]>>(),
    waitingSince: integer("waiting_since"),
    createdAt: integer("created_at").notNull(),
    updatedAt: integer("updated_at").notNull(),
  },
  (table) => [
    index("tickets_status").on(table.status, table.number),
    index("tickets_created").on(table.createdAt),
    index("tickets_contact").on(table.contactEmail),
    index("tickets_request").on(table.requestId),
    index("tickets_conversation").on(table.conversationId, table.status),
  ],
);

/** Null on every ticket but a draft's. */
export const IS_DRAFT = sql<1 | null>`json_extract(${tickets.handoff}, '$.draft')`;

export const ticketActivity = sqliteTable(
  "ticket_activity",
  {
    id: integer("id").primaryKey(),
    ticketId: text("ticket_id").notNull(),
    type: text("type").$type<TicketActivity["type"]>().notNull(),
    staffId: text("staff_id"),
    staffName: text("staff_name"),
    text: text("text"),
    messageId: text("message_id"),
    at: integer("at").notNull(),
  },
  (table) => [index("ticket_activity_ticket").on(table.ticketId)],
);
