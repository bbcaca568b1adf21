// `npm run fixture -- NAME` uses the product as sample customers and staff would, and keeps the store that results.
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { MADE_AT, OWNER, sampleOrders } from "../fixtures/sample-store.ts";
import { countRows, dumpStore } from "../fixtures/store-dump.ts";
import { call, routeTo, text } from "../stand-ins/messages-api.ts";
import { startHandrail } from "../support/handrail.ts";
import { succeeded } from "../support/http.ts";
import { refundCall } from "../support/scripted-shop.ts";
import { enter, PASSWORD, tokenIn } from "../support/team.ts";

const file = `test/fixtures/${process.argv[2]}`;
if (!process.argv[2] || existsSync(`${file}.sql`)) {
  console.error("Usage: npm run fixture -- NAME, with a new name: a release's fixture is never written again.");
  process.exit(2);
}

const model = { route: () => routeTo("refunds"), respond: () => text("There you are.") };
// A receiver that is down, so that the store holds deliveries that are still to be made.
const receiver = createServer((_request, response) => response.writeHead(503).end()).listen(0, "127.0.0.1");
await once(receiver, "listening");
const webhooks = [{ url: `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`, secret: "a sample secret" }];
const handrail = await startHandrail({ orders: sampleOrders(), model, now: MADE_AT, config: { webhooks } });
const { staff } = handrail;

async function ask(id: string, reply = refundCall(id)) {
  const chat = await handrail.chat();
  await chat.verify(`sample.${id}@example.com`);
  handrail.model.script(reply);
  await chat.say(`A mug on order ${id} arrived broken`);
  return chat;
}

try {
  const link = { token: tokenIn(handrail.consoleLink()), ...OWNER, password: PASSWORD };
  const owner = await enter(handrail, "/v1/session/link", link);
  const { token: apiToken } = await succeeded(owner.post("/v1/tokens", { name: "Sample", role: "admin" }));
  await succeeded(owner.post("/v1/presence", {}));
  await succeeded(staff.post("/v1/team", { name: "Sample Agent", email: "agent@example.com", role: "agent" }));
  await succeeded(staff.post("/v1/articles", { title: "Shipping", body: "We ship to Canada in five days." }));
  await succeeded(staff.post("/v1/saved-replies", { title: "Thanks", text: "Thank you for waiting." }));
  await succeeded(staff.post("/v1/customers/sample.flagged@example.com/flag", { note: "A sample flag" }));
  const { version, policy } = await succeeded(staff.get("/v1/policy"));
  await succeeded(owner.put("/v1/policy/draft", { baseVersion: version, policy: { ...policy, tone: "Brief" } }));
  await succeeded(owner.post("/v1/playground", { email: "sample.1001@example.com" }));

  const paid = await ask("1001");
  await paid.confirm();
  await succeeded(paid.http.post("/rating", { score: 5 }));

  const reviewed = await ask("1002");
  await reviewed.sendPhoto();
  await reviewed.confirm();
  const ticket = await staff.ticketOf(reviewed.id);
  await staff.act(ticket.id, "note", { text: "A sample note" });

  const returned = await ask("1003", refundCall("1003", { reason: "changed_mind" }));
  await returned.confirm();
  handrail.model.script(call("search_knowledge", { query: "gift wrapping" }));
  await returned.say("Do you wrap gifts?");
  await returned.escalate();
  await staff.act((await staff.ticketOf(returned.id)).id, "reply", { text: "We do not, sorry." });

  const waiting = await ask("1004");
  await succeeded((await handrail.chat()).http.post("/verification", { email: "sample.late@example.com" }));

  const paths = [
    ...["ledger", "returns", "tickets", `tickets/${ticket.id}`, "policy", "articles", "saved-replies", "audit"],
    ...["article-search?query=canada", "tickets?q=mug", "customers/sample.flagged@example.com/flag"],
    ...[paid, reviewed, returned, waiting].map(({ id }) => `conversations/${id}/transcript`),
  ];
  const replies = {};
  for (const path of paths) replies[path] = await succeeded(staff.get(`/v1/${path}`));
  const { proposalId } = await waiting.last("proposal");
  const kept = {
    apiToken,
    ticketId: ticket.id,
    waiting: { id: waiting.id, token: waiting.token, proposalId },
    replies,
  };

  await handrail.restart({
    async whileDown() {
      writeFileSync(`${file}.sql`, dumpStore(handrail.dataDir));
      writeFileSync(`${file}.json`, `${JSON.stringify(kept)}\n`);
      const counts = Object.entries(countRows(handrail.dataDir));
      const empty = counts.filter(([, rows]) => rows === 0).map(([name]) => name);
      console.log(`${counts.length - empty.length} of ${counts.length} tables have rows. Empty: ${empty.join(", ")}`);
    },
  });
} finally {
  await handrail.close();
  receiver.close();
}
