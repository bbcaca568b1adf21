import { expect, it } from "vitest";
import { seal } from "../../server/outbox/seal.ts";
import { startMail } from "../stand-ins/mail.ts";
import { call, routeTo, text } from "../stand-ins/messages-api.ts";
import { MINUTE } from "../support/clock.ts";
import { httpClient, succeeded, until } from "../support/http.ts";
import { samplePhoto } from "../support/photos.ts";
import { useScriptedShop } from "../support/scripted-shop.ts";
import { openStream } from "../support/sse.ts";

const SECRET = "sample-secret-0123456789-0123456789";
const shop = useScriptedShop({
  variables: { HANDRAIL_SECRET: SECRET },
  now: "2027-03-26T12:00:00Z",
  config: { publicUrl: "https://help.example.com" },
});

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
  return { chat, act, mail: await nextMail(email) };
}

async function openLink(link, email) {
  const { http, nextCode, url } = shop.handrail;
  await succeeded(http.post("/v1/chat-links/code", { link }));
  const code = await nextCode(email);
  const { body, headers } = await http.post("/v1/chat-links/open", { link, code });
  const [base, auth] = [`${url}/v1/conversations/${body.id}`, { authorization: `Bearer ${body.token}` }];
  const stream = () => openStream(`${base}/events`, auth);
  return { ...body, code, cookie: headers.get("set-cookie"), http: httpClient(base, auth), stream };
}

/** As the first release mailed one to any address that a chat knew. */
const releasedLink = (chat, email) => seal(SECRET, JSON.stringify({ conversationId: chat.id, email }));
const linkStatus = async (link) => (await shop.handrail.http.post("/v1/chat-links/code", { link })).status;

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
  shop.model.script(call("start_return", { order_id: order.id, items, reason: "changed_mind" }));
  await chat.say("I want to send a mug back");
  await chat.confirm();
  expect(await chat.last("receipt")).toMatchObject({ kind: "return", status: "succeeded" });
  await (await queued(chat))("reply", "Anything else?");
  expect((await nextMail(order.email)).text).not.toContain(`#${order.id}`);
  expect(shop.handrail.mail.mails.filter(({ to }) => to[0] === order.email)).toHaveLength(2);
});

it("sends an unproven address a link without text, whose code opens staff's replies and nothing else", async () => {
  const { http } = shop.handrail;
  const { chat, act, mail } = await stranger("unproven@example.com");
  expect(JSON.stringify(mail)).not.toContain("Private words");
  const link = linkIn(mail);
  expect((await http.post("/v1/chat-links/open", { link, code: "000000" })).status).toBe(400);
  expect(await linkStatus(link.slice(0, 9))).toBe(401);
  const { photoId } = await succeeded(chat.http.post("/photos", samplePhoto()));

  const reader = await openLink(link, "unproven@example.com");
  expect(reader).toMatchObject({ repliesOnly: true, cookie: null });
  expect((await shop.handrail.staff.get("/v1/customers/unproven@example.com/data")).body.conversations).toBe(1);
  const stream = await reader.stream();
  await chat.say("I live at 1 Sample Street");
  await act("reply", "More words");
  await expect.poll(() => stream.frames.map(({ event }) => event.text)).toEqual(["Private words", "More words"]);
  expect((await succeeded(reader.http.get("/events"))).items).toEqual(stream.frames.map(({ event }) => event));
  const refused = [
    reader.http.get(`/photos/${photoId}`),
    reader.http.get("/queue"),
    reader.http.post("/messages", { id: crypto.randomUUID(), text: "Hello" }),
    reader.http.post("/verification", { email: "unproven@example.com" }),
    reader.http.post("/contact", { email: "unproven@example.com" }),
    reader.http.delete("/escalation"),
  ];
  for (const reply of refused) expect((await reply).status).toBe(401);
  expect((await http.post("/v1/chat-links/open", { link, code: reader.code })).status).toBe(400);

  await succeeded(chat.http.post("/contact", { email: "corrected@example.com" }));
  await stream.ended;
  expect([(await reader.http.get("/events")).status, await linkStatus(link)]).toEqual([401, 401]);
  const next = await openLink(releasedLink(chat, "corrected@example.com"), "corrected@example.com");
  await succeeded(next.http.delete("/token"));
  expect((await next.http.get("/events")).status).toBe(401);
  await chat.verify("real@example.com");
});

