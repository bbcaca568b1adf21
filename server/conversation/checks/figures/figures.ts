import { asciiDigits } from "../../../../schema/typed/digits.ts";
import { shortcut } from "../../../texts/shortcuts.ts";
import { type Certainty, MAX_QUALIFIERS, nameAtEnd, nameAtStart } from "./currency-names.ts";
import { CURRENCY_CODES, currenciesOfSign } from "./currency-words.ts";

/** `values` are in thousandths, and are two where "1,234" can be read both ways. Null `currencies` fit any. */
export interface Amount {
  values: number[];
  currencies: string[] | null;
}

interface Place {
  text: string;
  start: number;
  end: number;
}

export type AmountFigure = Place & Amount & { kind: "amount"; certainty: Certainty };
export type Figure = AmountFigure | (Place & { kind: "link" | "tracking" });

const CENTS = "(?:[cC]ents?|centimes?|centavos?|céntimos?|pence|¢)";
/** Without the codes that are also everyday words in capitals. */
const CODES = CURRENCY_CODES.filter(
  (code) => !["ALL", "TOP", "TRY", "CUP", "PEN", "GEL", "MOP", "SOS", "BOB", "AMD"].includes(code),
).join("|");

/** The powers of ten in "1万2,000" and "5천". */
const POWERS: Record<string, number> = { 百: 2, 千: 3, 万: 4, 萬: 4, 億: 8, 亿: 8, 백: 2, 천: 3, 만: 4, 억: 8 };
const POWER = Object.keys(POWERS).join("");

const GAP = "[ \\u00a0\\u202f\\u200e\\u200f\\u061c*_]{0,4}";
const DIGITS = "(?:\\d{1,3}(?:[ \\u00a0\\u202f'’]\\d{3}(?!\\d)){1,4}|\\d{1,15})(?:[.,٫٬]\\d{1,3}(?!\\d)){0,5}";
const NUMBER = `${DIGITS}(?:[${POWER}]{1,2}(?: ?${DIGITS})?){0,3}`;
const SIGN = `(?:(?<![A-Za-z])[A-Z]{1,3})?\\p{Sc}|(?<![A-Za-z])(?:${CODES}|usd|eur|gbp|Rs\\.?|kr\\.?)`;
/** In "order 1001 $20" the sign belongs to the number after it. */
const UNIT = `(?:[A-Z]{0,3}\\p{Sc}(?:[A-Z]{2})?|${CODES})(?![A-Za-z]|${GAP}\\d)|${CENTS}(?!\\p{L})|[دجر]\\.[إمسكقعب]`;
const BEFORE_UNIT = `(?:[.,]-)?${GAP}-?`;

/** A label's source, with either case at the start of each word. The patterns around it tell the cases apart. */
function label(name: "orderLabel" | "trackingLabel"): string {
  return shortcut(name).replace(/(?<=[ |:])(?:[a-z]|id\b)/g, (start) => `(?:${start}|${start.toUpperCase()})`);
}
const TRACKING_LABEL = `${label("trackingLabel")}[ :：#*\`]{0,6}`;
const ORDER_LABEL = `${label("orderLabel")} ?#?`;

const FIGURE = new RegExp(
  [
    "(?<=\\]\\()(?<href>(?:[^()\\s]|\\([^()\\s]*\\))+)",
    "(?<url>(?:[hH][tT]{2}[pP][sS]?://|mailto:|\\bwww\\.|(?<![\\w.@-])(?:[a-z\\d-]{1,40}\\.){1,4}[a-z]{2,12}/(?=\\w))(?:(?!\\]\\()[^\\s<>])+)",
    `(?<sign>${SIGN})${GAP}(?<signed>${NUMBER})`,
    `(?<![\\dA-Za-z])(?<counted>${NUMBER})${BEFORE_UNIT}(?<unit>${UNIT})`,
    `(?<![A-Za-z\\d])(?=[A-Za-z\\d])(?<=${TRACKING_LABEL})(?!\\d{4}[ -]\\d\\d)(?=[A-Za-z-]{0,12}\\d)[A-Za-z\\d][A-Za-z\\d-]{5,38}[A-Za-z\\d]`,
    `(?<![A-Za-z\\d])(?:1Z(?: ?[A-Z\\d]){16}|(?=[A-Za-z\\d])(?<!${ORDER_LABEL})(?:\\d{4}(?: \\d{4}){2,7}(?: \\d\\d)?|(?=(?:[A-Za-z]{0,8}\\d){7})[A-Za-z\\d]{10,40}))(?![A-Za-z\\d])`,
  ].join("|"),
  "gu",
);
const ANY_NUMBER = new RegExp(`(?<![\\d#])(?<number>${NUMBER})(?<gap>${BEFORE_UNIT})`, "gu");
const GAP_AT_END = new RegExp(`${GAP}$`, "u");
/** Longer than any currency's name. */
const NAME_REACH = 80;

/** Every figure holds one of these. Most of a reply holds none, and is spared the long pattern at each delta. */
const FIGURE_HINT = /[\d/]|\]\(|www\.|mailto:/;

const LETTERS = `[\\p{L}\\p{M}\\p{Sc}."״]{0,20}`;
const UNFINISHED = new RegExp(
  `(?:${[
    `(?:${SIGN})${GAP}`,
    `(?<![A-Za-z\\d])[A-Za-z-]{0,12}\\d[\\dA-Z${POWER}.,٫٬'’ \\u00a0\\u202f-]{0,48}${GAP}(?:${LETTERS}(?<![a-z]\\.)[ -]){0,${MAX_QUALIFIERS}}${LETTERS}${GAP.replace(" ", "")}`,
    "(?<![A-Za-z])(?:[A-Z]{1,8}-?|h|ht|htt|https?(?::/{0,2})?|w{1,3}|www\\.|mailto:)",
  ].join("|")})$`,
  "u",
);

/** A percentage, an order's number, a code such as "AB-12", or a number too exact or too long to be a count. */
const OTHER_NUMBER = new RegExp(
  [
    String.raw`(?<![\d.,])\d+(?:[.,]\d+)*(?=\s?%)`,
    String.raw`(?=[A-Z\d])(?<=#\s?|${ORDER_LABEL})[A-Z-]*\d+`,
    String.raw`\b[A-Z]+-?\d[\w-]*`,
    String.raw`\d+[.,]\d{2,}|\d{4,}`,
  ].join("|"),
  "gu",
);

