import { z } from "zod";
import type { HttpSourceConfig } from "../../../schema/config/sources/http.ts";
import type { Action } from "../../../schema/domain/action.ts";
import { canonicalEmail } from "../../../schema/domain/customer.ts";
import {
  type RawOrder,
  type RawProduct,
  type RawRefund,
  rawOrderSchema,
  rawProductSchema,
  rawRecordSchema,
  rawRefundSchema,
} from "../../../schema/domain/raw-order.ts";
import { fail, ok } from "../../../schema/result.ts";
import { BUILT_IN_KINDS, givesCredit } from "../../actions/traits.ts";
import { secretsIn } from "../../normalize/vendor-message.ts";
import type {
  Capabilities,
  Dialect,
  Finding,
  OrderListing,
  OrderSource,
  Read,
  WriteOutcome,
} from "../../ports/order-source.ts";
import type { Log } from "../../ports/platform.ts";
import { firstIssue, sendOnce, sourceSentence } from "../request.ts";
import { Call, type CallName } from "./call.ts";
import { type Pages, readPages, readReply } from "./reads.ts";
import { deductionValues, writeCall, writeOutcome } from "./writes.ts";

const refundsSchema = z.array(rawRefundSchema);
const ownerSchema = z.object({ email: z.string().nullable() });

/** A shop's own order API, with the calls that docs/developers/order-api.md lists. */
export class HttpSource implements OrderSource {
  readonly id: string;
  readonly dialect: Dialect;
  readonly capabilities: Capabilities;
  readonly fulfils?: string;
  readonly #orderSchema: z.ZodType<RawOrder>;
  readonly #config: HttpSourceConfig;
  /** It has no call to remove items, but takes those that it refunds out of fulfilment. */
  readonly #removesByRefund: boolean;
  readonly #fetch: typeof fetch;
  readonly #log?: Log;
  readonly #calls = new Map<CallName, Call>();
  readonly findOrders?: OrderSource["findOrders"];

  constructor(config: HttpSourceConfig, fetcher: typeof fetch, log?: Log) {
    const { timezone, money, statuses, shipmentStatuses, dayFirst, dateFields } = config;
    this.id = config.id;
    this.#log = log;
    this.dialect = { timezone, money, statuses, shipmentStatuses, dayFirst, dateFields };
    const named = config.actions ?? ["refund", "cancel", "return", "exchange", "change_address"];
    const listed = named.flatMap((name) => (name === "credit" ? BUILT_IN_KINDS.filter(givesCredit) : name));
    this.#removesByRefund =
      !!config.refundsUnshipped && !config.fulfils && listed.includes("refund") && !listed.includes("remove_items");
    this.capabilities = {
      actions: this.#removesByRefund ? [...listed, "remove_items"] : listed,
      idempotent: config.idempotent,
      settlesExchanges: config.settlesExchanges,
      restocks: true,
      splitsRefunds: config.splitsRefunds ?? false,
      recalculatesTax: config.recalculatesTax ?? false,
      refundsUnshipped: config.refundsUnshipped ?? false,
    };
    this.fulfils = config.fulfils;
    this.#orderSchema = config.fulfils ? rawRecordSchema : rawOrderSchema;
    this.#config = config;
    this.#fetch = fetcher;
    if (config.calls?.findOrders)
      this.findOrders = (email, number) => this.#orders("findOrders", { email, number }, [404]);
  }

  listOrders(email: string): Read<OrderListing> {
    return this.#orders("listOrders", { email });
  }

