import Sqlite from "better-sqlite3";
import { afterEach, beforeAll, expect, it, vi } from "vitest";
import { routeTo, text } from "../stand-ins/messages-api.ts";
import { ofType } from "../support/customer.ts";
import { succeeded, until } from "../support/http.ts";
import { useScriptedShop } from "../support/scripted-shop.ts";

// A page limit and a temporary trigger hold for one connection, so the tests need the server's own.
const pragma = vi.spyOn(Sqlite.prototype, "pragma");
const shop = useScriptedShop({ runtime: "node" });
let store: Sqlite.Database;
beforeAll(() => {
  store = pragma.mock.contexts.at(-1) as Sqlite.Database;
  pragma.mockRestore();
});
afterEach(() => void store.exec("drop trigger if exists fault"));

/** From now on SQLite has no page to give, and every write to `table` needs one. */
function fillStore(table: string, change = "insert") {
  store.exec(`create table if not exists filler (bytes);
    create temp trigger fault before ${change} on ${table} begin insert into filler values (zeroblob(3000000)); end`);
  store.pragma(`max_page_count = ${store.pragma("page_count", { simple: true })}`);
  try {
    for (;;) store.exec("insert into filler values (zeroblob(20000))");
  } catch (error) {
    expect(error.code).toBe("SQLITE_FULL");
  }
}

async function makeRoom() {
  store.exec("drop trigger fault; delete from filler; pragma max_page_count = 1000000");
  await until(
    async () => (await health()).status === 200,
    () => "good health",
  );
}

const health = () => shop.handrail.http.get("/healthz");
const calls = () =>
  [shop.model.requests, shop.handrail.orderApi.requests, shop.handrail.mail.mails].map((all) => all.length);

async function pass(seconds: number, step = 5) {
  for (let passed = 0; passed < seconds; passed += step) await shop.handrail.advanceClock(step * 1000);
}

async function expectNoCalls() {
  await until(
    async () => (await health()).status === 503,
    () => "ill health",
  );
  const before = calls();
  await pass(60);
  expect(calls()).toEqual(before);
  expect((await health()).body).toEqual({ ok: false, fault: "store_unwritable" });
  expect((await shop.handrail.staff.get("/v1/model-status")).body.serverFault).toBe("store_unwritable");
}

it("calls no model while the store is full, withdraws the unstored reply, and answers once there is room", async () => {
  const { chat } = await shop.customer();
  const stream = await chat.stream();
  shop.model.scriptRouter(routeTo("general"));
  shop.model.script(() => {
    fillStore("conversation_events");
    return text("This cannot be stored.");
  }, text("Here I am."));
  await succeeded(chat.send("Hello?"));
  await expectNoCalls();
  expect(shop.model.specialistRequests).toHaveLength(1);
  await stream.waitFor("retracted");
  stream.close();

  await makeRoom();
  await pass(5);
  await chat.waitFor("turn_ended");
  expect(ofType(await chat.events(), "message").map(({ text }) => text)).toEqual(["Hello?", "Here I am."]);
});

it.each([
  ["before it is claimed", "GET", "insert"],
  ["as the shop pays", "POST", "update"],
] as const)("pays a Confirm once when the store fills %s", async (_, method, change) => {
  const { orderApi, staff } = shop.handrail;
  const { order, chat, proposal } = await shop.customerWithProposal();
  const held = orderApi.hold(method);
  await succeeded(chat.http.post(`/proposals/${proposal.proposalId}/confirm`));
  await held.arrived;
  fillStore("ledger_entries", change);
  held.release();
  await expectNoCalls();
  expect(await staff.post("/v1/tickets/any/approve")).toMatchObject({ status: 503 });

  shop.model.respond = () => text("Thank you.");
  await makeRoom();
  await pass(20);
  await chat.waitFor("receipt", { where: ({ status }) => status === "succeeded" });
  await pass(5);
  expect(orderApi.refunds(order.id)).toHaveLength(1);
});

it("sends no mail again whose arrival could not be stored", async () => {
  const { mail } = shop.handrail;
  const chat = await shop.handrail.chat();
  store.exec("create temp trigger fault before delete on deliveries begin select raise(abort, 'A bug'); end");
  await succeeded(chat.http.post("/verification", { email: "sample.once@example.com" }));
  await shop.handrail.nextCode("sample.once@example.com");
  await until(
    () => shop.handrail.output().includes("The outbox could not use the store"),
    () => "the failure",
  );
  await pass(120, 10);
  expect(store.prepare("select attempts from deliveries where target like 'sample.once@%'").pluck().all()).toEqual([1]);
  expect((await health()).body).toEqual({ ok: false, fault: "work_stalled" });

  store.exec("drop trigger fault");
  await pass(60, 60);
  expect(store.prepare("select * from deliveries").all()).toEqual([]);
  expect(mail.mails.filter(({ to }) => String(to) === "sample.once@example.com")).toHaveLength(1);
  expect((await health()).body).toEqual({ ok: true });
});

it("backs off from a step that keeps failing for another reason, serves other chats, and says so", async () => {
  const { chat } = await shop.customer();
  Object.assign(shop.model, { route: () => routeTo("general"), respond: () => text("Hello.") });
  store.exec(`create temp trigger fault before insert on conversation_events
    when new.conversation_id = '${chat.id}' and new.event not like '%"customer"%' begin select raise(abort, 'A bug'); end`);
  await succeeded(chat.send("Hello?"));
  await until(
    () => shop.handrail.output().includes(`run stopped; it resumes at its wake-up","traceId`),
    () => "the failure",
  );
  await pass(300);
  // At once, and after 10, 30 and 70 seconds. Then the turn's time is up.
  expect(shop.model.specialistRequests).toHaveLength(4);
  expect(await health()).toMatchObject({ status: 200, body: { ok: false, fault: "work_stalled" } });
  expect(ofType(await (await shop.handrail.chat()).say("Hello?"), "message").at(-1).text).toBe("Hello.");

  store.exec("drop trigger fault");
  await pass(60, 60);
  await chat.waitFor("escalated");
  expect((await health()).body).toEqual({ ok: true });
});
