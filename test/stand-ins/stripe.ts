import type { AddressInfo } from "node:net";
import { serveWhole } from "./serve.ts";

export const STRIPE_KEY = "rk_test_stand_in_secret";

interface Reply {
  status: number;
  body: unknown;
  headers?: Record<string, string>;
}

/** `after` lets the request take effect first. `drop` closes the connection in place of a reply. */
interface Fault extends Partial<Reply> {
  path: string;
  after?: boolean;
  drop?: boolean;
}

export function stripeError(status: number, code: string, type = "invalid_request_error", message = code): Reply {
  return { status, body: { error: { type, code, message } } };
}

const FILTERS = {
  customers: ["email"],
  "customers/search": ["query"],
  charges: ["customer", "payment_intent"],
  "checkout/sessions": ["customer_details[email]", "payment_intent", "expand[]"],
  refunds: ["charge"],
};

/** Stripe's API as far as the source uses it, with its exact filters, its paging and its stored replies. */
export async function startStripe() {
  const fresh = () => ({
    customers: [],
    charges: [],
    sessions: [],
    refunds: [],
    faults: [] as Fault[],
    requests: [] as string[],
    replies: new Map<string, { form: string; reply: Reply }>(),
    refundStatus: "succeeded",
    search: "current" as "current" | "lagging" | "refused",
  });
  const books = fresh();

  function rows(path: string, query: URLSearchParams) {
    const has = (name: string, value: unknown) => !query.has(name) || query.get(name) === value;
    if (path === "customers") return books.customers.filter(({ email }) => has("email", email));
    if (path === "refunds") return books.refunds.filter(({ charge }) => has("charge", charge));
    if (path === "charges") {
      return books.charges.filter((row) => has("customer", row.customer) && has("payment_intent", row.payment_intent));
    }
    if (path === "customers/search") {
      const wanted = /^email:"((?:[^"\\]|\\.)*)"$/.exec(query.get("query"))?.[1].replace(/\\(.)/g, "$1");
      if (wanted === undefined || books.search === "refused") return null;
      return books.search === "lagging"
        ? []
        : books.customers.filter(({ email }) => email?.toLowerCase().includes(wanted));
    }
    const expand = (id: string) => ({ id, latest_charge: books.charges.findLast((row) => row.payment_intent === id) });
    return books.sessions
      .filter((row) => has("customer_details[email]", row.customer_details.email))
      .filter((row) => has("payment_intent", row.payment_intent))
      .map((row) => (query.has("expand[]") ? { ...row, payment_intent: expand(row.payment_intent) } : row));
  }

  function read(path: string, query: URLSearchParams): Reply {
    if (!(path in FILTERS)) {
      const [kind, id] = path.split("/");
      const row = ["charges", "customers"].includes(kind) && books[kind].find((each) => each.id === id);
      return row ? { status: 200, body: row } : stripeError(404, "resource_missing");
    }
    const isSearch = path.endsWith("search");
    const known = [...FILTERS[path], "limit", isSearch ? "page" : "starting_after"];
    if ([...query.keys()].some((name) => !known.includes(name))) return stripeError(400, "parameter_unknown");
    const limit = Number(query.get("limit") ?? 10);
    const all = rows(path, query);
    if (!all || limit > 100) return stripeError(400, "parameter_invalid");
    const start = Number(query.get("page") ?? all.findIndex(({ id }) => id === query.get("starting_after")) + 1);
    const has_more = start + limit < all.length;
    const next = isSearch && { next_page: has_more ? String(start + limit) : null };
    return { status: 200, body: { object: "list", data: all.slice(start, start + limit), has_more, ...next } };
  }

  function refund(form: URLSearchParams): Reply {
    const charge = books.charges.find(({ id }) => id === form.get("charge"));
    if (!charge) return stripeError(404, "resource_missing");
    if (charge.disputed) return stripeError(400, "charge_disputed");
    const left = charge.amount_captured - charge.amount_refunded;
    const amount = Number(form.get("amount") ?? left);
    if (left === 0) return stripeError(400, "charge_already_refunded");
    if (!Number.isInteger(amount) || amount < 1 || amount > left) return stripeError(400, "amount_too_large");
    const made = {
      id: `re_${books.refunds.length + 1}`,
      amount,
      charge: charge.id,
      currency: charge.currency,
      created: charge.created,
      // Adaptive Pricing: asked for in the charge's currency, and paid in the customer's at the charge's rate.
      presentment_details: charge.presentment_details && {
        ...charge.presentment_details,
        presentment_amount: Math.round((amount * charge.presentment_details.presentment_amount) / charge.amount),
      },
      status: books.refundStatus,
      metadata: { handrail_key: form.get("metadata[handrail_key]") },
    };
    books.refunds.push(made);
    settle(made.id, made.status);
    return { status: 200, body: { ...made } };
  }

  function settle(id: string, status: string) {
    const made = Object.assign(
      books.refunds.find((row) => row.id === id),
      { status },
    );
    const charge = books.charges.find((row) => row.id === made.charge);
    charge.amount_refunded = books.refunds
      .filter((row) => row.charge === charge.id && !["failed", "canceled"].includes(row.status))
      .reduce((total, row) => total + row.amount, 0);
    charge.refunded = charge.amount_refunded === charge.amount_captured;
  }

  const server = serveWhole((request, response, form) => {
    const url = new URL(request.url, "http://stand-in");
    const path = url.pathname.replace(/^\/v1\//, "");
    const line = `${request.method} ${path}`;
    books.requests.push(line);
    const index = books.faults.findIndex((each) => line.startsWith(each.path));
    const [fault] = index < 0 ? [] : books.faults.splice(index, 1);

    const answer = (): Reply => {
      const sent = request.headers.authorization?.replace("Bearer ", "");
      if (sent !== STRIPE_KEY) return stripeError(401, "api_key_expired", undefined, `Invalid API Key: ${sent}`);
      if (!request.headers["stripe-version"]) return stripeError(400, "version_missing");
      if (fault && !fault.after) return fault as Reply;
      if (request.method === "GET") return read(path, url.searchParams);
      const isForm = request.headers["content-type"]?.startsWith("application/x-www-form-urlencoded");
      if (path !== "refunds" || !isForm) return stripeError(400, "parameter_missing");
      const key = String(request.headers["idempotency-key"] ?? Math.random());
      const stored = books.replies.get(key);
      if (stored) return stored.form === form ? stored.reply : stripeError(400, "mismatch", "idempotency_error");
      const made = refund(new URLSearchParams(form));
      const reply = fault?.status ? (fault as Reply) : made;
      if (reply.status !== 400) books.replies.set(key, { form, reply });
      return reply;
    };
    const { status, body, headers } = answer();
    if (fault?.drop) return response.destroy();
    response.writeHead(status, { "content-type": "application/json", ...headers });
    response.end(JSON.stringify(body));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    books,
    settle,
    reset: () => void Object.assign(books, fresh()),
    config: (more = {}) => ({ id: "stripe", type: "stripe", apiKey: STRIPE_KEY, baseUrl, ...more }),
    /** A captured charge of $25, by the customer with this address or, for a guest, through Checkout. */
    addCharge(email: string, { guest = false, amount = 2500, ...more }: Record<string, unknown> = {}) {
      const number = books.charges.length + 1;
      const payment_intent = `pi_${number}`;
      let customer = guest ? null : books.customers.find((row) => row.email === email)?.id;
      if (guest) books.sessions.push({ id: `cs_${number}`, payment_intent, customer_details: { email } });
      else if (!customer) {
        customer = `cus_${number}`;
        books.customers.push({ id: customer, email, name: "Sample Customer" });
      }
      const charge = {
        id: `ch_${number}`,
        status: "succeeded",
        currency: "usd",
        amount,
        amount_captured: amount,
        amount_refunded: 0,
        captured: true,
        refunded: false,
        disputed: false,
        created: Math.floor(Date.now() / 1000) - 86_400,
        customer,
        payment_intent,
        billing_details: { email: null, name: null },
        shipping: null,
        ...more,
      };
      books.charges.push(charge);
      return charge;
    },
    close: () => new Promise<void>((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}
