import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { shopAssistant } from "../../stand-ins/shop-assistant.ts";
import { DAY, HOUR } from "../../support/clock.ts";
import { succeeded, until } from "../../support/http.ts";
import { answerTo, startWithMail } from "../../support/mails.ts";

const options = { model: shopAssistant, policy: { mail: "answer" } };
const QUESTION = "Do you ship to Canada?";

let handrail: Awaited<ReturnType<typeof startWithMail>>;
beforeAll(async () => {
  handrail = await startWithMail({ ...options, inbound: { lists: ["support.example.com"] } });
});
afterAll(() => handrail.close());

const setAside = async (shop = handrail) => (await shop.get("/v1/mail/set-aside")).items;
const sentTo = (address) => handrail.sent.mails.filter(({ to }) => to.includes(address));

test("automatic mail gets no answer and no ticket, and staff can restore it once", async () => {
  const from = "robot@example.org";
  const letters = [
    { from, headers: { "Auto-Submitted": "auto-replied" } },
    { from: "help@example.com" },
    { from, headers: { "List-Id": "<news.example.org>" }, text: "I am a customer after all" },
  ];
  for (const letter of letters) expect(await handrail.post(letter)).toEqual({ conversationId: null });
  const kept = await setAside();
  expect(kept.map(({ cause }) => cause)).toEqual(["list", "own", "auto_reply"]);
  expect(await handrail.tickets()).toEqual([]);

  const restore = () => succeeded(handrail.staff.post(`/v1/mail/${kept[0].id}/restore`));
  const [restored, again] = await Promise.all([restore(), restore()]);
  expect(again).toEqual(restored);
  await handrail.settled(restored.conversationId);
  expect(await handrail.tickets()).toMatchObject([
    { id: restored.ticketId, handoff: { rootCause: expect.stringContaining("I am a customer after all") } },
  ]);
  expect(await setAside()).toHaveLength(2);
  expect(handrail.sent.mails).toEqual([]);

  await handrail.staff.act(restored.ticketId, "reply", { text: "Sorry for the wait." });
  expect((await handrail.nextMail(from)).text).toContain("Sorry for the wait.");
});

test("the shop's own forwarding list is not list mail", async () => {
  const headers = { "List-Id": "<support.example.com>", Precedence: "list" };
  await handrail.post({ from: "listed@example.org", text: QUESTION, headers });
  await handrail.nextMail("listed@example.org");
});

test.each(["mailer@shopify.com", "help@example.com"])(
  "what customers type into a form that sends as %s reaches staff, each under their own address",
  async (from) => {
    const writers = [1, 2].map((number) => `typed-${number}-${from.split("@")[0]}@example.org`);
    for (const address of writers) {
      const letter = { from, dmarc: "pass", text: QUESTION, headers: { "Reply-To": address } } as const;
      const { conversationId } = await handrail.post(letter);
      await handrail.settled(conversationId);
      const ticket = await handrail.ticketIn(conversationId);
      expect(ticket).toMatchObject({
        mail: { address, proof: "unproved" },
        handoff: { customer: null, rootCause: expect.stringContaining("contact form") },
      });

      await handrail.staff.act(ticket.id, "reply", { text: "Yes, we do." });
      expect((await handrail.nextMail(address)).text).toContain("Yes, we do.");
    }
    expect([from, ...writers].map((address) => sentTo(address).length)).toEqual([0, 1, 1]);
  },
);

test.each([
  ["in the thread", true],
  ["with a new mail each time", false],
])("a machine with no sign that answers %s gets ten answers and one ticket", async (_how, threads) => {
  const from = `machine-${threads}@example.org`;
  const ids = new Set<string>();
  for (let round = 0; round < 14; round += 1) {
    const last = round > 0 && round <= 10 && (await handrail.nextMail(from));
    const thread = threads && round > 0 ? answerTo(last || sentTo(from).at(-1)) : {};
    const { conversationId } = await handrail.post({ from, text: `${QUESTION} (${round})`, ...thread });
    await handrail.settled(conversationId);
    ids.add(conversationId);
  }
  expect(sentTo(from)).toHaveLength(10);
  const tickets = (await handrail.tickets()).filter(({ conversationId }) => ids.has(conversationId));
  expect(tickets).toMatchObject([{ handoff: { rootCause: expect.stringContaining("may be a machine") } }]);

  // Forged mail has not used up the share of the address's own.
  await handrail.post({ from, dmarc: "pass", text: QUESTION });
  await handrail.nextMail(from);
});

