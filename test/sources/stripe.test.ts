import { afterAll, beforeEach, describe, expect, it } from "vitest";
import { stripeSourceSchema } from "../../schema/config/sources/stripe.ts";
import { createOrders } from "../../server/orders/orders.ts";
import { StripeSource } from "../../server/sources/stripe/stripe-source.ts";
import { call, routeTo } from "../stand-ins/messages-api.ts";
import { STRIPE_KEY, startStripe, stripeError } from "../stand-ins/stripe.ts";
import { startHandrail } from "../support/handrail.ts";
import { describeConformance } from "./conformance.ts";

const ANN = "ann@example.com";
const stripe = await startStripe();
afterAll(() => stripe.close());
beforeEach(() => stripe.reset());

const source = (more = {}) => new StripeSource(stripeSourceSchema.parse(stripe.config(more)), fetch);
const listed = async (email = ANN) =>
  (await createOrders([source()]).listForStaff(email)).found.map(({ order }) => order.id);
const read = (id: string, more = {}, email = ANN) => createOrders([source(more)]).read(email, { source: "stripe", id });
const order = async (id: string, more = {}) => (await read(id, more)).value.order;
const refund = (id: string, minor: number, currency = "USD", key = "key-1") =>
  source().write(key, { kind: "refund", order: { id }, amount: { minor, currency } });

describeConformance("stripe", {
  source,
  reset: stripe.reset,
  seed: ({ email, number }) => stripe.addCharge(email, { amount: 4000, receipt_number: number }).id,
  paidBack: (id) => stripe.books.charges.find((charge) => charge.id === id).amount_refunded,
  secrets: [STRIPE_KEY],
  traps: {
    throttle: () => stripe.books.faults.push({ path: "GET customers", ...stripeError(429, "rate_limit") }),
    read_error: () => {
      const denied = stripeError(403, "permission_denied", undefined, `${STRIPE_KEY} may not read charges`);
      stripe.books.faults.push({ path: "GET charges", ...denied });
    },
    refuse: () => stripe.books.faults.push({ path: "POST", ...stripeError(400, "charge_not_refundable") }),
    pending: () => Object.assign(stripe.books, { refundStatus: "pending" }),
    pay_then_drop: () => stripe.books.faults.push({ path: "POST", after: true, drop: true }),
  },
});

describe("finding charges", () => {
  it("joins other spellings and guests' checkouts, and leaves out look-alikes and failed charges", async () => {
    stripe.addCharge(ANN);
    stripe.addCharge("Ann@Example.com");
    stripe.addCharge(ANN, { guest: true });
    stripe.addCharge("joann@example.com");
    stripe.addCharge(ANN, { status: "failed" });
    expect((await listed()).sort()).toEqual(["ch_1", "ch_2", "ch_3"]);
    expect((await order("ch_3")).email).toBe(ANN);
  });

  it("finds a guest whose phone began the address with a capital", async () => {
    stripe.addCharge("Ann@example.com", { guest: true });
    expect(await listed()).toEqual(["ch_1"]);
  });

  it.each(["lagging", "refused"] as const)("works while the search is %s", async (search) => {
    stripe.books.search = search;
    stripe.addCharge(ANN);
    expect(await source().listOrders(ANN)).toMatchObject({ value: { orders: [{ id: "ch_1" }], incomplete: false } });
  });

  it("does not give a customer's charge to its billing address", async () => {
    stripe.addCharge("bo@example.com", { billing_details: { email: ANN }, receipt_email: ANN });
    expect((await read("ch_1")).error.code).toBe("not_found");
  });

  it("keeps quotes in an address out of the search's syntax", async () => {
    stripe.addCharge('A"B@example.com');
    expect(await listed('a"b@example.com')).toEqual(["ch_1"]);
  });

  it("reads a guest's 500 charges by the page", async () => {
    for (let i = 0; i < 500; i += 1) stripe.addCharge(ANN, { guest: true });
    expect(await listed()).toHaveLength(500);
    expect(stripe.books.requests).toHaveLength(8);
  });

  it("obeys Stripe-Should-Retry either way", async () => {
    stripe.addCharge(ANN);
    const fault = (status: number, retry: string) =>
      stripe.books.faults.push({ path: "GET", ...stripeError(status, "x"), headers: { "stripe-should-retry": retry } });
    fault(409, "true");
    expect((await read("ch_1")).ok).toBe(true);
    fault(500, "false");
    expect((await read("ch_1")).ok).toBe(false);
  });

  it("hides a rejected key", async () => {
    const { error } = await read("ch_1", { apiKey: "rk_test_wrong" });
    expect(error.message).toBe('The source "stripe" answered HTTP 401: Invalid API Key: [hidden].');
  });
});

