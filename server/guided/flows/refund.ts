import { needItems } from "../steps/items.ts";
import { needOrder } from "../steps/order.ts";
import { propose } from "../steps/proposal.ts";
import { needReason } from "../steps/reason.ts";
import type { Flow } from "./flow.ts";

export const refund: Flow = {
  tool: "process_refund",
  async run(turn, task) {
    const open = await needOrder(turn, task, "lookup_order");
    if (!open) return;
    const lines = needItems(turn, task, open);
    if (!lines) return;
    const reason = needReason(turn, task);
    if (!reason) return;
    const items = lines.map(({ id, quantity }) => ({ line_id: id, quantity }));
    await propose(turn, task, open, "process_refund", { items, reason });
  },
};
