import { currencyDigits } from "../../../schema/domain/currency.ts";
import { moneySchema } from "../../../schema/domain/money.ts";
import type { Json, JsonObject } from "../../../schema/json.ts";
import { asciiDigits } from "../../../schema/typed/digits.ts";
import { isObject } from "../../hooks/post/fields.ts";
import { type Amount, type AmountFigure, blanked, type Figure, findFigures, readNumber } from "./figures/figures.ts";
import { KnownAmounts, type SourceAmounts } from "./figures/known-amounts.ts";

// These are the names of fields in results, and never anyone's words.
const MONEY_KEY = /price|amount|total|balance|cost|fee|credit/i;
const PRICE_KEY = /price|paidEach/i;
const LINE_KEYS = ["price", "paidEach", "amount", "total"];
const WHOLE_LINE_KEYS = ["discount", "tax", "amount"];

const BARE_DECIMAL = /(?<![\d.,:])\d{1,9}[.,]\d\d(?![.,]?\d)/g;
const WHOLE_NUMBER = /(?<![\d.,:-])\d{1,12}(?![.,:-]?\d)/g;
const LARGEST_COUNT = 12;

/** The figures that a reply may use. Texts are read as text, and tool results field by field. */
export class Evidence {
  readonly #amounts: KnownAmounts;
  readonly #currencies = new Set<string>();
  /** Quantities, days, order numbers and the like, in thousandths as amounts are. */
  readonly #otherNumbers = new Set<number>();
  readonly #links = new Set<string>();
  readonly #texts: string[] = [];

  /** The latest first, as sums are worked out from those. */
  constructor(sources: Json[]) {
    this.#amounts = new KnownAmounts(
      sources.map((source) => {
        const found: SourceAmounts = { all: [], outer: [], prices: [], alike: [], lists: [] };
        this.#read(source, "", found, true);
        return found;
      }),
      sources.find((source) => typeof source === "string") ?? "",
    );
  }

  /** `before` and `after` are the reply around the figure, which may show the parts that an amount is made of. */
  supports(figure: Figure, before: string, after = ""): boolean {
    if (figure.kind === "amount") return this.#isNoAmount(figure) || this.#amounts.supports(figure, before, after);
    if (figure.kind === "link") return this.#links.has(linkKey(figure.text));
    const characters = [...asciiDigits(figure.text).replace(/[ -]/g, "")];
    const spelling = new RegExp(`(?<![a-z\\d])${characters.join("[ -]?")}(?![a-z\\d])`, "i");
    return this.#texts.some((text) => spelling.test(text));
  }

  /** In a chat about dollars, "2 livres" are books and "5 pounds" a weight, if the chat has such a number. */
  #isNoAmount({ certainty, currencies, values: [value = 0] }: AmountFigure): boolean {
    if (certainty === "sure" || currencies?.some((code) => this.#currencies.has(code))) return false;
    return this.#otherNumbers.has(value) || (certainty === "likeness" && value <= LARGEST_COUNT * 1000);
  }

  #read(value: Json, key: string, found: SourceAmounts, isOuter: boolean): void {
    if (value === null || typeof value === "boolean") return;
    const money = amountOf(value);
    if (Array.isArray(value)) {
      const firstPrice = found.prices.length;
      for (const item of value) this.#read(item, key, found, false);
      found.alike.push(found.prices.slice(firstPrice));
      found.lists.push(...LINE_KEYS.map((name) => linesOf(value, name)).filter((list) => list.length > 0));
    } else if (typeof value === "object" && !money) {
      for (const [name, field] of Object.entries(value)) this.#read(field, name, found, isOuter);
      found.all.push(...sharesOf(value));
    } else {
      const amounts = money ? [money] : this.#readText(String(value), key);
      for (const code of money?.currencies ?? []) this.#currencies.add(code);
      for (const amount of amounts) {
        found.all.push(amount);
        if (isOuter) found.outer.push(amount);
        if (PRICE_KEY.test(key)) found.prices.push(amount);
      }
      if (amounts.length > 1) found.alike.push(amounts);
    }
  }

  #readText(written: string, key: string): Amount[] {
    const text = asciiDigits(written);
    this.#texts.push(text);
    if (MONEY_KEY.test(key) && /^-?\d+(\.\d{1,3})?$/.test(text)) {
      return [{ values: [Math.round(Math.abs(Number(text)) * 1000)], currencies: null }];
    }
    const figures = findFigures(text).filter(({ kind }) => kind !== "tracking");
    const amounts = figures.filter((figure) => figure.kind === "amount");
    for (const { text: link } of figures.filter(({ kind }) => kind === "link")) {
      // A link holds without its fragment, and without the words that run on from it in a script with no spaces.
      for (const end of [/$/, /#.*/, /[^!-~].*/]) this.#links.add(linkKey(link.replace(end, "")));
    }
    for (const { currencies, certainty } of amounts) {
      for (const code of certainty === "sure" ? (currencies ?? []) : []) this.#currencies.add(code);
    }
    const prose = blanked(text, figures);
    for (const number of prose.match(WHOLE_NUMBER) ?? []) this.#otherNumbers.add(Number(number) * 1000);
    // "I was charged 45.50" names an amount without naming its currency.
    const bare = (prose.match(BARE_DECIMAL) ?? []).map((number) => ({ values: readNumber(number), currencies: null }));
    return [...amounts, ...bare];
  }
}

function linkKey(link: string): string {
  return link
    .replace(/^(https?:\/\/)?(www\.)?/i, "")
    .replace(/^[^/?#]*/, (host) => host.toLowerCase())
    .replace(/\/$/, "");
}

function amountOf(value: Json | undefined): Amount | undefined {
  if (!isObject(value) || !("minor" in value)) return undefined;
  const money = moneySchema.safeParse(value).data;
  if (!money) return undefined;
  return { values: [Math.abs(money.minor) * 10 ** (3 - currencyDigits(money.currency))], currencies: [money.currency] };
}

/** One unit's part of what a line gives for all of its units. */
function sharesOf(line: JsonObject): Amount[] {
  const { quantity } = line;
  if (typeof quantity !== "number" || quantity < 2) return [];
  return WHOLE_LINE_KEYS.flatMap((key) => {
    const money = moneySchema.safeParse(line[key]).data;
    return (money && amountOf({ ...money, minor: Math.round(money.minor / quantity) })) ?? [];
  });
}

/** A price is added up only where it has a quantity, as an order's lines do and a product's variants do not. */
function linesOf(items: Json[], key: string): SourceAmounts["lists"][number] {
  const records = items.filter((item) => isObject(item));
  if (!records.some((record) => key in record)) return [];
  return records.flatMap((record) => {
    const quantity = PRICE_KEY.test(key) ? record.quantity : 1;
    const amount = amountOf(record[key] ?? (key === "paidEach" ? record.price : null));
    return amount && typeof quantity === "number" && quantity > 0 ? { amount, quantity } : [];
  });
}
