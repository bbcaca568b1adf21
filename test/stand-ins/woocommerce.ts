// A stand-in for a WooCommerce store's REST v3 and Store API. Its orders, refunds, gateways and shirt are the replies of
// a real WooCommerce 9.4 in test/fixtures/woocommerce. What a write does follows that release's source: wc_create_refund,
// the v3 order and refund controllers, and calculate_totals.
import { readFileSync } from "node:fs";
import { Hono } from "hono";
import { z } from "zod";

export const WOO_CREDENTIALS = { key: "ck_stand_in_key", secret: "cs_stand_in_secret" };

export const recorded = (name: string) =>
  JSON.parse(readFileSync(new URL(`../fixtures/woocommerce/${name}.json`, import.meta.url), "utf8"));

const [TEMPLATE, SHIRT, GATEWAYS] = ["prices-include-tax", "shirt", "payment-gateways"].map(recorded);

/** The recorded store's German VAT by tax class, and a sales tax in one state. */
const RATES = [
  { id: 1, place: "DE", taxClass: "", percent: 19 },
  { id: 2, place: "DE", taxClass: "reduced-rate", percent: 7 },
  { id: 3, place: "US:NY", taxClass: "", percent: 8 },
];

const share = z.strictObject({ id: z.int(), refund_total: z.number().min(0) });
const refundSchema = z.strictObject({
  amount: z.string().regex(/^\d+(\.\d+)?$/),
  reason: z.string().default(""),
  api_refund: z.boolean().default(true),
  api_restock: z.boolean().default(true),
  meta_data: z.array(z.strictObject({ key: z.string(), value: z.string() })).default([]),
  line_items: z.array(share.extend({ quantity: z.int(), refund_tax: z.array(share) })).default([]),
});

/**
 * What happens to the next refund. With `times_out` the gateway pays and the record is deleted. With `stalls` the record
 * is saved and the gateway has yet to answer. With `breaks_off` it pays, and PHP dies before it saves the metadata. With
 * `drops` all is done but the reply. `{ says }` is a refusal in the gateway's words.
 */
type Gateway = "times_out" | "stalls" | "breaks_off" | "drops" | { says: string };

const LISTS = ["line_items", "shipping_lines", "fee_lines"];
const AMOUNTS = ["total", "subtotal", "total_tax", "subtotal_tax", "shipping_total", "shipping_tax", "amount"];
const total = (rows, field) => rows.reduce((sum, row) => sum + Number(row[field] ?? 0), 0);
const cents = (amount) => Math.round(Number((amount * 100).toFixed(6))) / 100;

/** Any PUT with an address does this, whether or not the order has been paid. */
function calculateTotals(order) {
  const { country, state } = order.shipping;
  const items = LISTS.flatMap((list) => order[list]);
  for (const item of items) {
    const taxClass = item.tax_class ?? order.line_items.map((line) => line.tax_class).sort()[0];
    const rates = RATES.filter(
      (rate) => [country, `${country}:${state}`].includes(rate.place) && rate.taxClass === taxClass,
    );
    const taxOn = (net) => (Number(net ?? 0) * total(rates, "percent")) / 100;
    item.taxes = rates.map(({ id }) => ({ id, total: taxOn(item.total).toFixed(6) }));
    item.total_tax = cents(taxOn(item.total));
    if ("subtotal" in item) item.subtotal_tax = cents(taxOn(item.subtotal));
  }
  order.shipping_tax = total(order.shipping_lines, "total_tax");
  order.total = cents(total(items, "total") + total(items, "total_tax"));
}

/** A refund copies the items that it names, negated. An id that the order lacks is passed over. */
function refundedItems(order, asked) {
  const copy = (item) => {
    const { quantity, refund_total, refund_tax } = asked.find(({ id }) => id === item.id);
    const [net, tax] = [-refund_total, -total(refund_tax, "refund_total")];
    return {
      ...item,
      id: item.id + 500,
      ...("quantity" in item && { quantity: 0 - quantity, subtotal: net, subtotal_tax: tax }),
      total: net,
      total_tax: tax,
      taxes: refund_tax.map(({ id, refund_total: amount }) => ({ id, total: String(-amount) })),
      meta_data: [{ key: "_refunded_item_id", value: String(item.id) }],
    };
  };
  const isAsked = (item) => asked.some(({ id }) => id === item.id);
  return Object.fromEntries(LISTS.map((list) => [list, order[list].filter(isAsked).map(copy)]));
}

