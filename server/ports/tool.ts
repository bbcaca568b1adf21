import type { Action } from "../../schema/domain/action.ts";
import type { VerifiedCustomer } from "../../schema/domain/customer.ts";
import type { Assessment } from "../../schema/domain/decision.ts";
import type { Citation, OrderCard, Prompt } from "../../schema/domain/events.ts";
import type { Attempt } from "../../schema/domain/handoff-fields.ts";
import type { Order } from "../../schema/domain/order.ts";
import type { Policy } from "../../schema/domain/policy.ts";
import type { JsonObject } from "../../schema/json.ts";
import type { Escalation } from "../../schema/stored/case-facts.ts";
import type { ToolTrace } from "../../schema/stored/trace.ts";
import type { Photos } from "../rules/photos/complaints.ts";
import type { TextKey } from "../texts/say.ts";
import type { Orders } from "./orders.ts";
import type { Asker, ShopApi } from "./shop-api.ts";

export interface OpenCard {
  id: string;
  action: Action;
}

/** What a tool call may know. All of it comes from the conversation's record, none from the model. */
export interface ToolContext {
  conversationId: string;
  turn: Asker["turn"];
  locale: string;
  now: number;
  policy: Policy;
  /** A specialist's id, or `guided`. */
  agent: string;
  allowedTools: readonly string[];
  customer: VerifiedCustomer | null;
  photos: Photos;
  /** Those that waited for Confirm as the round began, oldest first. */
  cards: OpenCard[];
  /** A vague handoff has already been sent back once, so the next one is taken as it is. */
  handoffReturned: boolean;
  /** A tool has been used for the customer in this chat. */
  hasTried: boolean;
  orders: Orders;
  /** No `execute`: a tool can only propose. */
  shop: Pick<
    ShopApi,
    "assess" | "preview" | "withChoice" | "books" | "searchArticles" | "readArticle" | "noteUnanswered"
  >;
}

/** Tools and guided flows change nothing themselves. The Conversation applies their effects in one transaction. */
export type Effect =
  | { type: "say"; text: string; prompt?: Prompt }
  | { type: "require_verification" }
  | { type: "show_order"; card: OrderCard }
  /** `remarks` say how it differs from what was asked for. */
  | { type: "propose"; assessment: Assessment; remarks?: TextKey[] }
  | { type: "withdraw_card"; proposalId: string }
  /** The customer has asked again for what staff already have. */
  | { type: "ask_again"; assessment: Assessment }
  | { type: "cite"; citations: Citation[] }
  /** What was found for the next message did not answer, but for the articles with these ids. */
  | { type: "uncite"; keep: string[] }
  | { type: "transfer"; specialist: string; brief: string }
  /** The agent falls silent, and the customer waits for a person. */
  | { type: "escalate"; escalation: Escalation }
  /** Staff get one matter, and the agent goes on. */
  | { type: "refer"; escalation: Escalation }
  | { type: "note_chargeback" }
  /** If the specialist does not try again, code hands off with this. */
  | { type: "handoff_returned"; escalation: Escalation }
  | { type: "handoff_questioned" }
  | { type: "note_orders"; orders: Order[]; focus: boolean }
  | { type: "note_assessment"; assessment: Assessment }
  | { type: "note_attempt"; attempt: Attempt };

export interface ToolCall {
  id: string;
  name: string;
  input: unknown;
}

export interface ToolRun {
  /** What the model reads. A failure is `{error: {code, message, retryable}}`. */
  output: JsonObject;
  isError: boolean;
  effects: Effect[];
  trace: ToolTrace;
}
