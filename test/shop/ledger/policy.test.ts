import { expect, test } from "vitest";
import { decide } from "../../../server/rules/decide.ts";
import { refundOf, samplePolicy } from "../../rules/samples.ts";
import { createTestPlatform } from "../../support/platform.ts";
import { openLedger, rawOrder, sharedOrderApi, staff } from "./harness.ts";

const api = await sharedOrderApi();
const minorApi = await sharedOrderApi({ money: "minor" });
const splitting = { __proto__: api, config: () => api.config({ splitsRefunds: true }) };
const all = { name: "All", then: "refund" };
const because = (reason, units = { a: 1 }) => ({ ...refundOf(units), reason });
const verdictOf = ({ decision }) => `${decision.outcome} ${decision.cause}`;

function shopWith(fields, refunds = {}) {
  const ledger = openLedger(api, [rawOrder("1", fields)]);
  ledger.setPolicy({ refunds });
  return ledger;
}

test.each([
  ["with_last_unit", "other", 7500],
  ["faults_only", "damaged", 7500],
  ["faults_only", "other", 7000],
  ["never", "damaged", 7000],
])("shipping %s: the last units, %s, refund %i", async (shipping, reason, minor) => {
  const ledger = shopWith({}, { shipping, rules: [all], autoApproveUpTo: { USD: 200 } });
  await ledger.run({ a: 1 });
  await ledger.run(because(reason, { a: 1, b: 1 }));
  expect(api.refunds().map((refund) => refund.minor)).toEqual([3000, minor]);
});

test("a case decided with shipping kept replays exactly under a policy that pays it", async () => {
  const ledger = shopWith({}, { shipping: "never" });
  expect(verdictOf(await ledger.propose({ a: 2, b: 1 }))).toBe("refund rule");
  const replayed = decide(samplePolicy(), ledger.cases()[0].inputs, { order: 0, customer: 0, day: 0 });
  expect(replayed).toMatchObject({ cause: "order_limit", figures: { total: 10500 } });
});

test.each([
  [{ amountOver: { USD: "29.99" } }, {}, "deny rule"],
  [{ amountOver: { USD: 30 } }, {}, "refund rule"],
  [{ amountUpTo: { USD: 30 } }, {}, "deny rule"],
  [{ amountOver: { JPY: 1 } }, {}, "review unknown_condition"],
  [{ amountOver: { JPY: 1 }, reasons: ["other"] }, {}, "refund rule"],
  [{ countries: ["de"] }, { address: { country: "Germany" } }, "deny rule"],
  [{ countries: ["DE"] }, { address: { country: "USA" } }, "refund rule"],
  [{ countries: ["DE"] }, { address: { country: "Deutschland" } }, "review unknown_condition"],
  [{ countries: ["DE"] }, {}, "review unknown_condition"],
  [{ daysSinceDelivery: { min: 9, max: 9 } }, {}, "deny rule"],
  [{ daysSinceDelivery: { min: 10 } }, {}, "refund rule"],
  [{ daysSinceDelivery: { max: 8 } }, {}, "refund rule"],
  [{ daysSinceDelivery: { max: 8 } }, { status: "shipped", shippedAt: "2026-11-09", deliveredAt: null }, "refund rule"],
  [{ daysSinceDelivery: { max: 8 } }, { deliveredAt: "soon" }, "review unknown_condition"],
])("a rule that denies %j, on an order with %j, gives %s", async (when, fields, expected) => {
  const ledger = shopWith(fields, { windowDays: null, rules: [{ name: "No", when, then: "deny" }, all] });
  expect(verdictOf(await ledger.propose({ a: 1 }))).toBe(expected);
});

test("a rule's own window replaces the policy's, for returns too, and is the one that the customer reads", async () => {
  const ledger = shopWith({}, { windowDays: 5, rules: [{ ...all, windowDays: 9 }] });
  expect(verdictOf(await ledger.propose(because("other")))).toBe("refund rule");
  ledger.setPolicy({ refunds: { windowDays: 30, rules: [{ ...all, windowDays: 8 }] } });
  const { decision } = await ledger.propose({ ...because("other"), kind: "return" });
  expect(decision).toMatchObject({ outcome: "deny", explanation: expect.stringContaining("8-day") });
});

