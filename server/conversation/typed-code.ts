import { asciiDigits } from "../normalize/digits.ts";

// Six digits on their own, perhaps split in the middle. After "#" or "order" they are an order's number.
const CODE =
  /(?<![\p{Script=Latin}\d#$€£]|\d[.,-]|\border(?: number| no\.?)?:? )\d{3}[ -]?\d{3}(?![\p{Script=Latin}\d]|[.,-]\d)/giu;

const FILLER = /\b(my|the|a|code|verification|is|it's|its|it|here's|here|you|go|ok|okay|sure|thanks|got)\b/gi;

const MASK = "••••••";

export interface TypedCode {
  code: string;
  /** The message with every code in it hidden. */
  masked: string;
  /** It says more than the code. */
  hasOtherContent: boolean;
}

/** Finds a verification code typed into the chat box. `isCode` picks among the six-digit numbers there. */
export function findTypedCode(text: string, isCode: (digits: string) => boolean): TypedCode | null {
  const codes: string[] = [];
  const masked = asciiDigits(text).replace(CODE, (match) => {
    const digits = match.replace(/\D/g, "");
    if (!isCode(digits)) return match;
    codes.push(digits);
    return MASK;
  });
  const [code] = codes;
  return code ? { code, masked, hasOtherContent: /[\p{L}\d]/u.test(masked.replace(FILLER, "")) } : null;
}
