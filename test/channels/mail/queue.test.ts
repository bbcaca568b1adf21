import { afterAll, expect, test } from "vitest";
import { call, routeTo, text } from "../../stand-ins/messages-api.ts";
import { startSlack } from "../../stand-ins/queues.ts";
import { succeeded, until } from "../../support/http.ts";
import { useMailedShop } from "../../support/mailed-shop.ts";
import { join } from "../../support/team.ts";

const slack = await startSlack();
afterAll(() => slack.close());
const shop = useMailedShop({ config: { slack: slack.config } });
const staff = () => shop.handrail.staff;
const read = ({ id }) => shop.handrail.get(`/v1/tickets/${id}`);
const numbers = async (query: string) =>
  (await shop.handrail.get(`/v1/tickets?${query}`)).items.map(({ number }) => number);

/** Gives the ticket on which the answer waits. */
async function drafted(customer, letter?: object) {
  shop.handrail.model.scriptRouter(routeTo("general"));
  shop.handrail.model.script(text("We wrap in silk."));
  await customer.write("Do you gift wrap?", letter);
  const look = async () =>
    (await shop.handrail.tickets(customer.id)).find(({ status, handoff }) => handoff.draft && status === "open");
  return until(look, () => "a draft");
}

async function send({ id }) {
  const { draft } = await shop.handrail.get(`/v1/tickets/${id}/draft`);
  await staff().act(id, "draft/send", { id: draft.id });
}

const bounceOf = (mail) => ({
  from: "mailer-daemon@example.com",
  headers: { "X-Failed-Recipients": mail.to[0], "In-Reply-To": mail.headers["Message-ID"] },
  text: `${mail.to[0]}\n550 5.1.1 User unknown\n\nMessage-ID: ${mail.headers["Message-ID"]}`,
});

test("reports count drafts apart, a sent one as a first reply, and a second mail as no reopening", async () => {
  const customer = shop.customer();
  await send(await drafted(customer));
  await customer.nextMail();
  const second = await drafted(customer);
  const { conversationId } = await shop.handrail.post({ from: "sample.long@example.com", text: "x ".repeat(20_000) });
  const long = await shop.handrail.ticketIn(conversationId);
  expect(await shop.handrail.get("/v1/reports")).toMatchObject({
    chats: { escalated: 2, reopened: 0 },
    drafts: 2,
    mailForStaff: 1,
    firstReply: { answered: 1, waiting: 2 },
  });
  expect(await numbers("draft=true&status=open")).toEqual([second.number]);
  expect(await numbers("draft=false&mail=true")).toEqual([long.number]);
  expect(await numbers("mail=false")).toEqual([]);
});

test("a reply about one matter does not close the ticket of another's draft", async () => {
  const customer = shop.customer();
  shop.handrail.model.scriptRouter(routeTo("general"));
  shop.handrail.model.script(
    call("escalate_to_human", {
      reason: "policy_gap",
      root_cause: "The customer wants an invoice.",
      recommended_action: { type: "reply", summary: "Send the invoice." },
      order_id: null,
      items: null,
      more_to_do: false,
    }),
  );
  await customer.write("I need an invoice");
  const invoice = await shop.handrail.ticketIn(customer.id);
  await shop.handrail.settled(customer.id);
  shop.handrail.model.script(text("We wrap in silk."));
  await customer.write("Do you gift wrap?");
  const wrapping = await until(
    async () => (await shop.handrail.tickets(customer.id)).find(({ handoff }) => handoff.draft),
    () => "a draft",
  );

  await staff().act(invoice.id, "reply", { text: "Here is your invoice." });
  await expect.poll(async () => (await read(wrapping)).handoff.rootCause).toContain(`on ticket ${invoice.number}`);
  const left = await read(wrapping);
  expect([left.status, left.handoff.draft]).toEqual(["open", undefined]);
  await staff().act(wrapping.id, "reply", { text: "And we do wrap." });
  await expect.poll(() => customer.inbox().at(-1)?.text).toContain("And we do wrap.");
});