const CLOSING_MARKS = ".,;:!?'\")]*_`。、，）」！？،";

/** The amounts, links and tracking numbers in a text, in order. */
export function findFigures(text: string): Figure[] {
  const ascii = asciiDigits(text);
  if (!FIGURE_HINT.test(ascii)) return [];
  const marked = [...ascii.matchAll(FIGURE)].map((match) => markedFigure(match, text));
  const named = namedAmounts(blanked(ascii, marked), text);
  return [...marked, ...named].sort((a, b) => a.start - b.start);
}

/** A text with a filler in the place of some figures, which are in order. All else keeps its position. */
export function blanked(text: string, figures: Figure[]): string {
  const pieces = figures.map(
    ({ start, end }, index) => text.slice(figures[index - 1]?.end ?? 0, start) + "·".repeat(end - start),
  );
  return pieces.join("") + text.slice(figures.at(-1)?.end ?? 0);
}

function markedFigure(match: RegExpExecArray, text: string): Figure {
  const { href, url, sign, signed, counted, unit = "" } = match.groups ?? {};
  const start = match.index;
  let end = start + match[0].length;
  while (url && CLOSING_MARKS.includes(text.charAt(end - 1))) end -= 1;
  const place = { text: text.slice(start, end), start, end };
  const number = signed ?? counted;
  if (!number) return { ...place, kind: href || url ? "link" : "tracking" };
  const mark = (sign ?? unit).toUpperCase();
  const scale = new RegExp(`^${CENTS}$`).test(sign ?? unit) ? 100 : 1;
  const codes = CURRENCY_CODES.includes(mark) ? [mark] : currenciesOfSign(mark);
  const values = readNumber(number).map((value) => value / scale);
  return { ...place, kind: "amount", certainty: "sure", currencies: codes ? [...codes] : null, values };
}

/** The numbers in `prose` that stand beside a currency's name. `text` is the same as it was written. */
function namedAmounts(prose: string, text: string): AmountFigure[] {
  let taken = 0;
  return [...prose.matchAll(ANY_NUMBER)].flatMap(({ 0: found, index, groups }): AmountFigure[] => {
    const { number = "" } = groups ?? {};
    const lead = prose.slice(Math.max(taken, index - NAME_REACH), index);
    const reach = index + found.length;
    const after = /[A-Za-z]$/.test(lead) ? undefined : nameAtStart(prose.slice(reach, reach + NAME_REACH));
    const words = lead.replace(GAP_AT_END, "");
    const name = after ?? nameAtEnd(words);
    if (!name) return [];
    const values = readNumber(number);
    // "2 colours" and "3 buckets" are counts.
    if (name.certainty === "likeness" && /^\d\d? [a-z]/i.test(prose.slice(index, reach + 1))) return [];
    const start = after ? index : index - (lead.length - words.length) - name.length;
    taken = after ? reach + after.length : index + number.length;
    const { currencies, certainty } = name;
    return [{ kind: "amount", text: text.slice(start, taken), start, end: taken, values, currencies, certainty }];
  });
}

/** The numbers in a text that are worth quoting exactly: its amounts, without their currencies, and the like. */
export function numbersIn(text: string): string[] {
  const ascii = asciiDigits(text);
  const amounts = findFigures(ascii).filter(({ kind }) => kind === "amount");
  return [...amounts.map((amount) => amount.text.replace(/^\D+|\D+$/g, "")), ...(ascii.match(OTHER_NUMBER) ?? [])];
}

/** Where the words begin that more text could still turn into a figure. The text's length if there are none. */
export function unfinishedFrom(text: string): number {
  return UNFINISHED.exec(asciiDigits(text))?.index ?? text.length;
}

/** Every way to read a number in some locale's spelling, in thousandths. */
export function readNumber(text: string): number[] {
  if (new RegExp(`[${POWER}]`).test(text)) return [readPowers(text)];
  const [, whole = text, fraction = ""] = /^(.*)[.,٫](\d{1,3})$/.exec(text) ?? [];
  const digits = whole.replace(/\D/g, "");
  const asDecimal = Number(digits + fraction.padEnd(3, "0"));
  if (fraction.length < 3) return [asDecimal];
  // Read as a decimal, "$20,000" would pass for $20.
  return fraction.endsWith("0") && text.includes(",") ? [asDecimal * 1000] : [asDecimal * 1000, asDecimal];
}

/** A larger power multiplies all the smaller ones before it: "2千5百万" is 2,500 times 10,000. */
function readPowers(text: string): number {
  let terms: { value: number; power: number }[] = [];
  for (const [, digits, mark = ""] of text.matchAll(new RegExp(`([^${POWER}]*)([${POWER}]|$)`, "g"))) {
    const power = POWERS[mark] ?? 0;
    const smaller = terms.filter((term) => term.power < power);
    const own = digits ? (readNumber(digits.trim())[0] ?? 0) : 0;
    const value = smaller.reduce((sum, term) => sum + term.value, own) * 10 ** power;
    terms = [...terms.filter((term) => term.power >= power), { value, power }];
  }
  return terms.reduce((sum, term) => sum + term.value, 0);
}
