import { z } from "zod";
import type { Finding } from "../../ports/order-source.ts";
import type { WooClient } from "./client.ts";
import { readGateways } from "./gateways.ts";

const HINT =
  "Check the key, that baseUrl is the site's final HTTPS address, and that permalinks are on. If the host strips the Authorization header, set auth: query.";

export async function check(client: WooClient): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const list of ["orders", "products"]) {
    const read = await client.one(list, z.array(z.unknown()), { per_page: "1" });
    if (!read.ok || !read.value) {
      const cause = read.ok ? client.sentence("answered HTTP 404") : read.error.message;
      return [...findings, { level: "error", message: `Cannot read ${list}. ${cause} ${HINT}` }];
    }
    findings.push({ level: "ok", message: `The key can read ${list}.` });
  }

  const warn = (message: string): number => findings.push({ level: "warning", message });
  warn("WooCommerce does not show whether a key can write. Make sure that it is Read/Write.");
  const gateways = await readGateways(client);
  if (!gateways) warn("The key cannot list payment methods, so one that cannot refund is found out only by trying.");
  const manual = (gateways ?? [])
    .filter(({ enabled, method_supports }) => enabled && method_supports?.includes("refunds") === false)
    .map(({ id }) => id);
  if (manual.length > 0) warn(`These payment methods must be paid back by hand: ${manual.join(", ")}.`);
  return findings;
}
