import { currencyDigits, toDecimal } from "../../../schema/currency.ts";
import type { PaymentMethod } from "../../../schema/order.ts";
import type { RawOrder } from "../../../schema/raw-order.ts";
import { plainText } from "./client.ts";
import type { WooContact, WooLine, WooOrder, WooRefund } from "./payloads.ts";

/** The default of two decimals would round dinars, and each line's tax. */
export const FULL_PRECISION = { dp: "8" };

/** WooCommerce's own gateways, none of which can pay back. */
const BY_HAND = new Map<string, PaymentMethod>([
  ["cod", "cash_on_delivery"],
  ["bacs", "bank_transfer"],
  ["cheque", "bank_transfer"],
  ["", "unknown"],
]);

/** How an order was paid, if no gateway can pay it back. */
export function manualMethod({ payment_method: method, total }: WooOrder): PaymentMethod | undefined {
  return typeof method === "string" && Number(total) !== 0 ? BY_HAND.get(method) : undefined;
}

/** The sum of decimals in whole minor units, a half rounded up. NaN if one is unreadable. */
export function roundedSum(currency: string, ...decimals: (string | null | undefined)[]): number {
  const major = decimals.reduce((total, decimal) => total + Number(decimal ?? 0), 0);
  return Math.round(Number((major * 10 ** currencyDigits(currency.toUpperCase())).toFixed(6)));
}

export function refundedMinor({ currency, refunds }: WooOrder): number {
  return Math.abs(roundedSum(currency, ...refunds.map(({ total }) => total)));
}

/** The `_gmt` times are UTC but do not say so. */
export function utc(time: string | null | undefined): string | null {
  return time ? time.replace(/(T\d\d:\d\d:\d\d)$/, "$1Z") : null;
}

export function toRawOrder(order: WooOrder, refunds: WooRefund[] = [], tags = new Map<string, string[]>()): RawOrder {
  const { currency, shipping } = order;
  const method = manualMethod(order);
  const refunded = refundedUnits(order, refunds);
  return {
    id: order.id,
    number: order.number || order.id,
    email: order.billing.email ?? null,
    customerId: unlessZero(order.customer_id),
    customerName: fullName(order.billing) || null,
    status: order.status,
    currency,
    total: order.total,
    shipping: spell(roundedSum(currency, order.shipping_total, order.shipping_tax), currency),
    refunded: spell(refundedMinor(order), currency),
    placedAt: utc(order.date_created_gmt),
    shippedAt: utc(order.date_completed_gmt),
    address: shipping?.address_1 ? toAddress(shipping) : null,
    lines: order.line_items.map((line) => ({
      id: line.id,
      name: plainText(line.name),
      quantity: line.quantity,
      ...lineAmounts(line, currency),
      productId: unlessZero(line.product_id),
      variantId: unlessZero(line.variation_id),
      options: unlessZero(line.variation_id) ? optionsOf(line) : {},
      tags: tags.get(line.product_id ?? "") ?? [],
      refundedQuantity: refunded.get(line.id) ?? 0,
    })),
    ...(method && { payments: [{ id: order.payment_method || null, method, amount: order.total }] }),
  };
}

function spell(minor: number, currency: string): string {
  return Number.isSafeInteger(minor) ? toDecimal({ minor, currency: currency.toUpperCase() }) : "unreadable";
}

/** Whole minor units, chosen so that price × quantity − discount + tax is what the line cost. */
function lineAmounts(line: WooLine, currency: string): { price: string; discount: string; tax: string } {
  const net = roundedSum(currency, line.total);
  const listed = Math.max(net, roundedSum(currency, line.subtotal));
  const price = line.quantity > 0 ? Math.ceil(listed / line.quantity) : 0;
  return {
    price: spell(price, currency),
    discount: spell(Math.max(0, price * line.quantity - net), currency),
    tax: spell(roundedSum(currency, line.total, line.total_tax) - net, currency),
  };
}

/** A refund's lines have ids of their own and negative quantities. */
function refundedUnits(order: WooOrder, refunds: WooRefund[]): Map<string, number> {
  const units = new Map<string, number>();
  for (const item of refunds.flatMap(({ line_items }) => line_items)) {
    const isSameProduct = (line: WooLine): boolean =>
      line.product_id === item.product_id && line.variation_id === item.variation_id;
    const named = item.meta_data.find(({ key }) => key === "_refunded_item_id")?.value;
    const id = String(named ?? order.line_items.find(isSameProduct)?.id);
    units.set(id, (units.get(id) ?? 0) + Math.ceil(Math.abs(item.quantity)));
  }
  return units;
}

/** Keys that start with an underscore are private to plugins. */
function optionsOf({ meta_data }: WooLine): Record<string, string> {
  return Object.fromEntries(
    meta_data.flatMap(({ key, value, display_key, display_value }) =>
      key.startsWith("_") || typeof value !== "string"
        ? []
        : [[plainText(display_key ?? key.replace(/^pa_/, "")), plainText(display_value ?? value)]],
    ),
  );
}

function toAddress(contact: WooContact): RawOrder["address"] {
  const { address_1: line1, address_2: line2, city, state: region, postcode: postalCode, country } = contact;
  return { name: fullName(contact), line1, line2, city, region, postalCode, country };
}

function fullName({ first_name, last_name }: WooContact): string {
  return `${first_name ?? ""} ${last_name ?? ""}`.trim();
}

/** Zero stands for a guest, a deleted product, or no variation. */
function unlessZero(id: string | null | undefined): string | null {
  return id && id !== "0" ? id : null;
}
