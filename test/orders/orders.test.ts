import { afterAll, afterEach, expect, test } from "vitest";
import { createOrders } from "../../server/orders/orders.ts";
import { createSources } from "../../server/sources/create-sources.ts";
import { startOrderApi } from "../stand-ins/order-api.ts";
import { CUSTOMER_A, CUSTOMER_B, daysAgo, sampleOrder, verifiedCustomer } from "../support/orders.ts";

const web = await startOrderApi({
  orders: [
    sampleOrder({ id: "77", number: "#W1001", email: " Sample.A@Example.com " }),
    sampleOrder({ id: "2000", placedAt: null }),
    sampleOrder({ id: "3000", email: CUSTOMER_B }),
    sampleOrder({ id: "4000", email: `x${CUSTOMER_A}` }),
    sampleOrder({ id: "5000", email: null }),
  ],
  products: [
    { id: "P1", name: "Sample mug", variants: [{ id: "V1", price: 20.5, available: true }] },
    { id: "P2", name: "Sample jug", currency: "EUR", variants: [{ id: "V2", price: 9, available: true }] },
  ],
});
const erp = await startOrderApi({ orders: [sampleOrder({ id: "2000", placedAt: daysAgo(1) })] });
const orders = createOrders(createSources([web.config({ id: "web" }), erp.config({ id: "erp" })], fetch));
const customer = verifiedCustomer();
afterEach(web.reset);
afterEach(erp.reset);
afterAll(() => Promise.all([web.close(), erp.close()]));

test.each(["#W1001", "w1001", " # w 1001 ", "WEB: #w1001", "＃Ｗ１００１"])(
  "%j finds its order and refunds",
  async (typed) => {
    web.refundElsewhere("77", 500);
    const { value } = await orders.find(customer, typed);
    expect(value.order).toMatchObject({ id: "77", number: "W1001", refunds: [{ key: null, amount: { minor: 500 } }] });
    expect(value.raw.refunds[0].amount).toBe("5.00");
  },
);

test("a foreign order looks like a missing one, and is never fetched", async () => {
  web.listsForeignOrders = true;
  const missing = await orders.find(customer, "9999");
  expect(missing.error.code).toBe("not_found");
  for (const typed of ["3000", "4000", "5000", "web:3000", "77", "#", "../orders/3000"]) {
    expect(await orders.find(customer, typed)).toEqual(missing);
  }
  expect(web.requests.filter(({ path }) => !path.startsWith("/orders?"))).toEqual([]);
  expect(await orders.read(CUSTOMER_A, { source: "web", id: "3000", number: "3000" })).toEqual(missing);
  expect(await orders.read("", { source: "web", id: "5000", number: "5000" })).toEqual(missing);
});

test("the owner is checked again on the fresh read", async () => {
  web.failReads({ status: 200, body: [sampleOrder({ id: "3000" })] });
  expect((await orders.find(customer, "3000")).error.code).toBe("not_found");
});

test("a number in two sources needs its source", async () => {
  const { error } = await orders.find(customer, "2000");
  expect(error).toEqual({ code: "ambiguous_order", message: expect.stringContaining("web:2000, erp:2000") });
  expect((await orders.find(customer, "erp:2000")).value.order.source).toBe("erp");
});

test("while a source is down, no order is called missing unless its own source says so", async () => {
  erp.down = true;
  const typed = ["9999", "web:9999", "W1001"];
  const results = await Promise.all(typed.map((number) => orders.find(customer, number)));
  expect(results.map(({ error }) => error?.code)).toEqual(["source_unavailable", "not_found", undefined]);
  expect(await orders.list(customer)).toMatchObject({ found: [{}, {}], unavailable: ["erp"] });
});

test.each([
  [CUSTOMER_A, "source_unavailable"],
  [CUSTOMER_B, "not_found"],
])("a malformed order of %s gives %s", async (email, code) => {
  web.failReads({ status: 200, body: [{ id: "6000", email }] });
  expect((await orders.find(customer, "6000")).error.code).toBe(code);
});

test("an order is not returned without its refunds", async () => {
  web.failReads({ status: 200, body: sampleOrder({ id: "77" }) }, { status: 403 });
  const read = await orders.read(CUSTOMER_A, { source: "web", id: "77", number: "W1001" });
  expect(read.error.code).toBe("source_unavailable");
});

test("a list holds the customer's own orders, newest first", async () => {
  web.listsForeignOrders = true;
  const { found } = await orders.list(customer);
  expect(found.map(({ order }) => `${order.source}:${order.number}`)).toEqual(["erp:2000", "web:W1001", "web:2000"]);
});

test("a product is priced only in the order's currency", async () => {
  const { order } = (await orders.find(customer, "W1001")).value;
  expect((await orders.product(order, "P1")).value.variants[0].price).toEqual({ minor: 2050, currency: "USD" });
  expect((await orders.product(order, "P2")).value.variants[0].price).toBeNull();
  expect((await orders.product(order, "P3")).error.code).toBe("not_found");
});
