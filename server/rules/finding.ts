import { type Outcome, outcomeSchema } from "../../schema/domain/decision.ts";
import type { RefundRule } from "../../schema/domain/policy.ts";
import type { Declaration, Hold } from "../../schema/stored/case-inputs.ts";
import type { NoGround } from "../actions/behaviour.ts";
import type { Candidate } from "./conditions.ts";

export type Cause =
  | Hold["cause"]
  | NoGround
  | "allowed"
  | "rule"
  | "no_rule"
  | "no_photo"
  | "window"
  | "late_fault"
  | "unknown_date"
  | "assumed_delivery"
  | "stale_tracking"
  | "unconfirmed_delivery"
  | "unknown_status"
  | "unreadable_amount"
  | "unknown_condition"
  | "disputed"
  | "flagged"
  | "reason_changed"
  | "condition_changed"
  | "vague_reason"
  | "no_postage"
  | "manual_payment"
  | "unclear_payment"
  | "split_payment"
  | "delivery_in_doubt"
  | "unshipped"
  | "already_returned"
  | "nothing_to_return"
  | "never_arrived"
  | "unsupported"
  | "action_off"
  | "action_review"
  | "no_limit"
  | "order_limit"
  | "customer_limit"
  | "daily_limit"
  | "use_limit"
  | "paid_before"
  | "large_amount"
  | "approve_all"
  | "answer_only";

/** A window that has closed. */
export interface PassedWindow {
  days: number;
  elapsed: number;
  /** Its last day, where a fixed one came after its `days`. */
  until?: string;
  /** The rule that set it, where that rule only sets terms. */
  setBy?: RefundRule;
}

/** What one check makes of a request. */
export interface Finding {
  outcome: Outcome;
  cause: Cause;
  /** For a limit: what the total would come to, and the most allowed, in minor units. */
  figures?: { total: number; limit: number };
  /** For a window that has passed. */
  window?: PassedWindow;
  /** For a rule that may or may not match. */
  unsure?: Candidate;
  /** For a rule that denies only on a guess about the parcel. */
  wouldDeny?: RefundRule;
  /** For a rule whose return postage has no amount in the order's currency. */
  unlisted?: RefundRule;
  /** For a reason or a state that does better than this earlier one. */
  changedFrom?: Declaration;
}

export const review = (cause: Cause): Finding => ({ outcome: "review", cause });

const OUTCOMES = outcomeSchema.options;
export const rank = ({ outcome }: Finding): number => OUTCOMES.indexOf(outcome);

/** The first of the strictest. */
export function strictest<Found extends Finding>(first: Found, others: (Found | null)[]): Found {
  return others.reduce<Found>((worst, next) => (next && rank(next) > rank(worst) ? next : worst), first);
}
