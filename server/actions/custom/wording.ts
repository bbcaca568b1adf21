// The console imports this file too, so it must not import code that needs zod.

import type { OwnWording } from "../../../schema/domain/own-actions/terms.ts";

/** "Postal code", from `postal_code` or `postalCode`. */
export function inSentenceCase(name: string): string {
  const words = name.replace(/_+|(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A choice's label is the shop's, and the value beside it is what is sent. */
export function valueText({ value, choice }: OwnWording["values"][number], [no, yes] = ["No", "Yes"]): string {
  if (typeof value === "boolean" && choice === undefined) return value ? yes : no;
  return choice === undefined || choice === String(value) ? String(value) : `${choice} (${value})`;
}

/** "Months: 2; Plan: Tea box (sub_1)", for staff and the model. */
export function valuesText({ values }: OwnWording): string {
  return values.map((each) => `${each.label}: ${valueText(each)}`).join("; ");
}

/** What an event, an entry or a request shows of an own action. Nothing for any other kind. */
export function ownMarksOf({ actionId, own }: { actionId?: string; own?: OwnWording }): {
  actionId?: string;
  own?: OwnWording;
} {
  return own ? { actionId, own: { title: own.title, sentence: own.sentence, values: own.values } } : {};
}
