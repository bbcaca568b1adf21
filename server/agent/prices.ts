import type { Usage } from "../../schema/trace.ts";

/** List prices in dollars per million tokens, which is microdollars per token. */
interface Price {
  input: number;
  output: number;
  cacheRead: number;
}

const HAIKU: Price = { input: 0.1, output: 0.5, cacheRead: 0.01 };
const SONNET: Price = { input: 2, output: 10, cacheRead: 0.1 };
const OPUS: Price = { input: 4, output: 20, cacheRead: 0.2 };
const CACHE_WRITE_FACTOR = 1.25;

/** An estimate. A model of no known family is counted as the dearest, so that a budget errs on the safe side. */
export function microdollars(model: string, usage: Usage): number {
  const price = model.includes("haiku") ? HAIKU : model.includes("sonnet") ? SONNET : OPUS;
  return Math.ceil(
    (usage.inputTokens + usage.cacheWriteTokens * CACHE_WRITE_FACTOR) * price.input +
      usage.cacheReadTokens * price.cacheRead +
      usage.outputTokens * price.output,
  );
}
