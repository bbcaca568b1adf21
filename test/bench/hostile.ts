// Usage: npm run bench -- hostile [STEPS] [SEED] [own]

import { z } from "zod";
import { runHostileOwn } from "../hostile/own/run.ts";
import { runHostile } from "../hostile/run.ts";

const whole = z.coerce.number().int().positive();
const given = z.object({ steps: whole.default(100_000), seed: whole.default(1) }).safeParse({
  steps: process.argv[2],
  seed: process.argv[3],
});
if (!given.success) {
  console.error("Usage: npm run bench -- hostile [STEPS] [SEED] [own], both whole numbers above zero");
  process.exit(2);
}

const started = performance.now();
const isOwn = process.argv[4] === "own";
const { steps, counts, breaches } = await (isOwn ? runHostileOwn : runHostile)({
  ...given.data,
  onEpisode: (taken, found) => {
    console.error(`${taken} steps`);
    for (const { seed, rule, detail } of found.slice(0, 3)) console.log(`Seed ${seed}, ${rule}: ${detail}`);
  },
});
for (const [what, times] of Object.entries(counts).sort()) console.log(`${what}: ${times}`);
const { user, system } = process.cpuUsage();
const seconds = `${Math.round((performance.now() - started) / 1000)} s (${Math.round((user + system) / 1e6)} s of CPU)`;
console.log(`${steps} steps in ${seconds}, ${breaches.length} breaches`);
if (breaches.length > 0) process.exitCode = 1;
