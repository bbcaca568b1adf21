import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, expect, test } from "vitest";
import { examine } from "../../../server/cli/doctor/doctor.ts";
import { startMail } from "../../stand-ins/mail.ts";
import { startResendReceiving } from "../../stand-ins/resend-receiving.ts";
import { type Handrail, startHandrail } from "../../support/handrail.ts";
import { succeeded, until } from "../../support/http.ts";
import { takenMails } from "../../support/mailed-words.ts";

const [resend, outgoing] = await Promise.all([startResendReceiving(), startMail()]);
const config = {
  publicUrl: "https://help.example.com",
  mail: { ...outgoing.config, inbound: { resend: resend.config, authServer: "amazonses.com" } },
};
let handrail: Handrail;
beforeAll(async () => {
  handrail = await startHandrail({ config });
});
afterAll(() => Promise.all([handrail.close(), resend.close(), outgoing.close()]));

const results = (verdict: string) => `Authentication-Results: amazonses.com; dmarc=${verdict} header.from=example.com`;

async function arrive({ top = [results("pass")], body = "Where is my parcel?" } = {}) {
  const from = `sample-${randomUUID()}@example.com`;
  const head = [...top, `From: ${from}`, "To: help@example.com", "Subject: Parcel", `Message-ID: <${from}>`];
  const event = await resend.receive([...head, "", body].join("\r\n"));
  const taken = async () => (await takenMails(handrail)).filter((mail) => mail.from?.address === from);
  return { from, event, taken, post: async () => (await resend.post(handrail.url, event)).status };
}

const status = () => succeeded(handrail.staff.get("/v1/model-status"));

test("takes a mail once, however often its event comes", async () => {
  const { post, taken } = await arrive();
  expect([...(await Promise.all([post(), post()])), await post()]).toEqual([200, 200, 200]);
  await expect.poll(taken).toMatchObject([{ text: "Where is my parcel?", proof: "passed" }]);
});

test("believes the receiver's result, which Resend's map of headers has lost to the sender's", async () => {
  const { post, taken, event } = await arrive({ top: [results("fail"), results("pass")] });
  expect(resend.mails.get(event.data.email_id).headers["authentication-results"]).toContain("dmarc=pass");
  await post();
  await expect.poll(taken).toMatchObject([{ proof: "failed" }]);
});

test("refuses an event that is unsigned, changed or old, and logs that once", async () => {
  const { event, taken } = await arrive();
  const body = JSON.stringify(event);
  for (const headers of [{}, resend.sign(`${body} `), resend.sign(body, Date.now() - 600_000)]) {
    expect((await handrail.http.post("/v1/mail/resend", body, headers)).status).toBe(401);
  }
  await expect
    .poll(() => handrail.output().match(/webhook was refused.*mail\.inbound\.resend\.secret/g))
    .toHaveLength(1);
  expect(await taken()).toEqual([]);
});

test("acknowledges other events, but not a mail's that it cannot read", async () => {
  const { event, taken } = await arrive();
  expect((await resend.post(handrail.url, { ...event, type: "email.delivered" })).status).toBe(200);
  expect((await resend.post(handrail.url, { type: "contact.created", data: {} })).status).toBe(200);
  expect((await resend.post(handrail.url, { ...event, data: {} })).status).toBe(422);
  expect(await taken()).toEqual([]);
});

test.each([
  ["the API is throttled", { failures: { api: [429, 429, 429], download: [] } }, "HTTP 429"],
  ["the download has expired", { failures: { api: [], download: [403] } }, "answered 403"],
  ["the key may only send", { fullAccess: false }, "a key with full access"],
])("asks for a retry and tells staff when %s", async (_name, trouble, cause) => {
  const { post, taken } = await arrive();
  Object.assign(resend.account, trouble);
  expect(await post()).toBe(503);
  resend.account.fullAccess = true;
  expect(await status()).toMatchObject({ serverFault: "mail_waiting", mailFault: expect.stringContaining(cause) });

  expect(await post()).toBe(200);
  await expect.poll(taken).toHaveLength(1);
  expect(await status()).not.toHaveProperty("mailFault");
});

test("tells staff of a mail that Resend has no copy of, and asks for no retry", async () => {
  const { post, taken, event } = await arrive();
  resend.mails.get(event.data.email_id).raw = null;
  expect([await post(), await post()]).toEqual([200, 200]);
  const notice = { subject: "Parcel", cause: "unreadable", text: expect.stringContaining(event.data.email_id) };
  await expect.poll(taken).toMatchObject([{ ...notice, proof: "unproved" }]);
});

test("waits ten minutes for a mail that Resend does not find, and then tells staff", async () => {
  const { post, taken, event } = await arrive();
  resend.mails.delete(event.data.email_id);
  expect(await post()).toBe(503);
  event.created_at = new Date(Date.now() - 660_000).toISOString();
  expect(await post()).toBe(200);
  await expect.poll(taken).toMatchObject([{ cause: "unreadable" }]);
  expect(await status()).not.toHaveProperty("mailFault");
});

test("gives staff the start of a mail over 25 MB", async () => {
  const { post, taken, event } = await arrive({
    body: `Here it is.\r\n\r\n${`${"x".repeat(998)}\r\n`.repeat(27_000)}`,
  });
  expect(await post()).toBe(200);
  resend.mails.delete(event.data.email_id);
  await expect.poll(taken).toMatchObject([{ cause: "too_large", subject: "Parcel" }]);
});

test("shows Resend's word of a bounced staff reply on its ticket", async () => {
  const { post, taken, from } = await arrive();
  await post();
  const { conversationId } = await until(
    async () => (await taken())[0],
    () => "the mail",
  );
  const ticket = await handrail.staff.ticketOf(conversationId);
  await handrail.staff.act(ticket.id, "reply", { text: "It is on its way." });
  const sent = await until(
    () => outgoing.mails.find(({ text }) => text.includes("It is on its way.")),
    () => "the reply",
  );

  const bounce = { type: "Permanent", subType: "General", message: "The recipient's mailbox does not exist." };
  // Resend replaces the Message-ID that it was given.
  const data = {
    email_id: randomUUID(),
    message_id: "<0100@email.amazonses.com>",
    from: sent.from,
    to: [from],
    subject: sent.subject,
    bounce,
  };
  expect(
    (await resend.post(handrail.url, { type: "email.bounced", created_at: new Date().toISOString(), data })).status,
  ).toBe(200);
  const activity = async () => (await succeeded(handrail.staff.get(`/v1/tickets/${ticket.id}`))).activity;
  await expect
    .poll(activity)
    .toContainEqual(expect.objectContaining({ type: "bounced", text: expect.stringContaining(bounce.message) }));
});

test("the doctor tries the key, and checks authServer against the newest mails", async () => {
  const report = async () =>
    (await examine(["--data", "no-such-folder", "--mail-wait", "0"], { HANDRAIL_CONFIG: JSON.stringify(config) }))
      .report;
  for (let count = 0; count < 5; count++) await arrive();
  expect(await report()).toMatch(
    /https:\/\/help\.example\.com\/v1\/mail\/resend.*\n +ok .*amazonses\.com in 5 of the newest 5/,
  );
  resend.account.fullAccess = false;
  expect(await report()).toMatch(/error .*restricted to only send.*full access/);
  resend.account.fullAccess = true;
});
