import { needChangeableOrder } from "../steps/change.ts";
import { propose } from "../steps/proposal.ts";
import type { Flow } from "./flow.ts";

export const cancel: Flow = {
  tool: "cancel_order",
  cue: /\b(?:cancel\w*|stop|call off|by mistake|changed? (?:of |my )?mind|no longer (?:want|need))\b/i,
  async run(turn, task) {
    const open = await needChangeableOrder(turn, task, "cancel");
    // No rule reads a cancellation's reason, so none is asked for.
    if (open) await propose(turn, task, open, "cancel_order", { reason: "other" });
  },
};