export function createWooCommerce() {
  const fresh = () => ({
    orders: [],
    /** Newest first, as they are listed. */
    refunds: [],
    products: [
      { ...SHIRT.product, children: structuredClone(SHIRT.variations) },
      { id: 14, name: "Recipe PDF", price: "7", virtual: true },
    ],
    gateways: GATEWAYS,
    /** The gateway's own books. */
    payouts: [] as { orderId: number; amount: number }[],
    /** The reasons that the store's refund mails showed to customers. */
    mailed: [] as string[],
    writes: [],
    gateway: null as Gateway | null,
    /** The storefront shows typed prices times this. Null: the Store API is turned off. */
    storefront: 1 as number | null,
    throttles: false,
    revoked: false,
    refusesUpdates: false,
    keepsStatus: false,
    stripsAuthorization: false,
  });
  const store = fresh();
  const root = new Hono().basePath("/wp-json/wc");
  const app = root.basePath("/v3");
  const error = (c, status, code, message) => c.json({ code, message, data: { status } }, status);
  const refundsOf = (order) => store.refunds.filter(({ orderId }) => orderId === order.id);
  const left = (order) => Number(order.total) - total(refundsOf(order), "amount");
  /** Amounts come with `dp` decimals, apart from each rate's own. */
  const spell = (c, record) =>
    Object.fromEntries(
      Object.entries(record).map(([field, value]: [string, never]) => {
        if (LISTS.includes(field) && value) return [field, [...value].map((item) => spell(c, item))];
        return [field, AMOUNTS.includes(field) ? Number(value).toFixed(Number(c.req.query("dp") ?? 2)) : value];
      }),
    );
  const show = (c, order) => ({
    ...spell(c, order),
    refunds: refundsOf(order).map(({ id, reason, amount }) => spell(c, { id, reason, total: -amount })),
  });
  const page = (c, rows) => {
    const [size, number] = [Number(c.req.query("per_page") ?? 10), Number(c.req.query("page") ?? 1)];
    if (size > 100) return error(c, 400, "rest_invalid_param", "Invalid parameter(s): per_page");
    c.header("X-WP-TotalPages", String(Math.ceil(rows.length / size)));
    const fields = c.req.query("_fields")?.split(",");
    const pick = (row) => (fields ? Object.fromEntries(fields.map((field) => [field, row[field]])) : row);
    return c.json(rows.slice((number - 1) * size, number * size).map(pick));
  };
  const withOrder = (handle) => (c) => {
    const order = store.orders.find(({ id }) => String(id) === c.req.param("id"));
    return order ? handle(c, order) : error(c, 404, "woocommerce_rest_shop_order_invalid_id", "Invalid ID.");
  };
  const mentions = (c, value) =>
    JSON.stringify(value)
      .toLowerCase()
      .includes(c.req.query("search")?.toLowerCase() ?? "");
  const matching = (c, products) => {
    const ids = c.req.query("include")?.split(",").map(Number);
    return products.filter(({ id, name }) => ids?.includes(id) ?? mentions(c, name ?? ""));
  };

  /** `wc_create_refund`, up to the call to the gateway. */
  function saveRefund(order, { amount, reason, line_items }) {
    const refund = {
      id: 9000 + store.refunds.length,
      orderId: order.id,
      date_created_gmt: "2026-11-20T10:00:00",
      amount,
      reason,
      refunded_payment: false,
      meta_data: [],
      ...refundedItems(order, line_items),
    };
    store.refunds.unshift(refund);
    return refund;
  }

  root.get("/store/v1/products", (c) => {
    if (store.storefront === null) return error(c, 404, "rest_no_route", "No route was found.");
    const parent = store.products.find(({ id }) => String(id) === c.req.query("parent"));
    const found = c.req.query("type") === "variation" ? parent.children : matching(c, store.products);
    const prices = ({ price }) => ({
      price: String(Math.round(Number(price) * store.storefront * 100)),
      currency_code: "EUR",
      currency_minor_unit: 2,
    });
    return page(
      c,
      found.map((product) => ({ id: product.id, prices: prices(product) })),
    );
  });
  app.use(async (c, next) => {
    const header = store.stripsAuthorization ? undefined : c.req.header("authorization");
    const given = header ? atob(header.slice(6)) : `${c.req.query("consumer_key")}:${c.req.query("consumer_secret")}`;
    if (store.revoked || given !== `${WOO_CREDENTIALS.key}:${WOO_CREDENTIALS.secret}`) {
      return error(c, 401, "woocommerce_rest_cannot_view", `Sorry, ${given} cannot list resources.`);
    }
    if (store.throttles) {
      store.throttles = false;
      return c.html("Too many requests", 429, { "Retry-After": "0" });
    }
    if (c.req.method !== "GET") store.writes.push(await c.req.json());
    await next();
  });
  app.get("/orders", (c) => {
    const found = store.orders.filter((order) => mentions(c, [order.billing, order.shipping, order.line_items]));
    return page(
      c,
      found.map((order) => show(c, order)),
    );
  });
  app.get(
    "/orders/:id",
    withOrder((c, order) => c.json(show(c, order))),
  );
  app.put(
    "/orders/:id",
    withOrder(async (c, order) => {
      if (store.refusesUpdates) return error(c, 403, "woocommerce_rest_cannot_edit", "Sorry, you cannot edit this.");
      const { shipping, status = order.status } = await c.req.json();
      Object.assign(order, { status, shipping: { ...order.shipping, ...shipping } });
      if (shipping) calculateTotals(order);
      return c.json(show(c, order));
    }),
  );
  app.get(
    "/orders/:id/refunds",
    withOrder((c, order) =>
      page(
        c,
        refundsOf(order).map((made) => spell(c, made)),
      ),
    ),
  );
  app.post(
    "/orders/:id/refunds",
    withOrder(async (c, order) => {
      const body = refundSchema.safeParse(await c.req.json()).data;
      if (!body) return error(c, 400, "rest_invalid_param", "Invalid parameter(s)");
      // The recorded store is German, and so are its messages.
      const refuse = (message) => error(c, 500, "woocommerce_rest_cannot_create_order_refund", message);
      const { gateway } = store;
      store.gateway = null;
      if (Number(body.amount) > left(order) + 1e-9) return refuse("Ungültiger Erstattungsbetrag.");
      const supports = GATEWAYS.find(({ id }) => id === order.payment_method)?.method_supports;
      if (body.api_refund && !supports?.includes("refunds"))
        return refuse("Das Zahlungsgateway unterstützt keine Erstattungen.");
      if (gateway && typeof gateway === "object") return refuse(gateway.says);
      const pays = body.api_refund && gateway !== "stalls";
      if (pays) store.payouts.push({ orderId: order.id, amount: Number(body.amount) });
      if (gateway === "times_out") return refuse("cURL error 28: Operation timed out");
      const refund = Object.assign(saveRefund(order, body), { refunded_payment: pays });
      if (gateway === "stalls" || gateway === "breaks_off") return c.html("Bad Gateway", 502);
      store.mailed.push(body.reason);
      if (left(order) < 1e-9 && !store.keepsStatus) order.status = "refunded";
      refund.meta_data = body.meta_data;
      return gateway === "drops" ? c.html("Gateway Timeout", 504) : c.json(spell(c, refund), 201);
    }),
  );
  app.get("/payment_gateways", (c) =>
    store.gateways ? page(c, store.gateways) : error(c, 403, "woocommerce_rest_cannot_view", "Sorry, you cannot."),
  );
  app.get("/products", (c) => page(c, matching(c, store.products)));
  app.get("/products/:id/:variations?", (c) => {
    const product = store.products.find(({ id }) => String(id) === c.req.param("id"));
    if (!product) return error(c, 404, "woocommerce_rest_product_invalid_id", "Invalid ID.");
    return c.req.param("variations") ? page(c, matching(c, product.children)) : c.json(product);
  });

  return {
    store,
    fetch: (async (url, init) => root.request(url, init)) as typeof fetch,
    reset: () => void Object.assign(store, fresh()),
    paidBack: (id: string) =>
      cents(
        total(
          store.payouts.filter(({ orderId }) => String(orderId) === id),
          "amount",
        ),
      ),
    /** A recorded order with the shop's own refunds, and without those that Handrail had made. Returns its id. */
    load(name: string, fields = {}): string {
      const { order, refunds } = recorded(name);
      const own = refunds.filter(({ reason }) => !reason.includes("[Handrail"));
      store.refunds.push(...own.map((refund) => ({ ...refund, orderId: order.id })));
      const wasClosed = own.length < refunds.length;
      const status = wasClosed ? (order.date_completed ? "completed" : "processing") : order.status;
      store.orders.push({ ...order, status, ...fields });
      return String(order.id);
    },
    /** As the shop's staff would in its admin, where an order's address is only saved and Recalculate does the rest. */
    moveInAdmin(id: string, shipping: object): void {
      const order = store.orders.find((candidate) => String(candidate.id) === id);
      calculateTotals(Object.assign(order, { shipping: { ...order.shipping, ...shipping } }));
    },
    /** A manual refund by the shop's staff. Returns its id. */
    refundInAdmin(id: string, body: object): string {
      const order = store.orders.find((candidate) => String(candidate.id) === id);
      return String(saveRefund(order, refundSchema.parse(body)).id);
    },
    /** A guest's paid card order for two units at 20.00, with no tax. Returns its id, which is not its number. */
    seed({ email, ...fields }: { email: string } & Record<string, unknown>): string {
      const id = 700 + store.orders.length;
      const { order } = structuredClone(TEMPLATE);
      const name = { first_name: "Sample", last_name: "Customer A", company: "" };
      const shipping = { ...order.shipping, ...name, address_1: "1 Sample Street", state: "TX", country: "US" };
      const untaxed = { subtotal: "40", subtotal_tax: "0", total: "40", total_tax: "0", taxes: [], meta_data: [] };
      const line = { id: 1, name: "Mug", product_id: 5, variation_id: 0, quantity: 2, tax_class: "zero-rate" };
      store.orders.push({
        ...order,
        id,
        number: "1001",
        currency: "USD",
        prices_include_tax: false,
        total: "40",
        shipping_total: "0",
        shipping_tax: "0",
        billing: { ...shipping, email },
        shipping,
        line_items: [{ ...order.line_items[0], ...line, ...untaxed }],
        shipping_lines: [],
        tax_lines: [],
        ...fields,
      });
      return String(id);
    },
  };
}
