import { asciiDigits } from "../../../schema/typed/digits.ts";
import { maskCardNumbers } from "../../normalize/card-numbers.ts";
import { shortcut, wordPattern } from "../../texts/shortcuts.ts";

const BEFORE = String.raw`(?<![\p{Script=Latin}\d#№\p{Sc}]|\d[.,-])`;
const AFTER = String.raw`(?![\p{Script=Latin}\d]|[.,-]\d)`;

/** Six digits on their own, perhaps split in the middle. */
const SHORT_CODE = new RegExp(String.raw`${BEFORE}\d{3}[\p{Zs}-]?\d{3}${AFTER}`, "giu");

/** Twelve in one piece, or in groups that are not part of a longer run, as those of a card number are. */
const LONG_CODE = new RegExp(
  String.raw`${BEFORE}(?:\d{12}|(?<!\d\s{1,3})\d(?:[\p{Zs}-]?\d){11}(?!\s{1,3}\d))${AFTER}`,
  "giu",
);

const CODE_NAME = wordPattern(shortcut("code"));
/** Any other word counts as content, which costs one more reply. */
const FILLER = wordPattern(`${shortcut("code")}|${shortcut("aroundCode")}`, "g");

const MASK = "••••••";

export interface TypedCode {
  code: string;
  /** The message with every code and card number in it hidden. */
  masked: string;
  /** It says more than the code. */
  hasOtherContent: boolean;
  /** The message gives its digits as a code, so they are a guess whether right or wrong. */
  isOffered: boolean;
}

/** Finds a verification code typed into the chat box. `isCode` picks among the numbers of a code's length. */
export function findTypedCode(text: string, isCode: (digits: string) => boolean): TypedCode | null {
  const codes: string[] = [];
  const hide = (match: string): string => {
    const digits = match.replace(/\D/g, "");
    if (!isCode(digits)) return match;
    codes.push(digits);
    return MASK;
  };
  // In this order, as a long code beside another number can pass for a card, and a card's middle for a short code.
  const masked = maskCardNumbers(asciiDigits(text).replace(LONG_CODE, hide)).replace(SHORT_CODE, hide);
  const [code] = codes;
  if (!code) return null;
  const hasOtherContent = /[\p{L}\d]/u.test(masked.replace(/['’]/g, "").replace(FILLER, ""));
  const isOffered = !hasOtherContent && (!/\p{L}/u.test(masked) || CODE_NAME.test(masked));
  return { code, masked, hasOtherContent, isOffered };
}

/** Every number in a message that has a code's form. */
export function codeLikeNumbers(text: string): string[] {
  const numbers = new Set<string>();
  findTypedCode(text, (digits) => numbers.add(digits).has(digits));
  return [...numbers];
}
