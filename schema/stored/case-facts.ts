import type { Assessment } from "../domain/decision.ts";
import type { Attempt, HandoffReason, RecommendationType } from "../domain/handoff-fields.ts";
import type { LedgerEntry } from "../domain/ledger.ts";
import type { Order, Units } from "../domain/order.ts";
import type { OwnWording } from "../domain/own-actions/terms.ts";

export type OrderFact = Pick<Order, "source" | "id" | "number" | "status" | "total" | "deliveredAt" | "conflicts"> & {
  readAt?: number;
  /** Handrail has written to the order since it was read. */
  changed?: true;
};

export type EntryFact = Pick<LedgerEntry, "id" | "orderId" | "kind" | "own" | "amount" | "status" | "revision"> & {
  /** The revision of the steps on its receipt. */
  stepsRevision?: number;
};

/** What code has seen in this chat. Briefs and handoffs copy their figures from here, never from model text. */
export interface CaseFacts {
  /** The id that a source gives this customer. */
  sourceCustomerId: string | null;
  orders: OrderFact[];
  /** The order that was last in question. */
  focus: Order | null;
  /** The latest assessment of each kind of request on each order, oldest first. */
  assessments: Assessment[];
  entries: EntryFact[];
  attempts: Attempt[];
  /** The customer has threatened a chargeback in this chat. */
  chargeback?: true;
}

/** What is known of a handoff before code adds identity, figures and evidence. */
export interface Escalation {
  reason: HandoffReason;
  /** Staff stepped in unasked. */
  takeover?: true;
  /** Null: code writes it from the case facts. */
  rootCause: string | null;
  recommendation: { type: RecommendationType; summary: string | null } | null;
  /** Only ever the verified customer's own. Null: the order last in question, if any. */
  order: Order | null;
  /** A specialist named no order of the customer's, so none is attached. */
  withoutOrder?: boolean;
  lines: Units[] | null;
  /** The own action that could not be put to the customer. */
  own?: { caseId: string; wording: OwnWording };
  /** What broke, when the agent had to give up. */
  failure?: string;
  /** The number of the open ticket that a specialist says has this matter, or null if they say that none has. */
  sameAs?: number | null;
}
