import fc from "fast-check";
import { expect, test } from "vitest";
import { deducted, deductionsFor, netOfDeductions } from "../../../server/rules/terms/deductions.ts";
import { judge } from "./cases.ts";

const fee = (restockingFee, when = {}) => ({ name: "Restocking", when, restockingFee });
const postage = (returnPostage, when = {}) => ({ name: "Postage", when, returnPostage });
const both = [fee("15%"), postage({ USD: "6.00", JPY: "800" })];

test.each([
  ["both", {}, [7900, 1500, 600]],
  ["a fee that is rounded down", { lines: [{ minor: 3333 }] }, [2234, 499, 600]],
  ["postage once for two lines", { lines: [{}, {}] }, [16_400, 3000, 600]],
  ["yen", { currency: "JPY", lines: [{ minor: 1999 }] }, [900, 299, 800]],
  ["more than the price", { lines: [{ minor: 500 }] }, [0, 75, 425]],
  ["no fee on shipping", { amount: { minor: 10_500, currency: "USD" } }, [8400, 1500, 600]],
  ["a return that was asked for as one", { kind: "return" }, [7900, 1500, 600]],
  ["no postage where nothing travels", { reason: "other" }, [8500, 1500]],
  ["nothing on an exchange", { kind: "exchange", reason: null, amount: { minor: 0, currency: "USD" } }, [0]],
  ["nothing before shipping", { status: "paid", deliveredAt: null }, [10_000]],
  ...["damaged", "wrong_item", "missing_item", "not_received"].map((reason) => [
    `nothing for ${reason}`,
    { reason, kind: "return" },
    [10_000],
  ]),
])("deductions: %s", (_, inputs, price) => {
  expect(judge(both, inputs).price).toEqual(price);
});

test("each line has the first fee that is set for it, and the dearest line sets the postage", () => {
  const rules = [fee("0%", { skus: ["cable-1"] }), fee("12,5%"), postage({ USD: 40 }, { products: [7] }), both[1]];
  expect(judge(rules, { lines: [{ sku: "CABLE-1" }, { productId: "7" }] }).price).toEqual([14_750, 1250, 4000]);
  expect(judge(rules, { lines: [{ sku: "CABLE-1" }] }).price).toEqual([9400, 600]);
});

test("a currency that the postage does not list goes to staff, with none taken", () => {
  expect(judge(both, { currency: "EUR" })).toMatchObject({ says: "review no_postage", price: [8500, 1500] });
  expect(judge(both, { currency: "EUR", kind: "return", reason: "damaged" }).says).toBe("refund allowed");
});

test("a fee that may or may not apply goes to staff, at the least that it could be", () => {
  const rules = [fee("20%", { placedBetween: { from: "2026-11-01", to: "2026-11-30" } }), fee("5%")];
  expect(judge(rules).price).toEqual([8000, 2000]);
  expect(judge(rules, { placedAt: null })).toMatchObject({ says: "review unknown_condition", price: [9500, 500] });
});

test("the limits count what the customer gets", () => {
  const refunds = { rules: [{ name: "Keep it", then: "refund", restockingFee: "10%" }], autoApproveUpTo: { USD: 90 } };
  expect(judge([], {}, refunds).says).toBe("refund rule");
  expect(judge([], { lines: [{ minor: 10_001 }] }, refunds).says).toBe("review order_limit");
});

test("a case of an earlier release is priced from its total", () => {
  expect(judge(both, { lines: [{}, {}], lineGoods: undefined, placedAt: undefined }).price).toEqual([
    16_400, 3000, 600,
  ]);
});

const opened = fee("15%", { tags: ["electronics"], conditions: ["opened", "used"] });
const lines = [{ tags: ["electronics"] }];

test.each([
  [true, { lines }],
  [false, { lines, condition: "opened" }],
  [false, {}],
  [false, { lines, reason: "damaged" }],
  [false, { lines, reason: "not_received" }],
  [false, { lines, on: "2027-06-01T12:00:00Z" }],
  [false, { lines, status: "paid", deliveredAt: null }],
])("the state is asked for (%s) only where it matters: %j", (expected, inputs) => {
  expect(judge([opened], inputs).asksState).toBe(expected);
});

test("a state that is changed for a better answer goes to staff", () => {
  const says = (condition, before) =>
    judge([opened], { lines, condition, declaredBefore: [{ reason: "changed_mind", condition: before }] }).says;
  expect(says("unopened", "opened")).toBe("review condition_changed");
  expect(says("opened", "unopened")).toBe("return_first rule");
  expect(says("opened", "used")).toBe("return_first rule");
});

const changedMind = { reasons: ["changed_mind"] };
const mindFee = fee("15%", changedMind);
const mindPostage = postage({ USD: "6.00" }, changedMind);

