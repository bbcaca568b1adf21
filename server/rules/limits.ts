import type { Money } from "../../schema/domain/currency.ts";
import type { Policy } from "../../schema/domain/policy.ts";
import type { CaseInputs } from "../../schema/stored/case-inputs.ts";
import { BEHAVIOURS } from "../actions/behaviours.ts";
import { countedOf, TRAITS } from "../actions/traits.ts";
import { DAY_MS } from "../normalize/calendar.ts";
import { boundIn } from "./bounds.ts";
import { bonusUnder } from "./credit/bonus.ts";
import type { Finding } from "./finding.ts";
import { pricedUnder } from "./terms/price.ts";

/** Minor units of the ledger's capped entries that have not failed, in the request's currency. */
export interface CapTotals {
  /** On this order, whoever allowed them. */
  order: number;
  /** Automatic ones to this customer within `perCustomer.days`. */
  customer: number;
  /** Automatic ones on this shop-local day. */
  day: number;
}

export const NO_TOTALS: CapTotals = { order: 0, customer: 0, day: 0 };

/** What the total would come to, and the most allowed, in minor units. */
interface Figures {
  total: number;
  limit: number;
}

type OverCap = { outcome: "review" } & (
  | { cause: "no_limit" }
  | { cause: "order_limit" | "customer_limit" | "daily_limit"; figures: Figures }
);

/** What the caps would count for a request after the policy's choice on shipping, its restocking fee and its bonus. */
export function countedUnder(policy: Policy, inputs: CaseInputs): CaseInputs["amount"] {
  const { kind, amount, itemsValue } = inputs;
  const { granted } = BEHAVIOURS[kind];
  if (granted) return amount && granted(policy, amount);
  const own = pricedUnder(policy, inputs, kind).amount;
  return countedOf(kind, own && { ...own, minor: own.minor + bonusUnder(policy, inputs, own.minor) }, itemsValue);
}

/** The first cap that has no room for `amount`. */
export function overCaps({ refunds }: Policy, amount: Money, totals: CapTotals): OverCap | null {
  const limits = [
    ["order_limit", refunds.autoApproveUpTo, totals.order],
    ["customer_limit", refunds.perCustomer.amount, totals.customer],
    ["daily_limit", refunds.perDay, totals.day],
  ] as const;
  for (const [cause, amounts, earlier] of limits) {
    if (cause !== "order_limit" && Object.keys(amounts).length === 0) continue;
    const limit = boundIn(amounts, amount.currency);
    if (limit === undefined) return { outcome: "review", cause: "no_limit" };
    const total = earlier + amount.minor;
    if (total > limit) return { outcome: "review", cause, figures: { total, limit } };
  }
  return null;
}

export function byLimits(policy: Policy, inputs: CaseInputs, totals: CapTotals): OverCap | null {
  const amount = countedUnder(policy, inputs);
  // An account lasts for years, so only `perCustomer` adds up what it has had.
  const order = inputs.own?.onAccount ? 0 : totals.order + inputs.refundedElsewhere;
  return amount && overCaps(policy, amount, { ...totals, order });
}

/** Whether the customer has had one of the shop's own actions as often as they may. */
export function byUses(policy: Policy, { own, at }: CaseInputs): Finding | null {
  if (own?.paidBefore) return { outcome: "review", cause: "paid_before" };
  const cap = own && (policy.maxPerCustomer[own.actionId] ?? own.cap);
  if (!cap) return null;
  const total = own.usedAt.filter((used) => used >= at - cap.days * DAY_MS).length + 1;
  return total > cap.count ? { outcome: "review", cause: "use_limit", figures: { total, limit: cap.count } } : null;
}

export function byEscalationAmount(
  policy: Policy,
  inputs: CaseInputs,
): { outcome: "review"; cause: "large_amount"; figures: Figures } | null {
  const { kind, itemsValue } = inputs;
  if (TRAITS[kind].counts === "nothing" || Object.keys(policy.escalation.amounts).length === 0) return null;
  // A difference in price says nothing of what the goods are worth.
  const worth = TRAITS[kind].pays === "difference" ? itemsValue : (countedUnder(policy, inputs) ?? itemsValue);
  const limit = worth && boundIn(policy.escalation.amounts, worth.currency);
  if (!worth || typeof limit !== "number" || worth.minor <= limit) return null;
  return { outcome: "review", cause: "large_amount", figures: { total: worth.minor, limit } };
}
