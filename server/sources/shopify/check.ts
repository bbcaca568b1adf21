import { z } from "zod";
import type { Finding } from "../../ports/order-source.ts";
import { API_VERSION, type ShopifyClient } from "./client.ts";
import { orderReplySchema, pageOf } from "./replies.ts";
import { reasonId } from "./returns.ts";

const READABLE_DAYS = 60;
/** The window starts at delivery, while the readable history is counted from the purchase. */
const DELIVERY_DAYS = 14;

const SCOPES = [
  ["read_orders", "error", "no order can be read"],
  ["read_returns", "error", "an order's details cannot be read"],
  ["read_products", "error", "products and an order's details cannot be read"],
  ["write_orders", "warning", "refunds, cancellations and address changes will fail"],
  ["write_returns", "warning", "returns will fail"],
] as const;

const scopesSchema = z.object({
  currentAppInstallation: z.object({ accessScopes: z.array(z.object({ handle: z.string() })) }),
});

const newestSchema = z.object({
  orders: pageOf(z.object({ id: z.string(), name: z.string(), email: z.string().nullish() })),
});

const DATA_HINT =
  "Give the app access to protected customer data (name, email, address and phone), and check that the store's plan includes it.";

/** The scopes do not show whether Shopify withholds customers' details, so a real order is read as a chat reads it. */
async function checkCustomerData(client: ShopifyClient): Promise<Finding> {
  const withheld = (text: string): Finding => ({ level: "error", message: `${client.sentence(text)} ${DATA_HINT}` });
  const newest = await client.run("newestOrders", {}, newestSchema);
  if (!newest.ok) return withheld(`did not give its orders' email addresses. It ${newest.error.message}`);
  const { nodes } = newest.value.orders;
  if (nodes.length === 0) {
    const text = "has no recent order, so nothing shows that an order's email address can be read";
    return { level: "warning", message: `${client.sentence(text)} Place a test order and run this again.` };
  }
  const sample = nodes.find(({ email }) => email);
  if (!sample) return withheld("shows no email address on its newest orders, so no customer would find theirs");
  const whole = await client.run("order", { id: sample.id }, orderReplySchema);
  if (!whole.ok) return withheld(`did not give the details of order ${sample.name}. It ${whole.error.message}`);
  return { level: "ok", message: client.sentence(`shows the email address and details of order ${sample.name}`) };
}

export async function checkStore(client: ShopifyClient, windowDays: number | null): Promise<Finding[]> {
  const finding = (level: Finding["level"], text: string): Finding => ({ level, message: client.sentence(text) });
  const reply = await client.run("scopes", {}, scopesSchema);
  if (!reply.ok) return [finding("error", reply.error.message)];
  const granted = reply.value.currentAppInstallation.accessScopes.map(({ handle }) => handle);
  const has = (scope: string): boolean => granted.includes(scope) || granted.includes(scope.replace("read_", "write_"));

  const findings = [finding("ok", `accepts the credentials, with the scopes ${granted.join(", ")}`)];
  for (const [scope, level, effect] of SCOPES) {
    if (!has(scope)) findings.push(finding(level, `lacks the scope ${scope}, so ${effect}`));
  }
  if (findings.every(({ level }) => level !== "error")) {
    findings.push(await checkCustomerData(client));
    const reason = await reasonId(client, "other");
    if (!reason.ok) findings.push(finding("warning", `cannot open returns. It ${reason.error.message}`));
  }
  if (!has("read_all_orders") && (windowDays === null || windowDays + DELIVERY_DAYS > READABLE_DAYS)) {
    const window = windowDays === null ? "has no end" : `runs for ${windowDays} days after delivery`;
    const text = `shows only ${READABLE_DAYS} days of orders, but the return window ${window}`;
    findings.push(finding("warning", `${text}. Older orders will look missing: request the scope read_all_orders`));
  }
  if (client.servedVersion && client.servedVersion !== API_VERSION) {
    findings.push(finding("warning", `answers as API ${client.servedVersion}, not ${API_VERSION}: update Handrail`));
  }
  return findings;
}
