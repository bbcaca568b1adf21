import { z } from "zod";
import { fromDecimal, type Money } from "../../../schema/domain/currency.ts";
import type { Policy } from "../../../schema/domain/policy.ts";
import { fail, ok } from "../../../schema/result.ts";
import { minorOf, uncollectedOf } from "../../normalize/paid.ts";
import { type Behaviour, PAID_FOR, toolSpec } from "../behaviour.ts";
import { orderId } from "../inputs.ts";
import { datedParcels, isLate } from "./lateness.ts";

function policyAmount({ goodwill }: Policy, currency: string): Money | null {
  return fromDecimal(goodwill.lateDelivery?.amount[currency] ?? "", currency);
}

export const goodwill: Behaviour = {
  tool: toolSpec({
    description:
      "Proposes the shop's fixed store credit for a late delivery, once for an order, if the tracking bears it out. " +
      "They keep the goods and their right to a refund. Use it when they complain that a parcel is or was late, but " +
      "not for a lost one or any other complaint. If it refuses, mention that only to a customer who asked for " +
      "compensation.",
    input: z.object({ order_id: orderId }),
    request: () => ({ kind: "goodwill" }),
  }),
  possibleIn: () => PAID_FOR,
  otherwise: "Goodwill is only for an order that was paid for.",
  // This is the most that can be given. The policy or a member of staff says how much of it.
  price({ base, order, earlier }) {
    if (earlier.some(({ kind }) => kind === base.kind)) {
      return fail("not_allowed", `Order ${order.number} has already had goodwill.`);
    }
    const paid = (base.paid?.total ?? minorOf(order.total, order.currency)) - uncollectedOf(order);
    if (paid <= 0) return fail("not_allowed", `Nothing has been paid for order ${order.number}.`);
    return ok(Number.isNaN(paid) ? null : { ...base, amount: { minor: paid, currency: order.currency } });
  },
  facts: (order, earlier) => ({
    goodwill: {
      given: earlier.some(({ kind }) => kind === "goodwill"),
      currency: order.currency,
      parcels:
        order.total?.minor === 0 || uncollectedOf(order) >= minorOf(order.total, order.currency)
          ? []
          : datedParcels(order),
    },
  }),
  ground(policy, { goodwill: facts, status, at }) {
    const terms = policy.goodwill.lateDelivery;
    if (facts?.given) return "goodwill_given";
    if (!terms || !facts || !policyAmount(policy, facts.currency)?.minor) return "no_goodwill";
    if (status !== "unknown" && !PAID_FOR.includes(status)) return "not_paid";
    const cameLate = facts.parcels.some((parcel) => isLate(parcel, terms.afterDays, at, policy.timezone));
    return cameLate ? null : "not_late";
  },
  granted: (policy, most) => ({
    ...most,
    minor: Math.min(most.minor, policyAmount(policy, most.currency)?.minor ?? 0),
  }),
  // Compensation for a fault is a refund.
  guided: {
    cue: /^(?!.*\b(?:broke|damage|fault|defect|wrong|missing)).*\b(?:compensat|goodwill\b|credit for (?:a |the |my )?(?:late|delay))/is,
  },
};
