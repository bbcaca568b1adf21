// Times the same requests on two built servers, one with ten times the other's history.
import { randomUUID } from "node:crypto";
import { blocksOf, call, type MessagesRequest, routeTo, text } from "../stand-ins/messages-api.ts";
import { type Handrail, startHandrail } from "../support/handrail.ts";
import { succeeded } from "../support/http.ts";
import { CUSTOMER_A, sampleLine, sampleOrder } from "../support/orders.ts";
import { fill } from "./load/fill.ts";
import { follow, percentile } from "./load/measure.ts";

const LARGE = Number(process.argv[2] ?? 100_000);
// The smaller store must hold the order and the customer that are searched for.
if (!(LARGE >= 10_000 && LARGE % 10 === 0)) {
  console.error("Usage: npm run bench -- growth [CONVERSATIONS], a multiple of 10 from 10000 up");
  process.exit(2);
}
const ROUNDS = 15;
const MOST_RATIO = 2;
const COMPLAINT = "Another mug is broken";

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Asks for a refund of order 1002 when the customer does. The decision on it totals each of the caps. */
function respond({ messages }: MessagesRequest) {
  const last = blocksOf(messages.at(-1).content).at(-1);
  if (last.type === "tool_result" && last.is_error) throw new Error(`The tool failed: ${JSON.stringify(last)}`);
  if (last.type !== "text" || !last.text.includes(COMPLAINT)) return text("Happy to help.");
  const items = [{ line_id: sampleLine().id, quantity: 1 }];
  return call("process_refund", { order_id: "1002", items, reason: "damaged" });
}

const turn = (message: string, expected: string) => async (handrail: Handrail) => {
  const chat = await handrail.signedIn(CUSTOMER_A);
  let end = (): void => {};
  const ended = new Promise<void>((resolve) => {
    end = resolve;
  });
  const stream = await follow(handrail.url, chat, ({ type }) => type === "turn_ended" && end());
  const took = await timed(() => Promise.all([succeeded(chat.send(`${message}, ${randomUUID()}`)), ended]));
  stream.destroy();
  await chat.waitFor(expected);
  return took;
};

const read =
  (path: string, { findsNone = false } = {}) =>
  async (handrail: Handrail) => {
    let body: { items?: unknown[] };
    const took = await timed(async () => {
      body = await succeeded(handrail.staff.get(path));
    });
    if (body.items?.length === 0 && !findsNone) throw new Error(`${path} found nothing`);
    return took;
  };

const MEASURES = {
  "A signed-in customer's first turn": turn("A question", "message"),
  "A turn that proposes a refund": turn(COMPLAINT, "proposal"),
  "The queue": read("/v1/tickets?status=open,claimed&order=queue"),
  "The queue's counts": read("/v1/queue"),
  "Resolved tickets": read("/v1/tickets?status=resolved"),
  "Ticket search, one order": read("/v1/tickets?q=R1000X"),
  "Ticket search, a word in every ticket": read("/v1/tickets?q=refund"),
  "Chat search, one order": read("/v1/chats?q=R1000X"),
  "Chat search, a word in every chat": read("/v1/chats?q=refund"),
  "Ledger, one order": read("/v1/ledger?q=R1000X"),
  "Ledger, a status that none has": read("/v1/ledger?status=failed", { findsNone: true }),
  "Ledger, a kind that none has": read("/v1/ledger?kind=exchange", { findsNone: true }),
  "Ledger, approved by staff, which none was": read("/v1/ledger?by=staff", { findsNone: true }),
  "Ledger, one customer": read("/v1/ledger?q=sample-500@example.com"),
  "Ledger, a day before the first entry": read("/v1/ledger?from=2020-01-01&to=2020-01-01", { findsNone: true }),
  "Report on 30 days": read("/v1/reports?days=30"),
};

const servers: Handrail[] = [];
try {
  const stored = [];
  for (const conversations of [LARGE / 10, LARGE]) {
    const handrail = await startHandrail({
      runtime: "process",
      model: { route: () => routeTo("refunds"), respond },
      orders: ["1001", "1002"].map((id) => sampleOrder({ id, lines: [sampleLine()] })),
    });
    servers.push(handrail);
    stored.push(await fill(handrail, conversations));
  }
  console.log(`| Median of ${ROUNDS} | ${stored.join(" | ")} | Ratio |\n| --- | --- | --- | --- |`);
  for (const [name, measure] of Object.entries(MEASURES)) {
    const times = servers.map((): number[] => []);
    // Taking turns spreads the machine's noise over both.
    for (let round = 0; round < ROUNDS; round++) {
      for (const [index, handrail] of servers.entries()) times[index].push(await measure(handrail));
    }
    const [small, large] = times.map((all) => percentile(all, 0.5));
    console.log(`| ${name} | ${small.toFixed(1)} ms | ${large.toFixed(1)} ms | ${(large / small).toFixed(1)} |`);
    if (large / small > MOST_RATIO) process.exitCode = 1;
  }
} finally {
  await Promise.all(servers.map((handrail) => handrail.close()));
}
