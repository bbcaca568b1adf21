import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { shopAssistant } from "../../stand-ins/shop-assistant.ts";
import { MINUTE } from "../../support/clock.ts";
import { ofType, startChat } from "../../support/customer.ts";
import { succeeded, until } from "../../support/http.ts";
import { answerTo, startWithMail } from "../../support/mails.ts";
import { sampleOrder } from "../../support/orders.ts";

const BUYER = "buyer@example.org";

let handrail: Awaited<ReturnType<typeof startWithMail>>;
beforeAll(async () => {
  const config = { publicUrl: "https://help.example.com" };
  const orders = [sampleOrder({ email: BUYER })];
  handrail = await startWithMail({ model: shopAssistant, policy: { mail: "answer" }, config, orders });
});
afterAll(() => handrail.close());

let senders = 0;
const someone = () => `sample-${++senders}@example.org`;
const detail = (ticket) => handrail.get(`/v1/tickets/${ticket.id}`);
const wordsIn = async (id) => JSON.stringify(await handrail.events(id));
const modelRead = (words) => JSON.stringify(handrail.model.requests).includes(words);

/** A widget chat whose visitor has gone, and the mail about staff's reply. */
async function missedReply(email: string, { verified }: { verified: boolean }) {
  const chat = verified ? await handrail.signedIn(email) : await handrail.chat();
  await chat.escalate();
  if (!verified) await succeeded(chat.http.post("/contact", { email }));
  const ticket = await handrail.ticketIn(chat.id);
  await handrail.staff.act(ticket.id, "reply", { text: "How can I help?" });
  await handrail.advanceClock(MINUTE);
  return { chat, ticket, mail: await handrail.nextMail(email) };
}

describe("a reply from the address that was proved in the chat", () => {
  test.each(["token", "headers"] as const)("joins it and its ticket by its %s alone", async (by) => {
    const from = someone();
    const { chat, ticket, mail } = await missedReply(from, { verified: true });
    const answer = await handrail.post({ from, dmarc: "pass", text: "It is about a mug.", ...answerTo(mail, by) });
    expect(answer.conversationId).toBe(chat.id);
    expect((await chat.last("message")).text).toBe("It is about a mug.");
    await until(
      async () => (await detail(ticket)).waitingSince,
      () => "the ticket to wait",
    );
    expect(await handrail.tickets(chat.id)).toMatchObject([
      { id: ticket.id, mail: { address: from, proof: "passed" } },
    ]);
  });

  test.each([
    [undefined, "unproved"],
    ["fail", "failed"],
  ] as const)("with DMARC %s reaches only staff, also after a hand-back", async (dmarc, proof) => {
    const from = someone();
    const words = `Send it to the ${proof} street`;
    const { chat, ticket, mail } = await missedReply(from, { verified: true });
    expect(await handrail.post({ from, dmarc, text: words, ...answerTo(mail) })).toEqual({ conversationId: chat.id });
    const shown = await detail(ticket);
    expect(shown.mail.proof).toBe(proof);
    expect(shown.waitingSince).not.toBeNull();
    expect(shown.activity.at(-1)).toMatchObject({ type: "mail_held", text: expect.stringContaining(words) });

    await handrail.staff.act(ticket.id, "handback");
    await chat.say("What is your return policy?");
    expect(await wordsIn(chat.id)).not.toContain(words);
    expect(modelRead(words)).toBe(false);
  });

  test("reopens the resolved ticket whose reply it answers, but not after a hand-back", async () => {
    for (const [ending, status] of [
      ["resolve", "open"],
      ["handback", "resolved"],
    ]) {
      const from = someone();
      const { chat, ticket, mail } = await missedReply(from, { verified: true });
      await handrail.staff.act(ticket.id, ending);
      const text = `Do you ship to Canada after a ${ending}?`;
      await handrail.post({ from, dmarc: "pass", text, ...answerTo(mail) });
      await handrail.settled(chat.id);
      expect(await handrail.tickets(chat.id)).toMatchObject([{ id: ticket.id, status }]);
      expect(modelRead(text)).toBe(status === "resolved");
    }
  });

  test("shows nothing to a browser whose verification has lapsed", async () => {
    const from = someone();
    const { chat, mail } = await missedReply(from, { verified: true });
    await handrail.advanceClock(31 * MINUTE);
    expect(JSON.stringify(await chat.events())).not.toContain("How can I help?");
    await handrail.post({ from, dmarc: "pass", ...answerTo(mail) });
    expect((await chat.http.get("/events")).status).toBe(401);
    expect((await chat.send("Where is my order?")).status).toBe(401);
  });

  test("keeps no browser's verification alive, though the browser's own acts do", async () => {
    for (const acts of [false, true]) {
      const from = someone();
      const { chat, mail } = await missedReply(from, { verified: true });
      await handrail.advanceClock(20 * MINUTE);
      await handrail.post({ from, dmarc: "pass", ...answerTo(mail) });
      if (acts) await succeeded(chat.send("I am still here"));
      await handrail.advanceClock(20 * MINUTE);
      expect((await chat.http.get("/events")).status).toBe(acts ? 200 : 401);
    }
  });
});

