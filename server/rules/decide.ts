import type { ActionKind } from "../../schema/action.ts";
import type { CaseInputs } from "../../schema/case-inputs.ts";
import { fromDecimal } from "../../schema/currency.ts";
import { type Outcome, outcomeSchema } from "../../schema/decision.ts";
import type { Policy, RefundRule } from "../../schema/policy.ts";
import { daysElapsed } from "../normalize/calendar.ts";

export type Cause =
  | "allowed"
  | "rule"
  | "no_rule"
  | "window"
  | "late_fault"
  | "unknown_date"
  | "unknown_status"
  | "unreadable_amount"
  | "disputed"
  | "delivery_in_doubt"
  | "unshipped"
  | "already_returned"
  | "unsupported"
  | "action_off"
  | "action_review"
  | "no_limit"
  | "order_limit"
  | "customer_limit"
  | "daily_limit"
  | "approve_all"
  | "answer_only";

/** Minor units of the ledger's refunds that have not failed, in the request's currency. */
export interface CapTotals {
  /** On this order, whoever allowed them. */
  order: number;
  /** Automatic ones to this customer within `perCustomer.days`. */
  customer: number;
  /** Automatic ones on this shop-local day. */
  day: number;
}

interface Finding {
  outcome: Outcome;
  cause: Cause;
  /** For a limit: what the total would come to, and the most allowed, in minor units. */
  figures?: { total: number; limit: number };
}

export interface Verdict extends Finding {
  /** The rule of the strictest line, even where something stricter then decided. */
  rule: RefundRule | null;
  /** What would be carried out: a refund that must come back first is a return. */
  kind: ActionKind;
  executable: boolean;
}

const review = (cause: Cause): Finding => ({ outcome: "review", cause });

/** The first of the strictest. */
function strictest<Found extends Finding>(first: Found, others: (Found | null)[]): Found {
  const rank = ({ outcome }: Finding): number => outcomeSchema.options.indexOf(outcome);
  return others.reduce<Found>((worst, next) => (next && rank(next) > rank(worst) ? next : worst), first);
}

function matches({ when }: RefundRule, { reason, status }: CaseInputs, tags: string[]): boolean {
  const hasTag = (wanted: string): boolean => tags.some((tag) => tag.trim().toLowerCase() === wanted.toLowerCase());
  return (
    (!when.reasons || (reason !== null && when.reasons.includes(reason))) &&
    (!when.statuses || when.statuses.includes(status)) &&
    (!when.tags || when.tags.some(hasTag))
  );
}

function byRules(policy: Policy, inputs: CaseInputs): Finding & { rule: RefundRule | null } {
  const allowed = { outcome: "refund", cause: "allowed", rule: null } as const;
  const [first = allowed, ...others] = inputs.lineTags.map((tags): ReturnType<typeof byRules> => {
    const rule = policy.refunds.rules.find((candidate) => matches(candidate, inputs, tags));
    if (rule && (inputs.kind === "refund" || rule.then === "deny")) return { outcome: rule.then, cause: "rule", rule };
    return inputs.kind === "refund" ? { ...review("no_rule"), rule: null } : allowed;
  });
  return strictest(first, others);
}

function byWindow(
  { refunds, timezone }: Policy,
  { kind, reason, status, deliveredAt, at }: CaseInputs,
): Finding | null {
  if (refunds.windowDays === null || kind === "cancel" || kind === "change_address") return null;
  if (deliveredAt === null) return status === "delivered" || status === "returned" ? review("unknown_date") : null;
  const days = daysElapsed(deliveredAt, at, timezone);
  // A plain date from another zone can be a day ahead. Further than that, it is not a delivery date.
  if (days < -1) return review("unknown_date");
  if (days <= refunds.windowDays) return null;
  return reason === "damaged" || reason === "wrong_item" ? review("late_fault") : { outcome: "deny", cause: "window" };
}

function byActionMode(policy: Policy, asked: ActionKind, kind: ActionKind): Finding | null {
  if (kind === "refund") return null;
  const mode = kind === "replace" ? "review" : policy.actions[kind];
  if (mode === "automatic") return null;
  // With returns off, a refund that the rules would grant after a return is for staff to judge.
  return mode === "off" && asked === kind ? { outcome: "deny", cause: "action_off" } : review("action_review");
}

function byLimits({ refunds }: Policy, { amount, refundedElsewhere }: CaseInputs, totals: CapTotals): Finding | null {
  if (!amount) return null;
  const limits = [
    ["order_limit", refunds.autoApproveUpTo, totals.order + refundedElsewhere],
    ["customer_limit", refunds.perCustomer.amount, totals.customer],
    ["daily_limit", refunds.perDay, totals.day],
  ] as const;
  for (const [cause, amounts, earlier] of limits) {
    if (cause !== "order_limit" && Object.keys(amounts).length === 0) continue;
    const limit = fromDecimal(amounts[amount.currency] ?? "", amount.currency)?.minor;
    if (limit === undefined) return review("no_limit");
    const total = earlier + amount.minor;
    if (total > limit) return { ...review(cause), figures: { total, limit } };
  }
  return null;
}

export function canCarryOut(source: CaseInputs["source"], kind: ActionKind, amount: CaseInputs["amount"]): boolean {
  return source.actions.includes(kind) && (kind !== "exchange" || source.settlesExchanges || amount?.minor === 0);
}

/** The policy's answer to one request. It reads no clock and no store, so a stored case replays exactly. */
export function decide(policy: Policy, inputs: CaseInputs, totals: CapTotals): Verdict {
  const { rule, ...ruling } = byRules(policy, inputs);
  const unshipped = inputs.status === "paid" || inputs.status === "processing";
  const returnFirst = ruling.outcome === "return_first";
  const returned = inputs.status === "returned";
  const kind = returnFirst && !unshipped && !returned && policy.actions.return !== "off" ? "return" : inputs.kind;
  const executable = inputs.quoted && canCarryOut(inputs.source, kind, inputs.amount);
  if (policy.mode === "answer_only") return { ...review("answer_only"), rule, kind, executable };

  const finding = strictest<Finding>(ruling, [
    inputs.quoted ? null : review("unreadable_amount"),
    inputs.status === "unknown" ? review("unknown_status") : null,
    byWindow(policy, inputs),
    inputs.disputed ? review("disputed") : null,
    inputs.deliveryInDoubt ? review("delivery_in_doubt") : null,
    kind === "refund" && unshipped && (returnFirst || !inputs.source.refundsUnshipped) ? review("unshipped") : null,
    returnFirst && returned ? review("already_returned") : null,
    byActionMode(policy, inputs.kind, returnFirst ? "return" : kind),
    executable ? null : review("unsupported"),
    kind === "refund" ? byLimits(policy, inputs, totals) : null,
    policy.mode === "approve_all" ? review("approve_all") : null,
  ]);
  return { ...finding, rule, kind, executable };
}
