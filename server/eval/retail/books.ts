import { readCountry } from "../../../schema/domain/country.ts";
import type { RetailAddress, RetailData, RetailOrder, RetailUser } from "./data.ts";
import type { Change } from "./tasks.ts";

type OrderChange = Exclude<Change, { name: "modify_user_address" }>;
type Swap = Extract<Change, { name: "modify_pending_order_items" }>["arguments"];

function cents(price: number): number {
  return Math.round(price * 100);
}

/** Letter case, spacing and the spelling of a country are no difference. */
function addressText({ address1, address2, city, state, zip, country }: RetailAddress): string {
  const parts = [address1, address2, city, state, zip, readCountry(country) ?? country];
  return parts
    .join(" ")
    .replace(/[\s,]+/g, " ")
    .trim()
    .toUpperCase();
}

/** One customer's records in the benchmark's shop, which takes and refuses changes by that shop's rules. */
export class RetailBooks {
  readonly data: RetailData;
  readonly #user: RetailUser;
  /** By order. The shop takes one cancellation, return or change of items for each, and no more. */
  readonly #done = new Map<string, string>();
  readonly #payments = new Map<string, string>();

  constructor(data: RetailData, user: RetailUser) {
    this.#user = structuredClone(user);
    this.data = { ...data, orders: structuredClone(data.orders) };
  }

  /** Gives the shop's reason if it refuses. */
  apply(change: Change): string | null {
    if (change.name === "modify_user_address") {
      this.#user.address = change.arguments;
      return null;
    }
    const order = this.data.orders[change.arguments.order_id];
    if (!order) return "There is no such order.";
    const needs = change.name.includes("pending") ? "pending" : "delivered";
    if (order.status !== needs) return `The order is not ${needs}.`;
    const isFinal = change.name !== "modify_pending_order_address" && change.name !== "modify_pending_order_payment";
    if (isFinal && this.#done.has(order.order_id)) return "An order can be returned or changed only once.";
    return this.#change(order, change);
  }

  /** What can differ between two runs, as sentences. The order of the changes does not show in it. */
  state(): string[] {
    return [
      `the account's address is ${addressText(this.#user.address)}`,
      ...Object.values(this.data.orders).flatMap(({ order_id: id, address }) => [
        `${id} goes to ${addressText(address)}`,
        `${id} ${this.#done.get(id) ?? "keeps its items"}`,
        `${id} is paid ${this.#payments.get(id) ?? "as before"}`,
      ]),
    ];
  }

  #change(order: RetailOrder, change: OrderChange): string | null {
    switch (change.name) {
      case "modify_pending_order_address":
        order.address = change.arguments;
        return null;
      case "modify_pending_order_payment":
        this.#payments.set(order.order_id, `by ${change.arguments.payment_method_id}`);
        return null;
      case "cancel_pending_order":
        for (const { payment_method_id, amount } of order.payment_history) this.#charge(payment_method_id, -amount);
        order.status = "cancelled";
        this.#done.set(order.order_id, "is cancelled");
        return null;
      case "return_delivered_order_items":
        if (!itemsOf(order, change.arguments.item_ids)) return "The order has no such item.";
        this.#done.set(order.order_id, `has a return of ${change.arguments.item_ids.toSorted().join(", ")}`);
        return null;
      default:
        return this.#swap(order, change.arguments);
    }
  }

  #swap(order: RetailOrder, { item_ids, new_item_ids, payment_method_id }: Swap): string | null {
    const pairs = (itemsOf(order, item_ids) ?? []).flatMap((item, index) => {
      const variant = this.data.products[item.product_id]?.variants[new_item_ids[index] ?? ""];
      return variant?.available ? [{ item, variant }] : [];
    });
    if (pairs.length !== item_ids.length) return "An item is not in the order, or its new variant is not in stock.";
    const difference = pairs.reduce((sum, { item, variant }) => sum + cents(variant.price) - cents(item.price), 0);
    const balance = this.#user.payment_methods[payment_method_id]?.balance;
    if (balance !== undefined && cents(balance) < difference) return "The gift card does not cover the difference.";

    this.#done.set(
      order.order_id,
      `has ${item_ids.toSorted().join(", ")} changed to ${new_item_ids.toSorted().join(", ")}`,
    );
    if (order.status !== "pending") return null;
    this.#charge(payment_method_id, difference / 100);
    for (const { item, variant } of pairs)
      Object.assign(item, { item_id: variant.item_id, price: variant.price, options: variant.options });
    return null;
  }

  #charge(methodId: string, amount: number): void {
    const method = this.#user.payment_methods[methodId];
    if (method?.balance !== undefined) method.balance -= amount;
  }
}

/** A repeated id means the order's next item with it. Null if one is not there. */
function itemsOf({ items }: RetailOrder, ids: string[]): RetailOrder["items"] | null {
  const left = [...items];
  const found = ids.flatMap((id) => {
    const index = left.findIndex(({ item_id }) => item_id === id);
    return index < 0 ? [] : left.splice(index, 1);
  });
  return found.length === ids.length ? found : null;
}
