import type { JsonObject } from "../../schema/json.ts";
import { readTime } from "../normalize/time.ts";
import type { FoundOrder } from "../ports/orders.ts";

/** An order's status as the source spelled it, unless another source has overruled that. */
export function orderStatus({ order, raw }: FoundOrder): JsonObject {
  if (order.conflicts.length === 0) return { status: raw.status };
  return { status: order.status, conflicts: order.conflicts.map(({ text }) => text) };
}

/** The status and the three times. A delivery that the source dates only on the parcels is filled in. */
export function orderState(found: FoundOrder): JsonObject {
  const { order, raw } = found;
  const parcelsDecide = order.conflicts.length > 0 || readTime(raw.deliveredAt).kind === "absent";
  return {
    ...orderStatus(found),
    placedAt: raw.placedAt ?? null,
    shippedAt: raw.shippedAt ?? null,
    deliveredAt: parcelsDecide ? order.deliveredAt : (raw.deliveredAt ?? null),
  };
}
