import { describe, expect, test } from "vitest";
import { refundOf } from "../rules/samples.ts";
import { openLedger, rawOrder, sharedOrderApi, staff } from "../shop/ledger/harness.ts";
import { call, routeTo, text } from "../stand-ins/messages-api.ts";
import { sampleLine } from "../support/orders.ts";
import { goingOn, lastResults, useScriptedShop } from "../support/scripted-shop.ts";

const api = await sharedOrderApi();
const usd = (minor) => ({ minor, currency: "USD" });
const mugs = (quantity) => [{ id: "a", quantity }];
const adjust = (quantity = 2) => ({ kind: "price_adjustment", lines: mugs(quantity) });
const verdict = ({ decision }) => `${decision.outcome} ${decision.cause}`;

function sell(price, { currency = "USD", blue = "30.00", ...red } = {}) {
  const variants = [
    { id: "red", price, available: true, ...red },
    { id: "blue", price: blue, available: true },
  ];
  api.products = [{ id: "mug", name: "Mug", currency, variants }];
}

/** Two mugs were bought at 30.00 on 1 November, and it is the 10th. */
function open(fields = {}, mug = {}) {
  const order = rawOrder("1", { placedAt: "2026-11-01T12:00:00Z", deliveredAt: "2026-11-03", ...fields });
  Object.assign(order.lines[0], mug);
  const ledger = openLedger(api, [order]);
  ledger.setPolicy({ actions: { price_adjustment: "automatic" }, refunds: { autoApproveUpTo: { USD: "200.00" } } });
  sell("25.00");
  return { ...ledger, order, priceOf: async (ask) => (await ledger.propose(ask)).action?.amount.minor };
}

describe("the amount", () => {
  test("is sent as a refund with no lines, once, and claims no units", async () => {
    const ledger = open();
    const { entry } = await ledger.run(adjust());
    expect(entry).toMatchObject({ kind: "price_adjustment", refunded: usd(1000), lines: [{ id: "a", quantity: 2 }] });
    expect(ledger.posts()).toMatchObject([
      { path: "/orders/1/refunds", body: { amount: "10.00", reason: "other", lines: [] } },
    ]);
    const books = ledger.shop.ledger.books(await ledger.read());
    expect([books.remaining, books.available[0]]).toEqual([usd(9500), { id: "a", quantity: 2 }]);
    expect(verdict(await ledger.propose(adjust()))).toBe("deny no_price_drop");
    expect(verdict(await ledger.propose(adjust(1)))).toBe("deny no_price_drop");
  });

  test.each([
    ["with tax on both prices", { total: "111.00" }, { tax: "6.00" }, 1100],
    ["less the line's discount", { total: "99.00" }, { discount: "6.00" }, 400],
    ["less its share of the order's discount", { total: "95.00", discount: "10.00" }, {}, 400],
    ["with the tax of a discounted line", { total: "104.40" }, { discount: "6.00", tax: "5.40" }, 440],
  ])("is the drop %s", async (_, order, mug, minor) => {
    expect(await open(order, mug).priceOf(adjust())).toBe(minor);
  });

  test("goes unit by unit, and a second drop pays only the rest", async () => {
    const ledger = open();
    await ledger.run(adjust(1));
    expect(await ledger.priceOf(adjust(2))).toBe(500);
    await ledger.run(adjust(1));
    sell("22.00");
    await ledger.run(adjust(2));
    expect(api.refunds().map(({ minor }) => minor)).toEqual([500, 500, 600]);
  });

  test("is not paid again on the unit that is left after the shop refunds the other", async () => {
    const ledger = open();
    await ledger.run(adjust());
    api.refundElsewhere("1", 2500, mugs(1));
    sell("22.00");
    await ledger.run(adjust(1));
    expect(verdict(await ledger.propose(adjust(1)))).toBe("deny no_price_drop");
    expect([api.refunds().at(-1).minor, await ledger.priceOf({ a: 1 })]).toEqual([300, 2200]);
  });
});

describe("the ground", () => {
  test.each([
    ["the same price", () => sell("30.00")],
    ["a higher price", () => sell("31.00")],
    ["a variant that is sold out", () => sell("25.00", { available: false })],
    ["a price of zero", () => sell("0.00")],
    ["an unreadable price", () => sell("ask us")],
    ["another currency", () => sell("25.00", { currency: "EUR" })],
    ["a drop on another variant", () => sell("30.00", { blue: "10.00" })],
    ["a product that is gone", () => api.products.pop()],
  ])("is not %s", async (_, change) => {
    const ledger = open();
    change();
    expect(await ledger.propose(adjust())).toMatchObject({ action: null, decision: { cause: "no_price_drop" } });
  });

  test("is not a drop that a discount has already given", async () => {
    expect(verdict(await open({ total: "93.00" }, { discount: "12.00" }).propose(adjust()))).toBe("deny no_price_drop");
  });

  test.each([
    ["2026-10-27T12:00:00Z", "refund allowed"],
    ["2026-10-26T12:00:00Z", "deny late_adjustment"],
    [undefined, "deny undated_order"],
  ])("for an order of %s is: %s", async (placedAt, expected) => {
    expect(verdict(await open({ placedAt }).propose(adjust()))).toBe(expected);
  });

  test.each(["unpaid", "cancelled", "returned", "refunded"])("has no ground on an order that is %s", async (status) => {
    expect(verdict(await open({ status }).propose(adjust()))).toBe("deny not_paid");
  });

  test("is checked again on Confirm", async () => {
    const ledger = open();
    const card = await ledger.propose(adjust());
    sell("30.00");
    expect(await ledger.confirm(card)).toMatchObject({
      type: "changed",
      assessment: { decision: { outcome: "deny" } },
    });
    expect(ledger.posts()).toEqual([]);
  });

  test("does not lift the limits, and staff approve the same amount", async () => {
    const ledger = open();
    ledger.setPolicy({ refunds: { autoApproveUpTo: { USD: "7.00" } } });
    await ledger.run(adjust(1));
    const second = await ledger.propose(adjust(1));
    expect(verdict(second)).toBe("review order_limit");
    await ledger.shop.decisions.approve(ledger.ticketFor(second).id, staff);
    expect(api.paidBack()).toBe(1000);
  });
});

