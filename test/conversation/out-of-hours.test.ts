import { expect, it } from "vitest";
import { startMail } from "../stand-ins/mail.ts";
import { call, routeTo, text } from "../stand-ins/messages-api.ts";
import { httpClient, succeeded, until } from "../support/http.ts";
import { useScriptedShop } from "../support/scripted-shop.ts";

const shop = useScriptedShop({ now: "2027-03-26T12:00:00Z", config: { publicUrl: "https://help.example.com" } });

const missedBy = (email) => shop.handrail.mail.mails.filter(({ to, text }) => to[0] === email && /\/chat\?/.test(text));
const linkIn = ({ text }) => decodeURIComponent(text.match(/\/chat\?locale=\w+#(\S+)/)[1]);
const status = (chat) => succeeded(chat.http.get("/queue"));

async function nextMail(email) {
  const before = missedBy(email).length;
  await shop.handrail.advanceClock(31_000);
  return until(
    async () => missedBy(email)[before],
    () => `a mail to ${email}`,
  );
}

async function queued(chat) {
  await chat.escalate();
  const { id } = await shop.handrail.staff.ticketOf(chat.id);
  return (action, text?) => shop.handrail.staff.act(id, action, text && { text });
}

async function stranger(email) {
  const chat = await shop.handrail.chat();
  const act = await queued(chat);
  await act("reply", "Private words");
  await succeeded(chat.http.post("/contact", { email }));
  return { chat, mail: await nextMail(email) };
}

it("gives a wait only while staff are there, from enough replies, and until it has passed", async () => {
  const { handrail } = shop;
  const acts = [];
  for (let count = 0; count < 5; count++) acts.push(await queued(await handrail.chat()));
  await handrail.advanceClock(150_000);
  const chat = await handrail.chat();
  await queued(chat);
  for (const act of acts.slice(1)) await act("reply", "Hello");
  expect(await status(chat)).toMatchObject({ staffed: false, waitMinutes: null });
  await succeeded(handrail.staff.post("/v1/presence", {}));
  expect(await status(chat)).toMatchObject({ staffed: true, waitMinutes: null });
  await acts[0]("reply", "Hello");
  expect((await status(chat)).waitMinutes).toBe(3);

  await succeeded(handrail.staff.post("/v1/presence", { away: true }));
  expect(await succeeded(handrail.staff.post("/v1/presence", {}))).toEqual({ away: true });
  expect(await status(chat)).toMatchObject({ staffed: false, waitMinutes: null });
  await succeeded(handrail.staff.post("/v1/presence", { away: false }));
  await handrail.advanceClock(200_000);
  expect(await status(chat)).toMatchObject({ staffed: true, waitMinutes: null });
  await handrail.advanceClock(101_000);
  expect((await status(chat)).staffed).toBe(false);
});

it("mails unseen replies together and once, as text, and never a note or what was shown", async () => {
  const { chat, order } = await shop.customer();
  const act = await queued(chat);
  await act("reply", "Already read");
  await succeeded(chat.http.post("/seen", { seq: (await chat.last("message")).seq }));
  await act("reply", "First <b>reply</b>");
  await act("note", "NOTE-MARKER");
  await act("reply", "Second reply");
  const mail = await nextMail(order.email);
  expect(mail.text).toMatch(/First <b>reply<\/b>.*Second reply/s);
  expect(mail.html).toContain("&lt;b&gt;reply");
  expect(JSON.stringify(mail)).not.toMatch(/NOTE-MARKER|Already read/);
  await act("reply", "Third reply");
  await shop.handrail.restart();
  expect((await nextMail(order.email)).text).not.toContain("Second");
  expect(missedBy(order.email)).toHaveLength(2);
  expect((await chat.http.post("/contact", { email: "other@example.com" })).status).toBe(409);
});

it("mails a receipt that nobody saw", async () => {
  const { chat, order } = await shop.customerWithProposal();
  await chat.escalate();
  await shop.handrail.staff.act((await shop.handrail.staff.ticketOf(chat.id)).id, "approve");
  expect((await nextMail(order.email)).text).toMatch(
    new RegExp(`Refund \\(\\$[\\d.]+\\), order #${order.id}: confirmed`),
  );
});

it("leaves a return to the mail with its instructions", async () => {
  const { chat, order } = await shop.customer();
  const items = [{ line_id: "L1", quantity: 1 }];
  shop.model.scriptRouter(routeTo("refunds"));
  shop.model.script(
    call("start_return", { order_id: order.id, items, reason: "changed_mind" }),
    text("Confirm?"),
    text("Done."),
  );
  await chat.say("I want to send a mug back");
  await chat.confirm();
  expect(await chat.last("receipt")).toMatchObject({ kind: "return", status: "succeeded" });
  await (await queued(chat))("reply", "Anything else?");
  expect((await nextMail(order.email)).text).not.toContain(`#${order.id}`);
  expect(shop.handrail.mail.mails.filter(({ to }) => to[0] === order.email)).toHaveLength(2);
});

it("sends an unproven address a link without text, which opens the chat only with a code", async () => {
  const { http, nextCode, url } = shop.handrail;
  const { chat, mail } = await stranger("unproven@example.com");
  expect(JSON.stringify(mail)).not.toContain("Private words");
  const link = linkIn(mail);
  expect((await http.post("/v1/chat-links/open", { link, code: "000000" })).status).toBe(400);
  expect((await http.post("/v1/chat-links/code", { link: link.slice(0, 9) })).status).toBe(401);

  await succeeded(http.post("/v1/chat-links/code", { link }));
  const code = await nextCode("unproven@example.com");
  const { id, token } = await succeeded(http.post("/v1/chat-links/open", { link, code }));
  const events = await succeeded(
    httpClient(url, { authorization: `Bearer ${token}` }).get(`/v1/conversations/${id}/events`),
  );
  expect(JSON.stringify(events)).toContain("Private words");
  expect((await chat.http.get("/events")).status).toBe(401);
  expect((await http.post("/v1/chat-links/open", { link, code })).status).toBe(400);
});

it("does not open a chat that another customer has verified since", async () => {
  const { http, nextCode } = shop.handrail;
  const { chat, mail } = await stranger("mistyped@example.com");
  const link = linkIn(mail);
  await succeeded(http.post("/v1/chat-links/code", { link }));
  const code = await nextCode("mistyped@example.com");
  await chat.verify("owner@example.com");
  expect((await http.post("/v1/chat-links/open", { link, code })).status).toBe(401);
  expect((await chat.http.get("/events")).status).toBe(200);
});

it("out of hours, opens a ticket, names the opening after a clock change, and mails from the reply-to address", async () => {
  const { handrail } = shop;
  const mail = await startMail();
  const config = { mail: { ...mail.config, replyTo: "team@example.com" }, sources: [handrail.orderApi.config()] };
  try {
    await handrail.restart({ variables: { HANDRAIL_CONFIG: JSON.stringify(config) } });
    const weekly = [{ days: ["sun"], from: "21:00", to: "02:00" }];
    await handrail.staff.changePolicy({ timezone: "Europe/Berlin", hours: { weekly } });
    const chat = await handrail.chat();
    const act = await queued(chat);
    expect(await status(chat)).toMatchObject({
      open: false,
      opensAt: "2027-03-28T19:00:00.000Z",
      contact: { email: null, proven: false },
    });
    await succeeded(chat.http.post("/contact", { email: "night@example.com" }));
    await act("reply", "Good evening");
    await handrail.advanceClock(31_000);
    const sent = await until(
      async () => mail.mails.find(({ to }) => to[0] === "night@example.com"),
      () => "a mail",
    );
    expect(sent).toMatchObject({ reply_to: "team@example.com", text: expect.stringContaining("on our site") });
  } finally {
    await mail.close();
  }
});
