import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { createOrders } from "../../server/orders/orders.ts";
import { shortId } from "../../server/sources/shopify/ids.ts";
import { ShopifySource } from "../../server/sources/shopify/shopify-source.ts";
import { bag, gid } from "../stand-ins/shopify/store.ts";
import { startShopify } from "../stand-ins/shopify.ts";
import { describeConformance } from "./conformance.ts";

const shopify = await startShopify();
const { store, state, calls } = shopify;
const newSource = (config = {}) => new ShopifySource({ ...shopify.config, ...config }, fetch);
afterAll(() => shopify.close());

describeConformance("shopify", {
  source: newSource,
  reset: shopify.reset,
  seed: (order) => shortId(store.seed(order).id),
  paidBack: (id) => store.paidBack(store.find(gid("Order", id))) * 100,
  secrets: [shopify.config.clientSecret, "shpat_stand_in"],
  traps: {
    throttle: () => Object.assign(state, { throttle: true }),
    expire_token: () => Object.assign(state, { token: 2 }),
    read_error: () => Object.assign(state, { broken: true }),
    pay_then_drop: () => Object.assign(state, { drop: true }),
    refuse: () => Object.assign(store.traps, { refuse: "The gateway declined" }),
    pending: () => Object.assign(store.traps, { transactionStatus: "PENDING" }),
  },
});

