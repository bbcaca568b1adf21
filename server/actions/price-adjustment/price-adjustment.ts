import { z } from "zod";
import type { OrderStatus } from "../../../schema/domain/order.ts";
import { daysElapsed } from "../../normalize/calendar.ts";
import { type Behaviour, toolSpec } from "../behaviour.ts";
import { items, orderId, toUnits } from "../inputs.ts";
import { priceAdjustmentOf } from "./price.ts";

const PAID_AND_KEPT: OrderStatus[] = ["paid", "processing", "shipped", "delivered"];

export const priceAdjustment: Behaviour = {
  tool: toolSpec({
    description:
      "Proposes to pay back the difference on units that they keep, whose price in this shop has dropped since. " +
      "Code reads today's price. It needs no reason. Put all the lines in one call, with all their units unless " +
      "they name fewer. Another shop's price or a forgotten discount code is for staff.",
    input: z.object({ order_id: orderId, items: items.describe("The units that have become cheaper.") }),
    request: ({ items }) => ({ kind: "price_adjustment", lines: toUnits(items) }),
  }),
  possibleIn: () => PAID_AND_KEPT,
  otherwise: "A price can be adjusted only on goods that are paid for and kept.",
  price: priceAdjustmentOf,
  hold: (_order, _request, _can, products) =>
    products.some(({ storefrontPrices }) => storefrontPrices) ? { cause: "storefront_price" } : null,
  ground({ priceAdjustment: { days }, timezone }, { status, placedAt, at, amount }) {
    if (status !== "unknown" && !PAID_AND_KEPT.includes(status)) return "not_paid";
    if (!placedAt) return "undated_order";
    if (daysElapsed(placedAt, at, timezone) > days) return "late_adjustment";
    return amount?.minor === 0 ? "no_price_drop" : null;
  },
  guided: {
    cue: /\bprice (?:adjust\w*|drop\w*|match\w*|(?:has |had )?(?:dropped|fallen|fell|gone down|went down))\b|\b(?:lowered|dropped|reduced|cut) (?:the|your|its) price\b|\bwent on sale\b|\b(?:cheaper|on sale) (?:now|today)\b|\bnow (?:cheaper|on sale|costs less)\b/i,
  },
};
