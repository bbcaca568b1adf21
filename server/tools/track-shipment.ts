import { z } from "zod";
import type { OrderCard } from "../../schema/domain/events.ts";
import type { Order, Units } from "../../schema/domain/order.ts";
import { orderId } from "../actions/inputs.ts";
import { takesOff } from "../actions/traits.ts";
import type { ShopApi } from "../ports/shop-api.ts";
import { unitsOf } from "../rules/claims.ts";
import { orderState } from "./order-state.ts";
import { orderTool } from "./tool.ts";

export const trackShipment = orderTool({
  description:
    "Says where an order is: its status and each parcel's carrier, tracking number, expected day and latest " +
    "scans. The customer is shown a card with the timeline and the link, so do not repeat those. If there is no " +
    "expected day, say so and do not estimate one.",
  read: true,
  input: z.object({ order_id: orderId }),
  run: async ({ order, raw, warnings = [] }, { context }) => ({
    output: {
      orderId: order.number,
      source: order.source,
      ...orderState({ order, raw }),
      // The order's own copy of each link has been checked to be a web address.
      shipments: (raw.shipments ?? []).map((shipment, index) => ({
        ...shipment,
        status: shipment.status ?? order.shipments[index]?.status,
        trackingUrl: order.shipments[index]?.trackingUrl ?? null,
      })),
      warnings: raw.shipments?.length ? warnings : [...warnings, "The shop has no tracking details for this order."],
    },
    effects: [{ type: "show_order", card: toCard(order, await removedFrom(order, context.shop)) }],
  }),
});

/** A source that keeps the quantities of removed units counts them as refunded. Any other has taken them off itself. */
async function removedFrom(order: Order, shop: Pick<ShopApi, "books">): Promise<Units[]> {
  if (order.lines.every(({ refundedQuantity }) => refundedQuantity === 0)) return [];
  const { requests } = await shop.books(order);
  return requests.flatMap(({ kind, state, lines }) => (takesOff(kind) && state === "done" ? lines : []));
}

function toCard(order: Order, removed: Units[]): OrderCard {
  const { number, status, total, placedAt, shippedAt, deliveredAt, shipments, lines } = order;
  const items = lines
    .map(({ id, name, quantity, refundedQuantity }) => ({
      name,
      quantity: quantity - Math.min(refundedQuantity, unitsOf(id, removed)),
    }))
    .filter(({ quantity }) => quantity > 0);
  return { orderId: number, status, total, placedAt, shippedAt, deliveredAt, shipments, lines: items };
}
