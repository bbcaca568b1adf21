import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test, vi } from "vitest";
import { exportData } from "../../../server/cli/export.ts";
import { call, routeTo, text } from "../../stand-ins/messages-api.ts";
import { ADMIN_TOKEN } from "../../support/handrail.ts";
import { succeeded, until } from "../../support/http.ts";
import { sampleLine } from "../../support/orders.ts";
import { samplePhoto } from "../../support/photos.ts";
import { onWorkerd } from "../../support/runtimes.ts";
import { refundCall, useScriptedShop } from "../../support/scripted-shop.ts";
import { shopFile } from "../../support/shop-file.ts";

const DAY = 86_400_000;
const shop = useScriptedShop({ config: { retention: { conversationDays: 60, ticketDays: 90, usageDays: 120 } } });

const erase = (email) => shop.handrail.staff.post(`/v1/customers/${email}/erase`, {});
const transcript = (chat) => shop.handrail.staff.get(`/v1/conversations/${chat.id}/transcript`);

/** An erasure is refused while the chat still reports its last turn. */
function erased(email) {
  return until(
    async () => (await erase(email)).status === 200 || null,
    () => "the erasure",
  );
}

async function exported(...flags) {
  const file = join(shop.handrail.dataDir, `${crypto.randomUUID()}.ndjson`);
  vi.stubEnv("HANDRAIL_TOKEN", ADMIN_TOKEN);
  await exportData([file, "--url", shop.handrail.url, ...flags]).finally(() => vi.unstubAllEnvs());
  const lines = readFileSync(file, "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

function rowsIn(file: string) {
  const db = new Database(file);
  const tables = db.prepare("select name from sqlite_master where type = 'table'").pluck().all();
  const values = tables.flatMap((table) => db.prepare(`select * from "${table}"`).raw().all().flat());
  db.close();
  return values.map((value) => (Buffer.isBuffer(value) ? value.toString("latin1") : value)).join("\n");
}

/** Every byte of the running store, with its log and search indexes. On workerd, whose free pages are its own, every row. */
async function storedBytes() {
  const { dataDir } = shop.handrail;
  const files = (ending: RegExp) =>
    readdirSync(dataDir, { recursive: true })
      .map((name) => join(dataDir, name))
      .filter((file) => ending.test(file));
  if (!onWorkerd)
    return files(/\.sqlite(-wal)?$/)
      .map((file) => readFileSync(file, "latin1"))
      .join("");
  let rows = "";
  await shop.handrail.restart({
    whileDown: async () => {
      rows = files(/\.sqlite$/)
        .map(rowsIn)
        .join("");
    },
  });
  return rows;
}

const remainsOf = async (words: string) => (await storedBytes()).match(new RegExp(`.{0,60}(${words}).{0,30}`, "g"));

/** Runs SQL on the Shop's store while it is closed. */
function rewriteShop(statements: string) {
  return shop.handrail.restart({
    whileDown: async () => void new Database(shopFile(shop.handrail.dataDir)).exec(statements).close(),
  });
}

async function sayHello(chat, words: string) {
  shop.model.scriptRouter(routeTo("general"));
  shop.model.script(text("Hello."));
  await chat.say(words);
  shop.model.reset();
}

/** Replays the chat from each of the customer's messages, and gives the replays' paths. */
async function replay(chat) {
  const { staff } = shop.handrail;
  const paths = [];
  for (const { seq } of (await chat.events()).filter(({ author }) => author === "customer")) {
    shop.model.scriptRouter(routeTo("general"));
    shop.model.script(text("Hello again."));
    const { id } = await succeeded(staff.post("/v1/playground", { fork: { conversationId: chat.id, seq } }));
    const answered = async () =>
      (await succeeded(staff.get(`/v1/playground/${id}`))).events.at(-1).type === "turn_ended";
    await until(answered, () => "the replay's answer");
    paths.push(`/v1/playground/${id}`);
  }
  return paths;
}

async function refund(chat, orderId) {
  shop.model.scriptRouter(routeTo("refunds"));
  shop.model.script(refundCall(orderId));
  await chat.say("One mug arrived broken");
  await chat.confirm();
  await chat.waitFor("receipt");
  shop.model.reset();
}

test("a customer is exported, then erased from every byte of the store, and the ledger keeps its figures", async () => {
  const { staff } = shop.handrail;
  const email = "zyxquux@example.com";
  const other = await shop.customer();
  await other.chat.escalate();
  const { order, chat } = await shop.customer({ email });
  await refund(chat, order.id);
  shop.model.script(call("search_knowledge", { query: "zyxmarker" }), text("I found nothing."));
  await chat.say("What about zyxmarker?");
  expect(JSON.stringify(await succeeded(staff.get("/v1/unanswered-questions")))).toContain("zyxmarker");
  await chat.escalate();
  await succeeded(chat.http.post("/photos", samplePhoto()));
  const silent = await shop.handrail.signedIn(email);
  await succeeded((await shop.handrail.chat()).http.post("/verification", { email }));
  const ticket = await staff.ticketOf(chat.id);
  await staff.act(ticket.id, "note", { text: "About zyxmarker" });
  await succeeded(staff.post(`/v1/customers/${email}/flag`, { note: "zyxmarker" }));

  expect((await erase(email)).body.error.message).toContain("still open");
  await staff.act(ticket.id, "resolve");
  const records = await exported("--customer", email);
  expect(records.map(({ type }) => type)).toEqual(
    expect.arrayContaining(["customers", "ledger_entries", "cases", "tickets", "conversation", "photo", "end"]),
  );
  expect(JSON.stringify(records)).not.toContain(other.order.email);
  expect(await storedBytes()).toMatch(/zyxmarker/);

  const [before] = await staff.ledger();
  await erased(email);
  expect(await remainsOf("yxquux|yxmarker")).toBeNull();
  expect(await staff.ledger()).toEqual([{ ...before, customerEmail: expect.stringMatching(/@erased\.invalid$/) }]);
  for (const gone of [chat, silent]) expect((await gone.http.get("/events")).status).toBe(401);
  expect((await transcript(other.chat)).status).toBe(200);
  expect((await succeeded(staff.get(`/v1/customers/${email}/flag`))).flag).not.toBeNull();
  expect((await succeeded(staff.get("/v1/audit"))).items[0].action).toBe("customer.erased");
});

test("erasure takes the replays of a customer's chat, also one from before they verified", async () => {
  const email = "qqreplayed@example.com";
  const chat = await shop.handrail.chat();
  await sayHello(chat, "I am qqmarker");
  await chat.verify(email);
  await sayHello(chat, "Still qqmarker");
  const replays = await replay(chat);
  expect(await succeeded(shop.handrail.staff.get(`/v1/customers/${email}/data`))).toMatchObject({ conversations: 3 });

  await erased(email);
  for (const path of replays) expect((await shop.handrail.staff.get(path)).status).toBe(404);
  expect(await remainsOf("qqmarker|qqreplayed")).toBeNull();
});

test("an address that holds nothing is reported as such, and a repeated erasure succeeds", async () => {
  const { staff } = shop.handrail;
  const email = "qqflagged@example.com";
  const held = () => succeeded(staff.get(`/v1/customers/${email}/data`));
  const audit = await succeeded(staff.get("/v1/audit"));
  expect(await held()).toMatchObject({ found: false });
  expect(await erase(email)).toMatchObject({ status: 404, body: { error: { code: "not_found" } } });
  expect(await succeeded(staff.get("/v1/audit"))).toEqual(audit);

  await succeeded(staff.post(`/v1/customers/${email}/flag`, { note: "Only a flag" }));
  expect(await succeeded(erase(email))).toMatchObject({ found: true, conversations: 0 });
  expect(await succeeded(erase(email))).toMatchObject({ found: false });
});

test.for(["now", "under the first release"])("erasure finds a chat by the contact left in it %s", async (when) => {
  const email = "qqcontact@example.com";
  const chat = await shop.handrail.chat();
  await chat.escalate();
  await succeeded(chat.http.post("/contact", { email: " QQcontact@example.com" }));
  await shop.handrail.staff.act((await shop.handrail.staff.ticketOf(chat.id)).id, "resolve");
  if (when !== "now") {
    await rewriteShop(`delete from chat_addresses where email = '${email}';
      delete from settings where name = 'contactsUnreadBelow'`);
  }
  const held = await succeeded(shop.handrail.staff.get(`/v1/customers/${email}/data`));
  expect(held).toMatchObject({ conversations: 1, tickets: 1 });

  await erased(email);
  expect((await transcript(chat)).status).toBe(404);
  expect(await remainsOf("qqcontact")).toBeNull();
});

test("a chat that another customer went on to prove loses only the erased address", async () => {
  const email = "qqmistyped@example.com";
  const chat = await shop.handrail.chat();
  await succeeded(chat.http.post("/contact", { email }));
  await succeeded(chat.http.post("/verification", { email }));
  await chat.verify("sample.rightful@example.com");
  const owner = async () => (await shop.handrail.staff.get(`/v1/chats/${chat.id}`)).body.customerEmail;
  await until(owner, () => "the chat's report");

  await erased(email);
  expect((await transcript(chat)).status).toBe(200);
  expect(await remainsOf("qqmistyped")).toBeNull();
});

test.for(["this", "the first"])(
  "a playground chat of %s release leaves the store after seven days",
  async (release) => {
    const chat = await shop.handrail.chat();
    await sayHello(chat, "Hello");
    const [path] = await replay(chat);
    await shop.handrail.advanceClock(7 * DAY - 60_000);
    expect((await shop.handrail.staff.get(path)).status).toBe(200);
    if (release !== "this") await rewriteShop("delete from sandboxes; delete from sandbox_rows");

    // The wake-up of a start may still be running, and then the next has to wait.
    const remains = () => shop.handrail.advanceClock(120_000).then(() => remainsOf("Hello again"));
    await expect.poll(remains, { timeout: 15_000 }).toBeNull();
    expect((await shop.handrail.staff.get(path)).status).toBe(404);
    expect((await transcript(chat)).status).toBe(200);
  },
);

test("erasure resets no cap", async () => {
  const { staff } = shop.handrail;
  const { order, chat } = await shop.customer();
  await refund(chat, order.id);
  const [{ amount }] = await staff.ledger();
  const { policy } = await succeeded(staff.get("/v1/policy"));
  const decimal = ((amount.minor + 1) / 100).toFixed(2);
  await staff.changePolicy({ refunds: { perCustomer: { amount: { [amount.currency]: decimal } } } });
  await erased(order.email);

  const again = await shop.customer({ email: order.email });
  shop.model.scriptRouter(routeTo("refunds"));
  shop.model.script(refundCall(again.order.id), text("A colleague will look at this."));
  await again.chat.say("One mug arrived broken");
  const cases = (await exported("--customer", order.email)).filter(({ type }) => type === "cases");
  expect(cases.map(({ data }) => data.outcome)).toEqual(["refund", "review"]);
  shop.model.reset();
  await staff.changePolicy(policy);
});

test("the whole shop's export holds no secret, and a refused one leaves no file", async () => {
  const records = await exported();
  const types = new Set(records.map(({ type }) => type));
  expect([...types]).toEqual(expect.arrayContaining(["policy_parts", "ledger_entries", "audit_log", "conversation"]));
  for (const secret of ["settings", "api_tokens", "staff_tokens", "codes"]) expect(types).not.toContain(secret);

  const file = join(shop.handrail.dataDir, "refused.ndjson");
  vi.stubEnv("HANDRAIL_TOKEN", "wrong");
  const refused = exportData([file, "--url", shop.handrail.url]).finally(() => vi.unstubAllEnvs());
  await expect(refused).rejects.toThrow(/does not accept the token/);
  expect(existsSync(file)).toBe(false);
});

test("retention removes chats, tickets and usage in their time, and spares what is still open", async () => {
  const { handrail } = shop;
  const [done, waiting, silent] = [await shop.customer(), await shop.customer(), await shop.customer()];
  await done.chat.escalate();
  await waiting.chat.escalate();
  // A request that waits for staff, whose outcome is mailed by the chat that asked last.
  const asked = await shop.customerWithProposal({ lines: [sampleLine({ price: "400.00" })] });
  await asked.chat.confirm();
  const following = await handrail.signedIn(asked.order.email);
  shop.model.scriptRouter(routeTo("refunds"));
  shop.model.script(refundCall(asked.order.id));
  await following.say("What about my mug?");
  const ticket = await handrail.staff.ticketOf(done.chat.id);
  await handrail.staff.act(ticket.id, "resolve");
  const ticketStatus = async () => (await handrail.staff.get(`/v1/tickets/${ticket.id}`)).status;
  const usage = async () => (await exported()).filter(({ type }) => type === "model_usage");

  const indexed = async () => (await succeeded(handrail.staff.get(`/v1/chats/${done.chat.id}`))).mode === "agent";
  await until(indexed, () => "the chat's last report");
  await handrail.advanceClock(DAY);
  await handrail.advanceClock(58 * DAY);
  expect((await transcript(done.chat)).status).toBe(200);
  await handrail.advanceClock(3 * DAY);
  expect([(await transcript(done.chat)).status, (await transcript(silent.chat)).status]).toEqual([404, 404]);
  expect(await ticketStatus()).toBe(200);
  await handrail.advanceClock(30 * DAY);
  expect(await ticketStatus()).toBe(404);
  expect(await usage()).not.toEqual([]);
  await handrail.advanceClock(30 * DAY);
  expect(await usage()).toEqual([]);
  expect([(await transcript(waiting.chat)).status, (await transcript(following)).status]).toEqual([200, 200]);
});