describe("a charge as an order", () => {
  const shipping = { name: "Sample Customer", address: { line1: "1 Sample Street" } };
  it.each([
    [{}, {}, "delivered"],
    [{ shipping }, {}, "paid"],
    [{ shipping }, { deliveredOnPayment: true }, "delivered"],
    [{}, { deliveredOnPayment: false }, "paid"],
    [{ status: "pending" }, {}, "unpaid"],
    [{ captured: false, amount_captured: 0 }, {}, "unpaid"],
    [{ captured: false, refunded: true }, {}, "cancelled"],
    [{ refunded: true, amount_refunded: 2500 }, {}, "refunded"],
    [{ status: "novel" }, {}, "unknown"],
  ])("%j with %j is %s", async (charge, config, status) => {
    expect((await order(stripe.addCharge(ANN, charge).id, config)).status).toBe(status);
  });

  it("is worth what was captured, under the shop's own number", async () => {
    stripe.addCharge(ANN, { amount_captured: 1000, disputed: true, metadata: { order: "A7" } });
    expect(await order("ch_1", { orderNumberKey: "order" })).toMatchObject({
      number: "A7",
      total: { minor: 1000 },
      disputed: true,
    });
  });

  it.each([
    ["JPY", 500, 500],
    ["KWD", 5120, 5120],
    ["HUF", 50_000, 50_000],
    ["ISK", 50_000, 500],
    ["MGA", 500, 50_000],
  ])("reads and refunds %s exactly", async (currency, amount, minor) => {
    stripe.addCharge(ANN, { currency: currency.toLowerCase(), amount });
    expect((await order("ch_1")).total).toEqual({ minor, currency });
    await refund("ch_1", minor, currency);
    expect(stripe.books.refunds).toMatchObject([{ amount }]);
    expect((await order("ch_1")).refunds).toMatchObject([{ amount: { minor } }]);
  });

  it("neither reads nor refunds UGX", async () => {
    stripe.addCharge(ANN, { currency: "ugx" });
    expect((await order("ch_1")).total).toBeNull();
    expect((await refund("ch_1", 25, "UGX")).status).toBe("failed");
    expect(stripe.books.refunds).toEqual([]);
  });
});

describe("refunds", () => {
  it("pays once under a replayed 500, and finds the refund by its key", async () => {
    stripe.addCharge(ANN);
    stripe.books.faults.push({ path: "POST", after: true, ...stripeError(500, "x", "api_error") });
    expect([(await refund("ch_1", 500)).status, (await refund("ch_1", 500)).status]).toEqual(["unknown", "unknown"]);
    expect((await order("ch_1")).refunds).toMatchObject([{ key: "key-1", status: "succeeded" }]);
  });

  it.each([
    [stripeError(400, "charge_disputed"), "failed"],
    [stripeError(400, "x", "idempotency_error"), "unknown"],
    [stripeError(409, "idempotency_key_in_use"), "unknown"],
    [stripeError(429, "lock_timeout"), "unknown"],
    [{ status: 403, body: "A proxy's page" }, "unknown"],
  ])("takes %j as %s", async (reply, status) => {
    stripe.addCharge(ANN);
    stripe.books.faults.push({ path: "POST", ...reply });
    expect((await refund("ch_1", 500)).status).toBe(status);
  });

  it("follows a refund that waits and is then cancelled", async () => {
    stripe.addCharge(ANN);
    stripe.books.refundStatus = "requires_action";
    expect((await refund("ch_1", 500)).status).toBe("pending");
    stripe.settle("re_1", "canceled");
    expect((await order("ch_1")).refunds).toMatchObject([{ status: "failed" }]);
  });

  it("takes a Stripe-only shop's customer from the chat to a paid refund", async () => {
    stripe.addCharge(ANN, { guest: true });
    const handrail = await startHandrail({ model: true, config: { sources: [stripe.config()] } });
    try {
      const chat = await handrail.signedIn(ANN);
      const items = [{ line_id: "1", quantity: 1 }];
      handrail.model.scriptRouter(routeTo("refunds"));
      handrail.model.script(call("process_refund", { order_id: "ch_1", items, reason: "damaged" }));
      await chat.say("My download is broken");
      await chat.confirm();
      expect(stripe.books.refunds).toMatchObject([{ amount: 2500, charge: "ch_1" }]);
    } finally {
      await handrail.close();
    }
  });
});

