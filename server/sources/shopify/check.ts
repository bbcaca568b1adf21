import { z } from "zod";
import type { Finding } from "../../ports/order-source.ts";
import { API_VERSION, type ShopifyClient } from "./client.ts";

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
