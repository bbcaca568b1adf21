// What goes to staff on every source, whatever the policy says.
import { expect, test } from "vitest";
import { refundOf } from "../../rules/samples.ts";
import { MINUTE } from "../../support/clock.ts";
import { openLedger, rawOrder, sharedOrderApi, staff } from "./harness.ts";

const api = await sharedOrderApi();

const home = {
  name: "Sample A",
  line1: "1 Road",
  line2: "",
  city: "Town",
  region: "NY",
  postalCode: "1",
  country: "US",
};
const cancel = { kind: "cancel", reason: "other" };
const verdict = ({ decision }) => `${decision.outcome} ${decision.cause}`;
const open = (fields = {}) => openLedger(api, [rawOrder("1", fields)]);
const withMugsRefunded = (units) =>
  rawOrder("1").lines.map((line, index) => ({ ...line, refundedQuantity: index ? 0 : units }));

test.each([
  [home, { country: "CA" }, false, "review new_country"],
  [null, {}, false, "review new_country"],
  [home, { region: "TX" }, false, "refund allowed"],
  [home, { region: "TX" }, true, "review new_region"],
])("a move from %o to %o, with recalculatesTax %s, gives %s", async (address, to, recalculatesTax, expected) => {
  const source = { ...api, config: () => ({ ...api.config(), recalculatesTax }) };
  api.orders = [rawOrder("1", { status: "paid", address })];
  const proposal = await openLedger(source, api.orders).propose({
    kind: "change_address",
    address: { ...home, ...to },
  });
  expect(verdict(proposal)).toBe(expected);
});

test.each(["paid", "unpaid"])("a source that shows a higher total, as %s, is not asked to cancel", async (status) => {
  const ledger = open({ status: "paid", address: home });
  await ledger.run({ kind: "change_address", address: { ...home, line1: "2 Road" } });
  Object.assign(api.orders[0], { total: "120.00", status });
  const proposal = await ledger.propose(cancel);
  expect([verdict(proposal), proposal.action.amount.minor]).toEqual(["review total_changed", 10500]);
  expect((await ledger.shop.decisions.approve(ledger.ticketFor(proposal).id, staff)).ok).toBe(false);
  expect(api.paidBack()).toBe(0);
});

test("a cancellation that waited for staff until the order shipped has no Approve", async () => {
  const ledger = open({ status: "paid" });
  const { action } = await ledger.propose(cancel);
  const isExecutable = async () => ledger.shop.ledger.staffQuotes.isExecutable(await ledger.read(), action);
  expect(await isExecutable()).toBe(true);
  api.orders[0].status = "shipped";
  expect(await isExecutable()).toBe(false);
});

test("staff cannot refund more than was paid, unit by unit, after the total rose", async () => {
  const ledger = open();
  await ledger.run({ a: 1 });
  Object.assign(api.orders[0], {
    total: "126.00",
    lines: api.orders[0].lines.map((line) => ({ ...line, tax: "10.00" })),
  });
  for (const units of [{ b: 1 }, { a: 1 }]) {
    const proposal = await ledger.propose(units);
    expect(verdict(proposal)).toBe("review total_changed");
    await ledger.shop.decisions.approve(ledger.ticketFor(proposal).id, staff);
  }
  expect(api.paidBack()).toBe(10500);
});

test.each([
  [{ total: "120.00" }, "total has changed"],
  [{ total: "90.00" }, "total has changed"],
  [{ onHold: true }, "on hold"],
])("a return that arrives after %o waits for staff", async (change, cause) => {
  const ledger = open();
  const { entry } = await ledger.run(refundOf({ b: 1 }, "return"));
  Object.assign(api.orders[0], change);
  await ledger.shop.returns.receive(entry.id, staff);
  expect([api.paidBack(), ledger.tickets()[0].handoff.rootCause]).toEqual([0, expect.stringContaining(cause)]);
});

test.each([
  ["refund", { refunded: "30.00" }, "review maybe_refunded"],
  ["return", { refunded: "30.00" }, "review maybe_refunded"],
  ["refund", { refunded: "30.00", lines: withMugsRefunded(1) }, "refund rule"],
  ["refund", { refunded: "35.00", lines: withMugsRefunded(1) }, "review maybe_refunded"],
])("a %s after the shop's own %o gives %s", async (kind, fields, expected) => {
  expect(verdict(await open(fields).propose(refundOf({ a: 1 }, kind)))).toBe(expected);
});

test.each([
  ["one mug for less, and an amount", [500, 1], [500, 0], true],
  ["one mug at half, and an amount that makes up its price", [1500, 1], [1500, 0], true],
  ["two mugs for less, and an amount", [2000, 2], [500, 0], true],
  ["each mug in full", [3000, 1], [3000, 1], false],
])("a return after the shop refunded %s, and listed no lines", async (_what, first, second, expected) => {
  const ledger = open();
  for (const [minor, quantity] of [first, second]) {
    api.refundElsewhere("1", minor, quantity ? [{ id: "a", quantity }] : []);
  }
  const { decision } = await ledger.propose(refundOf({ b: 1 }, "return"));
  expect(decision.cause === "maybe_refunded").toBe(expected);
});

test("a cancellation after the shop's own refund pays the rest with no review", async () => {
  const proposal = await open({ status: "paid", refunded: "30.00" }).propose(cancel);
  expect([verdict(proposal), proposal.action.amount.minor]).toEqual(["refund allowed", 7500]);
});

test("staff read of the shop's refund also when a rule sent them the request", async () => {
  const { decision } = await open({ refunded: "30.00" }).propose({ ...refundOf({ a: 1 }), reason: "other" });
  expect(decision.cause).not.toBe("maybe_refunded");
  expect(decision.detail).toContain("paid back $30.00");
});

test.each([
  [[{ method: "cod", amount: "105.00" }], "refund allowed", null],
  [
    [
      { method: "cod", amount: "80.00" },
      { method: "gift_card", amount: "25.00" },
    ],
    "review manual_payment",
    2500,
  ],
  [[{ method: "card", amount: "105.00", refundable: false }], "review manual_payment", 10500],
])("cancelling an order with payments %j gives %s of %s", async (payments, expected, minor) => {
  const proposal = await open({ status: "paid", payments }).propose(cancel);
  expect([verdict(proposal), proposal.action.amount?.minor ?? null]).toEqual([expected, minor]);
  expect(proposal.executable).toBe(minor === null);
});

test("a lost cancellation is not taken as done while no money has gone back", async () => {
  const ledger = open({ status: "paid" });
  api.failWrites("drop");
  await ledger.run(cancel);
  api.orders[0].status = "cancelled";
  await ledger.pass(MINUTE);
  expect(ledger.statuses()).toEqual(["unknown"]);
  api.orders[0].refunded = "105.00";
  await ledger.pass(10 * MINUTE);
  expect(ledger.statuses()).toEqual(["succeeded"]);
});
