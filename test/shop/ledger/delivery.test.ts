import { expect, test } from "vitest";
import { refundOf } from "../../rules/samples.ts";
import { openLedger, rawOrder, sharedOrderApi } from "./harness.ts";

const api = await sharedOrderApi();
const ago = (days) => new Date(Date.parse("2026-11-10T15:00:00Z") - days * 86_400_000).toISOString();
const sent = (days, ...statuses) => ({ shippedAt: ago(days), shipments: statuses.map((status) => ({ status })) });
const because = (reason) => ({ ...refundOf({ a: 1 }), reason });
const verdictOf = ({ decision }) => `${decision.outcome} ${decision.cause}`;

/** The policy is one that was stored with no number of days. */
function shopWith(fields, refunds = {}) {
  const ledger = openLedger(api, [rawOrder("1", { status: "shipped", deliveredAt: null, ...fields })]);
  ledger.setPolicy({ refunds: { assumeDeliveredAfterDays: null, ...refunds } });
  return ledger;
}

test.each([
  ["shipped 6 days ago", "damaged", "review no_rule", sent(6)],
  ["shipped 7 days ago", "damaged", "refund rule", sent(7)],
  ["shipped 37 days ago", "changed_mind", "return_first rule", sent(37)],
  ["shipped 38 days ago", "changed_mind", "review assumed_delivery", sent(38)],
  ["shipped 730 days ago", "damaged", "review assumed_delivery", sent(730)],
  ["with only a label", "damaged", "refund rule", sent(9, "label_created")],
  ["with only an old label", "changed_mind", "review assumed_delivery", sent(730, "label_created")],
  ["with a parcel that was never scanned", "damaged", "refund rule", sent(9, "dispatched")],
  ["with one parcel delivered and one never scanned", "damaged", "refund rule", sent(9, "delivered", "shipped")],
  ["dated only on its parcel", "damaged", "refund rule", { shipments: [{ shippedAt: ago(9) }] }],
  ["with a later parcel", "changed_mind", "return_first rule", { ...sent(60), shipments: [{ shippedAt: ago(9) }] }],
  ["in transit for 37 days", "changed_mind", "return_first rule", sent(37, "in_transit")],
  ["in transit for 730 days", "changed_mind", "review stale_tracking", sent(730, "in_transit")],
  ["with no shipping date, placed 30 days ago", "changed_mind", "return_first rule", { placedAt: ago(30) }],
  ["with no shipping date, placed 31 days ago", "changed_mind", "review unknown_date", { placedAt: ago(31) }],
  ["with no shipping date to assume from", "damaged", "review no_rule", { placedAt: ago(20) }],
  ["in transit with no date", "changed_mind", "review stale_tracking", { shipments: [{ status: "in_transit" }] }],
  ["marked delivered long ago", "changed_mind", "review assumed_delivery", { ...sent(90), status: "delivered" }],
  ["with a real date", "changed_mind", "deny window", { ...sent(90), status: "delivered", deliveredAt: ago(31) }],
])("an order %s and %s give %s", async (_, reason, expected, fields) => {
  expect(verdictOf(await shopWith(fields).propose(because(reason)))).toBe(expected);
});

const allow = (when = {}) => ({ name: "Yes", when, then: "refund" });
const deny = (when = {}) => ({ name: "No", when, then: "deny" });

test.each([
  [[deny({ statuses: ["delivered"] }), allow()], 9, "review assumed_delivery"],
  [[deny({ daysSinceDelivery: { min: 2 } }), allow()], 9, "review assumed_delivery"],
  [[allow({ daysSinceDelivery: { max: 1 } }), deny()], 9, "review assumed_delivery"],
  [[allow({ statuses: ["shipped"] }), deny()], 9, "review assumed_delivery"],
  [[allow({ statuses: ["delivered"] }), deny()], 3, "review assumed_delivery"],
  [[allow({ daysSinceDelivery: { max: 14 } }), deny()], 3, "review assumed_delivery"],
  [[deny({ statuses: ["shipped"] }), allow()], 3, "deny rule"],
  [[deny({ statuses: ["shipped"] }), allow()], 9, "refund rule"],
  [[deny({ statuses: ["shipped", "delivered"] })], 9, "deny rule"],
  [[allow({ statuses: ["paid"] }), deny()], 730, "deny rule"],
])("the rules %j, %i days after shipping, give %s", async (rules, days, expected) => {
  expect(verdictOf(await shopWith(sent(days), { rules }).propose({ a: 1 }))).toBe(expected);
});

test("a denial that holds either way names the rule that needs no guess", async () => {
  const rules = [{ ...deny({ daysSinceDelivery: { min: 2 } }), name: "Too late" }, deny()];
  expect((await shopWith(sent(9), { rules }).propose({ a: 1 })).decision).toMatchObject({
    outcome: "deny",
    rule: "No",
  });
});

test("the first part of an order has a window while the rest waits", async () => {
  const ledger = shopWith({ ...sent(730, "label_created"), status: "processing" }, { rules: [allow()] });
  expect(verdictOf(await ledger.propose({ a: 1 }))).toBe("review stale_tracking");
});

test("the customer is not told that the window has passed, and staff are told that it is a guess", async () => {
  const { decision } = await shopWith(sent(40)).propose({ a: 1 });
  expect(decision.explanation).not.toMatch(/window|deliver/i);
  expect(decision.detail).toBe(
    "Nothing says when the parcel arrived. Going by the shipping date, it would have come 33 days ago, outside the 30-day window.",
  );
});

const exchange = { kind: "exchange", lines: [{ id: "a", quantity: 1, variantId: "blue" }] };

function mugShop(fields) {
  const variants = ["red", "blue"].map((id) => ({ id, price: "30.00", available: true }));
  api.products = [{ id: "mug", name: "Mug", variants }];
  return shopWith(fields);
}

test("an untracked order is exchanged once it is due, and by staff before that", async () => {
  expect(verdictOf(await mugShop(sent(3)).propose(exchange))).toBe("review unconfirmed_delivery");
  await expect(mugShop(sent(9, "in_transit")).propose(exchange)).rejects.toThrow("not_allowed");
  const ledger = mugShop(sent(9));
  await ledger.run(exchange);
  expect(ledger.statuses()).toEqual(["succeeded"]);
});
