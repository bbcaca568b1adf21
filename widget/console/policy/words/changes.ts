import type { Amounts } from "../../../../schema/domain/policy.ts";
import { plural } from "../../core/words.ts";
import type { Draft, DraftRule } from "../draft.ts";
import { RULES, traceItems } from "../drafts/list-identity.ts";
import { fieldLabel } from "../field-label.ts";
import { LIMITS } from "../limits.ts";
import { otherSettings } from "./other-settings.ts";
import { ruleSentence } from "./rule-sentence.ts";
import { ACTION_MODES, addressText, amountText, MAIL_MODES, MODES, POSTAGE, SHIPPING } from "./values.ts";

function byCurrency(path: string, amounts: Amounts): [string, string][] {
  return Object.entries(amounts).map(([currency, typed]) => [`${path}.${currency}`, amountText(typed, currency)]);
}

function remedySettings({ actions, storeCredit, goodwill, priceAdjustment, returns }: Draft): [string, string][] {
  const late = goodwill.lateDelivery;
  const { address, sendWithinDays } = returns;
  return [
    ...Object.entries(actions).map(([kind, mode]): [string, string] => [`actions.${kind}`, ACTION_MODES[mode]]),
    ["storeCredit.bonusPercent", storeCredit.bonusPercent ? `${storeCredit.bonusPercent}%` : "None"],
    ["goodwill.lateDelivery.afterDays", late ? plural(late.afterDays, "day") : "None"],
    ...byCurrency("goodwill.lateDelivery.amount", late?.amount ?? {}),
    ["priceAdjustment.days", plural(priceAdjustment.days, "day")],
    ["returns.address", address ? addressText(address) : "None"],
    ["returns.address.phone", address?.phone || "None"],
    ["returns.sendWithinDays", sendWithinDays === null ? "No deadline" : plural(sendWithinDays, "day")],
    ["returns.shopPaysPostage", POSTAGE[returns.shopPaysPostage]],
  ];
}

/** Each setting, by its label, in words. */
function settings(draft: Draft): Map<string, string> {
  const { windowDays, assumeDeliveredAfterDays: transit, shipping, perCustomer } = draft.refunds;
  const byPath = new Map([
    ["mode", MODES[draft.mode]],
    ["refunds.windowDays", windowDays === null ? "No window" : plural(windowDays, "day")],
    ["refunds.assumeDeliveredAfterDays", `${plural(transit ?? 7, "day")} after shipping`],
    ["refunds.shipping", SHIPPING[shipping]],
    ["timezone", draft.timezone],
    ["refunds.perCustomer.days", plural(perCustomer.days, "day")],
    ...LIMITS.flatMap(({ path, amounts }) => byCurrency(path, amounts(draft))),
    ...otherSettings(draft),
    // These take the place of their plain wording, so that an amount reads the same however it was typed.
    ...remedySettings(draft),
    ["mail", MAIL_MODES[draft.mail]],
    ...byCurrency("escalation.amounts", draft.escalation.amounts),
    ...Object.entries(draft.budgets).map(([span, typed]): [string, string] => [
      `budgets.${span}`,
      typed === null ? "No limit" : amountText(String(typed), "USD"),
    ]),
  ]);
  return new Map([...byPath].map(([path, words]) => [fieldLabel(path), words]));
}

export interface Change {
  setting: string;
  from: string;
  to: string;
}

function ruleText(rule: DraftRule | undefined): string {
  return rule ? `${ruleSentence(rule)}${rule.explanation ? ` “${rule.explanation}”` : ""}` : "None";
}

/** Rule by rule, so that one that is deleted or moved does not make all that follow it look changed. */
function ruleChanges(before: DraftRule[], after: DraftRule[]): Change[] {
  const origins = traceItems(RULES, before, after);
  const names = (rules: DraftRule[]): string => rules.map(({ name }) => name).join(", ");
  const change = (old: DraftRule | undefined, rule: DraftRule | undefined): Change => {
    const named = (one?: DraftRule): string => (old && rule && old.name !== rule.name ? `${one?.name}: ` : "");
    const setting = `Rule “${(rule ?? old)?.name}”`;
    return { setting, from: named(old) + ruleText(old), to: named(rule) + ruleText(rule) };
  };
  // New rules at the end leave the order as it was.
  const places = origins.map((origin, index) => (origin === -1 ? before.length + index : origin));
  const isReordered = places.some((place, index) => place < (places[index - 1] ?? 0));
  return [
    ...after.map((rule, index) => change(before[origins[index] ?? -1], rule)),
    ...before.filter((_, index) => !origins.includes(index)).map((rule) => change(rule, undefined)),
    ...(isReordered ? [{ setting: "Order of the rules", from: names(before), to: names(after) }] : []),
  ];
}

export function listChanges(before: Draft, after: Draft): Change[] {
  const [old, next] = [settings(before), settings(after)];
  return [...new Set([...next.keys(), ...old.keys()])]
    .map((setting) => ({ setting, from: old.get(setting) ?? "None", to: next.get(setting) ?? "None" }))
    .concat(ruleChanges(before.refunds.rules, after.refunds.rules))
    .filter(({ from, to }) => from !== to);
}
