import { z } from "zod";
import { readShipmentStatus } from "../../normalize/status.ts";
import { readTime } from "../../normalize/time.ts";
import type { Scan, Tracking } from "../../ports/carrier.ts";

const text = z.string().nullish();

export const trackerSchema = z.object({
  id: z.string().regex(/^[\w-]+$/),
  status: text,
  est_delivery_date: text,
  public_url: text,
  carrier_detail: z.object({ est_delivery_date_local: text }).nullish(),
  tracking_details: z
    .array(
      z.object({
        datetime: text,
        status: text,
        message: text,
        tracking_location: z.object({ city: text, state: text, country: text }).nullish(),
      }),
    )
    .nullish(),
});
export type Tracker = z.infer<typeof trackerSchema>;

export function toTracking(tracker: Tracker): Tracking {
  const scans = (tracker.tracking_details ?? []).flatMap(({ datetime, status, message, tracking_location }): Scan[] => {
    const at = readTime(datetime).value;
    const place = [tracking_location?.city, tracking_location?.state, tracking_location?.country];
    const location = place.filter(Boolean).join(", ") || null;
    return at ? [{ at, status: readShipmentStatus(status), description: message || status || "", location }] : [];
  });
  // The estimate is a day. As an instant, its midnight would be the day before in the Americas.
  const estimate = tracker.carrier_detail?.est_delivery_date_local || tracker.est_delivery_date;
  return {
    status: readShipmentStatus(tracker.status),
    expectedAt: readTime(estimate, { dateOnly: true }).value,
    url: tracker.public_url ?? null,
    scans: scans.sort((a, b) => Date.parse(a.at) - Date.parse(b.at)),
  };
}
