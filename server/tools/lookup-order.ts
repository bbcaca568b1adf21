import { z } from "zod";
import { orderId } from "./inputs.ts";
import { orderState } from "./order-state.ts";
import { orderTool } from "./tool.ts";

export const lookupOrder = orderTool({
  description:
    "Reads one of the verified customer's orders: status, dates, total, delivery address, lines, and the refunds and " +
    "returns so far. Each line has the `id` that other tools take as line_id, and `claimable`, the units that have " +
    "had no refund or other remedy. `remaining` is the money not yet paid back. Beside each time is the shop's local " +
    "date and the days since: use those, and do no date arithmetic. A null that comes with a warning is unknown: " +
    "never guess it. Use it before any request about an order's items, and to say where a refund stands. For where " +
    "a parcel is, use track_shipment; without an order number, use list_orders.",
  read: true,
  input: z.object({ order_id: orderId }),
  async run({ order, raw }, { context }) {
    const { remaining, available, entries } = await context.shop.standing(order);
    const claimable = new Map(available.map(({ id, quantity }) => [id, quantity]));
    const entered = new Set(entries.map(({ reference }) => reference));
    const { id: _id, number: _number, shipments: _shipments, refunds, ...fields } = raw;
    return {
      output: {
        orderId: order.number,
        source: order.source,
        ...fields,
        currency: order.currency,
        ...orderState({ order, raw }),
        lines: raw.lines.map((line) => ({ ...line, claimable: claimable.get(line.id) ?? 0 })),
        remaining: remaining && { ...remaining },
        // A refund that the ledger made is listed once, under `actions`.
        refunds: refunds?.filter(({ id }) => !entered.has(id)),
        actions: entries.map(({ kind, amount, status, createdAt, lines }) => ({
          kind,
          amount,
          state: status,
          requestedAt: createdAt,
          items: lines.map(({ name, quantity }) => `${quantity} × ${name}`),
        })),
        warnings: [],
      },
    };
  },
});
