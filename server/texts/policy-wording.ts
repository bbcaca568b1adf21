import { policyTexts } from "./en/policy.ts";
import { languages, say } from "./say.ts";

const KEYS = Object.keys(policyTexts) as (keyof typeof policyTexts)[];

/** Translates wording that is still the default policy's. What a shop wrote itself stays as written. */
export function translateDefault(locale: string, text: string): string {
  const key = KEYS.find((key) => policyTexts[key] === text);
  return key ? say(locale, key) : text;
}

/** Turns a translated default back into the policy's wording, and leaves any other text alone. */
export function originalWording(text: string): string {
  const key = KEYS.find((key) => Object.values(languages).some((texts) => texts[key] === text));
  return key ? policyTexts[key] : text;
}
