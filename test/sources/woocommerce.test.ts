import { beforeEach, describe, expect, test } from "vitest";
import { wooCommerceSourceSchema } from "../../schema/sources/woocommerce.ts";
import { normalizeOrder } from "../../server/normalize/order.ts";
import { balanceOf } from "../../server/rules/balance.ts";
import { observe } from "../../server/rules/observe.ts";
import { quote } from "../../server/rules/quote.ts";
import { paybackOf } from "../../server/rules/tenders.ts";
import { WooCommerceSource } from "../../server/sources/woocommerce/woocommerce-source.ts";
import { createWooCommerce, WOO_CREDENTIALS } from "../stand-ins/woocommerce.ts";
import { describeConformance } from "./conformance.ts";

const woo = createWooCommerce();
const { store } = woo;
const config = { id: "store", type: "woocommerce", baseUrl: "https://shop.example.com", ...WOO_CREDENTIALS };
const connect = (more = {}) => new WooCommerceSource(wooCommerceSourceSchema.parse({ ...config, ...more }), woo.fetch);
const set = (state) => () => Object.assign(store, state);

describeConformance("WooCommerce", {
  source: connect,
  reset: woo.reset,
  seed: woo.seed,
  paidBack: (id) => woo.paidBack(id) * 100,
  secrets: Object.values(WOO_CREDENTIALS),
  traps: {
    throttle: set({ throttles: true }),
    read_error: set({ revoked: true }),
    refuse: set({ gateway: "declines" }),
    pay_then_drop: set({ gateway: "drops" }),
  },
});

describe("WooCommerce", () => {
  beforeEach(woo.reset);
  const source = connect();
  const email = "sample-a@example.com";
  const seed = (fields = {}) => woo.seed({ email, ...fields });
  const oneUnit = { kind: "refund", lines: [{ id: "1", quantity: 1 }], reason: "damaged" };
  const cancel = { kind: "cancel", reason: "changed_mind" };
  const read = async (id) =>
    normalizeOrder({ ...(await source.getOrder(id)).value, refunds: (await source.listRefunds(id)).value }, source);
  async function carryOut(id, request = oneUnit) {
    const order = await read(id);
    const action = quote(order, balanceOf(order, []), request).value;
    const outcome = await source.write("key-1", action);
    return { ...outcome, action, seen: observe(await read(id), { key: "key-1", action, ...outcome }) };
  }

  test("a completed order is shipped at a UTC time, with its products' tags", async () => {
    store.products.push({ id: 5, name: "Mug", tags: [{ name: "Final sale", slug: "final-sale" }] });
    expect(await read(seed({ status: "completed", date_completed_gmt: "2026-11-19T01:00:00" }))).toMatchObject({
      status: "shipped",
      placedAt: "2026-11-18T14:00:00.000Z",
      shippedAt: "2026-11-19T01:00:00.000Z",
      deliveredAt: null,
      customerId: null,
      lines: [{ tags: ["final-sale"] }],
    });
  });

  test("drafts are left out, and only the customer's own malformed order makes a list incomplete", async () => {
    seed({ status: "checkout-draft" });
    woo.seed({ email: `x${email}`, line_items: null });
    expect((await source.listOrders(email)).value).toEqual({ orders: [], incomplete: false });
    seed({ line_items: null });
    expect((await source.listOrders(email)).value.incomplete).toBe(true);
  });

  test("a refund in dinars takes its share of an unrounded, discounted line and its tax", async () => {
    const tax = { total_tax: "1.66750000", taxes: [{ id: 7, total: "1.6675" }] };
    const line = { id: 1, name: "Mug", quantity: 3, subtotal: "10.00000000", total: "8.33750000", ...tax };
    const id = seed({ currency: "KWD", total: "10.005", line_items: [line] });
    expect((await carryOut(id)).status).toBe("succeeded");
    expect(store.writes).toMatchObject([
      { amount: "3.335", line_items: [{ refund_total: 2.779, refund_tax: [{ id: 7, refund_total: 0.556 }] }] },
    ]);
    expect(await read(id)).toMatchObject({ refunded: { minor: 3335 }, lines: [{ refundedQuantity: 1 }], warnings: [] });
  });

  test("a key that the store already lists is not sent again", async () => {
    const id = seed();
    const { action } = await carryOut(id);
    expect([(await source.write("key-1", action)).status, woo.paidBack(id)]).toEqual(["succeeded", 20]);
  });

  test("a record that no gateway paid is no success", async () => {
    store.gateway = "records_only";
    expect(await carryOut(seed())).toMatchObject({ status: "unknown", seen: { status: "unknown" } });
  });

  test("a 500 after the gateway may have paid stays unknown", async () => {
    store.gateway = "times_out";
    expect(await carryOut(seed())).toMatchObject({ status: "unknown", seen: null });
    expect(store.writes).toHaveLength(1);
  });

  test("a translated 500 is a refusal when the gateway cannot refund", async () => {
    expect((await carryOut(seed({ payment_method: "invoice" }))).status).toBe("failed");
  });

  test.each(["cod", "bacs", "cheque"])("an order paid by %s goes to staff, and nothing is sent", async (method) => {
    const id = seed({ payment_method: method });
    const order = await read(id);
    expect(paybackOf(order, balanceOf(order, []))).toBe("manual");
    expect([(await carryOut(id, cancel)).status, store.writes]).toEqual(["failed", []]);
  });

  test("cancelling pays back only what remains", async () => {
    const id = seed();
    store.refunds.push({ id: 1, orderId: Number(id), amount: "15", reason: "", refunded_payment: true });
    expect(await carryOut(id, cancel)).toMatchObject({ status: "succeeded", seen: { status: "succeeded" } });
    expect([woo.paidBack(id), store.orders[0].status]).toEqual([25, "cancelled"]);
  });

  test("an order is not cancelled when its refund is refused", async () => {
    store.gateway = "declines";
    expect([(await carryOut(seed(), cancel)).status, store.orders[0].status]).toEqual(["failed", "processing"]);
  });

  test("a cancellation that paid back but left the order open stays unknown", async () => {
    Object.assign(store, { refusesUpdates: true, keepsStatus: true });
    expect(await carryOut(seed(), cancel)).toMatchObject({ status: "unknown", seen: { status: "unknown" } });
  });

  test("products come with their variations, and without drafts", async () => {
    const children = [{ id: 8, price: "9.5", stock_status: "outofstock", attributes: [{ name: "Size", option: "M" }] }];
    store.products.push({ id: 5, name: "Mug &amp; lid", type: "variable", children });
    store.products.push({ id: 6, name: "Next mug", status: "draft" });
    const variants = [{ id: "8", options: { Size: "M" }, price: "9.5", available: false }];
    expect((await source.findProducts({ query: "mug" })).value).toEqual([{ id: "5", name: "Mug & lid", variants }]);
    expect((await source.findProducts({ id: "6" })).value).toEqual([]);
  });

  test("a host that strips the header is diagnosed, and works with auth: query", async () => {
    store.stripsAuthorization = true;
    const hint = { level: "error", message: expect.stringContaining("auth: query") };
    expect(await source.check({ windowDays: 30 })).toEqual([hint]);
    expect((await connect({ auth: "query" }).getOrder(seed())).value.number).toBe("1001");
  });
});
