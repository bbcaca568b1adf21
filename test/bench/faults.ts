// Usage: npm run bench -- faults [CONVERSATIONS] [SEED]
import { z } from "zod";
import { runFaults } from "../faults/run.ts";

const whole = z.coerce.number().int().positive();
const given = z.object({ conversations: whole.default(1000), seed: whole.default(1) }).safeParse({
  conversations: process.argv[2],
  seed: process.argv[3],
});
if (!given.success) {
  console.error("Usage: npm run bench -- faults [CONVERSATIONS] [SEED], both whole numbers above zero");
  process.exit(2);
}

const { counts, failures } = await runFaults({
  ...given.data,
  onEpisode: (played, found) => console.error(`${played} conversations`, ...new Set(found)),
});
for (const [what, times] of Object.entries(counts).sort()) console.log(`${what}: ${times}`);
for (const failure of failures.slice(0, 10)) console.log(failure);
const { user, system } = process.cpuUsage();
const seconds = Math.round((user + system) / 1e6);
console.log(`${counts.conversations} conversations in ${seconds} s of CPU, ${failures.length} failures`);
if (failures.length > 0) process.exitCode = 1;
