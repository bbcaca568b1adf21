import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { call, routeTo, text } from "../../stand-ins/messages-api.ts";
import { succeeded, until } from "../../support/http.ts";
import { goingOn, lastResults, refundCall, useScriptedShop } from "../../support/scripted-shop.ts";
import { shopFile } from "../../support/shop-file.ts";

const shop = useScriptedShop();

async function open(request: object) {
  const { staff } = shop.handrail;
  const { id } = await succeeded(staff.post("/v1/playground", request));
  const path = `/v1/playground/${id}`;
  const read = () => succeeded(staff.get(path));
  const settled = (after: number) =>
    until(
      async () => {
        const { events } = await read();
        return events.at(-1).type === "turn_ended" && events.length > after ? events.slice(after) : null;
      },
      () => "the turn to end",
    );
  async function act(route: string, body?: object) {
    const before = (await read()).events.length;
    await succeeded(staff.post(`${path}/${route}`, body));
    return settled(before);
  }
  const say = (text: string) => act("messages", { id: crypto.randomUUID(), text });
  async function refund(...script) {
    shop.model.script(...script.map(goingOn), text("I am sorry."));
    const { proposalId } = ofType(await say("A mug arrived broken"), "proposal");
    return act(`proposals/${proposalId}`, { answer: "confirm" });
  }
  return { id, read, settled, act, say, refund };
}

const ofType = (events, type: string) => events.find((event) => event.type === type);

async function policyWith(refunds: object) {
  const { policy } = await succeeded(shop.handrail.staff.get("/v1/policy"));
  return { ...policy, refunds: { ...policy.refunds, ...refunds } };
}

/** Every table but those that a sandbox or a restart is meant to write, so that a new table is covered unasked. */
/** Fixed, so that the shop's midnight cannot move the report's period in the middle of a test. */
let reportEnd: string | undefined;

async function realState() {
  reportEnd ??= (await succeeded(shop.handrail.staff.get("/v1/reports"))).to;
  const db = new Database(shopFile(shop.handrail.dataDir), { readonly: true });
  const own =
    /^(sandbox|chat_addresses|audit_log|model_usage|model_spend|reported_turns|wake_ups|staff_tokens|sqlite_|_cf_|conversation(?!_index|_search))/;
  const names = db.prepare("select name from sqlite_master where type = 'table'").pluck().all() as string[];
  const tables = names
    .filter((name) => !own.test(name))
    .map((name) => [name, db.prepare(`select * from "${name}"`).all()]);
  db.close();
  return {
    ...Object.fromEntries(tables),
    orders: structuredClone(shop.handrail.orderApi.orders),
    reports: await succeeded(shop.handrail.staff.get(`/v1/reports?to=${reportEnd}`)),
  };
}

test("refunds count against each other and the caps, across a restart, and change nothing real", async () => {
  const order = shop.addOrder();
  const before = await realState();
  expect(Object.keys(before)).toEqual(expect.arrayContaining(["ledger_entries", "cases", "tickets", "deliveries"]));
  const chat = await open({ email: order.email, policy: await policyWith({ autoApproveUpTo: { USD: "30.00" } }) });

  shop.model.scriptRouter(routeTo("refunds"));
  const first = await chat.refund(refundCall(order.id));
  expect(ofType(first, "receipt")).toMatchObject({ status: "succeeded", amount: { minor: 2000 } });

  await shop.handrail.restart();
  const second = await chat.refund(refundCall(order.id));
  expect(ofType(second, "receipt")).toBeUndefined();
  expect(ofType(second, "ticket_opened")).toBeDefined();

  await shop.handrail.advanceClock(60_000);
  expect(await realState()).toEqual(before);
  expect(shop.handrail.orderApi.requests.filter(({ method }) => method !== "GET")).toEqual([]);
  expect((await shop.handrail.staff.get("/v1/audit")).body.items[0]).toMatchObject({
    action: "playground.opened",
    subject: order.email,
  });
});

