// What the built server adds to the model's first token: the wait through Handrail, less the same request sent direct.
import { setTimeout as sleep } from "node:timers/promises";
import Anthropic from "@anthropic-ai/sdk";
import { routeTo } from "../stand-ins/messages-api.ts";
import { CUSTOMER_A } from "../support/orders.ts";
import { connect, lookUpAndReply, median, startShop } from "./turn/shop.ts";

const [chats = 150] = process.argv.slice(2).map(Number);
const WARM_UP_CHATS = Math.ceil(chats / 2);
const TARGET_MS = 10;
const MESSAGES = [
  { name: "A starter question", text: "Where is my order?", answer: { type: "suggestion" } },
  { name: "A follow-up", text: "And what was in it?" },
  { name: "A suggested reply", text: "Track my parcel", answer: { type: "suggestion", specialist: "orders" } },
];

/** A model's first token comes alone. Sent in one piece with the rest, it would wait for the whole reply to be stored. */
const interruption = { kind: "stall", at: "mid_text", wait: () => sleep(20) };
const handrail = await startShop(60, {
  model: { route: () => routeTo("orders"), respond: (request) => ({ ...lookUpAndReply(request, 60), interruption }) },
});
const { model } = handrail;
const client = new Anthropic({ baseURL: model.baseUrl, apiKey: model.apiKey });

async function direct(request) {
  const start = performance.now();
  let firstToken = 0;
  const note = () => {
    firstToken ||= performance.now();
  };
  await client.messages.stream(request).on("text", note).done();
  return firstToken - start;
}

try {
  const rows = MESSAGES.map((message) => ({ ...message, added: [], roundTrips: 0 }));
  for (let i = 0; i < WARM_UP_CHATS + chats; i++) {
    const chat = await connect(handrail.url, await handrail.signedIn(CUSTOMER_A));
    for (const row of rows) {
      model.reset();
      const waited = await chat.say(row.text, row.answer);
      row.roundTrips = Math.max(row.roundTrips, model.requests.length);
      // The server reports a turn after it ends, and answers this only when it has.
      await handrail.http.get("/healthz");
      const added = waited - (await direct(model.requests.at(-1)));
      if (i >= WARM_UP_CHATS) row.added.push(added);
    }
    await chat.close();
  }
  console.log("| Message | Added, median | Model round trips |\n| --- | --- | --- |");
  for (const { name, added, roundTrips } of rows) {
    console.log(`| ${name} | ${median(added).toFixed(1)} ms | ${roundTrips} |`);
    if (median(added) > TARGET_MS || roundTrips > 1) process.exitCode = 1;
  }
} finally {
  await handrail.close();
}
