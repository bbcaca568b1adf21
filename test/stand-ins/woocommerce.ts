// A stand-in for a WooCommerce store's REST v3, with its traps.
import { Hono } from "hono";
import { z } from "zod";

export const WOO_CREDENTIALS = { key: "ck_stand_in_key", secret: "cs_stand_in_secret" };

const share = z.strictObject({ id: z.int(), refund_total: z.number() });
const refundSchema = z.strictObject({
  amount: z.string().regex(/^\d+(\.\d+)?$/),
  reason: z.string(),
  api_refund: z.boolean().default(true),
  api_restock: z.boolean().default(true),
  line_items: z.array(share.extend({ quantity: z.int(), refund_tax: z.array(share) })),
});

/** What the gateway does with the next refund. The last two have paid by the time that they fail. */
type Gateway = "declines" | "records_only" | "times_out" | "drops";

export function createWooCommerce() {
  const fresh = () => ({
    orders: [],
    refunds: [],
    products: [],
    /** The gateway's own books. */
    payouts: [] as { orderId: number; amount: number }[],
    writes: [],
    gateway: null as Gateway | null,
    throttles: false,
    revoked: false,
    refusesUpdates: false,
    keepsStatus: false,
    stripsAuthorization: false,
  });
  const store = fresh();
  const app = new Hono().basePath("/wp-json/wc/v3");
  const error = (c, status, code, message) => c.json({ code, message, data: { status } }, status);
  const refundsOf = (order) => store.refunds.filter(({ orderId }) => orderId === order.id);
  const left = (order) => refundsOf(order).reduce((rest, { amount }) => rest - Number(amount), Number(order.total));
  const money = (c, amount) => Number(amount).toFixed(Number(c.req.query("dp") ?? 2));
  const showRefund = (c, refund) => ({ ...refund, amount: money(c, refund.amount) });
  const show = (c, order) => ({
    ...order,
    total: money(c, order.total),
    refunds: refundsOf(order).map(({ id, reason, amount }) => ({ id, reason, total: `-${money(c, amount)}` })),
  });
  const page = (c, rows) => {
    const [size, number] = [Number(c.req.query("per_page") ?? 10), Number(c.req.query("page") ?? 1)];
    if (size > 100) return error(c, 400, "rest_invalid_param", "Invalid parameter(s): per_page");
    c.header("X-WP-TotalPages", String(Math.ceil(rows.length / size)));
    return c.json(rows.slice((number - 1) * size, number * size));
  };
  const withOrder = (handle) => (c) => {
    const order = store.orders.find(({ id }) => String(id) === c.req.param("id"));
    return order ? handle(c, order) : error(c, 404, "woocommerce_rest_shop_order_invalid_id", "Invalid ID.");
  };
  const mentions = (c, value) =>
    JSON.stringify(value)
      .toLowerCase()
      .includes(c.req.query("search")?.toLowerCase() ?? "");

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
      return c.json(show(c, Object.assign(order, await c.req.json())));
    }),
  );
  app.get(
    "/orders/:id/refunds",
    withOrder((c, order) =>
      page(
        c,
        refundsOf(order).map((made) => showRefund(c, made)),
      ),
    ),
  );
  app.post(
    "/orders/:id/refunds",
    withOrder(async (c, order) => {
      const body = refundSchema.safeParse(await c.req.json()).data;
      if (!body) return error(c, 400, "rest_invalid_param", "Invalid parameter(s)");
      const refuse = (message) => error(c, 500, "woocommerce_rest_cannot_create_order_refund", message);
      const { gateway } = store;
      store.gateway = null;
      if (Number(body.amount) > left(order) + 1e-9) return refuse("Ungültiger Erstattungsbetrag.");
      if (order.payment_method !== "stripe") return refuse("Das Zahlungsgateway unterstützt keine Erstattungen.");
      if (gateway === "declines") return refuse("The refund was declined.");
      const pays = body.api_refund && gateway !== "records_only";
      if (pays) store.payouts.push({ orderId: order.id, amount: Number(body.amount) });
      if (gateway === "times_out") return refuse("cURL error 28: Operation timed out");
      const refund = {
        id: 9000 + store.refunds.length,
        orderId: order.id,
        amount: body.amount,
        reason: body.reason,
        refunded_payment: pays,
        date_created_gmt: "2026-11-20T10:00:00",
        line_items: body.line_items.map(({ id, quantity }) => ({
          id: id + 500,
          quantity: -quantity,
          meta_data: [{ key: "_refunded_item_id", value: String(id) }],
        })),
      };
      store.refunds.push(refund);
      if (left(order) < 1e-9 && !store.keepsStatus) order.status = "refunded";
      return gateway === "drops" ? c.html("Gateway Timeout", 504) : c.json(showRefund(c, refund), 201);
    }),
  );
  app.get("/payment_gateways", (c) =>
    c.json([
      { id: "stripe", enabled: true, method_supports: ["products", "refunds"] },
      { id: "invoice", enabled: true, method_supports: ["products"] },
    ]),
  );
  app.get("/products", (c) => {
    const ids = c.req.query("include")?.split(",").map(Number);
    return page(
      c,
      store.products.filter(({ id, name }) => ids?.includes(id) ?? mentions(c, name)),
    );
  });
  app.get("/products/:id/:variations?", (c) => {
    const product = store.products.find(({ id }) => String(id) === c.req.param("id"));
    if (!product) return error(c, 404, "woocommerce_rest_product_invalid_id", "Invalid ID.");
    return c.req.param("variations") ? page(c, product.children) : c.json(product);
  });

  return {
    store,
    fetch: (async (url, init) => app.request(url, init)) as typeof fetch,
    reset: () => void Object.assign(store, fresh()),
    paidBack: (id: string) =>
      store.payouts.reduce((sum, { orderId, amount }) => sum + (String(orderId) === id ? amount : 0), 0),
    /** A guest's paid card order for two units at 20.00. Returns its id, which is not its number. */
    seed({ email, ...fields }: { email: string } & Record<string, unknown>): string {
      const id = 70 + store.orders.length;
      const contact = { first_name: "Sample", last_name: "Customer A", address_1: "1 Sample Street", country: "US" };
      store.orders.push({
        id,
        number: "1001",
        status: "processing",
        currency: "USD",
        total: "40",
        customer_id: 0,
        billing: { ...contact, email },
        shipping: contact,
        payment_method: "stripe",
        date_created: "2026-11-18T09:00:00",
        date_created_gmt: "2026-11-18T14:00:00",
        date_completed_gmt: null,
        line_items: [{ id: 1, name: "Mug", product_id: 5, variation_id: 0, quantity: 2, subtotal: "40", total: "40" }],
        ...fields,
      });
      return String(id);
    },
  };
}