test.each([
  [{ shippedAt: "2026-11-05" }, "damaged", "refund rule"],
  [{ shippedAt: "2026-11-06" }, "damaged", "review no_rule"],
  [{ shippedAt: "2026-10-06" }, "changed_mind", "return_first rule"],
  [{ shippedAt: "2026-10-05" }, "changed_mind", "review assumed_delivery"],
  [{ shippedAt: "2026-10-05" }, "not_received", "review no_rule"],
  [{ shippedAt: "2026-11-01", shipments: [{ status: "in_transit" }] }, "damaged", "review no_rule"],
  [{ shippedAt: "2026-11-01", status: "delivered" }, "damaged", "refund rule"],
  [{ shippedAt: "2026-11-01", status: "delivered", deliveredAt: "soon" }, "damaged", "review unknown_date"],
  [{}, "changed_mind", "review unknown_date"],
])("with delivery assumed after 5 days, %j and %s give %s", async (fields, reason, expected) => {
  const ledger = shopWith({ status: "shipped", deliveredAt: null, ...fields }, { assumeDeliveredAfterDays: 5 });
  expect(verdictOf(await ledger.propose(because(reason)))).toBe(expected);
});

test("the window's last second passes and the next fails, across a clock change", async () => {
  const platform = createTestPlatform({ now: "2026-11-10T04:59:59Z" });
  const ledger = openLedger(api, [rawOrder("1", { deliveredAt: "2026-10-11T03:30:00Z" })], platform);
  const proposal = await ledger.propose(because("changed_mind"));
  expect(proposal.decision.outcome).toBe("return_first");
  await ledger.pass(1000);
  expect(await ledger.confirm(proposal)).toMatchObject({
    type: "changed",
    assessment: { decision: { cause: "window" } },
  });
  expect(ledger.posts()).toEqual([]);
});

test("a reason changed after a refusal goes to staff in any chat, and the refusal stays on record", async () => {
  const ledger = shopWith({}, { rules: [{ name: "No", when: { reasons: ["changed_mind"] }, then: "deny" }, all] });
  await ledger.propose(because("changed_mind"));
  ledger.setPolicy({ refunds: { rules: [all] } });
  expect(verdictOf(await ledger.propose(because("changed_mind")))).toBe("refund rule");
  expect(verdictOf(await ledger.propose({ a: 1 }, { chat: "other" }))).toBe("review reason_changed");
  expect(verdictOf(await ledger.propose({ b: 1 }))).toBe("refund rule");
  expect(ledger.cases().map(({ outcome }) => outcome)).toEqual(["deny", "refund", "review", "refund"]);
});

test.each([
  ["tax included", { quantity: 1, price: "9.99" }, "9.99"],
  ["a quarter off", { quantity: 10, price: "23.90", discount: "59.75" }, "179.25"],
])("refunds of single units with %s add up to what was paid", async (_, line, total) => {
  const limit = { autoApproveUpTo: { USD: 200 } };
  const ledger = shopWith({ total, shipping: null, lines: [{ id: "a", name: "Mug", ...line }] }, limit);
  for (let unit = 0; unit < line.quantity; unit++) await ledger.run({ a: 1 });
  expect(api.paidBack()).toBe(Number(total.replace(".", "")));
});

test.each([
  ["JPY", "1999", api],
  ["USD", "19.99", api],
  ["KWD", "1.999", api],
  ["JPY", 1999, minorApi],
  ["USD", 1999, minorApi],
  ["KWD", 1999, minorApi],
])("%s %j waits for a limit in its currency, then reaches the source exactly", async (currency, price, source) => {
  const lines = [{ id: "a", name: "Mug", quantity: 1, price }];
  const ledger = openLedger(source, [rawOrder("1", { currency, total: price, shipping: null, lines })]);
  const limit = (autoApproveUpTo) =>
    ledger.setPolicy({ refunds: { autoApproveUpTo, perDay: {}, perCustomer: undefined } });
  limit({ EUR: 100000 });
  expect(verdictOf(await ledger.propose({ a: 1 }))).toBe("review no_limit");
  limit({ [currency]: 2000 });
  expect((await ledger.run({ a: 1 })).entry.amount).toEqual({ minor: 1999, currency });
  expect(ledger.posts().map(({ body }) => body)).toMatchObject([{ amount: price, currency }]);
});