test.each([
  ["a fee", [mindFee], { kind: "return" }, "changed_mind", "damaged", "review reason_changed"],
  ["postage", [mindPostage], { kind: "return" }, "changed_mind", "other", "review reason_changed"],
  ["sending the goods back", [], {}, "changed_mind", "damaged", "review reason_changed"],
  ["staff", [], {}, "not_received", "damaged", "review reason_changed"],
  ["nothing, for a return", [], { kind: "return" }, "changed_mind", "damaged", "refund allowed"],
  ["nothing, between faults", [mindFee], {}, "wrong_item", "damaged", "refund rule"],
  ["nothing, as it brings a fee", [mindFee], {}, "damaged", "changed_mind", "return_first rule"],
  ["nothing, as it names what was vague", [], {}, "other", "damaged", "refund rule"],
])("a changed reason that escapes %s", (_, rules, inputs, before, reason, says) => {
  expect(judge(rules, { ...inputs, reason, declaredBefore: [{ reason: before }] }).says).toBe(says);
});

test("a changed reason that wins the shipping back goes to staff", () => {
  const inputs = { kind: "return", reason: "damaged", amount: { minor: 10_500, currency: "USD" } };
  const declaredBefore = [{ reason: "changed_mind" }];
  expect(judge([], { ...inputs, declaredBefore }, { shipping: "faults_only" }).says).toBe("review reason_changed");
});

test("staff read of a changed reason also where they would have decided anyway", () => {
  const { says, detail } = judge([mindFee], { reason: "not_received", declaredBefore: [{ reason: "changed_mind" }] });
  expect(says).toBe("review no_rule");
  expect(detail).toContain("first said that they changed their mind, and now says that the parcel never arrived");
});

test.each([
  [[mindFee], "review vague_reason"],
  [[mindPostage], "review vague_reason"],
  [[{ ...mindFee, when: { ...changedMind, conditions: ["opened"] } }], "review vague_reason"],
  [[{ name: "Short", when: changedMind, windowDays: 5 }], "review vague_reason"],
  [[], "refund allowed"],
  [[{ ...mindFee, when: {} }], "refund allowed"],
  [[mindFee, { name: "Free", when: { reasons: ["other"] }, restockingFee: "0%" }], "refund allowed"],
])("the reason other escapes no term for a change of mind: %j", (rules, says) => {
  expect(judge(rules, { kind: "return", reason: "other" }).says).toBe(says);
});

test("a refusal of used goods holds for exchanges, but not for goods that never came", () => {
  const rules = [{ name: "Used", when: { conditions: ["used"] }, then: "deny" }];
  const exchange = { kind: "exchange", reason: null, amount: { minor: 0, currency: "USD" } };
  expect(judge([], exchange, { rules }).asksState).toBe(true);
  expect(judge([], { ...exchange, condition: "used" }, { rules }).says).toBe("deny rule");
  expect(
    judge([], { ...exchange, condition: "opened", declaredBefore: [{ reason: null, condition: "used" }] }, { rules })
      .says,
  ).toBe("review condition_changed");
  expect(judge([], { reason: "not_received", condition: "used" }, { rules }).says).toBe("review no_rule");
});

test.each(["refund", "return"])("the shipped policy sends the %s of a faulty final-sale item to staff", (kind) => {
  const says = (reason) => judge([], { kind, reason, lines: [{ tags: ["final-sale"] }] }).says;
  expect(["damaged", "wrong_item", "missing_item"].map(says)).toEqual(Array(3).fill("review rule"));
  expect(["changed_mind", "other"].map(says)).toEqual(Array(2).fill("deny rule"));
});

test("a source's lines and shipping always add up to the amount, and none is below zero", () => {
  const money = (minor) => ({ minor, currency: "USD" });
  const line = fc
    .tuple(fc.nat(50_000), fc.nat(10_000))
    .map(([minor, share]) => ({ amount: money(minor), fees: { unopened: 0, opened: share, used: share } }));
  fc.assert(
    fc.property(fc.array(line, { minLength: 1, maxLength: 4 }), fc.nat(900), fc.nat(90_000), (lines, sent, postage) => {
      const part = { lines, shipping: money(sent), condition: "opened" };
      const action = { ...part, ...deductionsFor({ ...part, postage }, "USD") };
      const net = netOfDeductions(action);
      const parts = [...net.lines.map(({ amount }) => amount.minor), net.shipping.minor];
      const paid = lines.reduce((sum, { amount }) => sum + amount.minor, sent);
      expect(Math.min(...parts)).toBeGreaterThanOrEqual(0);
      expect(parts.reduce((sum, minor) => sum + minor)).toBe(action.amount.minor);
      expect(action.amount.minor + deducted(action.deductions)).toBe(paid);
    }),
    { seed: 15 },
  );
});