test("closing a draft's ticket sends nothing, so spam gets no answer", async () => {
  const customer = shop.customer();
  await staff().act((await drafted(customer)).id, "resolve", {});
  await send(await drafted(customer));
  expect((await customer.nextMail()).text).toContain("We wrap in silk.");
  expect(customer.inbox()).toHaveLength(1);
});

test("handing a draft's ticket back sends nothing, and gets a new draft", async () => {
  const customer = shop.customer();
  const { id } = await drafted(customer);
  shop.handrail.model.scriptRouter(routeTo("general"));
  shop.handrail.model.script(text("We wrap in linen."));
  await staff().act(id, "handback", {});
  const look = async () => (await shop.handrail.tickets(customer.id)).find(({ status }) => status === "open");
  await send(await until(look, () => "a new draft"));
  expect((await customer.nextMail()).text).toContain("We wrap in linen.");
  expect(customer.inbox()).toHaveLength(1);
});

test("a mail with no sender takes notes, and nothing that would be said to nobody", async () => {
  const { id } = await shop.handrail.ticketIn((await shop.handrail.post("no headers at all")).conversationId);
  const post = async (verb: string, body: object) => (await staff().post(`/v1/tickets/${id}/${verb}`, body)).status;
  expect(await post("reply", { text: "Hello" })).toBe(409);
  expect(await post("ask-to-verify", {})).toBe(409);
  expect(await post("decline", { reason: "No" })).toBe(409);
  await staff().act(id, "resolve");
});

test("a subject and a sender are searched and told to Slack, but nothing of a mail that only staff may read", async () => {
  const customer = shop.customer();
  const ticket = await drafted(customer, { subject: "Ribbons <!channel>", dmarc: undefined });
  const chats = async (q: string) => (await shop.handrail.get(`/v1/chats?q=${q}`)).items.map(({ id }) => id);
  expect(await numbers("q=ribbons")).toEqual([ticket.number]);
  await expect.poll(() => chats("ribbons")).toEqual([customer.id]);
  expect(await chats(customer.email)).toEqual([customer.id]);
  await expect.poll(() => JSON.stringify(slack.messages)).toContain(`By mail: ${customer.email} (sender not proved)`);
  expect(JSON.stringify(slack.messages)).toContain("Subject: Ribbons &lt;!channel&gt;");

  const verified = shop.customer();
  await send(await drafted(verified));
  await verified.nextMail();
  await verified.write("Pay my other account", { subject: "Secret", dmarc: undefined });
  await expect.poll(() => JSON.stringify(slack.messages)).toContain(`${verified.email} (sender not proved)`);
  expect(JSON.stringify([slack.messages, await shop.handrail.tickets(verified.id)])).not.toContain("Secret");
});

