import type { RetailData, RetailOrder } from "../../../server/eval/retail/data.ts";
import type { Handrail } from "../../support/handrail.ts";
import { Check } from "./check.ts";
import { callTools, MISSING_ORDER } from "./shop.ts";

const STATUSES = { pending: "paid", processed: "processing", delivered: "delivered", cancelled: "cancelled" };

/** From the recorded payment, which the source never serves as the total, and with none of Handrail's code. */
function expected(order: RetailOrder) {
  const payment = order.payment_history.find(({ transaction_type }) => transaction_type === "payment");
  return {
    orderId: order.order_id.slice(1),
    status: STATUSES[order.status],
    total: `$${payment.amount.toFixed(2)}`,
    street: order.address.address1,
    warnings: [],
  };
}

function seen(result) {
  if (result.error) return result;
  const { orderId, status, total, address, warnings = [] } = result;
  return { orderId, status, total: total?.replaceAll(",", ""), street: address?.line1, warnings };
}

/** Each customer asks for their own orders, for the next customer's, and for one that does not exist. */
export async function checkLookups(handrail: Handrail, data: RetailData): Promise<Check[]> {
  const own = new Check("The owner gets the right order, status and total");
  const foreign = new Check("Another customer gets what a missing order gets");

  const users = Object.values(data.users);
  for (const [index, user] of users.entries()) {
    const others = users[(index + 1) % users.length].orders;
    const ids = [...user.orders, ...others, MISSING_ORDER];
    const chat = await handrail.signedIn(user.email);
    const calls = ids.map((order_id): [string, object] => ["lookup_order", { order_id }]);
    const results = await callTools(handrail, chat, "orders", calls);
    const resultOf = (id: string) => results[ids.indexOf(id)];

    const missing = resultOf(MISSING_ORDER);
    if (missing.error?.code !== "not_found") throw new Error(`A missing order gave ${JSON.stringify(missing)}`);
    for (const id of user.orders) own.record(id, seen(resultOf(id)), expected(data.orders[id]));
    for (const id of others) foreign.record(id, resultOf(id), missing);
  }
  const total = Object.keys(data.orders).length;
  if (total === 0 || own.cases !== total) throw new Error(`The customers list ${own.cases} of ${total} orders`);
  return [own, foreign];
}
