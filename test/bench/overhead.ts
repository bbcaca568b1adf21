// CPU for one full turn of the built server, beside the same two model calls on the bare SDK and on Vercel's AI SDK.
import { execFileSync, fork } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { blocksOf, type MessagesRequest, textOf } from "../stand-ins/messages-api.ts";
import { succeeded, until } from "../support/http.ts";
import { CUSTOMER_A, sampleOrder } from "../support/orders.ts";
import { cleanEnvironment } from "../support/runtimes.ts";
import { connect, median, REPLY, startShop } from "./turn/shop.ts";

const [rounds = 7, deltas = 60, chats = 20] = process.argv.slice(2).map(Number);
/** All of the loops get faster for about 1,000 turns, as their code is compiled. */
const WARM_UP_ROUNDS = 10;
const PEERS = resolve(".peers");
const PEER_PACKAGES = ["ai@6.0.347", "@ai-sdk/anthropic@3.0.146", "zod@4"];

if (!existsSync(join(PEERS, "node_modules/ai"))) {
  mkdirSync(PEERS, { recursive: true });
  execFileSync("npm", ["install", "--prefix", PEERS, "--ignore-scripts", ...PEER_PACKAGES], { stdio: "inherit" });
}

const orders = ["1001", "1002", "1003", "1004", "1005"].map((id) => sampleOrder({ id }));
const questions = orders.map(({ id }) => `What is in order ${id}?`);
const turnsPerRound = chats * (questions.length - 1);
const probe = pathToFileURL(resolve("test/bench/turn/cpu-probe.js"));
const handrail = await startShop(deltas, { orders, variables: { NODE_OPTIONS: `--import ${probe}` } });
const { model, orderApi } = handrail;
const peers = ["bareSdk", "aiSdk", "aiSdk"].map((name) =>
  fork("test/bench/turn/peer.js", [name, PEERS], { env: cleanEnvironment() }),
);

async function serverCpu() {
  const readings = () => [...handrail.output().matchAll(/^cpu (\d+)\n/gm)];
  const count = readings().length;
  process.kill(Number(/^pid (\d+)/m.exec(handrail.output())[1]), "SIGUSR2");
  const [, microseconds] = await until(
    () => readings()[count],
    () => "the server's CPU time",
  );
  return Number(microseconds);
}

/** A chat's first turn also calls the router, so only its follow-ups are measured. */
async function handrailRound() {
  const open = [];
  for (let i = 0; i < chats; i++) open.push(await connect(handrail.url, await handrail.signedIn(CUSTOMER_A)));
  for (const chat of open) await chat.say(questions[0]);
  const before = await serverCpu();
  for (const question of questions.slice(1)) for (const chat of open) await chat.say(question);
  const spent = (await serverCpu()) - before;
  await Promise.all(open.map((chat) => chat.close()));
  return spent;
}

/** The requests of Handrail's latest lookup: the customer's orders, the order and its refunds. */
function latestReads() {
  const reads = orderApi.requests.slice(-orderApi.requests.length / (chats * questions.length));
  return reads.map(({ path, headers: { authorization } }) => ({ url: orderApi.url + path, authorization }));
}

/** The peers send Handrail's own prompt and tools. Their tool makes `reads`, and returns Handrail's result. */
function peerRound(peer, { messages, ...request }, reads = []) {
  const toolResult = textOf(blocksOf(messages.at(-1).content)[0].content);
  const { baseUrl, apiKey } = model;
  peer.send({ baseUrl, apiKey, request, reads, toolResult, questions, chats, reply: REPLY });
  return new Promise<number>((resolve, reject) => {
    peer
      .removeAllListeners("exit")
      .once("message", resolve)
      .once("exit", () => reject(new Error("A peer failed")));
  });
}

/** Milliseconds of CPU a turn. */
async function measure(round: () => Promise<number>) {
  model.reset();
  orderApi.reset();
  const microseconds = await round();
  const calls = model.specialistRequests.length;
  if (model.rejections.length > 0) throw new Error(model.rejections[0].message);
  if (calls !== 2 * chats * questions.length) throw new Error(`${calls} model calls are not two a turn`);
  return microseconds / 1000 / turnsPerRound;
}

try {
  const { policy } = await succeeded(handrail.staff.get("/v1/policy"));
  const withoutArticles = (specialist) => ({
    ...specialist,
    tools: specialist.tools.filter((name) => specialist.id !== "orders" || name !== "search_knowledge"),
  });
  await handrail.staff.changePolicy({ specialists: policy.specialists.map(withoutArticles) });

  const [own, bare, ai, aiReading] = [[], [], [], []];
  let request: MessagesRequest;
  for (let round = 0; round < WARM_UP_ROUNDS + rounds; round++) {
    own.push(await measure(handrailRound));
    request = model.specialistRequests.at(-1);
    const reads = latestReads();
    bare.push(await measure(() => peerRound(peers[0], request)));
    ai.push(await measure(() => peerRound(peers[1], request)));
    aiReading.push(await measure(() => peerRound(peers[2], request, reads)));
  }
  const typical = (values: number[]) => median(values.slice(WARM_UP_ROUNDS));
  console.log(
    `${rounds} rounds of ${turnsPerRound} turns, ${request.tools.length} tools, at most ${deltas} deltas a reply\n`,
  );
  console.log("| Loop | CPU a turn | Range of the rounds | Against the bare SDK |\n| --- | --- | --- | --- |");
  const rows = {
    "Bare Anthropic SDK": bare,
    "Vercel AI SDK 6, in memory": ai,
    "The same, with Handrail's requests to the order API": aiReading,
    "Handrail, the whole durable turn": own,
  };
  for (const [name, values] of Object.entries(rows)) {
    const range = [Math.min, Math.max].map((end) => end(...values.slice(WARM_UP_ROUNDS)).toFixed(1)).join(" to ");
    const ratio = typical(values) / typical(bare);
    console.log(`| ${name} | ${typical(values).toFixed(1)} ms | ${range} ms | ${ratio.toFixed(1)} |`);
  }
  if (typical(own) > typical(ai)) process.exitCode = 1;
} finally {
  for (const peer of peers) peer.kill();
  await handrail.close();
}
