// Usage: npm run bench -- timestamps FILE, a JSON array of {source, raw, zone, expect, why}.
import { readFileSync } from "node:fs";
import { z } from "zod";
import { readTime } from "../../server/normalize/time.ts";

const SERVER_ZONES = ["UTC", "America/Los_Angeles", "Asia/Kathmandu", "Pacific/Kiritimati"];
const rowSchema = z.object({
  source: z.string(),
  raw: z.unknown(),
  zone: z.string().nullable(),
  expect: z.string().nullable(),
  why: z.string(),
});

const file = process.argv[2];
if (!file) {
  console.error("Usage: npm run bench -- timestamps FILE");
  process.exit(2);
}
const rows = z
  .array(rowSchema)
  .min(1)
  .parse(JSON.parse(readFileSync(file, "utf8")));

function read({ raw, zone, why }: z.infer<typeof rowSchema>): string | null {
  return readTime(raw, { timezone: zone ?? undefined, dateOnly: why.startsWith("dateOnly:") }).value;
}

function microseconds(run: () => unknown, times: number): number {
  const start = performance.now();
  for (let i = 0; i < times; i++) run();
  return ((performance.now() - start) * 1000) / times;
}

for (const serverZone of SERVER_ZONES) {
  process.env.TZ = serverZone;
  const misses = rows.filter((row) => read(row) !== row.expect);
  console.log(`TZ=${serverZone}: ${rows.length - misses.length} of ${rows.length}`);
  for (const row of misses) console.log(`  ${row.source}: ${row.raw} gave ${read(row)}, expected ${row.expect}`);
  if (misses.length > 0) process.exitCode = 1;
}
console.log(`ISO with an offset: ${microseconds(() => readTime("2026-05-04T10:20:30+02:00"), 100_000).toFixed(1)} µs`);
console.log(`Mean of the rows: ${(microseconds(() => rows.map(read), 200) / rows.length).toFixed(1)} µs`);
