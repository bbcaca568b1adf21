import { currencyWords, stemOf, UNSPACED, WORLD_CURRENCIES } from "./currency-words.ts";

/** `sure`: it can be nothing else. `name`: it may be another word, as "won" is. `likeness`: it only begins as a name does. */
export type Certainty = "sure" | "name" | "likeness";

export interface CurrencyName {
  /** Of the text that names it. */
  length: number;
  currencies: string[];
  certainty: Certainty;
}

/** As in "New Zealand dollars". */
export const MAX_QUALIFIERS = 2;
const MAX_ENDING = 3;
const MAX_UNSPACED_NAME = 20;
const PLURALS = [/(?<=.{4})s$/, /(?<=..[ln])es$/];
const LATIN = /^\p{sc=Latin}/u;
const WORD = /^(?:U\.S\.|[\p{L}\p{M}]+(?:["״]\p{L}(?!\p{L}))?)/u;

function isWorldCurrency(currencies: string[]): boolean {
  return currencies.some((code) => WORLD_CURRENCIES.includes(code));
}

function named(word: string, codes: Iterable<string>, isWhole: boolean): CurrencyName {
  const currencies = [...codes];
  const isLatin = LATIN.test(word);
  const isSure = isWhole ? !isLatin || isWorldCurrency(currencies) : !isLatin && isWorldCurrency(currencies);
  return { length: word.length, currencies, certainty: isSure ? "sure" : isWhole ? "name" : "likeness" };
}

/** The longest name that a run of letters begins with, in a script that sets no space after it. */
function unspacedName(run: string): CurrencyName | undefined {
  for (let length = Math.min(run.length, MAX_UNSPACED_NAME); length > 0; length -= 1) {
    const codes = currencyWords().nouns.get(run.slice(0, length));
    // Kana after a name are its grammar. Other letters may make it another word.
    if (codes) return named(run.slice(0, length), codes, /^(?:\p{sc=Hiragana}|$)/u.test(run.slice(length)));
  }
  return undefined;
}

function unaccented(word: string): string {
  return word.normalize("NFD").replace(/[\u0300-\u036f]/g, "");
}

let stems: Map<string, string[]> | undefined;

/** Each noun whole, and without the last letters that another ending may replace. */
function nounStems(): Map<string, string[]> {
  if (stems) return stems;
  stems = new Map();
  for (const [noun, codes] of currencyWords().nouns) {
    const whole = unaccented(noun);
    const shortest = LATIN.test(noun) ? 4 : 3;
    // Without its "s", a plural would begin other words, as "bucks" does "buckets".
    const cut = whole.endsWith("s") ? [] : [whole.slice(0, -1), ...(whole.length > 6 ? [whole.slice(0, -2)] : [])];
    for (const stem of new Set([whole, ...cut])) {
      if (stem.length >= shortest) stems.set(stem, [...(stems.get(stem) ?? []), ...codes]);
    }
  }
  return stems;
}

function nounIn(word: string): CurrencyName | undefined {
  const { nouns, symbols } = currencyWords();
  const folded = word.toLowerCase().replace(/["״]/, "");
  if (UNSPACED.test(word)) return unspacedName(folded);
  const exact = [
    symbols.get(word),
    nouns.get(folded),
    ...PLURALS.map((ending) => nouns.get(folded.replace(ending, ""))),
  ];
  const codes = exact.flatMap((found) => [...(found ?? [])]);
  if (codes.length > 0) return named(word, codes, true);
  const plain = unaccented(folded);
  const inflected = Array.from({ length: MAX_ENDING + 1 }, (_, ending) => plain.slice(0, plain.length - ending));
  const alike = inflected.flatMap((stem) => nounStems().get(stem) ?? []);
  return alike.length > 0 ? named(word, alike, false) : undefined;
}

/** The currency that a text begins by naming, in any language and with any ending. */
export function nameAtStart(text: string, qualifiersLeft = MAX_QUALIFIERS): CurrencyName | undefined {
  const [word] = WORD.exec(text) ?? [];
  // "won't" is no won.
  if (!word || /^['’]t\b/.test(text.slice(word.length))) return undefined;
  const own = nounIn(word);
  const isQualifier = word === "U.S." || currencyWords().qualifiers.has(stemOf(word.toLowerCase()));
  if (own?.certainty === "sure" || !isQualifier || qualifiersLeft === 0 || !/[ -]/.test(text.charAt(word.length)))
    return own;
  const later = nameAtStart(text.slice(word.length + 1), qualifiersLeft - 1);
  return later && later.certainty !== "likeness" ? { ...later, length: word.length + 1 + later.length } : own;
}

/** The currency that a text ends by naming, as before the number in "Rp 500" or "रुपये 500". */
export function nameAtEnd(text: string): CurrencyName | undefined {
  const [word] = /[\p{L}\p{M}]+$/u.exec(text) ?? [];
  const name = word ? nounIn(word) : undefined;
  if (!word || name?.length !== word.length || name.certainty === "likeness") return undefined;
  // A name that ends one phrase is often followed by a number that begins the next.
  return currencyWords().symbols.has(word) || !LATIN.test(word) ? { ...name, certainty: "name" } : undefined;
}