  async #orders(
    name: CallName,
    values: { email: string; number?: string },
    meansNone: number[] = [],
  ): Read<OrderListing> {
    const { email } = values;
    const list = await this.#list(name, values, meansNone);
    if (!list.ok) return list;
    const listing: OrderListing = { orders: [], incomplete: list.value?.cutShort ?? false };
    for (const item of list.value?.items ?? []) {
      const order = this.#orderSchema.safeParse(item);
      if (order.success) listing.orders.push(order.data);
      else if (mayBelongTo(item, email)) {
        listing.incomplete = true;
        this.#log?.("warn", this.#sentence(`listed an order that was left out. ${firstIssue(order.error)}`));
      }
    }
    return ok(listing);
  }

  async getOrder(id: string): Read<RawOrder | null> {
    const call = this.#call("getOrder");
    const request = await call.request({ id });
    if (!request.ok) return this.#unavailable(request.error.message);
    if (!request.value) return ok(null);
    const reply = await readReply(this.#fetch, request.value, [404, 410]);
    if (!reply.ok) return this.#unavailable(reply.error.message);
    if (!reply.value) return ok(null);
    const record = await call.record(reply.value.json);
    if (!record.ok) return this.#unavailable(record.error.message);
    const order = this.#parse(this.#orderSchema, record.value);
    return order.ok && order.value.id !== id ? this.#unavailable("answered with another order") : order;
  }

  /** One unread refund fails the whole read, as leaving it out would overstate what remains to be paid. */
  async listRefunds(orderId: string): Read<RawRefund[] | null> {
    const list = await this.#list("listRefunds", { id: orderId }, [404, 405]);
    if (!list.ok) return list;
    if (!list.value) return ok(null);
    if (list.value.cutShort) return this.#unavailable("sent a list of refunds that did not end");
    return this.#parse(refundsSchema, list.value.items);
  }

  async findProducts(by: { query: string } | { id: string }): Read<RawProduct[]> {
    const list = await this.#list("id" in by ? "getProduct" : "searchProducts", by, [404]);
    if (!list.ok) return list;
    return ok((list.value?.items ?? []).flatMap((item) => rawProductSchema.safeParse(item).data ?? []));
  }

  async check(): Promise<Finding[]> {
    const list = await this.listOrders("nobody@example.com");
    return [
      list.ok
        ? { level: "ok", message: this.#sentence("lists orders") }
        : { level: "error", message: list.error.message },
    ];
  }

  async write(key: string, action: Action): Promise<WriteOutcome> {
    const ended = (status: WriteOutcome["status"], predicate: string): WriteOutcome => ({
      status,
      reference: null,
      message: this.#sentence(predicate),
    });
    const isRefund = action.kind === "remove_items" && this.#removesByRefund;
    const planned = writeCall(
      isRefund ? { ...action, kind: "refund", reason: "changed_mind" } : action,
      this.dialect.money,
    );
    if (!planned) return ended("failed", `has no call for this ${action.kind}`);
    const call = this.#call(planned.name);
    const values = { id: action.order.id, number: action.order.number, ...deductionValues(action, this.dialect.money) };
    const request = await call.request(values, { key, ...planned.body });
    if (!request.ok) return ended("failed", request.error.message);
    if (!request.value) return ended("failed", "has no path for this order");
    const headers = { ...request.value.headers, "Idempotency-Key": key };
    const exchange = await sendOnce(this.#fetch, { ...request.value, headers });
    if (!exchange.ok) return ended("unknown", exchange.error.message);
    // An expression is written for a success, and could make an error look like one.
    const { status, json } = exchange.value;
    const record = status < 300 ? await call.record(json) : ok(json);
    if (!record.ok) return ended("unknown", record.error.message);
    const outcome = writeOutcome({ ...exchange.value, json: record.value });
    return { ...outcome, message: outcome.message && this.#sentence(outcome.message) };
  }

  #call(name: CallName): Call {
    const call = this.#calls.get(name) ?? new Call(this.#config, name);
    this.#calls.set(name, call);
    return call;
  }

  async #list(name: CallName, values: Record<string, string>, meansNone: number[]): Read<Pages | null> {
    const pages = await readPages(this.#fetch, this.#call(name), values, meansNone);
    return pages.ok ? pages : this.#unavailable(pages.error.message);
  }

  #parse<Value>(schema: z.ZodType<Value>, json: unknown): Awaited<Read<Value>> {
    const parsed = schema.safeParse(json);
    return parsed.success ? ok(parsed.data) : this.#unavailable(`sent a malformed reply. ${firstIssue(parsed.error)}`);
  }

  #unavailable(predicate: string): Awaited<Read<never>> {
    return fail("source_unavailable", this.#sentence(predicate));
  }

  /** Some APIs echo the key that they reject. */
  #sentence(predicate: string): string {
    const { headers, baseUrl } = this.#config;
    return sourceSentence(this.id, predicate, [...secretsIn(headers), ...new URL(baseUrl).searchParams.values()]);
  }
}

/** Someone else's malformed order must change nothing that this customer sees. */
function mayBelongTo(item: unknown, email: string): boolean {
  const owner = ownerSchema.safeParse(item);
  return !owner.success || canonicalEmail(owner.data.email ?? "") === canonicalEmail(email);
}
