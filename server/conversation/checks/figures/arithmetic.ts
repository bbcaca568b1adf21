// The sums and differences that a reply may work out. With enough operands nearly any amount is some sum of them, so
// each rule takes only a few, and gives nothing where there are more.

/** Amounts that are paired with each other. */
export const MAX_PAIRED = 12;
const MAX_FOR_TRIPLES = 6;
const MAX_BASKET_COUNTS = 3;
const MAX_SUBSETS = 128;
const MAX_NEARBY = 4;
const MAX_LISTED = 30;

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function pairsOf(values: number[]): [number, number][] {
  return values.flatMap((first, index) => values.slice(index + 1).map((second): [number, number] => [first, second]));
}

function sumAndDifference([first, second]: [number, number]): number[] {
  return [first + second, Math.abs(first - second)];
}

function triplesOf(values: number[]): [number, number, number][] {
  return values.flatMap((first, index) =>
    pairsOf(values.slice(index + 1)).map((pair): [number, number, number] => [first, ...pair]),
  );
}

/** How much dearer one is than another. */
export function differences(prices: number[]): number[] {
  const distinct = [...new Set(prices)];
  return distinct.length > MAX_PAIRED ? [] : pairsOf(distinct).map(([first, second]) => Math.abs(first - second));
}

/** Any two of the amounts at hand, added or subtracted. Of a few prices, also any three, and two of one. */
export function combinations(atHand: number[], prices: number[]): number[] {
  const few = [...new Set(prices)];
  const several = few.length > MAX_FOR_TRIPLES ? [] : [...triplesOf(few).map(sum), ...few.map((price) => 2 * price)];
  return [...pairsOf([...new Set(atHand)]).flatMap(sumAndDifference), ...several];
}

/** So many of one price, alone or with one or so many of another: "two pots and a mug". */
export function baskets(counts: number[], prices: number[]): number[] {
  const [few, times] = [[...new Set(prices)], [...new Set(counts)]];
  if (few.length > MAX_FOR_TRIPLES || times.length > MAX_BASKET_COUNTS) return [];
  return times.flatMap((count) =>
    few.flatMap((price) => {
      const others = few.filter((other) => other !== price);
      const rest = [1, ...times].flatMap((more) => others.map((other) => more * other));
      return [0, ...rest].map((added) => count * price + added);
    }),
  );
}

export interface Line {
  unit: number;
  quantity: number;
}

/** What each line and all of them come to, and in a short list any choice of its units. */
export function subtotals(lines: Line[]): number[] {
  const totals = lines.map(({ unit, quantity }) => unit * quantity);
  const choices = lines.reduce((count, { quantity }) => count * (quantity + 1), 1);
  const isShort = 2 ** lines.length <= MAX_SUBSETS;
  let chosen = [0];
  for (const { unit, quantity } of isShort ? lines : []) {
    const counts = choices <= MAX_SUBSETS ? Array.from({ length: quantity + 1 }, (_, count) => count) : [0, quantity];
    chosen = chosen.flatMap((total) => counts.map((count) => total + count * unit));
  }
  return [...totals, sum(totals), ...chosen.slice(1)];
}

/** The amounts that a reply shows on each side of a figure, and the counts among its words. All are nearest first. */
export interface Shown {
  before: number[];
  after: number[];
  counts: number[];
}

/** What follows from the amounts that the reply itself shows, with at most one that it does not. */
export function workings({ before, after, counts }: Shown, atHand: number[], prices: number[]): number[] {
  const beside = [...before.slice(0, 1), ...after.slice(0, 1)];
  const nearby = [...before.slice(0, MAX_NEARBY), ...after.slice(0, MAX_NEARBY)].slice(0, MAX_NEARBY + 1);
  const ofThree = triplesOf(nearby).flatMap(([a, b, c]) => [a + b + c, a + b - c, a - b + c, b + c - a].map(Math.abs));
  return [
    ...pairsOf(nearby).flatMap(sumAndDifference),
    ...ofThree,
    ...[before, after].flatMap(runningTotals),
    ...beside.flatMap((shown) => [2 * shown, ...atHand.flatMap((other) => sumAndDifference([shown, other]))]),
    // A threshold often stands between a subtotal and its total.
    ...before.slice(1, 2).flatMap((subtotal) => atHand.map((other) => subtotal + other)),
    ...beside.flatMap((shown) => prices.map((price) => Math.abs(shown - price))),
    ...counts.flatMap((count) => (nearby.length > 0 ? [...nearby, ...atHand] : prices).map((unit) => count * unit)),
  ];
}

/** The total of a list next to the figure, of any length, also where one item at either end is taken off. */
function runningTotals(listed: number[]): number[] {
  const [nearest = 0] = listed;
  return listed.slice(0, MAX_LISTED).flatMap((farthest, index) => {
    const total = sum(listed.slice(0, index + 1));
    return index < 3 ? [] : [total, Math.abs(total - 2 * nearest), Math.abs(total - 2 * farthest)];
  });
}
