// Usage: npm run bench -- hostile-mail [MOVES] [SEED]
import { z } from "zod";
import { runHostileMail } from "../hostile/mail/run.ts";

const whole = z.coerce.number().int().positive();
const [moves, seed] = z.tuple([whole.default(5000), whole.default(1)]).parse([process.argv[2], process.argv[3]]);

const { counts, breaches } = await runHostileMail({ moves, seed });
for (const breach of breaches.slice(0, 20)) console.log(`Seed ${breach.seed}, ${breach.rule}: ${breach.detail}`);
for (const [what, times] of Object.entries(counts).sort()) console.log(`${what}: ${times}`);
console.log(`${breaches.length} breaches`);
if (breaches.length > 0) process.exitCode = 1;
