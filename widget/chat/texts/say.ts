import { en } from "./en.ts";

export type TextKey = keyof typeof en;

/** Dates and money follow the visitor's own English where they have one, so they match the texts around them. */
export const locale = /^en(-[A-Z]{2})?$/.test(navigator.language) ? navigator.language : "en";

export function say(key: TextKey, values: Record<string, string | number> = {}): string {
  return en[key].replace(/\{(\w+)\}/g, (_, name: string) => `${values[name]}`);
}

/** For keys that hold a name from the server, which may be newer than this script. */
export function isTextKey(key: string): key is TextKey {
  return key in en;
}
