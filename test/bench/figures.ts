// How often a random amount passes the check on figures, and what the check costs.
import fc from "fast-check";
import { findFigures } from "../../server/conversation/checks/figures/figures.ts";
import { checkerFor, orderResult, productsResult } from "../support/amounts.ts";

const CHATS = 20;
const TRIES = 200;
const MOST_WITH_CENTS = 0.01;

function cpuMs(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

console.log(`Reading the currencies' names, once: ${cpuMs(() => findFigures("2 mugs for $5")).toFixed(0)} ms of CPU`);

// Whole dollars are the hard case, as their sums are whole dollars too.
const price = fc.integer({ min: 8, max: 180 }).map((dollars) => dollars * 100);
const some = (item, length) => fc.array(item, { minLength: length, maxLength: length });
const order = (lines) => some(fc.tuple(price, fc.constantFrom(1, 1, 2)), lines).map(orderResult);
const catalogue = some(some(price, 3), 10).map(productsResult);
const CASES = {
  "An order of 3 lines": fc.tuple(order(3)),
  "An order of 6 lines": fc.tuple(order(6)),
  "An order of 100 lines": fc.tuple(order(100)),
  "3 lines and 10 products in 3 sizes": fc.tuple(catalogue, order(3)),
};

const rows = Object.entries(CASES).map(([name, chat]) => {
  const passed = { cents: 0, dollars: 0 };
  let ms = 0;
  for (const [seed, sources] of fc.sample(chat, { seed: 1, numRuns: CHATS, unbiased: true }).entries()) {
    const check = checkerFor(...sources);
    const given = JSON.stringify(sources);
    for (const [unit, step] of [
      ["cents", 1],
      ["dollars", 100],
    ] as const) {
      const wrong = fc
        .integer({ min: 100 / step, max: 50_000 / step })
        .map((count) => count * step)
        .filter((minor) => !given.includes(`"minor":${minor},`));
      const amounts = fc.sample(wrong, { seed, numRuns: TRIES, unbiased: true });
      ms += cpuMs(() => {
        passed[unit] += amounts.filter((minor) => check(`It is $${(minor / 100).toFixed(2)}.`).length === 0).length;
      });
    }
  }
  if (passed.cents > MOST_WITH_CENTS * CHATS * TRIES) process.exitCode = 1;
  const share = (count) => `${((100 * count) / (CHATS * TRIES)).toFixed(1)}%`;
  const each = (ms / (2 * CHATS * TRIES)).toFixed(2);
  return { name, "any cents": share(passed.cents), "whole dollars": share(passed.dollars), "ms a figure": each };
});
console.table(rows);