it("mails nothing to an address that was only typed into the code form, and honours no older link to it", async () => {
  const chat = await shop.handrail.chat();
  await succeeded(chat.http.post("/verification", { email: "typo@example.com" }));
  await (await queued(chat))("reply", "Hello");
  await shop.handrail.advanceClock(31_000);
  expect((await status(chat)).contact).toEqual({ email: null, proven: false });
  expect(await linkStatus(releasedLink(chat, "typo@example.com"))).toBe(401);
  await succeeded(chat.http.post("/contact", { email: "meant@example.com" }));
  await expect.poll(() => missedBy("meant@example.com")).toHaveLength(1);
  expect(missedBy("typo@example.com")).toEqual([]);
});

it.each(["guest", "owner"])("mails nothing to the inbox that its %s cannot get into", async (who) => {
  const [lost, other] = [`lost.${who}@example.com`, `new.${who}@example.com`];
  const chat = who === "owner" ? await shop.handrail.signedIn(lost) : await shop.handrail.chat();
  await chat.http.post("/contact", { email: lost });
  await shop.handrail.advanceClock(30 * MINUTE);
  await succeeded(chat.http.post("/verification", { email: lost }));
  await succeeded(chat.http.post("/escalation", { cannotVerify: "lost_mailbox" }));
  await chat.waitFor("escalated");
  await shop.handrail.staff.act((await shop.handrail.staff.ticketOf(chat.id)).id, "reply", { text: "Who is this?" });
  await chat.waitFor("message", { where: ({ author }) => author === "staff" });
  await shop.handrail.advanceClock(31_000);
  expect(await linkStatus(releasedLink(chat, lost))).toBe(401);
  await succeeded(chat.http.post("/contact", { email: other }));
  const mail = await until(
    async () => missedBy(other)[0],
    () => "a mail",
  );
  expect((await openLink(linkIn(mail), other)).repliesOnly).toBe(true);
  expect(missedBy(lost)).toEqual([]);
});

it.each(["the browser that lost it", "the link's cookie"])(
  "ends an owner's linked chat on a sign-out by %s",
  async (by) => {
    const { chat, order } = await shop.customer();
    await (await queued(chat))("reply", "Hello");
    const linked = await openLink(linkIn(await nextMail(order.email)), order.email);
    expect(linked).toMatchObject({
      repliesOnly: false,
      cookie: expect.stringMatching(/HttpOnly; Secure; SameSite=Strict/),
    });
    expect((await chat.http.get("/events")).status).toBe(401);
    const stream = await linked.stream();
    const cookie = linked.cookie.split(";")[0];
    await succeeded(
      by.endsWith("cookie")
        ? shop.handrail.http.post("/v1/chat-links/end", undefined, { cookie })
        : chat.http.delete("/token"),
    );
    await stream.ended;
    expect((await linked.http.get("/events")).status).toBe(401);
    const { events } = await succeeded(shop.handrail.staff.get(`/v1/conversations/${chat.id}/transcript`));
    expect(events.findLast(({ type }) => type === "message").text).toBe("The customer has left the chat.");
  },
);

