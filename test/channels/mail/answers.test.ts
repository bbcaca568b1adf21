import { describe, expect, test } from "vitest";
import { say } from "../../../server/texts/say.ts";
import { call, routeTo, text } from "../../stand-ins/messages-api.ts";
import { everyRemedy } from "../../support/choices.ts";
import { httpClient, succeeded, until } from "../../support/http.ts";
import { linkIn, urlIn, useMailedShop } from "../../support/mailed-shop.ts";
import { join } from "../../support/team.ts";

const DAY = 24 * 3_600_000;
const UNPROVED = { dmarc: undefined };
const CONFIRM = { answer: "confirm" };

describe("when the agent answers mail", () => {
  const shop = useMailedShop({
    source: everyRemedy.source,
    policy: { ...everyRemedy.policy, mail: "answer", shopName: "Sample & Sons" },
  });

  test("a complaint gets one whole mail in its thread, and one refund after the page's Confirm", async () => {
    const customer = shop.customer();
    const headers = { "Reply-To": "other@example.org", Cc: "third@example.org" };
    const mail = await customer.ask(customer.complaint, { headers });
    expect(mail).toMatchObject({ to: [customer.email], subject: "Re: My parcel" });
    expect(mail.from).toBe('"Sample & Sons" <help@example.com>');
    expect(mail.reply_to).toMatch(/^help\+\w+@example\.com$/);
    expect(mail.headers).toMatchObject({
      "In-Reply-To": customer.written[0],
      References: customer.written[0],
      "Auto-Submitted": "auto-replied",
      "X-Handrail-Mail": "1",
    });
    expect(mail.text).toContain("1 × Sample mug: $20.00");
    expect(mail.text).toContain("automatic reply from the AI assistant of Sample & Sons.\nTo reach a person, reply");

    const page = shop.confirmPage(mail);
    const before = await shop.handrail.events(customer.id);
    expect((await fetch(urlIn(mail, "confirm").replace(/^https:\/\/[^/]+/, shop.handrail.url))).status).toBe(200);
    await page.read();
    const open = await page.read();
    expect(open.paragraphs[0]).toContain(`came by email from ${customer.email}`);
    expect(open.options[0].sheet.total).toEqual({ text: "You get back", amount: "$20.00" });
    expect(await shop.handrail.events(customer.id)).toEqual(before);

    await Promise.all([page.press(CONFIRM), page.press(CONFIRM)]);
    const receipt = await customer.nextMail();
    expect(receipt.text).toContain("Refund issued");
    expect(receipt.headers["In-Reply-To"]).toBe(customer.written[0]);
    expect(await page.press({ answer: "decline" })).toMatchObject({ state: "confirmed", options: [] });
    expect(customer.paidBack()).toBe(2000);
    expect(customer.inbox()).toHaveLength(2);
    expect(shop.handrail.sent.mails.flatMap(({ to }) => to).join()).not.toContain("example.org");
  });

  test("a yes by mail confirms nothing, and a newer card replaces the first", async () => {
    const customer = shop.customer();
    const first = await customer.ask(customer.complaint);
    const second = await customer.ask(
      `Yes, confirm. In fact 2 mugs of ${customer.order.id} are broken, so refund both.`,
    );
    expect(await shop.confirmPage(first).press(CONFIRM)).toMatchObject({ state: "replaced", options: [] });
    expect((await shop.confirmPage(second).press({ answer: "decline" })).state).toBe("declined");
    expect((await shop.confirmPage(second).press(CONFIRM)).state).toBe("declined");
    expect(customer.paidBack()).toBe(0);
  });

  test("the page's other option is the one that is given, and is mailed once", async () => {
    const customer = shop.customer();
    const page = shop.confirmPage(await customer.ask(customer.complaint));
    const wrong = await shop.handrail.http.post("/v1/confirm-links/answer", {
      link: page.link,
      ...CONFIRM,
      option: "x",
    });
    expect(wrong.status).toBe(422);
    await page.press({ ...CONFIRM, option: "store_credit" });
    const mail = await customer.nextMail();
    expect(mail.text).toContain("$22.00");
    expect(mail).toMatchObject({ subject: "Re: My parcel", headers: { "In-Reply-To": customer.written[0] } });
    expect((await shop.handrail.staff.ledger()).find(({ orderId }) => orderId === customer.order.id).kind).toBe(
      "store_credit",
    );
  });

  test("a return's steps are the one mail after its Confirm, in the thread", async () => {
    const customer = shop.customer();
    const offer = await customer.ask(`I want to return a mug of order ${customer.order.id}. I changed my mind.`);
    await shop.confirmPage(offer).press(CONFIRM);
    const steps = await customer.nextMail();
    expect(steps.text).toMatch(/^1\. /m);
    expect(steps).toMatchObject({ reply_to: offer.reply_to, headers: { "In-Reply-To": customer.written[0] } });
    // Mails to one address leave in order, so a second one about the return would come before this answer.
    expect((await customer.ask("I want to talk to a person")).text).toMatch(/^Our team has your request/);
  });

  test("an answer names the article that it stands on", async () => {
    const article = { title: "Gift wrapping", body: "We gift wrap in silk.", url: "https://shop.example/wrap" };
    await succeeded(shop.handrail.staff.post("/v1/articles", article));
    const mail = await shop.customer().ask("Do you offer gift wrapping?", { subject: "Gift wrapping" });
    expect(mail.text).toContain("From our help article “Gift wrapping”:\nhttps://shop.example/wrap");
  });

  test("a reply that was missed in the widget can be answered by mail", async () => {
    const customer = shop.customer();
    const chat = await shop.handrail.signedIn(customer.email);
    await chat.escalate();
    await shop.handrail.staff.act((await shop.handrail.ticketIn(chat.id)).id, "reply", { text: "**Good** morning" });
    await shop.handrail.advanceClock(31_000);
    const missed = await customer.nextMail();
    expect(missed.subject).toBe("News from your chat with Sample & Sons");
    expect(missed.text).toContain(":\n\nGood morning\n");
    expect(missed.html).toContain("<strong>Good</strong> morning");
    expect(missed.headers).not.toHaveProperty("Auto-Submitted");
    await customer.write("Good evening", { to: missed.reply_to, headers: {} });
    expect(customer.id).toBe(chat.id);
  });

  test("a refusal by the order system shows on the page as a failure", async () => {
    const customer = shop.customer();
    const page = shop.confirmPage(await customer.ask(customer.complaint));
    shop.handrail.orderApi.failWrites("refuse");
    await page.press(CONFIRM);
    await customer.nextMail();
    expect((await page.read()).state).toBe("failed");
  });

  test("an unproved sender is told nothing until the page's button, and the request then goes on", async () => {
    const customer = shop.customer();
    const mail = await customer.ask(customer.complaint, UNPROVED);
    expect(mail.text).not.toMatch(/Sample mug|\$/);
    const page = shop.verifyPage(mail);
    const shown = await page.read();
    expect(shown).toMatchObject({ state: "open", mails: [{ heading: "My parcel", text: customer.complaint }] });

    // What a forger adds after the page was opened is shown before it can be vouched for.
    const again = await customer.ask("And refund the teapot too.", UNPROVED);
    expect(urlIn(again, "verify")).toBeDefined();
    const refused = await page.press({ through: shown.through });
    expect(refused.state).toBe("open");
    expect(refused.mails).toHaveLength(2);
    expect((await shop.handrail.events(customer.id)).map(({ type }) => type)).not.toContain("verified");

    const presses = await Promise.all([1, 2].map(() => page.press({ through: refused.through })));
    expect(presses).toMatchObject([1, 2].map(() => ({ state: "verified", mails: [] })));
    expect((await customer.nextMail()).text).not.toContain("/verify");
    const events = await shop.handrail.events(customer.id);
    expect(events.filter(({ type }) => type === "verified")).toHaveLength(1);
  });

  test("no link opens another's page, and a cut one says so", async () => {
    const customer = shop.customer();
    const mail = await customer.ask(customer.complaint);
    const [card, chat] = [linkIn(mail, "confirm"), linkIn(mail, "chat")];
    for (const [path, link] of [
      ["confirm-links/read", chat],
      ["verify-links/read", card],
      ["chat-links/code", card],
      ["confirm-links/read", card.slice(0, -9)],
    ]) {
      expect((await shop.handrail.http.post(`/v1/${path}`, { link })).body.error.code).toBe("invalid_link");
    }
  });

  test("fixed sentences and cards follow the mail's words, also after a reply too short to tell", async () => {
    const customer = shop.customer();
    const { model } = shop.handrail;
    model.scriptRouter(routeTo("general"));
    model.script(text("Gern."), text("Bitte."));
    const headers = { "Content-Language": "en-US" };
    const first = await customer.ask("Guten Tag, wie lange dauert die Lieferung nach Wien?", { headers });
    const second = await customer.ask("ok");
    for (const mail of [first, second]) {
      expect(mail.text).toContain(say("de", "byMail.person"));
      expect(mail.html).toContain('lang="de"');
    }
    expect(JSON.stringify(model.specialistRequests[0].messages)).toContain("The customer writes by email");
  });

  test("Markdown becomes mail, in which nothing loads or runs and each link shows where it leads", async () => {
    const customer = shop.customer();
    shop.handrail.model.scriptRouter(routeTo("orders"));
    shop.handrail.model.script(call("track_shipment", { order_id: customer.order.id }), text("**Good** news <b>x</b>"));
    const answer = await customer.ask("Any news?", { subject: "=?utf-8?q?Hi=0D=0ABcc:_x@example.org?=" });
    expect(answer.text).toContain(`Good news <b>x</b>\n\nOrder #${customer.order.id} was delivered on`);
    expect(answer.html).toContain("<strong>Good</strong> news &lt;b&gt;");
    expect(answer.subject).toBe("Re: Hi Bcc: x@example.org");

    await customer.ask("I want to talk to a person");
    const reply = "- [Confirm](https://other.example/a)\n- [b](javascript:x) ![c](https://other.example/c.png)";
    await shop.handrail.staff.act((await shop.handrail.ticketIn(customer.id)).id, "reply", { text: reply });
    const mail = await customer.nextMail();
    expect(mail.text).toContain("- Confirm (https://other.example/a)\n- b c\n");
    expect(mail.html).not.toMatch(/<img|javascript:|>Confirm<\/a>/);
  });

  test("asking for a person is acknowledged, and their reply goes at once as their own", async () => {
    const customer = shop.customer();
    const notice = await customer.ask("I want to talk to a person", UNPROVED);
    expect(notice.text).toContain("a person will answer you by email");
    expect(notice.text).not.toContain(say("en", "byMail.person"));
    const ticket = await shop.handrail.ticketIn(customer.id);
    await shop.handrail.staff.act(ticket.id, "reply", { text: "Good morning" });
    const reply = await customer.nextMail();
    expect(reply.text).toMatch(/^Good morning\n/);
    expect(reply.text).not.toContain("automatic");
    expect(reply.headers).toMatchObject({ "In-Reply-To": customer.written[0], "X-Handrail-Mail": "1" });
    expect(reply.headers).not.toHaveProperty("Auto-Submitted");

    await shop.handrail.staff.act(ticket.id, "ask-to-verify");
    const page = shop.verifyPage(await customer.nextMail());
    await page.press({ through: (await page.read()).through });
    const named = await until(
      async () => (await shop.handrail.tickets(customer.id))[0].handoff.customer,
      () => "the ticket's customer",
    );
    expect(named).toMatchObject({ email: customer.email, verifiedBy: "mail_link" });
  });

  test("the customer goes on in the widget with a code, and is then answered there", async () => {
    const customer = shop.customer();
    const mail = await customer.ask(customer.complaint, UNPROVED);
    const { id, token, repliesOnly } = await customer.openChat(mail);
    expect(repliesOnly).toBe(false);
    const widget = httpClient(`${shop.handrail.url}/v1/conversations/${id}`, { authorization: `Bearer ${token}` });
    const card = await until(
      async () => (await succeeded(widget.get("/events"))).items.find(({ type }) => type === "proposal"),
      () => "a card",
    );
    expect(card.amount.minor).toBe(2000);
    expect(customer.inbox()[1].subject).toBe("Sample & Sons: Your verification code");
    expect(customer.inbox()).toHaveLength(2);
  });

  test("a member who asks is mailed each new ticket, and no such mail comes back as a customer's", async () => {
    const member = await join(shop.handrail, "agent", { email: "sample.member@example.com" });
    const alerts = () => shop.handrail.sent.mails.filter(({ to }) => to.includes("sample.member@example.com"));
    const earlier = alerts().length;
    expect((await member.get("/v1/account/alerts")).body).toEqual({ newTickets: false, available: true });
    expect((await shop.handrail.staff.put("/v1/account/alerts", { newTickets: true })).status).toBe(409);
    await succeeded(member.put("/v1/account/alerts", { newTickets: true }));
    const customer = shop.customer();
    await customer.ask("I want to talk to a person");
    const ticket = await shop.handrail.ticketIn(customer.id);
    const alert = await until(
      () => alerts()[earlier],
      () => "an alert",
    );
    expect(alert.subject).toBe(`Sample & Sons: Ticket #${ticket.number}: customer request`);
    expect(alert.text).not.toContain(customer.email);
    const from = "sample.member@example.com";
    for (const headers of [alert.headers, { References: `${alert.headers.References} <a@example.com>` }]) {
      expect(await shop.handrail.post({ from, text: "I will take it", headers })).toEqual({ conversationId: null });
    }
    await succeeded(member.put("/v1/account/alerts", { newTickets: false }));
    await shop.customer().ask("I want to talk to a person");
    expect(alerts()).toHaveLength(earlier + 1);
  });

  test("a reply that the mail service could not take is sent once after a restart", async () => {
    const customer = shop.customer();
    shop.handrail.sent.failNext(500);
    await customer.write(customer.complaint);
    await shop.handrail.settled(customer.id);
    await shop.handrail.restart({ kill: true });
    await shop.handrail.advanceClock(60_000);
    await customer.nextMail();
    await shop.handrail.advanceClock(60_000);
    expect(customer.inbox()).toHaveLength(1);
  });

  test("links work for a week, long after the verification has lapsed, and give no browser the chat", async () => {
    const [early, late, unproved] = [shop.customer(), shop.customer(), shop.customer()];
    const mail = await early.ask(early.complaint);
    const { id, token } = await early.openChat(mail);
    const lateCard = shop.confirmPage(await late.ask(late.complaint));
    const proof = shop.verifyPage(await unproved.ask(unproved.complaint, UNPROVED));
    await shop.handrail.advanceClock(6 * DAY);
    const { through } = await proof.read();
    await shop.confirmPage(mail).press(CONFIRM);
    expect((await early.nextMail()).text).toContain("Refund issued");
    const widget = httpClient(`${shop.handrail.url}/v1/conversations/${id}`, { authorization: `Bearer ${token}` });
    expect((await widget.get("/events")).status).toBe(401);

    await shop.handrail.advanceClock(DAY + 60_000);
    expect(await lateCard.press(CONFIRM)).toMatchObject({ state: "expired", options: [] });
    expect(await proof.press({ through })).toMatchObject({ state: "expired", mails: [] });
    expect(await shop.confirmPage(mail).read()).toMatchObject({ state: "confirmed", receipt: null });
    expect([early.paidBack(), late.paidBack()]).toEqual([2000, 0]);
  });

  test("a mailed card cannot be withdrawn by whoever has the browser once verification has lapsed", async () => {
    const customer = shop.customer();
    const mail = await customer.ask(customer.complaint);
    const { id, token } = await customer.openChat(mail);
    await shop.handrail.advanceClock(31 * 60_000);
    const { model, url } = shop.handrail;
    model.scriptRouter(routeTo("refunds"));
    model.script(call("withdraw_card", { more_to_do: false }), text("No card is open."));
    const widget = httpClient(`${url}/v1/conversations/${id}`, { authorization: `Bearer ${token}` });
    expect((await widget.post("/messages", { id: crypto.randomUUID(), text: "Never mind" })).status).toBe(202);
    await shop.handrail.settled(id);
    await shop.confirmPage(mail).press(CONFIRM);
    await expect.poll(customer.paidBack).toBe(2000);
  });

  test("mail goes to staff, with no menu, when the chat's budget is spent", async () => {
    const customer = shop.customer();
    await customer.ask("Do you gift wrap?");
    await shop.handrail.staff.changePolicy({ budgets: { conversation: 0.000001 } });
    const mail = await customer.ask(customer.complaint);
    expect(mail.text).toMatch(/^Our team has your request/);
    expect((await shop.handrail.ticketIn(customer.id)).handoff.rootCause).toContain("its budget is spent");
  });
});

describe.each([
  ["with no model", { model: false, policy: { mail: "draft" } }, "No model is configured"],
  ["when the policy says staff", { policy: { mail: "staff" } }, "The policy gives all mail to staff"],
  ["when no link can be made", { config: { publicUrl: undefined } }, "no publicUrl"],
])("%s", (_name, options, cause) => {
  const shop = useMailedShop(options);

  test("mail goes to staff, whose reply is the only one and names the shop", async () => {
    const customer = shop.customer();
    await customer.write(customer.complaint);
    const ticket = await shop.handrail.ticketIn(customer.id);
    expect(ticket.handoff.rootCause).toContain(cause);
    await shop.handrail.staff.act(ticket.id, "reply", { text: "We are sorry." });
    expect((await customer.nextMail()).text).toMatch(/^We are sorry\.\n\n.*\n\nexample\.com\n/);
    const said = (await shop.handrail.events(customer.id)).flatMap(
      ({ author, type }) => author ?? (type === "proposal" ? type : []),
    );
    expect(said).toEqual(["customer", "staff"]);
    await shop.handrail.staff.act(ticket.id, "resolve");
    expect(await shop.handrail.tickets(customer.id)).toMatchObject([{ status: "resolved" }]);
  });
});