test.each([
  ["names the mail", true],
  ["names only its recipient", false],
])("a bounce that %s shows on the ticket of a staff reply", async (_how, namesIt) => {
  const from = `gone-${namesIt}@example.org`;
  const { conversationId } = await handrail.post({ from, dmarc: "fail" });
  const { id } = await handrail.ticketIn(conversationId);
  await handrail.staff.act(id, "reply", { text: "Are you there?" });
  const reply = await handrail.nextMail(from);
  await handrail.staff.act(id, "resolve");
  const bounce = `Return-Path: <>
From: MAILER-DAEMON@mx.example.org
To: help@example.com
Message-ID: <bounce-${namesIt}@mx.example.org>
Subject: Undelivered Mail Returned to Sender
Content-Type: multipart/report; report-type=delivery-status; boundary=b

--b
Content-Type: text/plain

Your message could not be delivered.
--b
Content-Type: message/delivery-status

Reporting-MTA: dns; mx.example.org

Final-Recipient: rfc822; ${from}
Action: failed
Status: 5.1.1
Diagnostic-Code: smtp; 550 5.1.1 User unknown
--b
Content-Type: text/rfc822-headers

Message-ID: ${namesIt ? reply.headers["Message-ID"] : "<replaced@service.example>"}
--b--
`;
  const before = (await handrail.tickets()).length;
  for (let times = 0; times < 2; times += 1) expect(await handrail.post(bounce)).toEqual({ conversationId: null });
  const ticket = await handrail.get(`/v1/tickets/${id}`);
  expect(ticket.status).toBe(namesIt ? "open" : "resolved");
  expect(ticket.activity.filter(({ type }) => type === "bounced")).toMatchObject([
    { text: expect.stringMatching(new RegExp(`${from}.*User unknown`)) },
  ]);
  expect(await handrail.tickets()).toHaveLength(before);
});

test("a flood is set aside with one ticket, and keeps out neither proved mail nor replies", async () => {
  const shop = await startWithMail({ ...options, config: { limits: { mailsPerHour: 2 } } });
  onTestFinished(shop.close);
  const ask = async (from, more = {}) => (await shop.post({ from, text: QUESTION, ...more })).conversationId;
  const first = await ask("first@example.org");
  const flood = await Promise.all([1, 2, 3, 4, 5].map((number) => ask(`flood-${number}@example.org`)));
  expect(flood.filter(Boolean)).toHaveLength(1);
  expect((await setAside(shop)).map(({ cause }) => cause)).toEqual(Array(4).fill("flood"));
  expect(await shop.tickets()).toMatchObject([{ handoff: { rootCause: expect.stringContaining("set aside") } }]);

  expect(await ask("proved@example.org", { dmarc: "pass" })).not.toBeNull();
  expect(await ask("first@example.org", answerTo(await shop.nextMail("first@example.org")))).toBe(first);
  await shop.advanceClock(HOUR);
  expect(await ask("later@example.org")).not.toBeNull();
});

test("mail spends at most half of the day's budget, and the widget keeps its model", async () => {
  const shop = await startWithMail({ ...options, now: "2027-03-01T12:00:00Z" });
  onTestFinished(shop.close);
  const ask = async (from) => (await shop.post({ from, text: QUESTION })).conversationId;
  await shop.settled(await ask("first@example.org"));
  const spent = await until(
    async () => {
      const lines = await shop.exported("/v1/export");
      return Number(/"type":"conversation_index".*"microdollars":(\d+)/.exec(lines)?.[1]) || null;
    },
    () => "the turn's cost",
  );
  await shop.staff.changePolicy({ budgets: { day: (1.9 * spent) / 1e6 } });

  expect((await shop.ticketIn(await ask("second@example.org"))).handoff.rootCause).toContain(
    "half of the day's budget",
  );
  const calls = shop.model.requests.length;
  await (await shop.chat()).say(QUESTION);
  expect(shop.model.requests.length).toBeGreaterThan(calls);
  await shop.advanceClock(DAY);
  await ask("third@example.org");
  await shop.nextMail("third@example.org");
});