describe("a later remedy", () => {
  const unshipped = { status: "paid", deliveredAt: undefined };

  test.each(["refund", "return", "store_credit"])("of the kind %s is that much less", async (kind) => {
    const ledger = open();
    await ledger.run(adjust(1));
    const quote = async (quantity) =>
      (await ledger.shop.api.quote(await ledger.read(), { ...refundOf({ a: quantity }), kind })).value.lines[0].amount;
    expect([await quote(1), await quote(2)]).toEqual([usd(2500), usd(5500)]);
  });

  test("pays the rest, so that all adds up to what was paid", async () => {
    const ledger = open();
    for (const ask of [adjust(1), { a: 1 }, { a: 1 }, { b: 1 }]) await ledger.run(ask);
    expect(api.refunds().map(({ minor }) => minor)).toEqual([500, 2500, 3000, 4500]);
  });

  test("cancels for the rest, but not while the adjustment is unsettled", async () => {
    const ledger = open(unshipped);
    api.failWrites("pending");
    await ledger.run(adjust());
    const cancel = { kind: "cancel", reason: "other" };
    await expect(ledger.propose(cancel)).rejects.toThrow("not_allowed");
    api.writes[0].status = "succeeded";
    await ledger.pass(3_600_000);
    expect((await ledger.run(cancel)).entry.amount).toEqual(usd(9500));
  });

  test.each([
    ["25.00", 0],
    ["30.00", 500],
    ["20.00", -500],
  ])("exchanges for a variant at %s with a difference of %i", async (blue, minor) => {
    const ledger = open();
    await ledger.run(adjust());
    sell("25.00", { blue });
    expect(await ledger.priceOf({ kind: "exchange", lines: [{ id: "a", quantity: 1, variantId: "blue" }] })).toBe(
      minor,
    );
  });

  test("whose card was open already is priced again", async () => {
    const ledger = open();
    const refund = await ledger.propose({ a: 2 }, { chat: "other" });
    await ledger.run(adjust());
    expect(await ledger.confirm(refund)).toMatchObject({
      type: "changed",
      assessment: { action: { amount: usd(5000) } },
    });
  });

  test("that is confirmed first leaves nothing to adjust, and neither does a second card", async () => {
    const ledger = open();
    const [first, second] = [await ledger.propose(adjust(1)), await ledger.propose(adjust(1), { chat: "other" })];
    await ledger.confirm(first);
    expect((await ledger.confirm(second)).type).toBe("overtaken");
    const third = await ledger.propose(adjust(1));
    await ledger.run({ a: 2 }, { chat: "other" });
    expect([(await ledger.confirm(third)).type, api.paidBack()]).toEqual(["refused", 6000]);
  });

  test("that is a return under way keeps its price, and its unit gets no adjustment", async () => {
    const ledger = open();
    const { entry } = await ledger.run({ ...refundOf({ a: 1 }), kind: "return" });
    await expect(ledger.propose(adjust(2))).rejects.toThrow("not_allowed");
    await ledger.run(adjust(1));
    await ledger.shop.returns.receive(entry.id, staff);
    expect(verdict(await ledger.propose(adjust(1)))).toBe("deny no_price_drop");
    await ledger.run({ a: 1 });
    expect(api.refunds().map(({ minor }) => minor)).toEqual([500, 3000, 2500]);
  });
});

describe("in a chat", () => {
  const shop = useScriptedShop({ policy: { actions: { price_adjustment: "automatic" } } });

  async function ask(price) {
    const lines = [sampleLine({ quantity: 2, productId: "mug", variantId: "red" })];
    const { order, chat } = await shop.customer({ lines });
    const variants = [{ id: "red", price, available: true }];
    shop.handrail.orderApi.products = [{ id: "mug", name: "Sample mug", variants }];
    shop.model.scriptRouter(routeTo("refunds"));
    shop.model.script(
      goingOn(call("adjust_price", { order_id: order.id, items: [{ line_id: "L1", quantity: 2 }] })),
      text("Here."),
    );
    await chat.say("The mugs are cheaper now");
    return chat;
  }

  test("the card shows what each line gives, and Confirm pays it", async () => {
    const chat = await ask("17.50");
    expect(await chat.last("proposal")).toMatchObject({
      kind: "price_adjustment",
      amount: usd(500),
      rows: { title: "Price adjustment", items: [{ text: "2 × Sample mug", amount: usd(500) }] },
    });
    await chat.confirm();
    expect(await chat.last("receipt")).toMatchObject({
      kind: "price_adjustment",
      status: "succeeded",
      amount: usd(500),
    });
    expect(shop.handrail.orderApi.paidBack()).toBe(500);
  });

  test("the model is told that the policy denies it, and why", async () => {
    const chat = await ask("20.00");
    expect(JSON.stringify(lastResults(shop.model.specialistRequests.at(-1)))).toMatch(
      /policy_denied.*in stock here for less than you paid/,
    );
    expect(await chat.last("proposal")).toBeUndefined();
  });
});
