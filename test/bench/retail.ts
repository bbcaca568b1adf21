// Runs the whole product over the retail data of tau2-bench. See docs/benchmarks.md.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readRetailData } from "./retail/data.ts";
import { checkLookups } from "./retail/lookups.ts";
import { startRetailShop } from "./retail/shop.ts";

const SUITES = [checkLookups];
const MISSES_SHOWN = 10;

const folder = process.argv[2];
if (!folder || !existsSync(join(folder, "db.json"))) {
  console.error("Usage: npm run bench:retail -- FOLDER, where FOLDER holds db.json");
  process.exit(2);
}
const data = readRetailData(folder);

for (const suite of SUITES) {
  const handrail = await startRetailShop(data);
  const start = performance.now();
  try {
    for (const { name, cases, misses } of await suite(handrail, data)) {
      console.log(`${name}: ${cases - misses.length} of ${cases}`);
      for (const miss of misses.slice(0, MISSES_SHOWN)) console.log(`  ${miss}`);
      if (misses.length > 0) process.exitCode = 1;
    }
    const { violations, requests, writes } = handrail.orderApi;
    for (const violation of violations) console.log(`The source refused ${violation}`);
    if (violations.length > 0) process.exitCode = 1;
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    console.log(`${seconds} s, ${requests.length} source requests, ${writes.length} writes`);
  } finally {
    await handrail.close();
  }
}
