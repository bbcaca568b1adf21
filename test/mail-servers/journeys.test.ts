import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { routeTo, text } from "../stand-ins/messages-api.ts";
import { startMicrosoftLogin } from "../stand-ins/microsoft-login.ts";
import { shopAssistant } from "../stand-ins/shop-assistant.ts";
import { type Handrail, startHandrail } from "../support/handrail.ts";
import { succeeded } from "../support/http.ts";
import { skipDovecot } from "../support/mail-servers/dovecot.ts";
import { type PostOffice, startPostOffice } from "../support/mail-servers/post-office.ts";
import { linkIn, PUBLIC_URL } from "../support/mailed-shop.ts";
import { mailedWords } from "../support/mailed-words.ts";
import { sampleOrder } from "../support/orders.ts";
import { phonePhoto } from "../support/photos.ts";

/** Several times what a mail and its answer take. */
const QUIET_MS = 3000;
const FIRST_TRIAL_MS = 300_000;
const alwaysAnswers = { route: () => routeTo("general"), respond: () => text("Thank you for writing.") };

describe.skipIf(skipDovecot)("from a customer's mail program and back, by SMTP and IMAP", () => {
  let microsoft: Awaited<ReturnType<typeof startMicrosoftLogin>>;
  let post: PostOffice;
  beforeAll(async () => {
    microsoft = await startMicrosoftLogin();
    post = await startPostOffice({ microsoftUrl: microsoft.baseUrl });
  });
  afterAll(() => Promise.all([post?.close(), microsoft?.close()]));

  async function openShop({ signIn = undefined, ...options } = {}, address = post.newAddress("help")) {
    const config = { publicUrl: PUBLIC_URL, mail: post.config(address, signIn) };
    const handrail = await startHandrail({ config, policy: { mail: "answer" }, ...options });
    onTestFinished(handrail.close);
    return { address, handrail };
  }

  /** As a mail program fills in an answer. */
  const answerTo = (mail, words: string) => ({
    from: mail.to[0].address,
    to: (mail.replyTo?.[0] ?? mail.from).address,
    subject: mail.subject,
    inReplyTo: mail.messageId,
    references: [mail.references, mail.messageId].join(" ").trim(),
    text: `${words}\n\nOn Thu, 31 Dec 2026 at 09:00, ${mail.from.name} <${mail.from.address}> wrote:\n${mail.text.replace(/^/gm, "> ")}`,
  });
  const mailsFrom = (...senders: string[]) => post.carried.filter(({ from }) => senders.includes(from.address));
  const setAside = async ({ staff }: Handrail) => (await succeeded(staff.get("/v1/mail/set-aside"))).items;

  test("a complaint with a photo ends in one refund after Confirm", async () => {
    const customer = post.newAddress("sample");
    const orders = [sampleOrder({ email: customer })];
    const { address, handrail } = await openShop({ orders, model: shopAssistant, requirePhoto: true });
    const complaint = {
      from: customer,
      to: address,
      messageId: "<complaint@example.com>",
      subject: "My teapot",
      text: "The teapot in order 1001 arrived broken. Please refund it.",
      attachments: [{ filename: "IMG_0001.jpg", content: phonePhoto({ size: 3_000_000 }) }],
    };
    await post.send(complaint);
    const offer = await post.mailFor(customer, (mail) => mail.inReplyTo === complaint.messageId);
    expect(offer.text).toContain("35.00");
    const link = linkIn(offer, "confirm");

    // The sender's server repeats the mail, and a scanner opens the link.
    await post.send(complaint);
    await succeeded(handrail.http.get("/confirm"));
    await succeeded(handrail.http.post("/v1/confirm-links/read", { link, locale: "en" }));
    expect(await handrail.staff.ledger()).toEqual([]);

    const confirm = () => handrail.http.post("/v1/confirm-links/answer", { link, locale: "en", answer: "confirm" });
    await Promise.all([confirm(), confirm()]);
    const receipt = await post.mailFor(
      customer,
      (mail) => mail.to[0].address === customer && mail.messageId !== offer.messageId,
    );
    expect(receipt.text).toContain("35.00");
    expect(receipt.references).toContain(complaint.messageId);
    await confirm();
    await sleep(QUIET_MS);

    expect(handrail.orderApi.refunds()).toMatchObject([{ minor: 3500 }]);
    const [entry, ...more] = await handrail.staff.ledger();
    expect(more).toEqual([]);
    const { events } = await succeeded(handrail.staff.get(`/v1/conversations/${entry.conversationId}/transcript`));
    expect(events.filter(({ type }) => type === "photo")).toHaveLength(1);
    expect(mailsFrom(address)).toHaveLength(2);
  });

  test("a staff reply and its answer stay in one thread, with OAuth in both directions", async () => {
    const [address, customer] = [post.newAddress("help"), post.newAddress("sample")];
    microsoft.reset({ mailbox: address });
    const { handrail } = await openShop({ signIn: { oauth: microsoft.config }, policy: { mail: "staff" } }, address);
    await handrail.advanceClock(FIRST_TRIAL_MS);
    await expect.poll(() => setAside(handrail)).toMatchObject([{ cause: "own" }]);
    const first = await post.send({ from: customer, to: address, subject: "Gift wrap", text: "Can you wrap it?" });
    await expect.poll(handrail.staff.tickets).toHaveLength(1);
    const [ticket] = await handrail.staff.tickets();
    async function reply(words: string) {
      await handrail.staff.act(ticket.id, "reply", { text: words });
      return post.mailFor(customer, (mail) => mail.from.address === address && mail.text.includes(words));
    }
    const words = () => mailedWords(handrail);

    const question = await reply("Gladly. Which colour?");
    expect(question).toMatchObject({ subject: "Re: Gift wrap", inReplyTo: first, references: first });
    expect(question.headers.map(({ key }) => key)).not.toContain("auto-submitted");
    const second = await post.send(answerTo(question, "Blue, please."));
    await expect.poll(words).toEqual(["Can you wrap it?", "Blue, please."]);

    const promise = await reply("Blue it is.");
    expect(promise).toMatchObject({ subject: "Re: Gift wrap", inReplyTo: second });
    expect(promise.references.split(/\s+/)).toEqual([first, question.messageId, second]);

    // One program keeps only the token in the address, and another only the headers.
    await post.send({ ...answerTo(promise, "With a bow."), inReplyTo: undefined, references: undefined });
    await post.send({ ...answerTo(promise, "And a card."), to: address });
    await expect.poll(words).toEqual(["Can you wrap it?", "Blue, please.", "With a bow.", "And a card."]);
    expect(await handrail.staff.tickets()).toMatchObject([{ id: ticket.id, conversationId: ticket.conversationId }]);
  });

  test("at a provider that refuses plus addresses, no answer is lost, before the trial or after it", async () => {
    const [address, customer] = [post.newAddress("help"), post.newAddress("sample")];
    post.refused.plusOf.add(address);
    const { handrail } = await openShop({ policy: { mail: "staff" } }, address);
    await post.send({ from: customer, to: address, text: "Hello" });
    await expect.poll(handrail.staff.tickets).toHaveLength(1);
    const [ticket] = await handrail.staff.tickets();
    async function exchange(words: string) {
      await handrail.staff.act(ticket.id, "reply", { text: `Please say ${words}` });
      await post.send(answerTo(await post.mailFor(customer, ({ text }) => text.includes(`say ${words}`)), words));
      await expect.poll(() => mailedWords(handrail)).toContain(words);
    }
    await exchange("before");
    await handrail.advanceClock(FIRST_TRIAL_MS);
    await expect.poll(async () => JSON.stringify(await handrail.staff.get("/v1/deliveries"))).toContain("User unknown");
    await exchange("after");
    expect(await handrail.staff.tickets()).toMatchObject([{ id: ticket.id, conversationId: ticket.conversationId }]);
  });

  test.each([
    ["Handrail is restarted while it is being sent", 500, (handrail: Handrail) => handrail.restart()],
    ["the server takes 11 seconds to say that it has it", 11_000, () => sleep(11_000)],
  ])("a reply arrives once when %s", async (_name, slowness, meanwhile) => {
    const { address, handrail } = await openShop({ policy: { mail: "staff" } });
    const customer = post.newAddress("sample");
    await post.send({ from: customer, to: address, text: "Hello" });
    await expect.poll(handrail.staff.tickets).toHaveLength(1);
    const [ticket] = await handrail.staff.tickets();
    post.slowness.set(customer, slowness);
    const delivered = new Promise((resolve) => post.responders.set(customer, resolve));
    await handrail.staff.act(ticket.id, "reply", { text: "How can we help?" });
    await delivered;
    await meanwhile(handrail);
    await handrail.advanceClock(60_000);
    await sleep(QUIET_MS);
    expect(await post.inbox(customer)).toHaveLength(1);
  });

  test("an out-of-office that answers every mail gets one, and no second", async () => {
    const { address, handrail } = await openShop({ model: alwaysAnswers });
    const customer = post.newAddress("sample");
    const headers = { "Auto-Submitted": "auto-replied" };
    post.responders.set(customer, (mail) => post.send({ ...answerTo(mail, "I am away."), headers }));
    await post.send({ from: customer, to: address, text: "Do you ship abroad?" });

    await expect.poll(() => setAside(handrail)).toMatchObject([{ cause: "auto_reply" }]);
    await sleep(QUIET_MS);
    expect(mailsFrom(address, customer).map(({ from }) => from.address)).toEqual([customer, address, customer]);
    expect(await handrail.staff.tickets()).toEqual([]);
  });

  test("two Handrails that face each other stop at once", async () => {
    const one = await openShop({ model: alwaysAnswers });
    const other = await openShop({ model: alwaysAnswers });
    await post.send({ from: other.address, to: one.address, text: "Do you sell wholesale?" });

    await expect.poll(() => setAside(other.handrail)).toHaveLength(1);
    await sleep(QUIET_MS);
    expect(mailsFrom(one.address, other.address).map(({ from }) => from.address)).toEqual([other.address, one.address]);
    expect([...(await one.handrail.staff.tickets()), ...(await other.handrail.staff.tickets())]).toEqual([]);
  });

  test("a responder that does not say what it is stops at the cap", async () => {
    const { address, handrail } = await openShop({ model: alwaysAnswers });
    const robot = post.newAddress("sample");
    let number = 0;
    post.responders.set(robot, (mail) => post.send(answerTo(mail, `Your case has the number ${++number}.`)));
    await post.send({ from: robot, to: address, text: "Do you ship abroad?" });

    await expect.poll(handrail.staff.tickets, { timeout: 60_000 }).toHaveLength(1);
    await sleep(QUIET_MS);
    const sent = mailsFrom(address).length;
    await sleep(QUIET_MS);
    expect(mailsFrom(address)).toHaveLength(sent);
    expect(sent).toBeLessThanOrEqual(10);
  }, 90_000);
});
