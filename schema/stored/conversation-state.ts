import type { ModelHealth } from "../api/model-status.ts";
import type { Action } from "../domain/action.ts";
import type { VerifiedCustomer } from "../domain/customer.ts";
import type { Assessment } from "../domain/decision.ts";
import type { Citation, Mode, OrderCard } from "../domain/events.ts";
import type { Escalation } from "./case-facts.ts";
import type { MailJob } from "./mail-state.ts";
import type { OpenQuestion } from "./open-question.ts";
import type { AgentUsage } from "./trace.ts";
import type { TurnInput } from "./turn-input.ts";

/** One thing that the customer wants, and the specialist who has it. A specialist has at most one. */
export interface Concern {
  specialist: string;
  summary: string;
  state: "pending" | "running" | "waiting";
  /** A tool asked for verification, so the concern runs again once the customer has verified. */
  needsVerification: boolean;
  /** How many separate things it still asks for. Absent when no router has read all of it. */
  parts?: number;
  /** All of it needs the customer's orders, so a guest is asked to verify before any specialist is called. */
  opensForm?: boolean;
  /** The order numbers that the router found in it, as typed. */
  orderIds?: string[];
  /** It asks where an order is, or the router did not say whether it does. */
  tracking?: "asked" | "possible";
}

/** The open model context. Its messages are rows of their own. */
export interface Thread {
  specialist: string;
  concern: string;
  model: string;
  /** Of its system prompt and tools. Thinking is signed against those, so a change opens a new thread. */
  fingerprint: string;
  /** The last turn that used it, and how many have. */
  turnId: string;
  turns: number;
  /** The shop's date that its brief gave as today. */
  day: string;
  /** False while the customer is unverified, when a brief cannot hold their tickets and refunds. */
  historyChecked: boolean;
  /** A digest of what it was last told of tickets, requests and the wait. */
  told?: string;
  /** Its brief was written before the customer verified. */
  forGuest?: boolean;
  /** The last event before the orders in its brief were read. Absent when the brief holds none. */
  ordersReadAtSeq?: number;
  /** The last event that its brief could show. */
  openedAtSeq?: number;
}

/** A sentence that holds a figure or may hold a promise, word for word. */
export interface Statement {
  seq: number;
  author: "customer" | "agent" | "staff";
  text: string;
  /** The second look has read it as one. */
  isPromise?: true;
}

/** What briefs keep of the whole chat, up to the event `readSeq`. */
export interface Memory {
  readSeq: number;
  statements: Statement[];
  /** The language in which the router last found the customer writing, of those that Handrail has texts for. */
  writesIn?: string;
}

export type ModelFailureKind =
  "transient" | "rejected" | "truncated" | "malformed" | "empty" | "thread_unusable" | "refused" | "unknown_stop";

export type Assertion = "claimed_refund" | "claimed_change" | "claimed_transfer";

export interface SecondLook {
  /** Replies up to this event have been checked. */
  readToSeq: number;
  /** The specialist's one chance to do what a reply falsely announced. */
  chance: { claim: Assertion; afterSeq: number } | null;
  /** An unanswered concern has been given out, which happens once in a turn. */
  delegated: boolean;
}

/** All that a turn needs to go on after a restart. */
export interface Turn {
  id: string;
  startedAt: number;
  /** A customer's message after this event belongs to the next turn. */
  lastSeqAtStart: number;
  inputs: TurnInput[];
  /** Null until the first step has seen the policy and the budgets. */
  servedBy: "model" | "guided" | null;
  /** False until the inputs have reached a thread or the router has split them into concerns. */
  dispatched: boolean;
  modelCalls: number;
  /** `from>to` for each transfer so far. */
  transfers: string[];
  /** Since the last usable reply. */
  failures: ModelFailureKind[];
  onFallback: boolean;
  /** For the breaker. */
  modelHealth?: ModelHealth;
  /** Absent until a reply has been checked. */
  secondLook?: SecondLook;
  /** A reply has been withdrawn for a figure with no source. */
  withdrewReply: boolean;
  /** The running specialist has put a reply or a card in front of the customer. Text before a tool call is neither. */
  answered: boolean;
  /** Code has said what came of the turn's taps. */
  tapsAnnounced?: boolean;
  /** The cards of the orders that were tracked for the running specialist's brief. They come with its reply. */
  trackedOrders?: OrderCard[];
  returnedHandoff: Escalation | null;
  /** A handoff with nothing behind it was sent back. Unlike a returned one, it happens only if it is made again. */
  handoffQuestioned?: boolean;
  /** The router found an unclear concern beside clear ones. */
  partlyUnclear?: boolean;
  /** The router is to say which of these the turn's short message answers. */
  mayAnswer?: OpenQuestion[];
  /** The articles that the running specialist, or guided mode, has found. */
  citations: Citation[];
  usage: AgentUsage[];
}

export interface TicketJob {
  type: "open_ticket";
  ticketId: string;
  /** The agent is silent while this ticket is open. */
  holdsChat: boolean;
  customer: VerifiedCustomer | null;
  escalation: Escalation;
  /** The proposal that the customer confirmed, when the ticket is its review. */
  confirmed: Assessment | null;
  openConcerns: string[];
  /** The ticket is one that the customer withdrew before. */
  again?: boolean;
}

/** A ticket that also wants the chat, and has it again when the one that holds it is resolved. */
export interface WaitingTicket {
  ticketId: string;
  mode: Exclude<Mode, "agent">;
}

export interface MissedMailJob {
  type: "mail_missed";
  seqs: number[];
}

/** A call to the Shop that must arrive: first a row, then retried. */
export type Job =
  | TicketJob
  | MissedMailJob
  | MailJob
  /** A photo has come, or with `about` the customer has asked again for what staff have. */
  | { type: "add_evidence"; about: Action | null; photoId?: string }
  | { type: "withdraw_ticket"; ticketId: string }
  | { type: "note_chargeback" }
  | { type: "mail_card"; seq: number; email: string }
  | { type: "identify_ticket"; ticketId: string; customer: VerifiedCustomer }
  | { type: "execute"; proposalId: string; customer: VerifiedCustomer }
  | { type: "report"; turnId: string; usage: AgentUsage[]; rating?: number; modelHealth?: ModelHealth };
