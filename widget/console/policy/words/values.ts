import { formatMoney } from "../../../../schema/domain/currency.ts";
import type { Amounts, Policy } from "../../../../schema/domain/policy.ts";
import type { ReturnAddress } from "../../../../schema/domain/returns/settings.ts";
import { readAmount } from "../../../../schema/typed/amount.ts";
import { readPercent, toPercent } from "../../../../schema/typed/percent.ts";
import type { ActionMode } from "../../../../server/actions/trait-record.ts";

export const MODES: Record<Policy["mode"], string> = {
  automatic: "Automatic",
  approve_all: "Approve all",
  answer_only: "Answer only",
};

export const MAIL_MODES: Record<Policy["mail"], string> = {
  answer: "The agent answers",
  draft: "The agent drafts",
  staff: "Staff only",
};

export const ACTION_MODES: Record<ActionMode, string> = { automatic: "Automatic", review: "Staff approve", off: "Off" };

export const SHIPPING: Record<Policy["refunds"]["shipping"], string> = {
  with_last_unit: "With the order's last item",
  faults_only: "With the last item, if it is damaged or wrong",
  never: "Never",
};

export const POSTAGE: Record<Policy["returns"]["shopPaysPostage"], string> = {
  faults_only: "If the item is damaged or wrong",
  always: "Always",
  never: "Never",
};

const disjunction = new Intl.ListFormat("en", { type: "disjunction" });
const conjunction = new Intl.ListFormat("en-GB", { type: "conjunction" });
const longDate = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });

export const anyOf = (words: string[]): string => disjunction.format(words);
export const allOf = (words: string[]): string => conjunction.format(words);
export const quoted = (text: string): string => `“${text}”`;

/** Like the others here, it words a value the same however it was typed, and leaves one that it cannot read. */
export function amountText(typed: string, currency: string): string {
  const { money } = readAmount(typed, currency);
  return money ? formatMoney(money) : typed;
}

export function amountsText(amounts: Amounts): string {
  return anyOf(Object.entries(amounts).map(([currency, typed]) => amountText(typed, currency))) || "…";
}

export function percentText(typed: string): string {
  const { hundredths } = readPercent(typed);
  return hundredths === undefined ? typed || "…" : toPercent(hundredths);
}

export function dateText(date: string): string {
  const time = Date.parse(date);
  return Number.isNaN(time) ? date || "…" : longDate.format(time);
}

export function addressText({ name, line1, line2, city, region, postalCode, country }: ReturnAddress): string {
  return [name, line1, line2, city, region, postalCode, country]
    .map((part) => part.trim())
    .filter(Boolean)
    .join(", ");
}
