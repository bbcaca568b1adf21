import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { VerifiedCustomer } from "../../domain/customer.ts";
import type { Mode } from "../../domain/events.ts";
import type { AssistantState } from "../../stored/assistant-state.ts";
import type { CaseFacts } from "../../stored/case-facts.ts";
import type { Complaint } from "../../stored/complaint.ts";
import type { Concern, Memory, Thread, Turn, WaitingTicket } from "../../stored/conversation-state.ts";
import type { GuidedState } from "../../stored/guided-state.ts";
import type { MailState } from "../../stored/mail-state.ts";
import type { OpenQuestion } from "../../stored/open-question.ts";

export const conversations = sqliteTable("conversations", {
  id: text("id").primaryKey(),
  createdAt: integer("created_at").notNull(),
  /** The customer's last message or tap. Verification and tokens run out from here. */
  activeAt: integer("active_at").notNull(),
  locale: text("locale").notNull(),
  /** The browsers that hold the chat. This column and the next two are the widget channel's. */
  tokenIds: text("token_ids", { mode: "json" })
    .$type<string[]>()
    .notNull()
    .$default(() => []),
  /** Those that lost the chat to another browser. They can only sign out. */
  formerTokenIds: text("former_token_ids", { mode: "json" }).$type<string[]>().notNull().default([]),
  /** From the link to an unproven address. They read only staff's replies. */
  replyTokens: text("reply_tokens", { mode: "json" }).$type<{ id: string; until: number }[]>().notNull().default([]),
  /** Set while only mail keeps the verification alive: when the browsers lose the chat, unless they act first. */
  browsersUntil: integer("browsers_until"),
  /** When the last minute's messages came, for the rate limit. */
  recentMessages: text("recent_messages", { mode: "json" }).$type<number[]>().notNull(),

  /** The first verified address, for life. */
  ownerEmail: text("owner_email"),
  /** Null before verification and after it lapses. */
  customer: text("customer", { mode: "json" }).$type<VerifiedCustomer>(),
  /** Set while verification has lapsed: the events that the browser is not shown, and the tickets that have begun since. */
  withheld: text("withheld", { mode: "json" }).$type<{ through: number; seqs: number[]; ticketIds: string[] }>(),
  /** Unproven: it only fills in the form. */
  claimedEmail: text("claimed_email"),
  /** Unproven: it is told that there is news, and never what. */
  contactEmail: text("contact_email"),
  /** The customer said that they cannot read their mail, and has entered no code since. */
  inboxLost: integer("inbox_lost", { mode: "boolean" }).notNull().default(false),
  /** Replies and receipts that the widget has not shown, and when they are mailed. */
  unseen: text("unseen", { mode: "json" }).$type<{ seqs: number[]; dueAt: number }>(),
  mail: text("mail", { mode: "json" }).$type<MailState>(),
  assistant: text("assistant", { mode: "json" }).$type<AssistantState>(),
  codeSentAt: integer("code_sent_at"),
  /** So that the accepted code is still recognised, and hidden, if it is pasted again. */
  spentCodeHash: text("spent_code_hash"),

  mode: text("mode").$type<Mode>().notNull(),
  /** The ticket that holds the chat while the mode is not `agent`. */
  ticketId: text("ticket_id"),
  waitingTickets: text("other_holds", { mode: "json" }).$type<WaitingTicket[]>().notNull().default([]),
  /** Asking for a person again reopens it. */
  withdrawnTicketId: text("withdrawn_ticket_id"),
  /** Set once a phase with a person has ended. */
  handBack: text("hand_back", { mode: "json" }).$type<{ instruction: string | null }>(),

  lastSeq: integer("last_seq").notNull(),
  /** What its model calls have cost. */
  microdollars: integer("microdollars").notNull().default(0),
  /** The last event that the Shop's index has. */
  reportedSeq: integer("reported_seq").notNull().default(0),
  /** The customer has acted, and no `turn_ended` has followed yet. */
  turnOpen: integer("turn_open", { mode: "boolean" }).notNull(),
  turn: text("turn", { mode: "json" }).$type<Turn>(),
  concerns: text("concerns", { mode: "json" }).$type<Concern[]>().notNull(),
  questions: text("questions", { mode: "json" }).$type<OpenQuestion[]>().notNull().default([]),
  /** The last message was unclear, and the customer has been asked what they mean. */
  askedToClarify: integer("asked_to_clarify", { mode: "boolean" }).notNull(),
  thread: text("thread", { mode: "json" }).$type<Thread>(),
  memory: text("memory", { mode: "json" }).$type<Memory>(),
  guided: text("guided", { mode: "json" }).$type<GuidedState>(),
  facts: text("facts", { mode: "json" }).$type<CaseFacts>().notNull(),
  complaints: text("complaints", { mode: "json" }).$type<Complaint[]>().notNull().default([]),
});
