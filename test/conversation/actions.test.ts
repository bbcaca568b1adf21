import { describe, expect, test } from "vitest";
import { call, routeTo, text } from "../stand-ins/messages-api.ts";
import { ofType } from "../support/customer.ts";
import { sampleLine } from "../support/orders.ts";
import { goingOn, lastResults, refundCall, useScriptedShop } from "../support/scripted-shop.ts";

const variant = (id, price) => ({ id, options: { Size: id }, price, available: true });
const products = [
  { id: "P1", name: "Sample mug", variants: [variant("S", "20.00"), variant("M", "20.00"), variant("L", "25.00")] },
];
const lines = [sampleLine({ productId: "P1", variantId: "S" })];
const shop = useScriptedShop({ orderApi: { products }, source: { actions: ["refund", "exchange", "change_address"] } });

async function ask(chat, specialist, toolCall) {
  shop.model.scriptRouter(routeTo(specialist));
  shop.model.script(goingOn(toolCall), text("Here you are."));
  await chat.say("Please do this");
  return lastResults(shop.model.requests.at(-1))[0];
}

const exchange = (order_id, variant_id) =>
  call("exchange_items", { order_id, items: [{ line_id: "L1", quantity: 1, variant_id }] });
const writesOn = (order) =>
  shop.handrail.orderApi.requests.filter(({ method, path }) => method === "POST" && path.includes(order.id));

describe("what the source cannot do becomes a ticket with its action filled in", () => {
  test.each([
    ["cancel", "paid", "orders", (order_id) => call("cancel_order", { order_id, reason: "changed_mind" }), 2000],
    ["exchange", "delivered", "refunds", (id) => exchange(id, "L"), 500],
    ["refund", "paid", "refunds", (id) => refundCall(id, { reason: "changed_mind" }), 2000],
  ])("%s on a %s order", async (kind, status, specialist, toolCall, minor) => {
    const { order, chat } = await shop.customer({ status, lines });
    expect(await ask(chat, specialist, toolCall(order.id))).toMatchObject({ needsReview: true });
    expect(ofType(await chat.confirm(), "ticket_opened")).toHaveLength(1);
    expect((await shop.handrail.staff.ticketOf(chat.id)).handoff.recommendedAction).toMatchObject({
      type: kind,
      summary: expect.stringContaining(order.id),
      action: { kind, lines: [{ id: "L1", quantity: 1 }], amount: { minor } },
    });
    expect(writesOn(order)).toEqual([]);
    if (kind === "exchange")
      expect((await shop.handrail.staff.ticketOf(chat.id)).handoff.recommendedAction.summary).toContain("(to L)");
  });
});

test("a return that the source cannot open is kept, with no ticket and no write", async () => {
  const { order, chat } = await shop.customer({ status: "delivered", lines });
  const asked = { order_id: order.id, items: [{ line_id: "L1", quantity: 1 }], reason: "changed_mind" };
  expect(await ask(chat, "refunds", call("start_return", asked))).toMatchObject({ needsReview: false });
  const events = await chat.confirm();
  expect(ofType(events, "receipt")).toMatchObject([{ kind: "return", status: "succeeded" }]);
  expect([ofType(events, "ticket_opened"), writesOn(order)]).toEqual([[], []]);
});

test("a swap before shipping with no price difference reaches the source", async () => {
  const { order, chat } = await shop.customer({ status: "paid", lines });
  await ask(chat, "refunds", exchange(order.id, "M"));
  await chat.confirm();
  expect(writesOn(order)).toMatchObject([{ body: { lines: [{ id: "L1", quantity: 1, variantId: "M" }] } }]);
});

test("an address may lack line2 and region", async () => {
  const { order, chat } = await shop.customer({ status: "paid", address: { country: "DE" } });
  const address = {
    name: "Sample Customer A",
    line1: "2 Sample Road",
    line2: null,
    city: "Berlin",
    postalCode: 10115,
    country: "DE",
  };
  await ask(chat, "orders", call("change_address", { order_id: order.id, address }));
  await chat.confirm();
  expect(writesOn(order)).toMatchObject([{ body: { address: { line2: "", region: "", postalCode: "10115" } } }]);
});

test.each(["line1", "city", "country"])("an address with a blank %s is refused", async (part) => {
  const { order, chat } = await shop.customer({ status: "paid" });
  const address = { line1: "2 Sample Road", city: "Berlin", country: "DE", [part]: " " };
  const { error } = await ask(chat, "orders", call("change_address", { order_id: order.id, address }));
  expect(error).toMatchObject({ code: "invalid_input", message: expect.stringContaining(`address.${part}`) });
});

describe("search_products", () => {
  const search = (chat, query) => ask(chat, "general", call("search_products", { query }));

  test.each(["mug", "P1"])("finds %s for anyone, and says that the currency is assumed", async (query) => {
    const { products: found, warnings } = await search(await shop.handrail.chat(), query);
    expect(found[0].variants[2].price).toBe("$25.00");
    expect(warnings).toEqual([expect.stringContaining("USD is assumed")]);
  });

  test("prices in the currency of a verified customer's order", async () => {
    const { chat } = await shop.customer({ currency: "EUR" });
    expect((await search(chat, "P1")).products[0].variants[0].price).toBe("€20.00");
  });

  test("does not take a source that is down for an empty catalogue", async () => {
    shop.handrail.orderApi.down = true;
    expect((await search(await shop.handrail.chat(), "mug")).error.code).toBe("source_unavailable");
  });
});

test("an email address that is typed, or passed to a tool, unlocks nothing", async () => {
  const order = shop.addOrder({ status: "paid" });
  const cancel = () => call("cancel_order", { order_id: order.id, reason: "other", email: order.email });
  const stranger = await shop.handrail.chat({ email: order.email });
  await stranger.http.post("/verification", { email: order.email });
  expect((await ask(stranger, "orders", cancel())).error.code).toBe("verification_required");
  await stranger.escalate();
  expect((await shop.handrail.staff.ticketOf(stranger.id)).handoff).toMatchObject({ customerId: null, orderId: null });

  const { chat: other } = await shop.customer();
  expect((await ask(other, "orders", cancel())).error.code).toBe("not_found");
  expect(shop.handrail.orderApi.requests.filter(({ path }) => path.includes(order.id))).toEqual([]);
});
