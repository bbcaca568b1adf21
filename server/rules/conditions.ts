import type { CaseInputs } from "../../schema/case-inputs.ts";
import { fromDecimal, type Money } from "../../schema/currency.ts";
import type { Amounts, RefundRule } from "../../schema/policy.ts";
import type { Delivery } from "./delivery.ts";

/** Null: the input is unknown, so the condition may or may not hold. */
type Truth = boolean | null;

export interface Candidate {
  rule: RefundRule;
  /** The conditions that could not be checked. With none, the rule matches. */
  unchecked: string[];
}

function compare(value: Money | null, bounds: Amounts, holds: (minor: number, bound: number) => boolean): Truth {
  const bound = value && fromDecimal(bounds[value.currency] ?? "", value.currency);
  return value && bound ? holds(value.minor, bound.minor) : null;
}

function isWithin(days: Delivery["days"], { min = 0, max = Infinity }: { min?: number; max?: number }): Truth {
  return days === "unknown" ? null : days !== "not_delivered" && days >= min && days <= max;
}

function check(
  { when }: RefundRule,
  inputs: CaseInputs,
  delivery: Delivery,
  tags: string[],
): [string, Truth | undefined][] {
  const { reason, country, itemsValue } = inputs;
  const { status, days } = delivery;
  const hasTag = (wanted: string): boolean => tags.some((tag) => tag.trim().toLowerCase() === wanted.toLowerCase());
  return [
    ["reason", when.reasons && reason !== null && when.reasons.includes(reason)],
    ["status", when.statuses && (when.statuses.includes(status) || (status === "unknown" ? null : false))],
    ["tags", when.tags?.some(hasTag)],
    ["amount", when.amountOver && compare(itemsValue, when.amountOver, (minor, bound) => minor > bound)],
    ["amount", when.amountUpTo && compare(itemsValue, when.amountUpTo, (minor, bound) => minor <= bound)],
    ["country", when.countries && (country === null ? null : when.countries.includes(country))],
    ["delivery date", when.daysSinceDelivery && isWithin(days, when.daysSinceDelivery)],
  ];
}

/** The rules that could decide a line, in order: those that cannot be ruled out, up to the first that matches. */
export function candidatesFor(
  rules: RefundRule[],
  inputs: CaseInputs,
  delivery: Delivery,
  tags: string[],
): Candidate[] {
  const candidates: Candidate[] = [];
  for (const rule of rules) {
    const checks = check(rule, inputs, delivery, tags);
    if (checks.some(([, truth]) => truth === false)) continue;
    const unchecked = [...new Set(checks.filter(([, truth]) => truth === null).map(([name]) => name))];
    candidates.push({ rule, unchecked });
    if (unchecked.length === 0) break;
  }
  return candidates;
}
