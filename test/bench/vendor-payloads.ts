// Usage: npm run bench -- vendor-payloads FOLDER, which holds one folder of published payloads per vendor.
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { stripeChecks } from "./vendor-payloads/stripe.ts";
import { woocommerceChecks } from "./vendor-payloads/woocommerce.ts";

/** What is checked, what the source read, and the figure that the payload states. */
export type Check = [name: string, read: unknown, expected: unknown];

const VENDORS: Record<string, (folder: string) => Promise<Check[]>> = {
  stripe: stripeChecks,
  woocommerce: woocommerceChecks,
};

const folder = process.argv[2];
if (!folder) {
  console.error("Usage: npm run bench -- vendor-payloads FOLDER");
  process.exit(2);
}

for (const [vendor, run] of Object.entries(VENDORS)) {
  const checks = await run(join(folder, vendor));
  const misses = checks.filter(([, read, expected]) => !isDeepStrictEqual(read, expected));
  console.log(`${vendor}: ${checks.length - misses.length} of ${checks.length}`);
  for (const [name, read, expected] of misses) {
    console.log(`  ${name}: read ${JSON.stringify(read)}, expected ${JSON.stringify(expected)}`);
  }
  if (misses.length > 0) process.exitCode = 1;
}
