import { z } from "zod";
import type { Action } from "../../../schema/action.ts";
import { canonicalEmail } from "../../../schema/customer.ts";
import {
  type RawOrder,
  type RawProduct,
  type RawRefund,
  rawOrderSchema,
  rawProductSchema,
  rawRecordSchema,
  rawRefundSchema,
} from "../../../schema/raw-order.ts";
import { fail, ok } from "../../../schema/result.ts";
import type { HttpSourceConfig } from "../../../schema/sources/http.ts";
import type { Capabilities, Dialect, OrderListing, OrderSource, Read, WriteOutcome } from "../../ports/order-source.ts";
import { sendOnce, sendWithRetries } from "../request.ts";
import { writeCall, writeOutcome } from "./writes.ts";

const MAX_MESSAGE_LENGTH = 300;
const listSchema = z.array(z.unknown());
const refundsSchema = z.array(rawRefundSchema);
const ownerSchema = z.object({ email: z.string().nullable() });

/** A shop's own order API, on the paths that docs/sources/http.md lists. */
export class HttpSource implements OrderSource {
  readonly id: string;
  readonly dialect: Dialect;
  readonly capabilities: Capabilities;
  readonly fulfils?: string;
  readonly #orderSchema: z.ZodType<RawOrder>;
  readonly #config: HttpSourceConfig;
  readonly #fetch: typeof fetch;

  constructor(config: HttpSourceConfig, fetcher: typeof fetch) {
    const { timezone, money, statuses, shipmentStatuses, dayFirst, dateFields } = config;
    this.id = config.id;
    this.dialect = { timezone, money, statuses, shipmentStatuses, dayFirst, dateFields };
    this.capabilities = {
      actions: config.actions ?? ["refund", "cancel", "return", "exchange", "change_address"],
      idempotent: config.idempotent,
      settlesExchanges: config.settlesExchanges,
      splitsRefunds: config.splitsRefunds ?? false,
      refundsUnshipped: config.refundsUnshipped ?? false,
    };
    this.fulfils = config.fulfils;
    this.#orderSchema = config.fulfils ? rawRecordSchema : rawOrderSchema;
    this.#config = config;
    this.#fetch = fetcher;
  }

  async listOrders(email: string): Read<OrderListing> {
    const list = await this.#read(this.#url(["orders"], { email }), listSchema);
    if (!list.ok) return list;
    const listing: OrderListing = { orders: [], incomplete: false };
    for (const item of list.value ?? []) {
      const order = this.#orderSchema.safeParse(item);
      if (order.success) listing.orders.push(order.data);
      else if (mayBelongTo(item, email)) {
        listing.incomplete = true;
        console.warn(this.#sentence(`listed an order that was left out. ${firstIssue(order.error)}`));
      }
    }
    return ok(listing);
  }

  async getOrder(id: string): Read<RawOrder | null> {
    if (!fitsInPath(id)) return ok(null);
    const order = await this.#read(this.#url(["orders", id]), this.#orderSchema, [404, 410]);
    if (order.ok && order.value && order.value.id !== id) return this.#unavailable("answered with another order");
    return order;
  }

  /** One unreadable refund fails the whole read, as leaving it out would overstate what remains to be paid. */
  async listRefunds(orderId: string): Read<RawRefund[] | null> {
    if (!fitsInPath(orderId)) return ok(null);
    return this.#read(this.#url(["orders", orderId, "refunds"]), refundsSchema, [404, 405]);
  }

  async findProducts(by: { query: string } | { id: string }): Read<RawProduct[]> {
    const list = await this.#read(this.#url(["products"], by), listSchema, [404]);
    if (!list.ok) return list;
    return ok((list.value ?? []).flatMap((item) => rawProductSchema.safeParse(item).data ?? []));
  }

  async write(key: string, action: Action): Promise<WriteOutcome> {
    const call = writeCall(action, this.dialect.money);
    if (!call || !fitsInPath(action.order.id)) {
      return { status: "failed", reference: null, message: this.#sentence(`has no call for this ${action.kind}`) };
    }
    const exchange = await sendOnce(this.#fetch, {
      url: this.#url(["orders", action.order.id, call.path]),
      headers: { ...this.#config.headers, "Idempotency-Key": key },
      body: { key, ...call.body },
    });
    if (!exchange.ok) return { status: "unknown", reference: null, message: this.#sentence(exchange.error.message) };
    const outcome = writeOutcome(exchange.value);
    return { ...outcome, message: outcome.message && this.#sentence(outcome.message) };
  }

  /** Null for a status in `meansNone`. */
  async #read<Value>(url: string, schema: z.ZodType<Value>, meansNone: number[] = []): Read<Value | null> {
    const exchange = await sendWithRetries(this.#fetch, { url, headers: this.#config.headers });
    if (!exchange.ok) return this.#unavailable(exchange.error.message);
    const { status, json } = exchange.value;
    if (meansNone.includes(status)) return ok(null);
    if (status !== 200) return this.#unavailable(`answered HTTP ${status}`);
    if (json === undefined) return this.#unavailable("sent a reply that is not JSON");
    const parsed = schema.safeParse(json);
    return parsed.success ? ok(parsed.data) : this.#unavailable(`sent a malformed reply. ${firstIssue(parsed.error)}`);
  }

  #url(segments: string[], query: Record<string, string> = {}): string {
    const url = new URL(this.#config.baseUrl);
    const path = segments.map((segment) => encodeURIComponent(segment.toWellFormed()));
    url.pathname = [url.pathname.replace(/\/+$/, ""), ...path].join("/");
    for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
    return url.href;
  }

  #unavailable(predicate: string): Awaited<Read<never>> {
    return fail("source_unavailable", this.#sentence(predicate));
  }

  /** Some APIs echo the key that they reject. */
  #sentence(predicate: string): string {
    const { headers, baseUrl } = this.#config;
    const secrets = [...Object.values(headers), ...new URL(baseUrl).searchParams.values()]
      .flatMap((value) => value.split(" "))
      .filter((word) => word.length >= 4);
    const hidden = secrets.reduce((text, secret) => text.replaceAll(secret, "[hidden]"), predicate);
    return `The source "${this.id}" ${hidden.slice(0, MAX_MESSAGE_LENGTH).replace(/\.$/, "")}.`;
  }
}

/** URLs resolve "." and ".." even when they are percent-encoded. */
function fitsInPath(id: string): boolean {
  return !/^\.{0,2}$/.test(id);
}

/** Someone else's malformed order must change nothing that this customer sees. */
function mayBelongTo(item: unknown, email: string): boolean {
  const owner = ownerSchema.safeParse(item);
  return !owner.success || canonicalEmail(owner.data.email ?? "") === canonicalEmail(email);
}

function firstIssue({ issues: [issue] }: z.ZodError): string {
  return `${issue?.path.join(".") || "The body"}: ${issue?.message}`;
}
