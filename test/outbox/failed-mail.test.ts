import { afterAll, beforeEach, expect, test } from "vitest";
import { createResendMailer } from "../../server/outbox/resend.ts";
import { startHandrail } from "../support/handrail.ts";
import { until } from "../support/http.ts";

const UNVERIFIED = /answered 403: The example\.com domain is not verified/;
const handrail = await startHandrail({ config: { publicUrl: "https://help.example.com" } });
const { account } = handrail.mail;
beforeEach(() => void Object.assign(account, { domain: "verified" }));
afterAll(handrail.close);

const rowsFor = async (to) =>
  (await handrail.staff.get("/v1/deliveries")).body.items.filter((row) => row.mail.to === to);
const rowFor = (to, status) =>
  until(
    async () => (await rowsFor(to)).find((row) => row.status === status),
    () => `a ${status} mail to ${to}`,
  );
const invite = (email) => handrail.staff.post("/v1/team", { email, name: "Sample Agent", role: "agent" });

test("a refused mail is listed with Resend's reason and no content, and goes once that is put right", async () => {
  const to = "sample-agent@example.com";
  account.domain = "pending";
  await invite(to);
  const row = await rowFor(to, "pending");
  expect(row).toMatchObject({ channel: "mail", ticketId: null, mail: { subject: expect.stringContaining("invited") } });
  expect(row.error).toMatch(UNVERIFIED);
  await until(
    () => UNVERIFIED.test(handrail.output()),
    () => "the reason in the log",
  );

  account.domain = "verified";
  expect((await handrail.staff.post(`/v1/deliveries/${row.id}/redeliver`)).status).toBe(200);
  const delivered = await rowFor(to, "delivered");
  const [token] = /(?<=#)\S+/.exec(handrail.mail.mails.at(-1).text);
  expect(JSON.stringify([row, delivered]) + handrail.output()).not.toContain(token);
  expect((await handrail.staff.post(`/v1/deliveries/${row.id}/redeliver`)).status).toBe(409);
});

test("while mail is refused no code is said to be sent, a person can be reached, and trying locks nobody out", async () => {
  const email = "sample-c@example.com";
  const chat = await handrail.chat();
  const ask = () => chat.http.post("/verification", { email });
  account.domain = "pending";
  for (let tries = 0; tries < 6; tries++) {
    const { status, body } = await ask();
    expect([status, body.error.code]).toEqual([503, "mail_unavailable"]);
    expect(body.error.message).not.toContain("domain");
  }
  expect(await chat.last("code_sent")).toBeUndefined();
  expect(await rowsFor(email)).toMatchObject(
    Array(6).fill({ status: "failed", error: expect.stringMatching(UNVERIFIED) }),
  );
  await chat.escalate();
  await handrail.staff.ticketOf(chat.id);

  account.domain = "verified";
  expect((await ask()).status).toBe(202);
  expect(handrail.mail.mails.filter(({ to }) => to.includes(email))).toHaveLength(1);
  expect((await chat.http.post("/verification/code", { code: await handrail.nextCode(email) })).status).toBe(200);
});

test("mail that goes at once is not listed, and erasure takes a failed one's address", async () => {
  await (await handrail.chat()).http.post("/verification", { email: "sample-a@example.com" });
  await handrail.nextCode("sample-a@example.com");
  expect(await rowsFor("sample-a@example.com")).toEqual([]);

  const email = "sample-b@example.com";
  handrail.mail.failNext(422);
  await (await handrail.chat()).http.post("/verification", { email });
  await rowFor(email, "failed");
  await until(
    async () => (await handrail.staff.post(`/v1/customers/${email}/erase`, {})).status === 200,
    () => "the erasure",
  );
  expect(await rowsFor(email)).toEqual([]);
});

test("a refusal that quotes the mail or the key shows neither", async () => {
  const echo = async (_url, { body, headers }) =>
    Response.json({ message: `${headers.authorization} may not send ${JSON.parse(body).html}` }, { status: 403 });
  const mail = {
    key: "k",
    to: "sample-a@example.com",
    subject: "Code",
    text: "Yours is 123456.",
    html: "<b>123456</b>",
  };
  const { error } = await createResendMailer(handrail.mail.config, echo)(mail);
  expect(error.message).toMatch(/answered 403: Bearer \[hidden\] may not send \[hidden\]$/);
});
