import { z } from "zod";
import type { Action } from "../../../schema/action.ts";
import { readCountry } from "../../../schema/country.ts";
import { readOrderStatus } from "../../normalize/status.ts";
import type { WriteOutcome } from "../../ports/order-source.ts";
import type { ShopifyClient } from "./client.ts";
import { globalId, noteWithKey, shortId } from "./ids.ts";
import { failed, succeeded, unanswered, unknown, withoutResult } from "./outcomes.ts";
import { orderReplySchema, pageOf, userErrorsSchema as userErrors } from "./replies.ts";
import { DIALECT, statusOf } from "./to-raw.ts";

const POLL_DELAYS_MS = [0, 250, 750, 1500];

const node = z.object({ id: z.string() });
const cancelSchema = z.object({ orderCancel: z.object({ job: node.nullish(), orderCancelUserErrors: userErrors }) });
const progressSchema = z.object({
  job: z.object({ done: z.boolean() }).nullish(),
  order: z.object({ cancelledAt: z.string().nullish() }),
});
const updateSchema = z.object({ orderUpdate: z.object({ order: node.nullish(), userErrors }) });
const returnSchema = z.object({ returnCreate: z.object({ return: node.nullish(), userErrors }) });
const returnableItem = z.object({ quantity: z.int(), fulfillmentLineItem: node.extend({ lineItem: node }) });
const returnableSchema = z
  .object({ returnableFulfillments: pageOf(z.object({ returnableFulfillmentLineItems: pageOf(returnableItem) })) })
  .transform(({ returnableFulfillments }) => returnableFulfillments);

/** Shopify cancels in a background job, so only `cancelledAt` shows that it happened. */
export async function cancel(client: ShopifyClient, key: string, action: Action): Promise<WriteOutcome> {
  const id = globalId("Order", action.order.id);
  const reply = await client.run("orderCancel", { orderId: id, note: noteWithKey(key, action.reason) }, cancelSchema);
  if (!reply.ok) return unanswered(reply.error);
  const { job, orderCancelUserErrors } = reply.value.orderCancel;
  if (!job || orderCancelUserErrors) return withoutResult(orderCancelUserErrors);
  for (const delay of POLL_DELAYS_MS) {
    await new Promise((resolve) => setTimeout(resolve, delay));
    const progress = await client.run("cancellation", { id, job: job.id }, progressSchema);
    if (!progress.ok) break;
    if (progress.value.order.cancelledAt) return succeeded(shortId(job.id));
    if (progress.value.job?.done) return unknown("finished its job, but does not show the order as cancelled");
  }
  return { status: "pending", reference: shortId(job.id), message: null };
}

/** Shopify overwrites the whole address, and is not known to refuse for an order that has shipped. */
export async function changeAddress(client: ShopifyClient, { order, address }: Action): Promise<WriteOutcome> {
  const countryCode = readCountry(address?.country ?? "");
  if (!address || !countryCode) return failed("needs an address with a known country");
  const id = globalId("Order", order.id);
  const current = await client.run("order", { id }, orderReplySchema);
  if (!current.ok) return failed(current.error.message);
  const found = current.value.order;
  if (!found || readOrderStatus(statusOf(found), DIALECT.statuses) !== "paid") {
    return failed("no longer shows the order as waiting to be sent");
  }
  const names = address.name.split(/\s+/);
  const isRegionCode = /^[A-Z0-9-]{1,5}$/.test(address.region);
  const shippingAddress = {
    firstName: names.slice(0, -1).join(" "),
    lastName: names.at(-1),
    address1: address.line1,
    address2: address.line2,
    city: address.city,
    ...(address.region && (isRegionCode ? { provinceCode: address.region } : { province: address.region })),
    zip: address.postalCode,
    countryCode,
    phone: found.shippingAddress?.phone,
  };
  const reply = await client.run("orderUpdate", { input: { id, shippingAddress } }, updateSchema);
  if (!reply.ok) return unanswered(reply.error);
  const { order: updated, userErrors: errors } = reply.value.orderUpdate;
  return updated && !errors ? succeeded(null) : withoutResult(errors);
}

/** A return names fulfilled items, and one line's units may have left in several parcels. */
export async function openReturn(client: ShopifyClient, key: string, action: Action): Promise<WriteOutcome> {
  const orderId = globalId("Order", action.order.id);
  const returnable = await client.all("returnable", { id: orderId }, returnableSchema);
  if (!returnable.ok) return failed(returnable.error.message);
  const items = returnable.value.flatMap((parcel) => parcel.returnableFulfillmentLineItems.nodes);
  const returnReasonNote = noteWithKey(key, action.reason);
  const returnLineItems = [];
  for (const line of action.lines) {
    let wanted = line.quantity;
    for (const { fulfillmentLineItem: item, quantity: most } of items) {
      const quantity = shortId(item.lineItem.id) === line.id ? Math.min(wanted, most) : 0;
      if (quantity > 0) returnLineItems.push({ fulfillmentLineItemId: item.id, quantity, returnReasonNote });
      wanted -= quantity;
    }
    if (wanted > 0) return failed(`has too few returnable units of ${line.name}`);
  }
  const reply = await client.run("returnCreate", { input: { orderId, returnLineItems } }, returnSchema);
  if (!reply.ok) return unanswered(reply.error);
  const { return: made, userErrors: errors } = reply.value.returnCreate;
  return made ? succeeded(shortId(made.id)) : withoutResult(errors);
}