test("a stolen token and headers join nothing from another address", async () => {
  const { chat, ticket, mail } = await missedReply(someone(), { verified: true });
  const { conversationId } = await handrail.post({ from: someone(), dmarc: "pass", text: "Thief", ...answerTo(mail) });
  expect(conversationId).not.toBe(chat.id);
  expect(await wordsIn(chat.id)).not.toContain("Thief");
  expect(await detail(ticket)).toMatchObject({ conversationId: chat.id, mail: null });
});

test.each(["pass", undefined] as const)(
  "a contact address's reply with DMARC %s starts its own conversation on the same ticket",
  async (dmarc) => {
    const from = someone();
    const { chat, ticket, mail } = await missedReply(from, { verified: false });
    const { conversationId } = await handrail.post({ from, dmarc, text: "My private words", ...answerTo(mail) });
    expect(conversationId).not.toBe(chat.id);
    await handrail.settled(conversationId);
    expect(await handrail.tickets(conversationId)).toMatchObject([
      {
        id: ticket.id,
        status: "claimed",
        mail: { earlierConversationId: chat.id, proof: dmarc ? "passed" : "unproved" },
        handoff: { customer: dmarc ? { email: from, verifiedBy: "dmarc" } : null },
      },
    ]);

    await handrail.staff.act(ticket.id, "reply", { text: "Our private answer" });
    expect((await handrail.nextMail(from)).text).toContain("Our private answer");
    const again = await handrail.post({ from, dmarc, text: "More private words", ...answerTo(mail) });
    expect(again.conversationId).toBe(conversationId);
    const seen = JSON.stringify(await chat.events());
    expect(seen).not.toContain("private");
    expect(seen).toContain("go on with your request by email");
  },
);

test("a gift's ticket can still be given the giver's order after its recipient has answered by mail", async () => {
  const from = someone();
  const chat = await handrail.chat();
  await succeeded(chat.http.post("/escalation", { cannotVerify: "gift" }));
  await succeeded(chat.http.post("/contact", { email: from }));
  const { id } = await handrail.ticketIn(chat.id);
  await handrail.staff.act(id, "reply", { text: "Who gave it to you?" });
  await handrail.advanceClock(MINUTE);
  const { conversationId } = await handrail.post({ from, dmarc: "pass", ...answerTo(await handrail.nextMail(from)) });
  await handrail.settled(conversationId);
  const order = { source: "shop", id: "1001", number: "1001" };
  const ticket = await handrail.staff.act(id, "attach", { email: BUYER, order, identityCheck: "They had the slip." });
  expect(ticket).toMatchObject({ conversationId, handoff: { orderId: "1001" }, mail: { proof: "passed" } });
});

