import { z } from "zod";
import { actionKindSchema } from "../../../schema/action.ts";
import { writeStatusSchema } from "../../../schema/order.ts";
import { showMenu } from "../menu.ts";
import { needOrder } from "../steps/order.ts";
import type { Flow } from "./flow.ts";

const amount = z.object({ minor: z.int(), text: z.string() }).nullish();
const lookupSchema = z.object({
  refunded: amount,
  refunds: z.array(z.object({ amount, status: writeStatusSchema })).default([]),
  actions: z.array(z.object({ kind: actionKindSchema, amount, state: writeStatusSchema })),
});

export const refundStatus: Flow = {
  tool: "process_refund",
  cue: /\b(?:where(?:'?s| is)|status of|track|waiting for|news on|update on) (?:\w+ )?(?:refund|reimbursement|money)|\brefund (?:status|been)|\bbeen refunded|\bwhen will i get my (?:refund|money)/i,
  async run(turn, task) {
    const open = await needOrder(turn, task, "lookup_order");
    if (!open) return;
    const order = open.order.number;
    const { refunded, refunds, actions } = lookupSchema.parse(open.run.output);
    const own = actions
      .filter(({ kind }) => kind === "refund" || kind === "cancel")
      .map(({ amount, state }) => ({ amount, status: state }));
    const known = [...own, ...refunds];
    // Some sources keep only a running total.
    if (known.length === 0 && refunded?.minor) known.push({ amount: refunded, status: "succeeded" });
    for (const { amount, status } of known) {
      if (amount) turn.mention(`guided.refundStatus.${status}`, { amount: amount.text, order });
      else turn.mention("guided.refundStatus.unclear", { order });
    }
    if (known.length === 0) {
      const isUnclear = refunded === null || open.order.status === "refunded";
      turn.mention(isUnclear ? "guided.refundStatus.unclear" : "guided.refundStatus.none", { order });
    }
    showMenu(turn, "guided.anythingElse");
  },
};
