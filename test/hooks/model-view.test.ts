import { expect, test } from "vitest";
import { modelView } from "../../server/hooks/model-view.ts";
import { dayOf } from "../../server/hooks/post/times.ts";

const readerIn = (timezone) => ({ now: Date.parse("2026-11-20T12:00:00Z"), policy: { timezone }, locale: "en" });
const reader = readerIn("America/New_York");
const usd = (minor) => ({ minor, currency: "USD", text: `$${(minor / 100).toFixed(2)}` });
const timed = (key, time, by = reader) => ({ [key]: time, [`${key}Local`]: dayOf(time, by) });
const view = (output, tool = "lookup_order") => modelView(tool, output, reader);

test.each([
  ["America/New_York", "2026-11-11T02:30:00.000Z", "2026-11-10T21:30-05:00 (Tuesday, 10 days ago)"],
  ["America/New_York", "2026-11-01T05:30:00.000Z", "2026-11-01T01:30-04:00 (Sunday, 19 days ago)"],
  ["America/New_York", "2026-11-01T06:30:00.000Z", "2026-11-01T01:30-05:00 (Sunday, 19 days ago)"],
  ["Asia/Kathmandu", "2026-11-20T18:20:00.000Z", "2026-11-21T00:05+05:45 (Saturday, tomorrow)"],
  ["Pacific/Honolulu", "2026-11-23", "2026-11-23 (Monday, in 3 days)"],
])("in %s, %s is given once", (timezone, time, shown) => {
  const by = readerIn(timezone);
  expect(modelView("track_shipment", timed("expectedAt", time, by), by)).toEqual({ expectedAt: shown });
});

test("gives each amount once, and leaves out only the zeros and gaps that say nothing", () => {
  const line = { price: usd(1999), discount: usd(0), tax: usd(160), refundedQuantity: 0, claimable: 0, sku: null };
  const order = { shipping: usd(0), remaining: usd(0), deliveredAt: null, lines: [line], refunds: [], warnings: [] };
  expect(view(order)).toEqual({
    shipping: "$0.00",
    remaining: "$0.00",
    deliveredAt: null,
    lines: [{ price: "$19.99", tax: "$1.60", claimable: 0 }],
  });
  expect(view({ orders: [], warnings: [] }, "list_orders")).toEqual({ orders: [] });
});

test("keeps a null that is unknown, and all of an outside tool's gaps", () => {
  const unread = { total: null, tax: null, warnings: ["total could not be read"] };
  expect(view(unread)).toEqual(unread);
  const outside = { refunds: [], discount: 0, tier: null };
  expect(view(outside, "club__status")).toEqual(outside);
});

test("an only parcel does not repeat the order's time, but one of two does", () => {
  const shipped = timed("shippedAt", "2026-11-19");
  const shippedAt = "2026-11-19 (Thursday, yesterday)";
  expect(view({ ...shipped, shipments: [shipped] })).toEqual({ shippedAt, shipments: [{}] });
  expect(view({ ...shipped, shipments: [shipped, shipped] }).shipments).toEqual([{ shippedAt }, { shippedAt }]);
});

test("what a shop's hook added or changed reaches the model", () => {
  const changed = {
    total: { ...usd(500), text: "5 dollars" },
    deposit: { minor: 250, currency: "EUR" },
    price: { ...usd(100), per: "metre" },
    placedAt: "2026-11-19",
    placedAtLocal: { date: "2026-11-19", holiday: true },
    pickupAt: "the side door",
  };
  expect(view(changed)).toEqual({
    ...changed,
    total: "5 dollars",
    deposit: "€2.50",
    placedAt: "2026-11-19 (Thursday, yesterday)",
  });
});
