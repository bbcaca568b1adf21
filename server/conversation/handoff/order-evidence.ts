import type { Reason } from "../../../schema/domain/action.ts";
import type { Evidence } from "../../../schema/domain/handoff-fields.ts";
import type { Order, Shipment } from "../../../schema/domain/order.ts";
import { neverCame } from "../../rules/money/shipping.ts";
import { describeOrder } from "../context/describe.ts";
import { excerpt } from "./root-cause.ts";

const MOST_PARCELS = 5;

/** The order, and its parcels unless the request's `reason` shows that the goods came. */
export function orderEvidence(order: Order, reason: Reason | null | undefined): Evidence[] {
  const ref = order.number;
  const mayBeLost = !reason || reason === "other" || neverCame(reason);
  const isOut = ({ status }: Shipment): number => Number(status !== "delivered");
  const parcels = mayBeLost ? order.shipments.toSorted((a, b) => isOut(b) - isOut(a)).slice(0, MOST_PARCELS) : [];
  return [
    { kind: "order", text: describeOrder(order), ref },
    ...parcels.map(
      (parcel): Evidence => ({ kind: "shipment", text: describeParcel(parcel), ref: parcel.trackingNumber }),
    ),
    ...order.conflicts.map(({ text }): Evidence => ({ kind: "conflict", text, ref })),
  ];
}

function describeParcel({ carrier, trackingNumber, status, expectedAt, events }: Shipment): string {
  const number = trackingNumber ? `tracking number ${excerpt(trackingNumber)}` : "no tracking number";
  const expected = expectedAt && status !== "delivered" ? `, expected ${expectedAt}` : "";
  // Sources list scans in either order.
  const last = events.toSorted((a, b) => (a.at ?? "").localeCompare(b.at ?? "")).at(-1);
  const scan = last && [excerpt(last.description), last.location && excerpt(last.location), last.at].filter(Boolean);
  const seen = scan ? `Last scan: ${scan.join(", ")}.` : "No scan is on record.";
  return `${carrier ? excerpt(carrier) : "Unknown carrier"}, ${number}: ${status.replaceAll("_", " ")}${expected}. ${seen}`;
}
