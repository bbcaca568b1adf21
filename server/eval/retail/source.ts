import type { Action, ActionKind } from "../../../schema/domain/action.ts";
import type { RawOrder, RawProduct, RawRefund } from "../../../schema/domain/raw-order.ts";
import { ok } from "../../../schema/result.ts";
import type { Capabilities, Dialect, OrderListing, OrderSource, Read, WriteOutcome } from "../../ports/order-source.ts";
import { matchingProducts } from "../scenarios/memory-source.ts";
import { RetailBooks } from "./books.ts";
import { type RetailOrder, servedOrders, servedProducts } from "./data.ts";
import type { Change, RetailTask } from "./tasks.ts";

interface Named {
  order_id: string;
  item_ids: string[];
  payment_method_id: string;
}

/** The benchmark's call for each of Handrail's writes that its shop has. */
const CHANGES: Partial<Record<ActionKind, (named: Named, action: Action, order: RetailOrder) => Change>> = {
  cancel: (named) => ({ name: "cancel_pending_order", arguments: named }),
  return: (named) => ({ name: "return_delivered_order_items", arguments: named }),
  exchange: (named, { lines }, { status }) => ({
    name: status === "pending" ? "modify_pending_order_items" : "exchange_delivered_order_items",
    arguments: { ...named, new_item_ids: lines.map(({ variantId = "" }) => variantId) },
  }),
  change_address: ({ order_id }, { address }) => {
    const { line1 = "", line2 = "", city = "", region = "", postalCode = "", country = "" } = address ?? {};
    return {
      name: "modify_pending_order_address",
      arguments: { order_id, address1: line1, address2: line2, city, state: region, zip: postalCode, country },
    };
  },
};

/** The benchmark's shop as an order API that lasts for one run. */
export class RetailSource implements OrderSource {
  readonly id = "shop";
  readonly dialect: Dialect = { money: "major", statuses: { pending: "paid", processed: "processing" } };
  readonly capabilities: Capabilities = {
    actions: Object.keys(CHANGES) as ActionKind[],
    idempotent: false,
    settlesExchanges: true,
    refundsUnshipped: false,
  };
  readonly books: RetailBooks;
  readonly #task: RetailTask;

  constructor(task: RetailTask) {
    this.#task = task;
    this.books = new RetailBooks(task.data, task.user);
  }

  async listOrders(): Read<OrderListing> {
    return ok({ orders: servedOrders(this.books.data), incomplete: false });
  }

  async getOrder(id: string): Read<RawOrder | null> {
    return ok(servedOrders(this.books.data).find((order) => order.id === id) ?? null);
  }

  async listRefunds(): Read<RawRefund[] | null> {
    return ok(null);
  }

  async findProducts(by: { query: string } | { id: string }): Read<RawProduct[]> {
    return ok(matchingProducts(servedProducts(this.books.data), by));
  }

  async write(key: string, action: Action): Promise<WriteOutcome> {
    const order = this.books.data.orders[action.order.id];
    const toChange = CHANGES[action.kind];
    if (!order || !toChange) return { status: "failed", reference: null, message: "This shop cannot do that." };
    const named = {
      order_id: order.order_id,
      item_ids: action.lines.map(({ id }) => order.items[Number(id) - 1]?.item_id ?? ""),
      payment_method_id: this.#paymentMethod(order),
    };
    const refusal = this.books.apply(toChange(named, action, order));
    return refusal
      ? { status: "failed", reference: null, message: refusal }
      : { status: "succeeded", reference: key, message: null };
  }

  /** Handrail leaves the choice to the shop, which is given the one that this customer wants. */
  #paymentMethod({ order_id, payment_history }: RetailOrder): string {
    const wanted = this.#task.changes.flatMap(({ arguments: given }) =>
      "payment_method_id" in given && given.order_id === order_id ? given.payment_method_id : [],
    );
    return wanted.at(-1) ?? payment_history[0]?.payment_method_id ?? "";
  }
}
