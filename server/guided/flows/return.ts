import { needChangeableOrder } from "../steps/change.ts";
import { needItems, toItems } from "../steps/items.ts";
import { propose } from "../steps/proposal.ts";
import { needReason } from "../steps/reason.ts";
import type { Flow } from "./flow.ts";

export const returnItems: Flow = {
  tool: "start_return",
  cue: /\breturn(?:ing)?\b|\bsend (?:\w+ ){0,3}back\b/i,
  async run(turn, task) {
    const open = await needChangeableOrder(turn, task, "return");
    if (!open) return;
    const lines = await needItems(turn, task, open);
    if (!lines) return;
    const reason = needReason(turn, task);
    if (reason) await propose(turn, task, open, "start_return", { items: toItems(lines), reason });
  },
};
