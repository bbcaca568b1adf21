import { SAMPLE_CUSTOMER, type Scenario, type ScenarioOrder } from "../../../schema/config/scenario.ts";
import type { Action } from "../../../schema/domain/action.ts";
import { toDecimal } from "../../../schema/domain/currency.ts";
import type { RawOrder, RawProduct, RawRefund } from "../../../schema/domain/raw-order.ts";
import { fail, ok } from "../../../schema/result.ts";
import { BUILT_IN_KINDS, TRAITS } from "../../actions/traits.ts";
import type { Capabilities, Dialect, OrderListing, OrderSource, Read, WriteOutcome } from "../../ports/order-source.ts";

/** A scenario's orders and products, as an order API that lasts for one run. */
export class MemorySource implements OrderSource {
  readonly id = "shop";
  readonly dialect: Dialect = { money: "major", statuses: {} };
  readonly capabilities: Capabilities = {
    actions: BUILT_IN_KINDS,
    idempotent: false,
    settlesExchanges: false,
    refundsUnshipped: false,
  };
  readonly #scenario: Scenario;
  readonly #orders: RawOrder[];
  readonly #refunds: (RawRefund & { orderId: string })[] = [];

  constructor(scenario: Scenario, now: number) {
    this.#scenario = scenario;
    this.#orders = scenario.orders.map((order) => toRawOrder(order, now));
  }

  listOrders(email: string): Read<OrderListing> {
    return this.#read({ orders: this.#orders.filter((order) => order.email === email), incomplete: false });
  }

  getOrder(id: string): Read<RawOrder | null> {
    return this.#read(this.order(id));
  }

  listRefunds(orderId: string): Read<RawRefund[]> {
    return this.#read(this.#refunds.filter((refund) => refund.orderId === orderId));
  }

  findProducts(by: { query: string } | { id: string }): Read<RawProduct[]> {
    return this.#read(matchingProducts(this.#scenario.products, by));
  }

  async write(key: string, { kind, order: ref, amount, address, lines }: Action): Promise<WriteOutcome> {
    const order = this.order(ref.id);
    if (!order || this.#scenario.source !== "up") return { status: "failed", reference: null, message: "refused" };
    const { claims, pays } = TRAITS[kind];
    if (claims === "order") order.status = "cancelled";
    if (address) order.address = address;
    if (pays === "on_arrival") order.returns = [...(order.returns ?? []), { id: key, key, status: "open", lines }];
    if (pays === "exact" && amount) {
      this.#refunds.push({ orderId: order.id, id: key, key, amount: toDecimal(amount), status: "succeeded" });
    }
    return { status: "succeeded", reference: key, message: null };
  }

  order(id: string): RawOrder | null {
    return this.#orders.find((order) => order.id === id) ?? null;
  }

  async #read<Value>(value: Value): Read<Value> {
    if (this.#scenario.source === "down") return fail("source_unavailable", "The order system did not answer.");
    return ok(structuredClone(value));
  }
}

export function matchingProducts(products: RawProduct[], by: { query: string } | { id: string }): RawProduct[] {
  return products.filter(({ id, name }) =>
    "id" in by ? id === by.id : words(by.query).some((word) => words(`${id} ${name}`).includes(word)),
  );
}

function words(text: string): string[] {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => word.replace(/s$/, ""));
}

function toRawOrder(order: ScenarioOrder, now: number): RawOrder {
  const at = (offset?: number): string | null => (offset === undefined ? null : new Date(now + offset).toISOString());
  return {
    ...order,
    customerName: order.email === SAMPLE_CUSTOMER.email ? SAMPLE_CUSTOMER.name : null,
    placedAt: at(order.placedAt),
    shippedAt: at(order.shippedAt),
    deliveredAt: at(order.deliveredAt),
    shipments: order.shipments.map((shipment) => ({
      ...shipment,
      expectedAt: at(shipment.expectedAt),
      deliveredAt: at(shipment.deliveredAt),
      events: shipment.events.map((scan) => ({ ...scan, at: at(scan.at) })),
    })),
  };
}
