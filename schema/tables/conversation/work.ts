import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { VerifiedCustomer } from "../../domain/customer.ts";
import type { ActionableAssessment } from "../../domain/decision.ts";
import type { ProposalEnd } from "../../domain/events.ts";
import type { Job } from "../../stored/conversation-state.ts";
import type { TurnInput } from "../../stored/turn-input.ts";

/** Waiting for the next turn. */
export const inputs = sqliteTable(
  "conversation_inputs",
  {
    id: integer("id").primaryKey(),
    conversationId: text("conversation_id").notNull(),
    input: text("input", { mode: "json" }).$type<TurnInput>().notNull(),
  },
  (table) => [index("conversation_inputs_by_conversation").on(table.conversationId)],
);

export const jobs = sqliteTable(
  "conversation_jobs",
  {
    id: integer("id").primaryKey(),
    conversationId: text("conversation_id").notNull(),
    job: text("job", { mode: "json" }).$type<Job>().notNull(),
    attempts: integer("attempts").notNull(),
    dueAt: integer("due_at").notNull(),
  },
  (table) => [index("conversation_jobs_by_conversation").on(table.conversationId)],
);

export const proposals = sqliteTable(
  "conversation_proposals",
  {
    id: text("id").primaryKey(),
    conversationId: text("conversation_id").notNull(),
    state: text("state").$type<"open" | ProposalEnd>().notNull(),
    assessment: text("assessment", { mode: "json" }).$type<ActionableAssessment>().notNull(),
    /** The specialist who hears of the tap. Null in guided mode. */
    proposer: text("proposer"),
    expiresAt: integer("expires_at").notNull(),
    /** Set when its link goes to the verified address. That link is a proof of its own, so the card outlives a lapse. */
    mailedTo: text("mailed_to", { mode: "json" }).$type<VerifiedCustomer>(),
  },
  (table) => [index("conversation_proposals_by_state").on(table.conversationId, table.state)],
);
