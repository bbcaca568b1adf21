import { z } from "zod";
import { actionKindSchema } from "../../../schema/action.ts";
import { returnStatusSchema, writeStatusSchema } from "../../../schema/order.ts";
import { showMenu } from "../menu.ts";
import { needOrder } from "../steps/order.ts";
import type { Turn } from "../turn.ts";
import type { Flow } from "./flow.ts";

const amount = z.object({ minor: z.int(), text: z.string() }).nullish();
const day = z.object({ date: z.string() }).optional();
const dates = z.object({ requestedAtLocal: day, createdAtLocal: day, receivedAtLocal: day });
const lookupSchema = z.object({
  refunded: amount,
  refunds: z.array(dates.extend({ amount, status: writeStatusSchema })).default([]),
  returns: z.array(dates.extend({ status: returnStatusSchema.default("unknown") })).default([]),
  actions: z.array(
    dates.extend({
      kind: actionKindSchema,
      amount,
      state: writeStatusSchema,
      returnState: returnStatusSchema.optional(),
    }),
  ),
});

function mentionDate(turn: Turn, found: z.infer<typeof dates>): void {
  const latest = found.receivedAtLocal ?? found.requestedAtLocal ?? found.createdAtLocal;
  if (!latest) return;
  const date = new Date(latest.date).toLocaleDateString(turn.context.locale, { dateStyle: "long", timeZone: "UTC" });
  turn.mention(found.receivedAtLocal ? "guided.returnStatus.arrived" : "guided.refundStatus.requested", { date });
}

export const refundStatus: Flow = {
  tool: "process_refund",
  cue: /\b(?:where(?:'?s| is)|status of|track|waiting for|news on|update on) (?:\w+ )?(?:refund|reimbursement|money)|\brefund (?:status|been)|\bbeen refunded|\bwhen will i get my (?:refund|money)/i,
  async run(turn, task) {
    const open = await needOrder(turn, task, "lookup_order");
    if (!open) return;
    const order = open.order.number;
    const { refunded, refunds, returns, actions } = lookupSchema.parse(open.run.output);
    const own = actions
      .filter(({ kind }) => kind === "refund" || kind === "cancel")
      .map(({ state, ...action }) => ({ ...action, status: state }));
    const known: z.infer<typeof lookupSchema>["refunds"] = [...own, ...refunds];
    // Some sources keep only a running total.
    if (known.length === 0 && refunded?.minor) known.push({ amount: refunded, status: "succeeded" });
    const ownReturns = actions
      .filter(({ kind }) => kind === "return")
      .map(
        (action) =>
          ({ ...action, status: action.returnState ?? (action.state === "failed" ? "failed" : "unknown") }) as const,
      );
    const allReturns = [...ownReturns, ...returns];
    for (const made of allReturns) {
      turn.mention(`guided.returnStatus.${made.status}`, { order });
      mentionDate(turn, made);
    }
    for (const refund of known) {
      if (refund.amount) turn.mention(`guided.refundStatus.${refund.status}`, { amount: refund.amount.text, order });
      else turn.mention("guided.refundStatus.unclear", { order });
      mentionDate(turn, refund);
    }
    if (known.length === 0 && allReturns.length === 0) {
      const isUnclear = refunded === null || open.order.status === "refunded";
      turn.mention(isUnclear ? "guided.refundStatus.unclear" : "guided.refundStatus.none", { order });
    }
    showMenu(turn, "guided.anythingElse");
  },
};