test("a held mail's own ticket is verified only by a mail that passes", async () => {
  const from = someone();
  const { conversationId } = await handrail.post({ from, dmarc: "pass", text: "Do you ship to Canada?" });
  await handrail.post({ from, text: "Send it elsewhere", ...answerTo(await handrail.nextMail(from)) });
  const ticket = await handrail.ticketIn(conversationId);
  expect(ticket).toMatchObject({ mail: { proof: "unproved" }, handoff: { customer: null } });
  expect((await handrail.staff.post(`/v1/tickets/${ticket.id}/ask-to-verify`)).status).toBe(409);

  await handrail.staff.act(ticket.id, "reply", { text: "Did you write this?" });
  await handrail.post({ from, dmarc: "pass", text: "I did.", ...answerTo(await handrail.nextMail(from)) });
  await handrail.settled(conversationId);
  expect((await detail(ticket)).handoff.customer).toMatchObject({ email: from, verifiedBy: "dmarc" });
});

test("an unverified sender's next mail goes on in their conversation, and one that passes verifies it", async () => {
  const from = someone();
  const { conversationId } = await handrail.post({ from, text: "Do you ship to Canada?" });
  const mail = await handrail.nextMail(from);
  expect(await handrail.post({ from, text: "And to Mexico?", ...answerTo(mail) })).toEqual({ conversationId });
  expect(ofType(await handrail.settled(conversationId), "verified")).toEqual([]);
  expect(modelRead("And to Mexico?")).toBe(true);

  expect(await handrail.post({ from, dmarc: "pass", ...answerTo(mail) })).toEqual({ conversationId });
  expect(ofType(await handrail.settled(conversationId), "verified")).toMatchObject([{ email: from }]);
});

test("a code in a mail verifies neither the mail nor the browser that asked for it", async () => {
  const from = someone();
  const chat = await startChat(handrail.url, handrail.sent.lastCode);
  await succeeded(chat.http.post("/verification", { email: from }));
  const text = await handrail.sent.lastCode(from);
  const { conversationId } = await handrail.post({ from, text, ...answerTo(await handrail.nextMail(from)) });
  expect(conversationId).not.toBe(chat.id);
  expect(ofType([...(await handrail.settled(conversationId)), ...(await chat.events())], "verified")).toEqual([]);
});

test("a yes in a mail confirms nothing, and the link that it quotes is no use to staff", async () => {
  const letter = { from: BUYER, dmarc: "pass" } as const;
  const { conversationId } = await handrail.post({
    ...letter,
    text: "My mug in order 1001 arrived broken. Refund it.",
  });
  expect(ofType(await handrail.settled(conversationId), "proposal")).toHaveLength(1);
  const card = await handrail.nextMail(BUYER);
  await handrail.post({ ...letter, text: `Yes, I confirm.\n\n${card.text.replace(/^/gm, "> ")}`, ...answerTo(card) });
  await handrail.settled(conversationId);
  expect(handrail.orderApi.writes).toEqual([]);

  const [, { id }] = (await handrail.get(`/v1/conversations/${conversationId}/mail`)).items;
  const open = async (text) => {
    const link = decodeURIComponent(/\/confirm\S*#(\S+)/.exec(text)[1].replace(/^•+(%?\w{0,2})/, ""));
    return (await handrail.http.post("/v1/confirm-links/read", { link, locale: "en" })).status;
  };
  expect([await open(card.text), await open((await handrail.get(`/v1/mail/${id}`)).original)]).toEqual([200, 401]);
});

test.each([
  ["failed", { from: "failed@example.org", dmarc: "fail" }],
  ["several_senders", { from: "one@example.org, two@example.org", dmarc: "pass" }],
] as const)("%s: the mail goes to staff unanswered", async (proof, letter) => {
  const text = `Where is my order, asks ${proof}`;
  const before = handrail.sent.mails.length;
  const { conversationId } = await handrail.post({ ...letter, text });
  await handrail.settled(conversationId);
  expect(await handrail.tickets(conversationId)).toMatchObject([
    { mail: { proof }, handoff: { customer: null, rootCause: expect.stringContaining(text) } },
  ]);
  expect(handrail.sent.mails.slice(before).filter(({ to }) => letter.from.includes(to[0]))).toEqual([]);
  expect(modelRead(text)).toBe(false);
});
