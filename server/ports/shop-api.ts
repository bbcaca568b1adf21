import type { ModelFault, ModelHealth } from "../../schema/api/model-status.ts";
import type { QueueStatus } from "../../schema/api/widget.ts";
import type { Action, ActionKind } from "../../schema/domain/action.ts";
import type { Money } from "../../schema/domain/currency.ts";
import type { VerifiedCustomer } from "../../schema/domain/customer.ts";
import type { Assessment } from "../../schema/domain/decision.ts";
import type { Citation, EventOf, Mode } from "../../schema/domain/events.ts";
import type { Evidence, Handoff } from "../../schema/domain/handoff-fields.ts";
import type { LedgerEntry } from "../../schema/domain/ledger.ts";
import type { Units } from "../../schema/domain/order.ts";
import type { PolicyVersion } from "../../schema/domain/policy.ts";
import type { CustomerRequest } from "../../schema/domain/request.ts";
import type { Ticket } from "../../schema/domain/ticket.ts";
import type { ChatEnding } from "../../schema/stored/chat-ending.ts";
import type { Matter } from "../../schema/stored/complaint.ts";
import type { AgentUsage } from "../../schema/stored/trace.ts";
import type { conversationApi } from "../shop/api.ts";

export const PROPOSAL_LIFE_MS = 15 * 60_000;

interface OpenTicket extends Pick<Ticket, "number" | "status">, Pick<Handoff, "reason" | "whyReview"> {
  createdAt: number;
  orderNumber: string | null;
  /** The customer's last words before it opened. */
  said: string[];
}

/** What a customer has with the shop, newest first, and what they can expect of its staff. */
export interface CustomerHistory {
  /** Null for an unverified visitor, who has only their chat's tickets. */
  email: string | null;
  openTickets: OpenTicket[];
  requests: CustomerRequest[];
  wait: Pick<QueueStatus, "open" | "opensAt" | "staffed" | "waitMinutes">;
  canMail: boolean;
}

export interface TurnTerms {
  /** Null when the caller already holds the current version. */
  policy: PolicyVersion | null;
  dayBudgetSpent: boolean;
  /** Set when the breaker keeps this turn from the model. */
  modelFault?: ModelFault;
  /** Of the chat that was given, if any. */
  history?: CustomerHistory;
  /** Left out when the caller holds this edition, or did not ask. */
  titles?: ArticleTitles;
}

export type ReportedMessage = Pick<EventOf<"message">, "seq" | "author" | "text">;

export interface TurnReport {
  conversationId: string;
  /** Makes a repeat harmless. */
  turnId: string;
  mode: Mode;
  customerEmail: string | null;
  /** The unproven address to which replies are mailed. */
  contactEmail?: string | null;
  usage: AgentUsage[];
  modelHealth?: ModelHealth;
  /** Replaces the chat's earlier rating. */
  rating?: number;
  /** Null when its latest events show nothing either way. */
  ending: ChatEnding | null;
  /** Those since the last report that is known to have arrived, up to the event `lastSeq`. */
  messages: ReportedMessage[];
  lastSeq: number;
}

/** An identity token whose address is not verified only fills in the form. */
export type Identity = { customer: VerifiedCustomer } | { customer: null; email: string | null };

export interface ArticleMatch extends Citation {
  excerpt: string;
  /** It seems to give a time for returns that the rules do not. */
  windowDiffers?: true;
  /** The code of a country that the question asks about shipping to, and that the article does not name. */
  omits?: string;
}

export interface ArticlePart extends Omit<ArticleMatch, "excerpt"> {
  /** In sections. */
  text: string[];
  parts: number;
}

export interface ArticleTitles {
  edition: string;
  /** Null when they do not fit in a prompt. */
  all: Pick<Citation, "id" | "title">[] | null;
  /** What they are written in, when they are not listed. */
  languages: string[];
}

/** Where a question comes from. */
export interface Asker {
  locale: string;
  /** `round` counts the turn's model calls so far. */
  turn: { id: string; round: number };
}

/** Who is asking, and from where. */
export interface Requester {
  customer: VerifiedCustomer;
  conversationId: string;
  locale: string;
  /** A photo belongs to the request in question, by the conversation's own rows. */
  hasPhoto: boolean;
}

/** `not_allowed`: the order's state rules it out. `invalid_input`: no such line, variant or quantity. */
export type AssessFailure = "not_found" | "not_allowed" | "invalid_input" | "source_unavailable";

/** What is left on an order once the ledger and the source's own refunds are counted. */
export interface OrderBooks {
  /** Null when an amount on the order is unreadable. */
  remaining: Money | null;
  /** The units that have had no remedy. */
  available: Units[];
  /** On a replacement order: the id of its original, which holds the money. */
  replaces?: string;
  entries: LedgerEntry[];
  requests: CustomerRequest[];
  /** The kinds that the order's source lacks, and that are therefore never offered. */
  lacked: ActionKind[];
  /** The ids of the source's refunds and returns that are among those entries. */
  recorded: Record<"refunds" | "returns", string[]>;
}

export interface Confirmation extends Requester, Pick<Assessment, "remedies" | "option"> {
  proposalId: string;
  caseId: string;
  action: Action;
}

export type Execution =
  /** The ledger holds it, whatever the source then answered. */
  | { type: "entered"; entry: LedgerEntry; code?: string }
  /** The quote still holds, but the policy now wants a person. */
  | { type: "needs_review"; assessment: Assessment }
  /** The order or the policy has changed. `assessment` is the same request as it stands now. */
  | { type: "changed"; assessment: Assessment }
  /** The complaint has had its remedy since the quote, in another chat or from staff. */
  | { type: "overtaken" }
  /** Nothing was written. */
  | { type: "refused"; code: AssessFailure; message: string; reason?: string };

export interface NewTicket {
  /** Chosen by the caller, which makes a repeat harmless. */
  id: string;
  conversationId: string | null;
  handoff: Handoff;
  locale?: string;
}

/** What a chat passes to staff. `remedies` is of the assessment behind the handoff's action. */
export interface Referral extends NewTicket, Pick<Assessment, "remedies"> {
  conversationId: string;
  /** The customer has confirmed the action, and asks for nothing else. It may join a ticket that has its request. */
  confirmed?: boolean;
  /** `id` is of a ticket that this chat withdrew, which is opened again. */
  again?: boolean;
  /** The number of the open ticket that is said to have this matter, or null if none is said to. */
  sameAs?: number | null;
}

/** What a customer adds while staff decide. */
export interface Addition {
  conversationId: string;
  /** The verified address, if any. */
  email: string | null;
  /** The request that it is for, which the chat follows from now on. Other requests' tickets get none of it. */
  about: Matter | null;
  evidence: Evidence[];
}

export interface MissedNews {
  conversationId: string;
  email: string;
  /** An unproven address is told nothing of the events. */
  proven: boolean;
  locale: string;
  /** The ticket that holds the chat. */
  ticketId: string | null;
  events: EventOf<"message" | "receipt">[];
}

/** The Shop as a Conversation sees it. */
export type ShopApi = ReturnType<typeof conversationApi>;
