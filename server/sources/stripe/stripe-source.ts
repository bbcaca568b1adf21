import { z } from "zod";
import type { Action } from "../../../schema/action.ts";
import { canonicalEmail } from "../../../schema/customer.ts";
import type { RawOrder, RawProduct, RawRefund } from "../../../schema/raw-order.ts";
import { fail, ok } from "../../../schema/result.ts";
import type { StripeSourceConfig } from "../../../schema/sources/stripe.ts";
import type {
  Capabilities,
  Dialect,
  Finding,
  OrderListing,
  OrderSource,
  Read,
  WriteOutcome,
} from "../../ports/order-source.ts";
import { sourceSentence } from "../request.ts";
import { toStripeAmount } from "./amounts.ts";
import { StripeClient } from "./client.ts";
import { ChargeLookup, WITH_CHARGES } from "./lookup.ts";
import { toRawOrder } from "./orders.ts";
import { KEY_METADATA, refundOutcome, toRawRefund } from "./refunds.ts";
import { chargeSchema, refundSchema } from "./replies.ts";

const CHARGE_ID = /^[\w-]+$/;
const LISTS_READ = ["charges", "refunds", "customers", "checkout/sessions"];

/** Stripe's charges as orders, for a shop that has no other order system. */
export class StripeSource implements OrderSource {
  readonly id: string;
  readonly dialect: Dialect = { money: "minor", statuses: {} };
  readonly capabilities: Capabilities = {
    actions: ["refund"],
    idempotent: true,
    settlesExchanges: false,
    refundsUnshipped: false,
  };
  readonly #config: StripeSourceConfig;
  readonly #client: StripeClient;

  constructor(config: StripeSourceConfig, fetcher: typeof fetch) {
    this.id = config.id;
    this.#config = config;
    this.#client = new StripeClient(config, fetcher);
  }

  async listOrders(email: string): Read<OrderListing> {
    const found = await new ChargeLookup(this.#client).byEmail(canonicalEmail(email));
    if (!found.ok) return this.#unavailable(found.error.message);
    const { charges, incomplete } = found.value;
    return ok({ orders: charges.map((charge) => toRawOrder(charge, this.#config)), incomplete });
  }

  async getOrder(id: string): Read<RawOrder | null> {
    if (!CHARGE_ID.test(id)) return ok(null);
    const charge = await this.#client.get(`charges/${id}`, {}, chargeSchema);
    if (!charge.ok) return charge.error.code === "missing" ? ok(null) : this.#unavailable(charge.error.message);
    if (charge.value.id !== id) return this.#unavailable("answered with another charge");
    const owned = await new ChargeLookup(this.#client).withOwner(charge.value);
    return owned.ok ? ok(toRawOrder(owned.value, this.#config)) : this.#unavailable(owned.error.message);
  }

  async listRefunds(orderId: string): Read<RawRefund[]> {
    const refunds = await this.#client.all("refunds", { charge: orderId }, refundSchema);
    if (!refunds.ok) return this.#unavailable(refunds.error.message);
    return ok(refunds.value.filter(({ charge }) => (charge ?? orderId) === orderId).map(toRawRefund));
  }

  async findProducts(): Read<RawProduct[]> {
    return ok([]);
  }

  async check(): Promise<Finding[]> {
    const findings: Finding[] = [];
    for (const list of LISTS_READ) {
      const query = { limit: "1", ...(list === "checkout/sessions" && WITH_CHARGES) };
      const page = await this.#client.get(list, query, z.object({ data: z.array(z.unknown()) }));
      findings.push(
        page.ok
          ? { level: "ok", message: `The key can read ${list}.` }
          : { level: "error", message: `Could not read ${list}. ${this.#sentence(page.error.message)}` },
      );
    }
    if (/^[rs]k_test_/.test(this.#config.apiKey)) {
      findings.push({ level: "warning", message: "This is a test key, so it sees no real charges." });
    }
    return findings;
  }

  async write(key: string, action: Action): Promise<WriteOutcome> {
    const outcome = await this.#refund(key, action);
    return { ...outcome, message: outcome.message && this.#sentence(outcome.message) };
  }

  async #refund(key: string, { kind, order, amount }: Action): Promise<WriteOutcome> {
    if (kind !== "refund") return { status: "failed", reference: null, message: `has no call for this ${kind}` };
    // Without an amount, Stripe would refund everything.
    const exact = amount && toStripeAmount(amount);
    if (!exact) return { status: "failed", reference: null, message: "cannot refund exactly this amount" };
    const exchange = await this.#client.post("refunds", key, {
      charge: order.id,
      amount: String(exact),
      reason: "requested_by_customer",
      [`metadata[${KEY_METADATA}]`]: key,
    });
    if (!exchange.ok) return { status: "unknown", reference: null, message: exchange.error.message };
    return refundOutcome(exchange.value);
  }

  #unavailable(predicate: string): Awaited<Read<never>> {
    return fail("source_unavailable", this.#sentence(predicate));
  }

  #sentence(predicate: string): string {
    return sourceSentence(this.id, predicate);
  }
}
