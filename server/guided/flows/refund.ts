import { unitsOf } from "../../rules/claims.ts";
import { isOffered } from "../menu.ts";
import { needItems, toItems } from "../steps/items.ts";
import { needOrder } from "../steps/order.ts";
import { askForPhoto } from "../steps/photo.ts";
import { propose } from "../steps/proposal.ts";
import { needReason } from "../steps/reason.ts";
import type { Flow } from "./flow.ts";

export const refund: Flow = {
  tool: "process_refund",
  async run(turn, task) {
    const open = await needOrder(turn, task, "lookup_order");
    if (!open) return;
    const lines = await needItems(turn, task, open);
    if (!lines) return;
    const reason = needReason(turn, task);
    if (!reason) return;
    const { status, number, lines: bought } = open.order;
    const isWhole = bought.every(
      ({ id, quantity, refundedQuantity }) => unitsOf(id, lines) >= quantity - refundedQuantity,
    );
    if (reason === "changed_mind" && status === "paid" && isWhole && isOffered(turn, "cancel")) {
      turn.mention("guided.cancel.instead", { order: number });
      return propose(turn, task, open, "cancel_order", { reason });
    }
    const claim = { items: toItems(lines), reason };
    if (await askForPhoto(turn, task, { order_id: open.orderId, ...claim })) return;
    await propose(turn, task, open, "process_refund", claim);
  },
};
