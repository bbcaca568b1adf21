// How long an erasure keeps a large store's server from all other work.
import { routeTo, text } from "../stand-ins/messages-api.ts";
import { succeeded } from "../support/http.ts";
import { sampleLine, sampleOrder } from "../support/orders.ts";
import { fill } from "./load/fill.ts";
import { askProbe, startProbed } from "./load/probed.ts";

const CHATS = Number(process.argv[2] ?? 100_000);
const CUSTOMERS = 5;

const handrail = await startProbed(
  {
    model: { route: () => routeTo("general"), respond: () => text("Happy to help.") },
    orders: [sampleOrder({ lines: [sampleLine()] })],
  },
  "block-probe.js",
);
try {
  console.log(await fill(handrail, CHATS));
  await succeeded(handrail.staff.get("/v1/queue"));
  console.log("| Erasure | Took | Longest block | Most CPU in one block |\n| --- | --- | --- | --- |");
  for (let n = 1; n <= CUSTOMERS; n++) {
    await askProbe(handrail);
    const start = performance.now();
    const held = await succeeded(handrail.staff.post(`/v1/customers/sample-${n * 5}@example.com/erase`, {}));
    const took = performance.now() - start;
    if (held.conversations !== 2 || held.tickets !== 1) throw new Error(`It found ${JSON.stringify(held)}`);
    const { wall, cpu } = await askProbe<{ wall: number; cpu: number }>(handrail);
    console.log(`| ${n} | ${[took, wall, cpu].map((ms) => `${ms.toFixed(0)} ms`).join(" | ")} |`);
  }
} finally {
  await handrail.close();
}
