import { expect, it } from "vitest";
import { trim } from "../../server/hooks/post/trim.ts";

const many = (count, make) => Array.from({ length: count }, (_, n) => make(n));

it.each([
  ["long texts", { notes: many(100, () => "x".repeat(1900)) }, "Only the first 25 of 100 notes are shown."],
  ["nested lists", { rows: many(90, () => many(90, () => "x".repeat(90))) }, "Only the first 5 of 90 rows are shown."],
  ["many keys", Object.fromEntries(many(9000, (n) => [`key${n}`, n])), "Only the first 10000 of the result's"],
])("bounds a result of %s, and says what it left out", async (_shape, tool_response, warning) => {
  const sent = JSON.stringify(await trim.run({ tool_response }));
  expect(sent.length).toBeLessThan(40_000);
  expect(sent).toContain(warning);
});