test("a member hears of mail on their ticket, and all hear when a mail or a bounce brings one back", async () => {
  const [holder, other] = await Promise.all([join(shop.handrail, "agent"), join(shop.handrail, "agent")]);
  const customer = shop.customer();
  const { id, number } = await drafted(customer);
  for (const member of [holder, other]) await succeeded(member.put("/v1/account/alerts", { newTickets: true }));
  const heard = ({ email }) =>
    shop.handrail.sent.mails.flatMap(
      ({ to, subject }) => (to.includes(email) && /\w.*#.*/.exec(subject.split(": ")[1])) || [],
    );
  const act = (verb: string, body = {}) => succeeded(holder.post(`/v1/tickets/${id}/${verb}`, body));
  const [own, back] = [`Your ticket #${number} has new mail`, `Ticket #${number} is back in the queue`];

  await act("reply", { text: "Which colour?" });
  await customer.nextMail();
  await customer.write("Red.");
  await expect.poll(async () => (await read({ id })).waitingSince).not.toBeNull();
  await customer.write("Or blue.");
  await act("reply", { text: "Red it is." });
  await customer.nextMail();
  await act("resolve");
  await customer.write("One more thing.");
  const { status, handoff } = await read({ id });
  expect([status, handoff.draft]).toEqual(["open", undefined]);
  await act("reply", { text: "Yes?" });
  const last = await customer.nextMail();
  await act("resolve");
  await shop.handrail.post(bounceOf(last));

  await expect
    .poll(() => [heard(holder), heard(other)])
    .toEqual([
      [own, back, back],
      [back, back],
    ]);
  await expect.poll(() => slack.messages.filter(({ text }) => text === back)).toHaveLength(2);
});

test("the queue says why a ticket is back, until staff answer", async () => {
  const customer = shop.customer();
  const ticket = await drafted(customer);
  const news = async () => (await shop.handrail.tickets(customer.id))[0].news;
  expect(await news()).toBeNull();
  await send(ticket);
  await shop.handrail.post(bounceOf(await customer.nextMail()));
  expect(await news()).toBe(`The reply did not reach ${customer.email}. 550 5.1.1 User unknown`);
  await staff().act(ticket.id, "reply", { text: "Once more." });
  expect(await news()).toBeNull();
});

test("a decline that bounces brings its ticket back, and a later mail's bounce does not", async () => {
  const customer = shop.customer();
  await customer.write(customer.complaint);
  const { id } = await shop.handrail.ticketIn(customer.id);
  await staff().act(id, "decline", { reason: "It is out of warranty." });
  const declined = await customer.nextMail();
  await send(await drafted(customer));
  await shop.handrail.post(bounceOf(await customer.nextMail()));
  expect((await read({ id })).status).toBe("resolved");
  await shop.handrail.post(bounceOf(declined));
  const { status, activity } = await read({ id });
  expect([status, activity.at(-1).type]).toEqual(["open", "bounced"]);
});

test("a refund on a draft's ticket mails its receipt, and the draft's card is never sent", async () => {
  const customer = shop.customer();
  await customer.write(customer.complaint);
  const { id } = await shop.handrail.ticketIn(customer.id);
  const { draft } = await shop.handrail.get(`/v1/tickets/${id}/draft`);
  const lines = [{ id: "L1", quantity: 1 }];
  const amount = { minor: 2000, currency: "USD" };
  await staff().act(id, "change", { kind: "refund", lines, reason: "damaged", amount });
  const { text: receipt } = await customer.nextMail();
  expect(receipt).toContain("$20.00");
  expect(receipt).not.toContain("/confirm");
  expect((await staff().post(`/v1/tickets/${id}/draft/send`, { id: draft.id })).status).toBe(409);
  expect(await shop.handrail.tickets(customer.id)).toMatchObject([{ status: "resolved" }]);
});

test("an alert says that a mail may be forged", async () => {
  const { conversationId } = await shop.handrail.post({ from: "sample.forged@example.com", dmarc: "fail" });
  const { number } = await shop.handrail.ticketIn(conversationId);
  await expect
    .poll(() => slack.messages.map(({ text }) => text))
    .toContain(`Ticket #${number}: verification failed, may be forged`);
});

test("a customer's copy says what it leaves out of their mail, and erasure reaches a restored bounce", async () => {
  const customer = shop.customer();
  await send(await drafted(customer));
  await shop.handrail.post(bounceOf(await customer.nextMail()));
  const [bounce] = (await shop.handrail.get("/v1/mail/set-aside")).items;
  await succeeded(staff().post(`/v1/mail/${bounce.id}/restore`));
  const copy = await shop.handrail.exported(`/v1/customers/${customer.email}/export.html`);
  expect(copy).toMatch(/My parcel\nDo you gift wrap\?[\s\S]*We also keep emails/);

  for (const { id, status } of await shop.handrail.tickets()) {
    if (status !== "resolved") await staff().act(id, "resolve");
  }
  await succeeded(staff().post(`/v1/customers/${customer.email}/erase`));
  expect(await shop.handrail.exported("/v1/export")).not.toContain(customer.email);
});

test("the wait that a chat is told is not taken from mail", async () => {
  const { handrail } = shop;
  for (let count = 0; count < 5; count++) {
    const { conversationId } = await handrail.post({ from: `sample.wait.${count}@example.com`, dmarc: "fail" });
    await staff().act((await handrail.ticketIn(conversationId)).id, "reply", { text: "Hello" });
  }
  await succeeded(staff().post("/v1/presence", {}));
  const chat = await handrail.chat();
  await chat.escalate();
  expect(await succeeded(chat.http.get("/queue"))).toMatchObject({ staffed: true, open: true, waitMinutes: null });
});
