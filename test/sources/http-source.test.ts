import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { createSources } from "../../server/sources/create-sources.ts";
import { sendOnce, sendWithRetries } from "../../server/sources/request.ts";
import { startOrderApi } from "../stand-ins/order-api.ts";
import { CUSTOMER_A, sampleOrder } from "../support/orders.ts";

const ODD_ID = "#A/../b?c=%41 é";
const api = await startOrderApi({
  orders: [sampleOrder(), sampleOrder({ id: ODD_ID, email: "a+b&id=1@example.com" })],
});
const [source] = createSources([api.config()], fetch);
beforeEach(api.reset);
afterAll(api.close);

const usd = (minor) => ({ minor, currency: "USD" });
const line = { id: "L1", quantity: 1, name: "Sample mug", amount: usd(2000) };
const order = { source: "shop", id: "1001", number: "1001" };
const refund = { kind: "refund", order, lines: [line], reason: "damaged", address: null, amount: usd(2000) };

describe("reads", () => {
  test("no id or address alters a path or a query", async () => {
    expect((await source.getOrder(ODD_ID)).value.id).toBe(ODD_ID);
    expect((await source.listOrders("a+b&id=1@example.com")).value.orders).toMatchObject([{ id: ODD_ID }]);
    for (const id of [".", "..", "", "%2e%2e", "\ud800"]) expect((await source.getOrder(id)).value).toBeNull();
    expect((await source.write("k", { ...refund, order: { ...order, id: ".." } })).status).toBe("failed");
    expect(api.violations).toEqual([]);
  });

  test("a passing failure is tried again, twice at most", async () => {
    api.failReads("drop", "error");
    expect((await source.getOrder("1001")).ok).toBe(true);
    api.failReads("error", "error", "error");
    expect((await source.getOrder("1001")).error.message).toMatch(/^The source "shop" answered HTTP 500/);
    expect(api.requests).toHaveLength(6);
  });

  test("the shop's own reason for a failure is kept and logged, less the key", async () => {
    const lines = [];
    const [logged] = createSources([api.config()], fetch, (...line) => lines.push(line));
    const [key] = Object.values(api.config().headers);
    api.failReads({
      status: 403,
      body: { error: { message: `${key.split(" ").at(-1)} lacks the scope orders:read` } },
    });
    const cause = 'The source "shop" answered HTTP 403: [hidden] lacks the scope orders:read.';
    expect((await logged.getOrder("1001")).error.message).toBe(cause);
    expect(lines).toEqual([["warn", "A source could not be read", { source: "shop", call: "getOrder", cause }]]);

    api.failWrites({ status: 422, body: { errors: { amount: ["is too high"] } } });
    await logged.write("k", refund);
    const refusal = 'The source "shop" refused (HTTP 422): amount: is too high.';
    expect(lines[1]).toMatchObject(["error", "A source did not confirm a write", { status: "failed", cause: refusal }]);
  });

  test.each([
    [{ status: 401 }, /HTTP 401/],
    [{ status: 302, headers: { location: "/api/orders/1001" } }, /HTTP 302/],
    [{ status: 429, headers: { "retry-after": "60" } }, /HTTP 429/],
    [{ status: 200, body: "<html>" }, /not JSON/],
    [{ status: 200, body: sampleOrder({ currency: "dollars" }) }, /currency: Must be/],
    [{ status: 200, body: sampleOrder({ id: "1002" }) }, /another order/],
    [{ status: 200, body: " ".repeat(5_000_001) }, /over 5 MB/],
  ])("a lasting failure is named at once (%#)", async (reply, message) => {
    api.failReads(reply);
    const { error } = await source.getOrder("1001");
    expect(error).toEqual({ code: "source_unavailable", message: expect.stringMatching(message) });
    expect(api.requests).toHaveLength(1);
  });

  test("a malformed order hides no other, but a malformed refund fails its list", async () => {
    api.failReads({ status: 200, body: [{ id: 7 }, sampleOrder()] }, { status: 200, body: [{ amount: "5.00" }] });
    expect((await source.listOrders(CUSTOMER_A)).value).toMatchObject({ orders: [{ id: "1001" }], incomplete: true });
    expect((await source.listRefunds("1001")).ok).toBe(false);
  });

  test("a 404 on the refund list means that the shop keeps none", async () => {
    api.failReads({ status: 404 });
    expect(await source.listRefunds("1001")).toEqual({ ok: true, value: null });
  });

  test.each([sendOnce, sendWithRetries])("a silent source meets the deadline (%#)", async (send) => {
    const { release } = api.hold("GET");
    const exchange = await send(fetch, { url: `${api.url}/orders/1001`, headers: api.config().headers }, 100);
    release();
    expect(exchange.error.code).toBe("timeout");
  });
});

