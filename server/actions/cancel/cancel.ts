import { z } from "zod";
import type { Order } from "../../../schema/domain/order.ts";
import { ok } from "../../../schema/result.ts";
import { minorOf, sum } from "../../normalize/paid.ts";
import { type Behaviour, DONE, toolSpec } from "../behaviour.ts";
import { orderId, reason } from "../inputs.ts";
import { beforePacking } from "../unshipped.ts";

/** A cancellation has two halves: the order is closed, and the money has gone back. Either alone proves nothing. */
const observe: Behaviour["observe"] = (order, entry, refund) => {
  const { amount, paid } = entry.action;
  if (refund) {
    if (refund.status !== "succeeded" || order.status === "cancelled" || order.status === "refunded") return refund;
    return { ...refund, status: entry.status === "pending" ? "pending" : "unknown" };
  }
  if (order.status !== "cancelled") return null;
  // Anyone may have set the status, so it counts alone only where the source took the request and lists no refunds.
  if (!amount?.minor || (entry.status === "pending" && order.refunds === null)) return DONE;
  const read = (money: Order["total"]): number => minorOf(money, order.currency);
  const listed = (order.refunds ?? []).filter(({ status }) => status === "succeeded" || status === "pending");
  const paidBack = Math.max(read(order.refunded), sum(listed.map((refund) => read(refund.amount))));
  return paidBack >= (paid?.total ?? read(order.total)) ? DONE : null;
};

export const cancel: Behaviour = {
  tool: toolSpec({
    description:
      "Proposes to cancel a whole order whose status is `paid` or `unpaid`, and to pay back what was paid. Use it " +
      "when they no longer want an order that has not shipped, even if they call that a refund. Do not use it when " +
      "they want to keep a part, or only want another size, colour or address.",
    input: z.object({
      order_id: orderId,
      reason: reason.describe(
        "The customer's own reason. changed_mind: no longer wanted, or ordered by mistake. other: anything else, or " +
          "they gave none. A cancellation needs no reason, so do not ask for one.",
      ),
    }),
    request: ({ reason }) => ({ kind: "cancel", reason }),
  }),
  possibleIn: beforePacking,
  otherwise: "An order can be cancelled only while it is paid or unpaid, and none of it has been packed.",
  price: ({ base, lines, shipping, total }) => ok({ ...base, lines, shipping, amount: total }),
  observe,
  guided: {
    cue: /\b(?:cancel\w*|stop|call off|by mistake|changed? (?:of |my )?mind|no longer (?:want|need))\b/i,
    impossible: "guided.impossible.cancel",
    // No rule reads a cancellation's reason, so none is asked for.
    input: { reason: "other" },
  },
};
