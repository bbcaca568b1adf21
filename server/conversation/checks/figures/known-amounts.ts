import { currencyDigits } from "../../../../schema/domain/currency.ts";
import { asciiDigits } from "../../../../schema/typed/digits.ts";
import { spelledCounts } from "../../../texts/number-words.ts";
import { baskets, combinations, differences, MAX_PAIRED, subtotals, workings } from "./arithmetic.ts";
import { type Amount, type AmountFigure, blanked, findFigures } from "./figures.ts";

/** The amounts of one tool result or text. */
export interface SourceAmounts {
  all: Amount[];
  /** Those of the record as a whole, such as an order's total and shipping. */
  outer: Amount[];
  prices: Amount[];
  /** Amounts that may be compared, such as the prices of one product's variants. */
  alike: Amount[][];
  /** Amounts that may be added up, such as an order's lines. */
  lists: { amount: Amount; quantity: number }[][];
}

/** How much of the reply on each side of a figure may show its parts. */
const REACH = 1500;
const MAX_COUNTS = 2;
/** A larger number is more often one of days than of things. */
const MAX_BOUGHT = 12;
/** Older results still give their own amounts, but nothing is worked out from them. */
const MAX_WORKED_SOURCES = 6;
const COUNT = /(?<![\d.,:#-])\d{1,3}(?![.,:-]?\d| ?%)/g;

function sharesCurrency(one: Amount, other: Amount): boolean {
  const [own, others] = [one.currencies, other.currencies];
  return !own || !others || own.some((code) => others.includes(code));
}

/** Where "1.234" can be read both ways, the currency says which. */
function operand({ values, currencies }: Amount): number {
  return (currencies?.every((code) => currencyDigits(code) === 3) ? values.at(-1) : values[0]) ?? 0;
}

/** The amounts of a chat, and what follows from them. Its sources are the latest first. */
export class KnownAmounts {
  readonly #sources: SourceAmounts[];
  readonly #asked: number[];

  /** `said` is the chat's latest words, whose counts a reply need not repeat: "and for three?" */
  constructor(sources: SourceAmounts[], said: string) {
    this.#asked = smallCounts(shownIn(said.slice(0, REACH)));
    this.#sources = sources.filter(({ all }) => all.length > 0);
  }

  /** All amounts in `before` and `after` must have passed. */
  supports(figure: AmountFigure, before: string, after: string): boolean {
    const isIn = (values: number[]): boolean => figure.values.some((value) => values.includes(value));
    const isKnown = (amount: Amount): boolean => isIn(amount.values) && sharesCurrency(figure, amount);
    if (this.#sources.some(({ all }) => all.some(isKnown))) return true;

    const valuesOf = (amounts: Amount[]): number[] =>
      amounts.filter((amount) => sharesCurrency(figure, amount)).flatMap((amount) => operand(amount) || []);
    const sources = this.#latest(valuesOf);
    const prices = valuesOf(sources.flatMap((source) => source.prices));
    const atHand = atHandIn(sources, valuesOf);
    const lists = sources
      .flatMap((source) => source.lists)
      .map((list) => list.flatMap(({ amount, quantity }) => valuesOf([amount]).map((unit) => ({ unit, quantity }))));
    const worked = [
      ...lists.filter((list) => list.length > 0).map(subtotals),
      ...sources.flatMap(({ alike }) => alike.map((amounts) => differences(valuesOf(amounts)))),
      differences(prices),
      combinations(atHand, prices),
    ];
    if (worked.some(isIn)) return true;

    const [earlier, later] = [shownIn(before.slice(-REACH)), shownIn(after.slice(0, REACH))];
    const spelled = [...earlier.spelled, ...later.spelled].slice(0, MAX_COUNTS);
    const shown = {
      before: valuesOf(earlier.amounts).reverse(),
      after: valuesOf(later.amounts),
      counts: [...earlier.counts.slice(-MAX_COUNTS), ...later.counts.slice(0, 1), ...spelled],
    };
    const counted = [this.#asked, [earlier, later].flatMap(smallCounts)];
    return isIn(workings(shown, atHand, prices)) || counted.some((counts) => isIn(baskets(counts, prices)));
  }

  /** The latest results and the latest texts, each once. They are counted apart, so that talk cannot push out an order. */
  #latest(valuesOf: (amounts: Amount[]) => number[]): SourceAmounts[] {
    const seen = new Set<string>();
    const distinct = this.#sources.filter(({ all }) => {
      const key = valuesOf(all).join();
      return key !== "" && !seen.has(key) && seen.add(key);
    });
    const isResult = ({ prices, lists }: SourceAmounts): boolean => prices.length + lists.length > 0;
    const kept = [distinct.filter(isResult), distinct.filter((source) => !isResult(source))].flatMap((sources) =>
      sources.slice(0, MAX_WORKED_SOURCES),
    );
    return distinct.filter((source) => kept.includes(source));
  }
}

/** The latest amounts. A source with too many gives only those of its record as a whole. */
function atHandIn(sources: SourceAmounts[], valuesOf: (amounts: Amount[]) => number[]): number[] {
  let atHand: number[] = [];
  for (const { all, outer } of sources) {
    const joined = [all, outer].map((amounts) => [...new Set([...atHand, ...valuesOf(amounts)])]);
    atHand = joined.find(({ length }) => length <= MAX_PAIRED) ?? atHand;
  }
  return atHand;
}

interface Shown {
  amounts: Amount[];
  counts: number[];
  spelled: number[];
}

function smallCounts({ counts, spelled }: Shown): number[] {
  return [...counts.filter((count) => count > 1 && count <= MAX_BOUGHT), ...spelled];
}

function shownIn(text: string): Shown {
  const figures = findFigures(text);
  const prose = asciiDigits(blanked(text, figures));
  return {
    amounts: figures.filter((figure) => figure.kind === "amount"),
    counts: (prose.match(COUNT) ?? []).map(Number),
    spelled: spelledCounts(prose),
  };
}