describe("shopify", () => {
  const email = "sample-a@example.com";
  const source = newSource();
  const orders = createOrders([source]);
  const seed = (fields = {}) => store.seed({ email, number: "1001", ...fields });
  const value = (result) => (result.ok ? result.value : expect.unreachable(result.error.message));
  const find = (number = "1001") => orders.find({ email } as never, number);
  const read = async () => value(await find()).order;
  const named = (name) => calls.filter((call) => call.name === name);
  beforeEach(shopify.reset);

  async function action(kind, extra = {}) {
    const order = await read();
    const lines = [{ id: order.lines[0].id, name: "Mug", quantity: 2, amount: order.total }];
    return { kind, order, lines, reason: "damaged", amount: order.total, shipping: null, ...extra } as never;
  }

  test("only the exact number under the verified address is found", async () => {
    seed({ number: "11001" });
    seed({ email: `x${email}` });
    expect(await find()).toMatchObject({ error: { code: "not_found" } });
    const own = seed();
    expect((await read()).id).toBe(shortId(own.id));
  });

  test("typed text stays inside its quotes", async () => {
    await source.findOrders(email, '1\\" OR name:*');
    expect(calls[0].variables.query).toBe(`email:"${email}" name:"1\\\\\\" OR name:*"`);
  });

  test.each([
    ["JPY", 1500, 3000],
    ["KWD", 1.125, 2250],
    ["EUR", 19.99, 3998],
  ])("%s is read and refunded in the buyer's currency", async (currency, price, minor) => {
    const order = seed({ currency, price });
    expect((await read()).total).toEqual({ minor, currency });
    expect((await source.write("k", await action("refund"))).status).toBe("succeeded");
    expect(store.paidBack(order)).toBe(price * 2);
  });

  test("a gift card and a card each get back what Shopify suggests, and never more than they paid", async () => {
    const order = seed({ price: 50, tenders: { gift_card: 30, shopify_payments: 70 } });
    const { id, lines, shipping } = await read();
    const { amount, payments } = value(
      await source.quoteRefund(id, { lines: [{ ...lines[0], quantity: 1 }], shipping }),
    );
    expect(payments).toMatchObject([
      { method: "gift_card", amount: { minor: 3000 } },
      { method: "card", amount: { minor: 2000 } },
    ]);
    const tooMuch = [{ ...payments[1], amount: { minor: 10000, currency: "USD" } }];
    expect((await source.write("a", await action("refund", { payments: tooMuch }))).status).toBe("failed");
    expect(named("RefundCreate")).toEqual([]);
    expect((await source.write("b", await action("refund", { amount, payments }))).status).toBe("succeeded");
    expect(order.transactions.map((paid) => store.paidBack(order, paid.id))).toEqual([30, 20]);
  });

  test.each([
    [{ transactionStatus: "FAILURE" }, "failed"],
    [{ transactionStatus: "UNKNOWN" }, "unknown"],
    [{ refuse: "This request is currently in progress" }, "unknown"],
  ])("a refund that meets %o is %s", async (trap, status) => {
    seed();
    Object.assign(store.traps, trap);
    expect((await source.write("k", await action("refund"))).status).toBe(status);
  });

  test("a finished job is no cancellation until the order shows it", async () => {
    seed();
    store.traps.jobFails = true;
    expect((await source.write("k", await action("cancel"))).status).toBe("unknown");
  });

  test("an address change keeps the phone, and is not sent for a shipped order", async () => {
    const order = seed();
    const address = {
      name: "A B",
      line1: "2 Road",
      line2: "",
      city: "X",
      region: "NY",
      postalCode: "1",
      country: "USA",
    };
    const change = await action("change_address", { address });
    await source.write("a", change);
    expect(order.shippingAddress).toMatchObject({ countryCode: "US", phone: "+12025550100" });
    order.displayFulfillmentStatus = "FULFILLED";
    expect((await source.write("b", change)).status).toBe("failed");
    expect(named("OrderUpdate")).toHaveLength(1);
  });

  test("a return spans parcels, and a lost reply is found by its key", async () => {
    seed();
    const request = await action("return");
    state.drop = true;
    expect((await source.write("k", request)).status).toBe("unknown");
    expect((await read()).returns).toMatchObject([
      { key: "k", status: "open", lines: [{ quantity: 1 }, { quantity: 1 }] },
    ]);
  });

  const parcel = { status: "SUCCESS", displayStatus: "DELIVERED", deliveredAt: "2026-05-04T10:00:00Z" };
  test.each([
    [{ displayFulfillmentStatus: "FULFILLED", fulfillments: [parcel] }, "delivered"],
    [{ displayFulfillmentStatus: "PARTIALLY_FULFILLED", fulfillments: [parcel] }, "shipped"],
    [{ fulfillments: [{ status: "CANCELLED", displayStatus: "CANCELED" }] }, "paid"],
    [{ displayFinancialStatus: "AUTHORIZED" }, "unpaid"],
    [{ displayFinancialStatus: "PARTIALLY_PAID" }, "unknown"],
    [{ cancelledAt: "2026-05-04T10:00:00Z" }, "cancelled"],
  ])("%j reads as %s", async (fields, status) => {
    seed(fields);
    expect((await read()).status).toBe(status);
  });

  test("every line is read, included tax is not added, and cash on delivery is no card", async () => {
    const order = seed({ lines: 90, taxesIncluded: true, tenders: { "Cash on Delivery (COD)": 3600 } });
    Object.assign(order.lines[0], { taxLines: [{ priceSet: bag(4) }] });
    const { lines, payments } = await read();
    expect([lines.length, lines[0].tax.minor, payments[0].method]).toEqual([90, 0, "cash_on_delivery"]);
  });

  test("products come with every variant, and their search takes no operators", async () => {
    const variants = Array.from({ length: 45 }, (_, i) => ({ id: gid("V", i), price: "5.0", availableForSale: true }));
    store.products.push({ id: gid("Product", 1), title: "Mug", variants });
    const [product] = value(await source.findProducts({ query: "Mug OR status:draft" }));
    expect([product.currency, product.variants.length]).toEqual(["CAD", 45]);
    expect(calls[0].variables.query).toBe("mug or status draft status:active");
  });

  test("the check names a short history, a missing scope, another version and bad credentials", async () => {
    const problems = async (windowDays, checked = source) =>
      (await checked.check({ windowDays })).flatMap(({ level, message }) => (level === "ok" ? [] : message)).join();
    expect(await problems(30)).toBe("");
    expect(await problems(90)).toContain("read_all_orders");
    expect(await problems(null)).toContain("read_all_orders");
    Object.assign(state, { scopes: ["read_all_orders", "read_orders"], version: "2027-01" });
    expect(await problems(90)).toMatch(/write_orders.*2027-01/);
    expect(await problems(90)).not.toContain("60 days");
    expect(await problems(30, newSource({ clientSecret: "wrong" }))).toContain("Check clientId and clientSecret");
  });
});