it("withholds a reply from a browser whose verification has lapsed, and mails it though all was reported seen", async () => {
  const { chat, order } = await shop.customer();
  const act = await queued(chat);
  await shop.handrail.advanceClock(30 * MINUTE);
  const stream = await chat.stream();
  await act("reply", "It went to 1 Sample Street");
  await stream.waitFor("mode_changed");
  await succeeded(chat.http.post("/seen", { seq: 1000 }));
  expect((await nextMail(order.email)).text).toContain("Sample Street");
  expect(JSON.stringify([stream.frames, await chat.events(), await status(chat)])).not.toMatch(/Sample Street|@/);
  stream.close();

  await act("handback");
  await chat.waitFor("mode_changed", { where: ({ mode }) => mode === "agent" });
  shop.model.scriptRouter(routeTo("general"));
  shop.model.script(text("I cannot see that."));
  const before = shop.model.requests.length;
  await chat.say("What did your colleague write?");
  expect(JSON.stringify(shop.model.requests.slice(before))).not.toContain("Sample Street");
});

it("gives whoever asks again after a lapse a ticket of their own, and leaves the customer's as it was", async () => {
  const { staff } = shop.handrail;
  const { chat, order } = await shop.customer();
  await chat.escalate();
  await chat.say("A long complaint about my own teapot");
  const first = await staff.ticketOf(chat.id);
  await shop.handrail.advanceClock(30 * MINUTE);
  const askAgain = async () => {
    await succeeded(chat.http.delete("/escalation"));
    await chat.escalate();
    return succeeded(staff.get(`/v1/tickets/${(await chat.last("escalated")).ticketId}`));
  };

  const second = await askAgain();
  expect(second.id).not.toBe(first.id);
  expect(second.handoff.rootCause).toContain("may not be the customer");
  expect(JSON.stringify(second.handoff)).not.toContain("teapot");
  expect((await succeeded(staff.get(`/v1/tickets/${first.id}`))).handoff.customer.email).toBe(order.email);
  expect((await askAgain()).id).toBe(second.id);
  await staff.act(second.id, "reply", { text: "Hello, visitor" });
  await chat.waitFor("message", { where: ({ text }) => text === "Hello, visitor" });
});

it("withholds a late reply on a ticket by which staff took the chat over before the lapse", async () => {
  const { staff } = shop.handrail;
  const { chat } = await shop.customerWithProposal();
  await succeeded(staff.post(`/v1/chats/${chat.id}/takeover`, {}));
  const { id } = await staff.ticketOf(chat.id);
  await staff.act(id, "resolve");
  await chat.waitFor("mode_changed", { where: ({ mode }) => mode === "agent" });
  await shop.handrail.advanceClock(30 * MINUTE);
  const { seq: after } = await chat.waitFor("verification_lapsed");
  await staff.act(id, "reply", { text: "It went to 1 Sample Street" });
  await chat.waitFor("mode_changed", { after });
  expect(JSON.stringify(await chat.events())).not.toContain("Sample Street");
});

it("opens a new ticket once staff have answered the one that was withdrawn", async () => {
  const chat = await shop.handrail.chat();
  const act = await queued(chat);
  const { ticketId } = await chat.last("escalated");
  await succeeded(chat.http.delete("/escalation"));
  await expect
    .poll(async () => (await shop.handrail.staff.get(`/v1/tickets/${ticketId}`)).body.status)
    .toBe("resolved");
  await act("reply", "Can we still help?");
  const { seq: after } = await chat.waitFor("message", { where: ({ author }) => author === "staff" });
  await act("resolve");
  await chat.waitFor("mode_changed", { after });
  await chat.escalate();
  expect((await chat.last("escalated")).ticketId).not.toBe(ticketId);
});

it("sends an unproven address no link that would open an empty page", async () => {
  const chat = await shop.handrail.chat();
  const act = await queued(chat);
  await succeeded(chat.http.post("/contact", { email: "waiting@example.com" }));
  await act("ask-to-verify");
  await chat.waitFor("verification_required");
  await shop.handrail.advanceClock(31_000);
  const mailed = () => shop.handrail.mail.mails.find(({ to }) => to[0] === "waiting@example.com")?.text;
  await expect.poll(mailed).toContain("in the browser that you used before");
  expect(mailed()).not.toContain("https:");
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
