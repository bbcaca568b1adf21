import type { ActionKind, Condition, Reason } from "../domain/action.ts";
import type { Prompt } from "../domain/events.ts";
import type { Address, Units } from "../domain/order.ts";
import type { OwnInput } from "../domain/own-actions/terms.ts";

export type FlowId = ActionKind | "track" | "order" | "edit" | "product" | "refund_status" | "question" | "person";

/** What a flow has learnt so far. A flow asks for the first thing that it lacks. */
export interface GuidedTask {
  flow: FlowId;
  /** As typed, or `source:number` from a button. It is resolved again on every use. */
  order?: string;
  /** The page of the list of orders that was asked for, and the words that narrow it. */
  orderPage?: number;
  orderSearch?: string;
  /** A sentence chose the flow by a `guess` at its meaning, or else the flow is `exact` and a sentence gave the rest. */
  typed?: "guess" | "exact";
  lines?: Units[];
  reason?: Reason;
  condition?: Condition;
  /** The customer chose to go on without the photo that was asked for. */
  withoutPhoto?: boolean;
  address?: Address;
  /** The variants picked so far, one for each of the first `lines`. */
  variants?: string[];
  question?: string;
  /** Which of the shop's own actions, what its form was filled in with, and the page of their list. */
  actionId?: string;
  input?: OwnInput;
  actionPage?: number;
  waitingFor?:
    | "verification"
    | "order"
    | "items"
    | "reason"
    | "condition"
    | "photo"
    | "address"
    | "variant"
    | "action"
    | "form"
    | "change"
    | "question"
    | "confirmation";
}

/** Guided mode's memory between turns. A chat that has one has been told that this is an automated menu. */
export interface GuidedState {
  task: GuidedTask | null;
  /** The controls last shown, against which an answer is checked. */
  prompt: Prompt | null;
}
