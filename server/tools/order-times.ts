import type { JsonObject } from "../../schema/json.ts";
import { readTime } from "../normalize/time.ts";
import type { FoundOrder } from "../ports/orders.ts";

/** An order's three times as the source spelled them. A delivery that it dates only on the parcels is filled in. */
export function orderTimes({ order, raw }: FoundOrder): JsonObject {
  const fromParcels = readTime(raw.deliveredAt).kind === "absent" ? order.deliveredAt : null;
  return {
    placedAt: raw.placedAt ?? null,
    shippedAt: raw.shippedAt ?? null,
    deliveredAt: fromParcels ?? raw.deliveredAt ?? null,
  };
}
