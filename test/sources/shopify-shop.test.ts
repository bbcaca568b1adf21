import { afterAll, expect, test } from "vitest";
import { shortId } from "../../server/sources/shopify/ids.ts";
import { call, routeTo, together } from "../stand-ins/messages-api.ts";
import { startShopify } from "../stand-ins/shopify.ts";
import { goingOn, lastResults, refundCall, useScriptedShop } from "../support/scripted-shop.ts";

const shopify = await startShopify();
const shop = useScriptedShop({ config: { sources: [shopify.config] } });
afterAll(() => shopify.close());

async function propose(order, specialist, toolCall) {
  const chat = await shop.handrail.signedIn(order.email);
  shop.model.scriptRouter(routeTo(specialist));
  shop.model.script(goingOn(toolCall), together());
  await chat.say("Something is wrong with my order");
  return chat;
}

test("a customer confirms Shopify's split of a refund, and each payment gets that much", async () => {
  const order = shopify.store.seed({
    email: "sample-a@example.com",
    number: "1001",
    price: 50,
    tenders: { gift_card: 30, shopify_payments: 70 },
    displayFulfillmentStatus: "FULFILLED",
    fulfillments: [{ status: "SUCCESS", deliveredAt: new Date(Date.now() - 60_000).toISOString() }],
  });
  const chat = await propose(order, "refunds", refundCall("#1001", { line: shortId(order.lines[0].id) }));
  expect((await chat.last("proposal")).payments).toMatchObject([
    { method: "gift_card", amount: { minor: 3000 } },
    { method: "card", amount: { minor: 2000 } },
  ]);
  await chat.confirm();
  expect((await chat.last("receipt")).status).toBe("succeeded");
  expect(order.transactions.map((paid) => shopify.store.paidBack(order, paid.id))).toEqual([30, 20]);
});

test("a cancellation whose reply is lost is not sent again, as it has no key", async () => {
  const order = shopify.store.seed({ email: "sample-b@example.com", number: "1002" });
  const chat = await propose(order, "orders", call("cancel_order", { order_id: "1002", reason: "changed_mind" }));
  shopify.state.drop = true;
  await chat.confirm();
  await shop.handrail.advanceClock(120_000);
  expect((await chat.last("receipt")).status).toBe("unknown");
  expect(shopify.calls.filter(({ name }) => name === "OrderCancel")).toHaveLength(1);
});

function shippedOrder(number, daysAgo) {
  const createdAt = new Date(shop.handrail.now() - daysAgo * 86_400_000).toISOString();
  return shopify.store.seed({
    email: `sample.${number}@example.com`,
    number,
    displayFulfillmentStatus: "FULFILLED",
    fulfillments: [{ status: "SUCCESS", displayStatus: "FULFILLED", createdAt }],
  });
}

const sendBack = (order) =>
  propose(order, "refunds", refundCall(order.name, { line: shortId(order.lines[0].id), reason: "changed_mind" }));

test("a return of a parcel with no scans is opened, and once received is closed and refunded", async () => {
  const order = shippedOrder("1003", 20);
  const chat = await sendBack(order);
  await chat.confirm();
  expect(await chat.last("receipt")).toMatchObject({ kind: "return", status: "succeeded" });
  expect([order.returns[0].status, shopify.store.paidBack(order)]).toEqual(["OPEN", 0]);

  const [{ id }] = (await shop.handrail.staff.get("/v1/returns")).body.items;
  expect((await shop.handrail.staff.post(`/v1/returns/${id}/receive`)).body.returnState).toBe("refunded");
  expect([order.returns[0].status, shopify.store.paidBack(order)]).toEqual(["CLOSED", 20]);
});

test("a parcel with no scans goes to staff after two years, and the model hears of no delivery", async () => {
  const chat = await sendBack(shippedOrder("1004", 730));
  expect(await chat.last("proposal")).toMatchObject({ needsReview: true });
  expect(JSON.stringify(lastResults(shop.model.specialistRequests.at(-1)))).not.toMatch(/deliver|window|days ago/i);
});

test("cancelling an order that was paid by hand goes to staff, as Shopify would record a refund and pay none", async () => {
  const order = shopify.store.seed({ email: "sample.1005@example.com", number: "1005", tenders: { Vorkasse: 40 } });
  const chat = await propose(order, "orders", call("cancel_order", { order_id: "1005", reason: "changed_mind" }));
  expect(await chat.last("proposal")).toMatchObject({ needsReview: true });
});

test("a move to another state goes to staff, and the tax that it adds is never paid back", async () => {
  const order = shopify.store.seed({ email: "sample.1006@example.com", number: "1006" });
  const address = { name: "A B", line1: "2 Road", city: "Chicago", region: "IL", postalCode: "60601", country: "US" };
  const chat = await propose(order, "orders", call("change_address", { order_id: "1006", address }));
  expect(await chat.last("proposal")).toMatchObject({ needsReview: true });
  await chat.confirm();
  await shop.handrail.staff.act((await shop.handrail.staff.ticketOf(chat.id)).id, "approve", {});
  expect(order.totalPriceSet.presentmentMoney.amount).toBe("44.0");

  const createdAt = new Date(shop.handrail.now()).toISOString();
  Object.assign(order, { displayFulfillmentStatus: "FULFILLED", fulfillments: [{ deliveredAt: createdAt }] });
  const later = await propose(order, "refunds", refundCall("1006", { line: shortId(order.lines[0].id) }));
  expect(await later.last("proposal")).toMatchObject({ needsReview: true, amount: { minor: 2000 } });
});

test.each([
  ["UNFULFILLED", "succeeded"],
  ["PENDING_FULFILLMENT", "failed"],
])("the cancellation of an unpaid order that is %s has %s", async (displayFulfillmentStatus, status) => {
  const unpaid = { displayFinancialStatus: "PENDING", displayFulfillmentStatus, transactions: [] };
  const order = shopify.store.seed({ email: `sample.${status}@example.com`, number: "1090", ...unpaid });
  const chat = await propose(order, "orders", call("cancel_order", { order_id: "1090", reason: "other" }));
  expect((await chat.last("proposal")).rows.next).toContain("no money goes back");
  await chat.confirm();
  expect(await chat.last("receipt")).toMatchObject({ status, amount: null });
  expect(Boolean(order.cancelledAt)).toBe(status === "succeeded");
});

test("a part refund pays the card and refunds no line, and the line's refund is that much less", async () => {
  const order = shippedOrder("1090", 10);
  const lines = [{ id: shortId(order.lines[0].id), quantity: 1 }];
  const chat = await propose(order, "refunds", refundCall(order.name, { line: lines[0].id }));
  const full = (await chat.last("proposal")).amount;
  const units = order.lines[0].refundableQuantity;
  await chat.escalate();
  const { id, revision } = await shop.handrail.staff.ticketOf(chat.id);
  const amount = { ...full, minor: 500 };
  await shop.handrail.staff.act(id, "change", { kind: "price_adjustment", lines, amount, revision });
  expect([shopify.store.paidBack(order), order.lines[0].refundableQuantity]).toEqual([5, units]);

  const later = await propose(order, "refunds", refundCall(order.name, { line: lines[0].id }));
  expect(await later.last("proposal")).toMatchObject({ amount: { minor: full.minor - 500 }, needsReview: false });
});
