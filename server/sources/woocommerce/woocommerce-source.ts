import { z } from "zod";
import type { Action } from "../../../schema/action.ts";
import { canonicalEmail } from "../../../schema/customer.ts";
import type { OrderStatus } from "../../../schema/order.ts";
import type { RawOrder, RawProduct, RawRefund } from "../../../schema/raw-order.ts";
import { ok } from "../../../schema/result.ts";
import type { WooCommerceSourceConfig } from "../../../schema/sources/woocommerce.ts";
import type {
  Capabilities,
  Dialect,
  Finding,
  OrderListing,
  OrderSource,
  Read,
  WriteOutcome,
} from "../../ports/order-source.ts";
import { check } from "./check.ts";
import { WooClient } from "./client.ts";
import { FULL_PRECISION, toRawOrder } from "./orders.ts";
import { orderSchema, ownerSchema, refundSchema, type WooOrder, type WooRefund } from "./payloads.ts";
import { findProducts, readTags } from "./products.ts";
import { markerOf, toRawRefund } from "./refunds.ts";
import { CLOSED_STATUSES, write } from "./writes.ts";

const STATUSES: Record<string, OrderStatus> = {
  pending: "unpaid",
  "on-hold": "unpaid",
  failed: "unpaid",
  processing: "paid",
  "ready-for-pickup": "processing",
  completed: "shipped",
};

/** Deleted orders, and baskets that never became one. */
const HIDDEN_STATUSES = ["trash", "checkout-draft", "auto-draft"];

/** A WooCommerce store, through REST v3. */
export class WooCommerceSource implements OrderSource {
  readonly id: string;
  readonly dialect: Dialect;
  readonly capabilities: Capabilities = {
    actions: ["refund", "cancel", "change_address"],
    idempotent: false,
    settlesExchanges: false,
    refundsUnshipped: false,
  };
  readonly #client: WooClient;

  constructor(config: WooCommerceSourceConfig, fetcher: typeof fetch) {
    this.id = config.id;
    this.dialect = { money: "major", statuses: { ...STATUSES, ...config.statuses } };
    this.#client = new WooClient(config, fetcher);
  }

  /** Only `search` finds guests' orders, and it matches substrings of many fields. */
  async listOrders(email: string): Read<OrderListing> {
    const rows = await this.#client.all("orders", z.unknown(), { search: email, ...FULL_PRECISION });
    if (!rows.ok) return rows;
    if (!rows.value) return this.#client.unavailable("answered HTTP 404. Check baseUrl, and that permalinks are on");
    const listing: OrderListing = { orders: [], incomplete: false };
    for (const row of rows.value) {
      const owner = ownerSchema.safeParse(row).data;
      if (owner && canonicalEmail(owner.billing.email ?? "") !== canonicalEmail(email)) continue;
      const order = orderSchema.safeParse(row).data;
      if (!order) listing.incomplete = true;
      else if (!HIDDEN_STATUSES.includes(order.status)) listing.orders.push(toRawOrder(order));
    }
    return ok(listing);
  }

  async getOrder(id: string): Read<RawOrder | null> {
    const read = await this.#order(id);
    if (!read.ok) return read;
    const order = read.value;
    if (!order || HIDDEN_STATUSES.includes(order.status)) return ok(null);
    const [refunds, tags] = await Promise.all([
      order.refunds.length > 0 ? this.#refunds(id) : ok([]),
      readTags(this.#client, order),
    ]);
    if (!refunds.ok) return refunds;
    return tags.ok ? ok(toRawOrder(order, refunds.value ?? [], tags.value)) : tags;
  }

  async listRefunds(orderId: string): Read<RawRefund[] | null> {
    const refunds = await this.#refunds(orderId);
    if (!refunds.ok) return refunds;
    const isCancel = (refund: WooRefund): boolean => markerOf(refund)?.kind === "cancel";
    const order = refunds.value?.some(isCancel) ? await this.#order(orderId) : ok(null);
    if (!order.ok) return order;
    // The ledger settles a cancellation by its refund, which is only half of it while the order can still ship.
    const isOpen = !CLOSED_STATUSES.includes(order.value?.status ?? "");
    const toRaw = (refund: WooRefund): RawRefund =>
      isOpen && isCancel(refund) ? { ...toRawRefund(refund), status: "unknown" } : toRawRefund(refund);
    return ok(refunds.value?.map(toRaw) ?? null);
  }

  findProducts(by: { query: string } | { id: string }): Read<RawProduct[]> {
    return findProducts(this.#client, by);
  }

  check({ windowDays }: { windowDays: number | null }): Promise<Finding[]> {
    return check(this.#client, windowDays);
  }

  async write(key: string, action: Action): Promise<WriteOutcome> {
    const outcome = await write(this.#client, key, action);
    return { ...outcome, message: outcome.message && this.#client.sentence(outcome.message) };
  }

  async #order(id: string): Read<WooOrder | null> {
    if (!/^\d+$/.test(id)) return ok(null);
    const order = await this.#client.one(`orders/${id}`, orderSchema, FULL_PRECISION);
    return order.ok && order.value && order.value.id !== id
      ? this.#client.unavailable("answered with another order")
      : order;
  }

  async #refunds(id: string): Read<WooRefund[] | null> {
    return /^\d+$/.test(id) ? this.#client.all(`orders/${id}/refunds`, refundSchema, FULL_PRECISION) : ok(null);
  }
}