test("a Confirm that continues a real request with staff leaves that request as it was", async () => {
  const { staff } = shop.handrail;
  const lenient = await policyWith({});
  await staff.changePolicy({ refunds: { autoApproveUpTo: { USD: "10.00" } } });
  const { order, chat: real } = await shop.customerWithProposal();
  expect(ofType(await real.confirm(), "ticket_opened")).toBeDefined();
  await staff.changePolicy({ refunds: lenient.refunds });
  await shop.handrail.advanceClock(60_000);
  const before = await realState();
  expect(before.requests.at(-1).state).toBe("with_staff");

  const chat = await open({ email: order.email });
  shop.model.scriptRouter(routeTo("refunds"));
  expect(ofType(await chat.refund(refundCall(order.id)), "receipt")).toMatchObject({ status: "succeeded" });

  await shop.handrail.advanceClock(60_000);
  expect(await realState()).toEqual(before);
  expect(shop.handrail.orderApi.requests.filter(({ method }) => method !== "GET")).toEqual([]);
});

test("a fork answers the same message under another policy, and leaves the original alone", async () => {
  const { order, chat } = await shop.customerWithProposal();
  const transcript = () => succeeded(shop.handrail.staff.get(`/v1/conversations/${chat.id}/transcript`));
  const original = await transcript();
  const before = await realState();
  const fork = { conversationId: chat.id, seq: ofType(original.events, "message").seq };

  shop.model.scriptRouter(routeTo("refunds"));
  shop.model.script(refundCall(order.id), text("That is not refundable."));
  const replay = await open({ fork, policy: await policyWith({ rules: [{ name: "Never", when: {}, then: "deny" }] }) });
  const events = await replay.settled(0);
  expect(ofType(events, "message").text).toBe("One mug arrived broken");
  expect(ofType(events, "proposal")).toBeUndefined();
  expect(lastResults(shop.model.requests.at(-1))[0].error.code).toBe("policy_denied");
  expect(await transcript()).toEqual(original);
  expect(await realState()).toEqual(before);
  expect((await shop.handrail.staff.post("/v1/playground", { fork: { ...fork, seq: 1 } })).status).toBe(422);
});

test("a visitor sees no order until a customer is chosen, and only the playground's routes find the chat", async () => {
  const { staff, http } = shop.handrail;
  const order = shop.addOrder();
  const chat = await open({});
  shop.model.scriptRouter(routeTo("refunds"));
  shop.model.script(refundCall(order.id));
  expect(ofType(await chat.say("A mug arrived broken"), "verification_required")).toBeDefined();
  shop.model.script(refundCall(order.id));
  expect(ofType(await chat.act("verification", { email: order.email }), "proposal")).toBeDefined();

  expect((await staff.post(`/v1/playground/${chat.id}/verification`, { email: "other@example.com" })).status).toBe(409);
  expect((await http.get(`/v1/conversations/${chat.id}/events`, { authorization: "Bearer playground" })).status).toBe(
    401,
  );
  expect((await staff.get(`/v1/conversations/${chat.id}/transcript`)).status).toBe(404);
  expect((await staff.post(`/v1/chats/${chat.id}/takeover`)).status).toBe(404);
  expect((await staff.post("/v1/playground", { policy: { mode: "reckless" } })).status).toBe(422);
});

test("it follows the caller's draft, and a search that finds nothing is not listed", async () => {
  const { staff } = shop.handrail;
  const { version, policy } = await succeeded(staff.get("/v1/policy"));
  await succeeded(
    staff.put("/v1/policy/draft", { baseVersion: version, policy: { ...policy, tone: "Like a pirate" } }),
  );
  const before = await realState();
  const chat = await open({});
  shop.model.scriptRouter(routeTo("general"));
  shop.model.script(call("search_knowledge", { query: "zeppelin" }), text("I found nothing."));
  await chat.say("Do you sell zeppelins?");
  expect((await chat.read()).source).toBe("draft");
  expect(JSON.stringify(shop.model.requests.at(-1).system)).toContain("Like a pirate");
  expect(await realState()).toEqual(before);
  await succeeded(staff.delete("/v1/policy/draft"));
});

test("its model calls spend the shop's daily budget", async () => {
  await shop.handrail.advanceClock(2 * 86_400_000);
  await shop.handrail.staff.changePolicy({ budgets: { day: 0.000001 } });
  shop.model.scriptRouter(routeTo("general"));
  shop.model.script(text("Hello."));
  await (await open({})).say("Hello");
  const events = await (await shop.handrail.chat()).say("Hello");
  expect(events.findLast(({ type }) => type === "message").guided).toBe(true);
});
