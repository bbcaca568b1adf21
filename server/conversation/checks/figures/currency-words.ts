// What every language calls each currency, from the runtime's own CLDR data.

/** Words are in lower case. Each noun has the codes of all currencies that some language calls so. */
export interface CurrencyWords {
  nouns: Map<string, Set<string>>;
  /** The other words of the names, such as "Canadian", by `stemOf`. */
  qualifiers: Set<string>;
  /** Short forms as each language writes its own currency: "zł", "лв", "Rp". Their letter case counts. */
  symbols: Map<string, Set<string>>;
}

export const CURRENCY_CODES = Intl.supportedValuesOf("currency");
/** Nobody shops in these, and their names are everyday words. */
const NOT_MONEY = ["XDR", "XSU", "ZWG"];
/** Every language gives its names for these and for its own currency, in each plural form. */
export const WORLD_CURRENCIES = ["USD", "EUR"];
/** These also give their names for all others. Elsewhere the order of a name's words is too loose to find its noun. */
const THOROUGH =
  "en de fr es pt it nl sv da nb fi pl cs sk hu ro hr el bg ru uk tr he ar fa hi bn id vi th ja ko zh zh-Hant".split(
    " ",
  );
const PLURAL_SAMPLES = [1, 2, 5, 11, 100];

/** What people write and CLDR does not list. */
const SPOKEN: Record<string, string> = {
  USD: "bucks ドル 美金 usd",
  EUR: "eur",
  GBP: "quid ポンド gbp",
  CNY: "元 块 块钱 위안 rmb",
  JPY: "日元 엔",
  IRR: "تومان toman",
  TWD: "元",
  HKD: "元",
  RUB: "руб",
  UAH: "грн",
  TRY: "tl",
  ILS: "שח",
};

export const UNSPACED = /^[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;

export function stemOf(word: string): string {
  return word.slice(0, 5);
}

function wordsOf(name: string): string[] {
  const plain = name.replace(/[(（].*/, "").toLowerCase();
  return plain.match(/[\p{L}\p{M}]+/gu) ?? [];
}

function allLanguages(): string[] {
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  const tags = letters.flatMap((first) => letters.map((second) => first + second));
  return Intl.DisplayNames.supportedLocalesOf([...tags, "fil", "zh-Hant"]);
}

function add(map: Map<string, Set<string>>, word: string, code: string): void {
  map.set(word, (map.get(word) ?? new Set<string>()).add(code));
}

function currencyPart(format: Intl.NumberFormat, count: number): string {
  return format.formatToParts(count).find(({ type }) => type === "currency")?.value ?? "";
}

function learn(known: CurrencyWords, language: string): void {
  const names = new Intl.DisplayNames(language, { type: "currency", fallback: "none" });
  const regions = new Intl.DisplayNames(language, { type: "region" });
  const nameOf = (code: string): string[] => wordsOf(names.of(code) ?? "");
  // Two dollars share their noun, which shows at which end of a name this language puts it.
  const [canadian, australian] = [nameOf("CAD"), nameOf("AUD")];
  if (canadian.length === 0 || !names.of("THB")) return;
  const nounIsFirst = canadian[0] === australian[0];
  const [lead] = nameOf("TWD");
  const newIn = (word: string): boolean =>
    nounIsFirst && lead !== canadian[0] && word.slice(0, 3) === lead?.slice(0, 3);

  const read = (words: string[], code: string): void => {
    const ordered = nounIsFirst ? words : words.toReversed();
    const noun = ordered.find((word) => !newIn(word));
    if (!noun || /^[a-z]{1,2}$/.test(noun)) return;
    add(known.nouns, noun, code);
    for (const word of words) {
      if (word !== noun && !/^[a-z]{1,3}$/.test(word)) known.qualifiers.add(stemOf(word));
    }
    if (!UNSPACED.test(noun)) return;
    const bare = noun.replace(regions.of(code.slice(0, 2)) ?? "", "");
    if (bare.length > 1) add(known.nouns, bare, code);
  };
  const { region = "" } = new Intl.Locale(language).maximize();
  for (const currency of CURRENCY_CODES) {
    if (NOT_MONEY.includes(currency)) continue;
    const isOwn = currency.slice(0, 2) === region;
    const isFamiliar = isOwn || WORLD_CURRENCIES.includes(currency);
    if (isFamiliar || THOROUGH.includes(language)) read(nameOf(currency), currency);
    if (!isFamiliar) continue;
    const style = { style: "currency", currency, minimumFractionDigits: 0 } as const;
    const named = new Intl.NumberFormat(language, { ...style, currencyDisplay: "name" });
    for (const count of PLURAL_SAMPLES) read(wordsOf(currencyPart(named, count)), currency);
    if (!isOwn) continue;
    const symbol = currencyPart(new Intl.NumberFormat(language, style), 1).replace(/\.$/, "");
    if (/^\p{L}[\p{L}\p{M}.]+$/u.test(symbol) && symbol !== currency) add(known.symbols, symbol, currency);
  }
}

let words: CurrencyWords | undefined;

/** Built at the first number that a word follows, and never at start-up. */
export function currencyWords(): CurrencyWords {
  if (words) return words;
  words = { nouns: new Map(), qualifiers: new Set(["de", "us", "new", stemOf("american")]), symbols: new Map() };
  for (const language of allLanguages()) learn(words, language);
  for (const [code, spoken] of Object.entries(SPOKEN)) {
    for (const word of spoken.split(" ")) add(words.nouns, word, code);
  }
  return words;
}

let signs: Map<string, Set<string>> | undefined;

/** The currencies that are written with a sign: "$" is each dollar and peso, and "CA$" is one. */
export function currenciesOfSign(sign: string): Set<string> | undefined {
  if (!signs) {
    signs = new Map();
    for (const currency of CURRENCY_CODES) {
      const format = new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay: "narrowSymbol" });
      add(signs, currencyPart(format, 1), currency);
    }
  }
  const plain = sign.normalize("NFKC");
  return signs.get(plain) ?? signs.get(plain.replace(/[A-Z]/g, ""));
}
