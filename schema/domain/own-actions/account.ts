// An own action that takes no order is booked on its customer's account, which stands where an order would.
// The console imports this file too, so it must not import code that needs zod.

import type { Order, OrderRef } from "../order.ts";

/** No source can have this id. */
export const ACCOUNT_SOURCE = "";

export function isAccount({ source }: Pick<OrderRef, "source">): boolean {
  return source === ACCOUNT_SOURCE;
}

/** The `orderId` of events, entries and requests. */
export function orderIdOf(order: OrderRef): string | null {
  return isAccount(order) ? null : order.number;
}

/** " on order 1001" in a sentence for staff or the model, and nothing where there is no order. */
export function onOrder(orderId: string | null, mark = ""): string {
  return orderId ? ` on order ${mark}${orderId}` : "";
}

/** It holds no goods and no money. */
export function accountOf(email: string): Order {
  return {
    source: ACCOUNT_SOURCE,
    id: email,
    number: "",
    email,
    customerId: null,
    customerName: null,
    status: "paid",
    currency: "",
    total: null,
    shipping: null,
    discount: null,
    refunded: null,
    disputed: false,
    placedAt: null,
    shippedAt: null,
    deliveredAt: null,
    address: null,
    lines: [],
    shipments: [],
    returns: [],
    refunds: null,
    conflicts: [],
    warnings: [],
  };
}
