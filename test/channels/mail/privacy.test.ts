import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { call, routeTo } from "../../stand-ins/messages-api.ts";
import { shopAssistant } from "../../stand-ins/shop-assistant.ts";
import { everyRemedy } from "../../support/choices.ts";
import { DAY } from "../../support/clock.ts";
import { succeeded, until } from "../../support/http.ts";
import { startWithMail } from "../../support/mails.ts";
import { CUSTOMER_A, CUSTOMER_B, sampleOrder } from "../../support/orders.ts";
import { onWorkerd } from "../../support/runtimes.ts";

const file = { name: "invoice.bin", type: "application/octet-stream", bytes: Buffer.from("quokka".repeat(400_000)) };

/** A proved mail with a file, an unproved answer to it, a failed one, an auto-reply, and another customer's. */
async function start(config = {}) {
  const handrail = await startWithMail({ model: shopAssistant, config });
  onTestFinished(handrail.close);
  const messageId = "<first@sender.example>";
  const first = await handrail.post({
    from: CUSTOMER_A,
    dmarc: "pass",
    messageId,
    text: "Hello wombat",
    files: [file],
  });
  await handrail.settled(first.conversationId);
  await handrail.post({ from: CUSTOMER_A, headers: { "In-Reply-To": messageId }, text: "Held numbat" });
  const failed = await handrail.post({ from: CUSTOMER_A, dmarc: "fail", text: "Failed bilby" });
  await handrail.post({ from: CUSTOMER_A, headers: { "Auto-Submitted": "auto-replied" }, text: "Away dingo" });
  const other = await handrail.post({ from: CUSTOMER_B, dmarc: "pass", text: "Hello kookaburra" });
  for (const { conversationId } of [failed, other]) await handrail.settled(conversationId);
  for (const { id } of await handrail.tickets()) await handrail.staff.act(id, "resolve");
  return { handrail, exported: handrail.exported, first, messageId };
}

const WORDS = ["wombat", "numbat", "bilby", "dingo"];

test("a customer's export has all of their mail, and erasure leaves none of it", async () => {
  const { handrail, exported, first, messageId } = await start();
  const text = await exported(`/v1/customers/${CUSTOMER_A}/export`);
  const records = text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const ofType = (wanted) => records.filter(({ type }) => type === wanted).map(({ data }) => data);
  expect(ofType("mail_text").map(({ original }) => original.trim().split(" ")[1])).toEqual(WORDS);
  expect(file.bytes.equals(Buffer.from(ofType("mail_attachment")[0].base64, "base64"))).toBe(true);
  expect(text.includes("kookaburra")).toBe(false);

  const erase = async () => {
    const reply = await handrail.staff.post(`/v1/customers/${CUSTOMER_A}/erase`);
    return reply.status === 200 ? reply.body : null;
  };
  expect(await handrail.get(`/v1/customers/${CUSTOMER_A}/data`)).toMatchObject({ mails: 4, conversations: 2 });
  await until(erase, () => "the erasure");
  const whole = await exported("/v1/export");
  const stored = onWorkerd ? [] : readdirSync(handrail.dataDir).filter((name) => name.includes("sqlite"));
  for (const content of [whole, ...stored.map((name) => readFileSync(join(handrail.dataDir, name), "latin1"))]) {
    expect([...WORDS, "quokka", CUSTOMER_A].filter((word) => content.includes(word))).toEqual([]);
  }
  expect(whole.includes("kookaburra")).toBe(true);

  const later = await handrail.post({ from: CUSTOMER_A, dmarc: "pass", headers: { "In-Reply-To": messageId } });
  expect(later.conversationId).not.toBe(first.conversationId);
});

test("an address that only ever sent automatic mail can be erased", async () => {
  const handrail = await startWithMail();
  onTestFinished(handrail.close);
  await handrail.post({ from: CUSTOMER_A, headers: { Precedence: "bulk" } });
  await succeeded(handrail.staff.post(`/v1/customers/${CUSTOMER_A}/erase`));
  expect((await handrail.get("/v1/mail/set-aside")).items).toEqual([]);
});

test("mail goes with its conversation, and what is set aside after 30 days", async () => {
  const { handrail, exported, first, messageId } = await start({ retention: { conversationDays: 7, ticketDays: 7 } });
  const left = async () => {
    const whole = await exported("/v1/export");
    return WORDS.filter((word) => whole.includes(word));
  };
  const untilLeft = (words) =>
    until(
      async () => {
        await handrail.advanceClock(2000);
        return String(await left()) === String(words) || null;
      },
      () => `only ${words} to be left`,
    );
  await handrail.advanceClock(29 * DAY);
  await untilLeft(["dingo"]);
  await handrail.advanceClock(DAY);
  await untilLeft([]);

  const later = await handrail.post({ from: CUSTOMER_A, dmarc: "pass", headers: { "In-Reply-To": messageId } });
  expect(later.conversationId).not.toBe(first.conversationId);
});

test("the code of store credit that a reply only quotes is hidden from staff", async () => {
  const handrail = await startWithMail({ ...everyRemedy, model: true, orders: [sampleOrder()] });
  onTestFinished(handrail.close);
  const chat = await handrail.signedIn(CUSTOMER_A);
  handrail.model.scriptRouter(routeTo("refunds"));
  const items = [{ line_id: "L1", quantity: 1 }];
  handrail.model.script(call("issue_store_credit", { order_id: "1001", items, reason: "damaged" }));
  await chat.say("Credit for my broken mug, please");
  await chat.confirm();
  const { code } = await chat.last("receipt");
  const quoted = (await handrail.nextMail(CUSTOMER_A)).text.replace(/^/gm, "> ");
  expect(quoted).toContain(code);

  const { conversationId } = await handrail.post({
    from: CUSTOMER_A,
    dmarc: "fail",
    text: `Thanks\n\n${quoted}`,
    headers: { "In-Reply-To": "<credit@example.com>" },
  });
  const [{ id }] = (await handrail.get(`/v1/conversations/${conversationId}/mail`)).items;
  expect(JSON.stringify(await handrail.get(`/v1/mail/${id}`))).not.toContain(code);
});