describe("writes", () => {
  test("each kind has its documented body", async () => {
    const address = {
      name: "A",
      line1: "1 Sample St",
      line2: "",
      city: "B",
      region: "",
      postalCode: "1",
      country: "US",
    };
    await source.write("k1", refund);
    await source.write("k2", { ...refund, kind: "return" });
    await source.write("k3", { ...refund, kind: "exchange", amount: usd(-5), lines: [{ ...line, variantId: "V2" }] });
    await source.write("k4", { ...refund, kind: "change_address", address });
    await source.write("k5", { ...refund, kind: "cancel" });
    const lines = [{ id: "L1", quantity: 1 }];
    expect(api.writes.map(({ kind, body }) => [kind, body])).toEqual([
      ["refunds", { key: "k1", amount: "20.00", currency: "USD", reason: "damaged", lines }],
      ["returns", { key: "k2", reason: "damaged", lines }],
      ["exchanges", { key: "k3", difference: "-0.05", lines: [{ ...lines[0], variantId: "V2" }] }],
      ["address", { key: "k4", address }],
      ["cancel", { key: "k5", reason: "damaged" }],
    ]);
    expect(api.paidBack("1001")).toBe(7500);
  });

  test("a source that counts in minor units is sent an integer", async () => {
    await createSources([api.config({ money: "minor" })], fetch)[0].write("k", refund);
    expect(api.requests[0].body.amount).toBe(2000);
  });

  test.each([
    ["pending", "pending"],
    ["refuse", "failed"],
    [{ status: 422 }, "failed"],
    [{ status: 403, body: "Forbidden" }, "failed"],
    [{ status: 400, body: { status: "succeeded" } }, "unknown"],
    ...[303, 307, 408, 409, 425, 429, 499].map((status) => [{ status }, "unknown"]),
    [{ status: 500, body: { status: "failed" } }, "unknown"],
    [{ status: 200, body: { id: 1 } }, "unknown"],
    [{ status: 200, body: { id: 1, status: "error" } }, "unknown"],
    [{ status: 200, body: "OK" }, "unknown"],
    ["pay_then_drop", "unknown"],
    ["pay_then_error", "unknown"],
  ])("%j is %s, and is sent once", async (fault, status) => {
    api.failWrites(fault);
    expect((await source.write("k", refund)).status).toBe(status);
    expect(api.requests).toHaveLength(1);
  });

  test("a refusal keeps the shop's reason, without a key that it echoes", async () => {
    const token = api.config().headers.Authorization.split(" ")[1];
    api.failWrites({ status: 401, body: { error: { message: `Expired key ${token}` } } });
    expect((await source.write("k", refund)).message).toBe(
      'The source "shop" refused (HTTP 401): Expired key [hidden].',
    );
  });
});

test("a password in the address or a line break in a header is a configuration error", () => {
  expect(() => api.config({ baseUrl: "https://user:word@erp.example.com" })).toThrow(/no password/);
  expect(() => api.config({ headers: { Authorization: "a\nb" } })).toThrow(/one line/);
});