describe("a charge that the customer paid in their own currency", () => {
  const paidAs = (presentment_amount: number, presentment_currency: string) =>
    stripe.addCharge(ANN, { presentment_details: { presentment_amount, presentment_currency } });
  const sent = () => stripe.books.refunds.map(({ amount }) => amount);

  it.each([
    ["CAD", 3561, 3561, 1000, 702],
    ["GBP", 1933, 1933, 1000, 1293],
    ["JPY", 3977, 3977, 1000, 628],
    ["ISK", 330_000, 3300, 1000, 757],
  ])("reads in %s, and a part and the rest are sent as the whole charge", async (currency, raw, minor, part, cents) => {
    paidAs(raw, currency.toLowerCase());
    expect(await order("ch_1")).toMatchObject({ currency, total: { minor, currency }, lines: [{ price: { minor } }] });

    await refund("ch_1", part, currency);
    const { refunded, refunds } = await order("ch_1");
    expect(refunds).toMatchObject([{ amount: refunded }]);
    expect([part - 1, part]).toContain(refunded.minor);

    await refund("ch_1", minor - refunded.minor, currency, "key-2");
    expect(sent()).toEqual([cents, 2500 - cents]);
    expect(await order("ch_1")).toMatchObject({ status: "refunded", refunded: { minor, currency } });
  });

  it("pays once when the reply is lost", async () => {
    paidAs(1933, "gbp");
    stripe.books.faults.push({ path: "POST", after: true, drop: true });
    expect((await refund("ch_1", 1933, "GBP")).status).toBe("unknown");
    expect(await refund("ch_1", 1933, "GBP")).toMatchObject({ status: "succeeded", reference: "re_1" });
    expect(sent()).toEqual([2500]);
  });

  it("sends an amount in the shop's currency as it is, and none in a third", async () => {
    paidAs(3561, "cad");
    stripe.addCharge(ANN);
    expect((await refund("ch_1", 500, "EUR")).status).toBe("failed");
    expect((await refund("ch_2", 500, "CAD")).status).toBe("failed");
    await refund("ch_1", 500, "USD");
    expect(sent()).toEqual([500]);
  });

  it("sends nothing, and calls nothing failed, while the charge cannot be read", async () => {
    paidAs(3561, "cad");
    stripe.books.faults.push({ path: "GET charges", ...stripeError(403, "permission_denied") });
    expect((await refund("ch_1", 3561, "CAD")).status).toBe("unknown");
    expect(sent()).toEqual([]);
  });

  it("is proposed and receipted in that currency", async ({ onTestFinished }) => {
    paidAs(3561, "cad");
    const limit = { USD: "100", CAD: "100" };
    const handrail = await startHandrail({
      model: true,
      config: { sources: [stripe.config()] },
      policy: { refunds: { autoApproveUpTo: limit, perDay: limit, perCustomer: { amount: limit } } },
    });
    onTestFinished(handrail.close);
    const chat = await handrail.signedIn(ANN);
    const request = { order_id: "ch_1", items: [{ line_id: "1", quantity: 1 }], reason: "damaged" };
    handrail.model.scriptRouter(routeTo("refunds"));
    handrail.model.script(call("process_refund", request));
    await chat.say("My download is broken");
    await chat.confirm();
    const amount = { minor: 3561, currency: "CAD" };
    expect(await chat.last("proposal")).toMatchObject({ amount });
    expect(await chat.last("receipt")).toMatchObject({ amount, status: "succeeded" });
    expect(sent()).toEqual([2500]);
  });
});
