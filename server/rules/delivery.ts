import type { CaseInputs } from "../../schema/case-inputs.ts";
import type { OrderStatus } from "../../schema/order.ts";
import type { Policy } from "../../schema/policy.ts";
import { daysElapsed } from "../normalize/calendar.ts";

export interface Delivery {
  /** The order's status, or `delivered` once the policy assumes so. */
  status: OrderStatus;
  /** Shop-local days since delivery. */
  days: number | "not_delivered" | "unknown";
  assumed: boolean;
}

export function deliveryOf({ refunds, timezone }: Policy, inputs: CaseInputs): Delivery {
  const { status, deliveredAt, shippedAt, at } = inputs;
  const stated = (days: Delivery["days"]): Delivery => ({ status, days, assumed: false });
  const daysSince = (moment: string | null): number | "unknown" => {
    const days = moment === null ? Number.NaN : daysElapsed(moment, at, timezone);
    // A plain date from another zone can be a day ahead. Further than that, it is not a date that has passed.
    return days >= -1 ? Math.max(0, days) : "unknown";
  };
  if (deliveredAt !== null) return stated(daysSince(deliveredAt));

  const arrived = status === "delivered" || status === "returned";
  const transit = inputs.untracked ? refunds.assumeDeliveredAfterDays : null;
  if (transit === null || (!arrived && status !== "shipped")) {
    return stated(arrived || status === "unknown" ? "unknown" : "not_delivered");
  }
  const shipped = daysSince(shippedAt);
  if (shipped === "unknown") return stated("unknown");
  if (shipped < transit && !arrived) return stated("not_delivered");
  return { status: arrived ? status : "delivered", days: Math.max(0, shipped - transit), assumed: true };
}
