import { needChangeableOrder } from "../steps/change.ts";
import { needItems, toItems } from "../steps/items.ts";
import { propose } from "../steps/proposal.ts";
import { needVariants } from "../steps/variants.ts";
import type { Flow } from "./flow.ts";

export const exchange: Flow = {
  tool: "exchange_items",
  cue: /\b(?:exchang\w+|swap\w*|switch|(?:change the|another|for a \w+) (?:size|colou?r))\b/i,
  async run(turn, task) {
    const open = await needChangeableOrder(turn, task, "exchange");
    if (!open) return;
    const lines = await needItems(turn, task, open);
    if (!lines) return;
    const variants = await needVariants(turn, task, open, lines);
    if (!variants) return;
    const items = toItems(lines).map((item, index) => ({ ...item, variant_id: variants[index] }));
    await propose(turn, task, open, "exchange_items", { items });
  },
};