const tenders = [
  { id: "g", method: "Gift card", amount: "35.00" },
  { id: "c", method: "card", amount: "70.00" },
];

test("the card never gets more than it paid, even from proposals made side by side", async () => {
  api.orders = [rawOrder("1", { payments: tenders })];
  const ledger = openLedger(splitting, api.orders);
  const [mugs, lamp] = [await ledger.propose({ a: 2 }), await ledger.propose({ b: 1 }, { chat: "other" })];
  ledger.setPolicy({ refunds: { shipping: "never" } });
  await ledger.confirm(mugs);
  expect((await ledger.confirm(lamp)).type).toBe("changed");
  await ledger.run({ b: 1 });
  expect(ledger.posts().map(({ body }) => body.payments.map(({ id, amount }) => `${id} ${amount}`))).toEqual([
    ["c 60.00"],
    ["c 10.00", "g 30.00"],
  ]);
});

test.each([
  ["split_payment", { payments: tenders }, api],
  ["unclear_payment", { payments: tenders, refunded: "10.00" }, splitting],
  ["unclear_payment", { payments: tenders.slice(1) }, splitting],
  ["unclear_payment", { payments: [{ method: "barter", amount: "105.00" }] }, api],
  ["manual_payment", { payments: [{ method: "COD", amount: "105.00" }] }, api],
  ["manual_payment", { payments: [{ method: "bank_transfer", amount: "105.00" }] }, splitting],
])("%s: staff get %j, and not even an approval calls the source", async (cause, fields, source) => {
  api.orders = [rawOrder("1", fields)];
  const ledger = openLedger(source, api.orders);
  const proposal = await ledger.propose({ a: 1 });
  expect(verdictOf(proposal)).toBe(`review ${cause}`);
  expect((await ledger.confirm(proposal)).type).toBe("needs_review");
  expect((await ledger.shop.decisions.approve(ledger.ticketFor(proposal).id, staff)).error.message).toContain(
    "by hand",
  );
  expect(ledger.posts()).toEqual([]);
});

test.each([
  ["daily_limit", (id) => `sample.${id}@example.com`, { perDay: { USD: 100 } }, 3],
  ["customer_limit", () => "a@example.com", {}, 6],
])("20 chats confirming at once stop at the %s", async (cause, emailOf, refunds, paid) => {
  const ids = Array.from({ length: 20 }, (_, index) => String(index));
  const ledger = openLedger(
    api,
    ids.map((id) => rawOrder(id, { email: emailOf(id) })),
  );
  ledger.setPolicy({ refunds });
  const proposals = await Promise.all(ids.map((id) => ledger.propose({ a: 1 }, { id, chat: id })));
  const results = await Promise.all(proposals.map(ledger.confirm));
  expect(api.paidBack()).toBe(paid * 3000);
  expect(results.filter(({ assessment }) => assessment?.decision.cause === cause)).toHaveLength(20 - paid);
});

test.each([
  ["cannot split", { payments: tenders }],
  ["cannot be paid back", { payments: [{ method: "COD", amount: "105.00" }] }],
  ["flagged", {}],
])("a return that arrives goes to staff, with no refund call: %s", async (why, fields) => {
  const ledger = shopWith(fields);
  const { entry } = await ledger.run(refundOf({ a: 1 }, "return"));
  if (why === "flagged") ledger.shop.flags.set("a@example.com", true, "Many claims", staff);
  await ledger.shop.ledger.returns.receive(entry.id, staff);
  const [ticket] = ledger.tickets();
  expect(JSON.stringify(ticket.handoff)).toContain(why);
  if (fields.payments) await ledger.shop.decisions.approve(ticket.id, staff);
  expect(api.refunds()).toEqual([]);
});

test("a refunded return counts once against the card", async () => {
  api.orders = [rawOrder("1", { payments: tenders })];
  const ledger = openLedger(splitting, api.orders);
  const { entry } = await ledger.run(refundOf({ a: 1 }, "return"));
  await ledger.shop.ledger.returns.receive(entry.id, staff);
  await ledger.run({ b: 1 });
  expect(api.refunds().map(({ body }) => body.payments)).toMatchObject([
    [{ id: "c", amount: "30.00" }],
    [{ id: "c", amount: "40.00" }],
  ]);
});
