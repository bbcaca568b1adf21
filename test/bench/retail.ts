// Runs the whole product over the retail data of tau2-bench. See docs/developers/benchmarks.md.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readRetailData } from "../../server/cli/retail-files.ts";
import { checkHarness } from "./retail/harness.ts";
import { checkLookups } from "./retail/lookups.ts";
import { replayTasks } from "./retail/replay.ts";
import { withRetailShop } from "./retail/shop.ts";
import { readTasks } from "./retail/tasks.ts";

const MISSES_SHOWN = 10;

const [folder, only] = process.argv.slice(2);
const SUITES = {
  lookups: (data) => withRetailShop(data, (handrail) => checkLookups(handrail, data)),
  replay: (data) => replayTasks(data, readTasks(folder, data)),
  harness: (data) => checkHarness(folder, data),
};
const chosen = Object.entries(SUITES).filter(([name]) => !only || name === only);
const files = only === "lookups" ? ["db.json"] : ["db.json", "tasks.json"];
if (!folder || chosen.length === 0 || !files.every((file) => existsSync(join(folder, file)))) {
  const names = Object.keys(SUITES).join("|");
  console.error(`Usage: npm run bench:retail -- FOLDER [${names}], where FOLDER holds ${files.join(" and ")}`);
  process.exit(2);
}
const data = readRetailData(folder);

for (const [suiteName, suite] of chosen) {
  const start = performance.now();
  for (const { name, cases, misses } of await suite(data)) {
    console.log(`${name}: ${cases - misses.length} of ${cases}`);
    for (const miss of misses.slice(0, MISSES_SHOWN)) console.log(`  ${miss}`);
    if (misses.length > 0) process.exitCode = 1;
  }
  console.log(`${suiteName}: ${((performance.now() - start) / 1000).toFixed(1)} s`);
}
