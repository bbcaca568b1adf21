import { conversationTexts } from "./en/conversation.ts";
import { decisionTexts } from "./en/decisions.ts";
import { guidedTexts } from "./en/guided.ts";
import { mailTexts } from "./en/mail.ts";
import { returnTexts } from "./en/returns.ts";

const english = { ...conversationTexts, ...decisionTexts, ...guidedTexts, ...mailTexts, ...returnTexts };

export type TextKey = keyof typeof english;

const languages: Record<string, Record<TextKey, string>> = { en: english };

/** A server-made text for a customer, with each `{name}` filled in. Every such text comes from here. */
export function say(locale: string, key: TextKey, values: Record<string, string | number> = {}): string {
  const template = (languages[locale.split("-")[0] ?? ""] ?? english)[key];
  return template.replace(/\{(\w+)\}/g, (placeholder, name: string) => String(values[name] ?? placeholder));
}
