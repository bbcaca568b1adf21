// Free of zod, so that a form reads an amount exactly as the server will.
import { currencyDigits, fromDecimal, type Money, toDecimal } from "../domain/currency.ts";
import { asciiDigits } from "./digits.ts";

/** `fault` is a sentence for the person who typed it. */
export type TypedAmount = { money: Money; fault?: undefined } | { money?: undefined; fault: string };

const MAX_LENGTH = 50;
/** Between them, these write every currency's usual signs: $, US$, $US, 円 and 元. */
const SIGN_LOCALES = ["en", "en-CA", "fr", "ja", "zh", "ar"];
const SIGN_AND_NUMBER = /^(\D*?)\s*((?:(?<!\p{L})[.,])?\d(?:[\d\s.,']*\d)?)(?:[.,][-–—]*)?\s*(\D*)$/u;
/** One mark before three digits: "1,500" is one and a half in Berlin, and fifteen hundred in Boston. */
const LONE_MARK = /^([1-9]\d{0,2})([.,])(\d{3})$/;

/** An amount of zero or more, in a currency that the field has already fixed. */
export function readAmount(typed: string, currency: string): TypedAmount {
  const digits = currencyDigits(currency);
  const notAnAmount = { fault: `Must be an amount such as ${toDecimal({ minor: 4990, currency })}` };
  if (typed.length > MAX_LENGTH) return notAnAmount;
  const text = plainNumber(typed);
  const [, before = "", number, after = ""] = SIGN_AND_NUMBER.exec(text) ?? [];
  if (!number) return notAnAmount;
  if (/[-−–(]/.test(before) || /^[-−]$/.test(after)) return { fault: "Must not be negative" };
  const foreign = [before, after].find((sign) => sign && !signsOf(currency).has(bare(sign)));
  if (foreign) return { fault: `Must be an amount in ${currency}, without "${foreign}"` };

  const [, whole, mark, three] = LONE_MARK.exec(number) ?? [];
  // Handrail stores dinars with a point, and yen have no decimals for a comma to start.
  if (mark && digits !== (mark === "." ? 3 : 0)) {
    const small = `${whole}.${three}`;
    return {
      fault: fromDecimal(small, currency)
        ? `"${text}" can be read in two ways; write ${Number(small)} or ${whole}${three}`
        : `"${text}" has too many decimals for ${currency}; if it means thousands, write ${whole}${three}`,
    };
  }
  const decimal = mark === "," ? `${whole}${three}` : asDecimal(number);
  const money = fromDecimal(decimal, currency);
  if (money) return { money };
  if (/^\d+\.\d+$/.test(decimal) && fromDecimal(decimal.replace(/\..*/, ""), currency)) {
    return { fault: digits ? `Must have at most ${digits} decimals` : `Must be whole, as ${currency} has no decimals` };
  }
  return notAnAmount;
}

/** Takes out thousands marks that can be nothing else, and turns a decimal comma into a point. */
export function withoutGrouping(text: string): string {
  const joined = /^-?\d{1,3}(?:[\s']\d{3})+(?:[.,]\d+)?$/.test(text) ? text.replace(/[\s']/g, "") : text;
  if (/^-?\d{1,3}(?:(?:,\d{2,3})*,\d{3}\.\d+|(?:,\d{2,3})+,\d{3})$/.test(joined)) return joined.replaceAll(",", "");
  if (/^-?(?:\d{1,3}(?:\.\d{3})+,\d+|\d{1,3}(?:\.\d{3}){2,}|\d+,\d\d?)$/.test(joined)) {
    return joined.replaceAll(".", "").replace(",", ".");
  }
  return joined;
}

export function asDecimal(number: string): string {
  return withoutGrouping(number.replace(/^[.,]/, "0$&").replace(/^0,/, "0."));
}

/** Without what a keyboard or a paste adds: other scripts' digits and marks, full widths and invisible characters. */
export function plainNumber(typed: string): string {
  return asciiDigits(typed.normalize("NFKC"))
    .replace(/\p{Cf}/gu, "")
    .replaceAll("٫", ".")
    .replace(/[٬’]/g, "'")
    .trim();
}

function bare(sign: string): string {
  return plainNumber(sign).replaceAll(".", "").toUpperCase();
}

/** Its code, its symbols and the last word of its English name, such as "dollars". */
function signsOf(currency: string): Set<string> {
  const sign = (locale: string, currencyDisplay: "symbol" | "narrowSymbol" | "name", count = 1): string =>
    new Intl.NumberFormat(locale, { style: "currency", currency, currencyDisplay, maximumFractionDigits: 0 })
      .formatToParts(count)
      .find(({ type }) => type === "currency")?.value ?? currency;
  const symbols = SIGN_LOCALES.flatMap((locale) => [sign(locale, "symbol"), sign(locale, "narrowSymbol")]);
  const names = [sign("en", "name"), sign("en", "name", 2), sign("ja", "name")].map((name) => name.replace(/.* /, ""));
  return new Set([currency, ...symbols, ...names].map(bare));
}
