// The retail domain of tau2-bench (Sierra Research, MIT), reshaped as a shop's order API would serve it.
import { z } from "zod";
import type { RawOrder, RawProduct } from "../../../schema/domain/raw-order.ts";

const options = z.record(z.string(), z.string());
export const addressSchema = z.object({
  address1: z.string(),
  address2: z.string(),
  city: z.string(),
  state: z.string(),
  zip: z.string(),
  country: z.string(),
});
const orderSchema = z.object({
  order_id: z.string(),
  user_id: z.string(),
  status: z.enum(["pending", "processed", "delivered", "cancelled"]),
  address: addressSchema,
  items: z.array(
    z.object({ name: z.string(), product_id: z.string(), item_id: z.string(), price: z.number(), options }),
  ),
  fulfillments: z.array(z.object({ tracking_id: z.array(z.string()) })),
  payment_history: z.array(
    z.object({ transaction_type: z.enum(["payment", "refund"]), amount: z.number(), payment_method_id: z.string() }),
  ),
});
const userSchema = z.object({
  user_id: z.string(),
  name: z.object({ first_name: z.string(), last_name: z.string() }),
  email: z.string(),
  address: addressSchema,
  orders: z.array(z.string()),
  /** Only a gift card has a balance. */
  payment_methods: z.record(z.string(), z.object({ balance: z.number().optional() })),
});
const productSchema = z.object({
  product_id: z.string(),
  name: z.string(),
  variants: z.record(z.string(), z.object({ item_id: z.string(), options, available: z.boolean(), price: z.number() })),
});
export const databaseSchema = z.object({
  orders: z.record(z.string(), orderSchema),
  users: z.record(z.string(), userSchema),
  products: z.record(z.string(), productSchema),
});

export type RetailData = z.infer<typeof databaseSchema>;
export type RetailOrder = z.infer<typeof orderSchema>;
export type RetailUser = z.infer<typeof userSchema>;
export type RetailAddress = z.infer<typeof addressSchema>;

export function nameOf({ name }: RetailUser): string {
  return `${name.first_name} ${name.last_name}`;
}

function servedAddress(address: RetailAddress, name: string): RawOrder["address"] {
  const { address1: line1, address2: line2, city, state: region, zip: postalCode, country } = address;
  return { name, line1, line2, city, region, postalCode, country };
}

/** Statuses keep their spelling, and the total is a sum of floats with its noise left in. */
export function servedOrders({ orders, users }: RetailData): RawOrder[] {
  return Object.values(orders).map(({ order_id, user_id, status, address, items, fulfillments, payment_history }) => {
    const user = users[user_id];
    const customerName = user ? nameOf(user) : "";
    return {
      id: order_id,
      email: user?.email ?? null,
      customerId: user_id,
      customerName,
      status,
      currency: "USD",
      total: items.reduce((sum, { price }) => sum + price, 0),
      refunded: payment_history.find(({ transaction_type }) => transaction_type === "refund")?.amount,
      address: servedAddress(address, customerName),
      // An item id names a variant and can repeat, so a line goes by its position.
      lines: items.map(({ name, price, options, product_id, item_id }, index) => ({
        id: String(index + 1),
        name,
        quantity: 1,
        price,
        options,
        productId: product_id,
        variantId: item_id,
      })),
      shipments: fulfillments.flatMap(({ tracking_id }) => tracking_id.map((trackingNumber) => ({ trackingNumber }))),
    };
  });
}

export function servedProducts({ products }: RetailData): RawProduct[] {
  return Object.values(products).map(({ product_id, name, variants }) => ({
    id: product_id,
    name,
    variants: Object.values(variants).map(({ item_id, ...variant }) => ({ id: item_id, ...variant })),
  }));
}
