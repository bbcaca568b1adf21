import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { shopAssistant } from "../../stand-ins/shop-assistant.ts";
import { ofType } from "../../support/customer.ts";
import { ADMIN_TOKEN } from "../../support/handrail.ts";
import { INBOUND_SECRET, rawMail, startWithMail } from "../../support/mails.ts";
import { samplePhoto } from "../../support/photos.ts";

let handrail: Awaited<ReturnType<typeof startWithMail>>;
beforeAll(async () => {
  handrail = await startWithMail({ model: shopAssistant, config: { publicUrl: "https://help.example.com" } });
});
afterAll(() => handrail.close());

const mailsIn = async (id) => (await handrail.get(`/v1/conversations/${id}/mail`)).items;
const saidIn = async (id) => ofType(await handrail.events(id), "message").filter(({ author }) => author === "customer");

test("the raw route wants its secret and a message", async () => {
  const raw = rawMail({ from: "sample-1@example.org" });
  expect((await handrail.postRaw(raw, "wrong")).status).toBe(401);
  expect((await handrail.postRaw(raw, ADMIN_TOKEN)).status).toBe(401);
  expect((await handrail.postRaw("")).status).toBe(422);
});

test("the raw route refuses a mail that is wrapped, and takes one under curl's own content type", async () => {
  const raw = rawMail({ from: "sample-wrapped@example.org" });
  const form = new FormData();
  form.set("email", raw);
  const post = async (body, headers = {}) => {
    const request = { method: "POST", body, headers: { authorization: `Bearer ${INBOUND_SECRET}`, ...headers } };
    return (await fetch(`${handrail.url}/v1/mail/inbound`, request)).status;
  };
  expect(await post(form)).toBe(422);
  expect(await post(JSON.stringify({ raw }), { "content-type": "application/json" })).toBe(422);
  expect(await post(gzipSync(raw), { "content-type": "message/rfc822", "content-encoding": "gzip" })).toBe(422);
  expect(await post(new URLSearchParams({ "body-mime": raw }))).toBe(422);
  // What curl's -d makes of a file.
  expect(await post(raw.replaceAll("\r\n", ""), { "content-type": "message/rfc822" })).toBe(422);
  expect(await post(raw, { "content-type": "application/x-www-form-urlencoded" })).toBe(202);
});

test.each([
  ["a byte order mark", "\ufeff"],
  ["an empty line", "\r\n"],
  ["the From line of an mbox", "From sample-piped@example.org  Thu Dec 31 07:00:00 2026\n"],
])("the raw route reads a mail behind %s as the same mail", async (_name, first) => {
  const raw = rawMail({ from: "sample-piped@example.org" });
  expect(await handrail.post(first + raw)).toEqual(await handrail.post(raw));
});

test("a mail with words and photos is one turn, and its other files are downloads", async () => {
  const page = Buffer.from(`<script>alert(1)</script>${"x".repeat(2_500_000)}`);
  const { conversationId } = await handrail.post({
    from: "Sample Two <Sample-2@Example.org>",
    subject: "Order 4711",
    text: "My mug arrived broken.",
    files: [
      { name: "mug.png", type: "image/png", bytes: samplePhoto() },
      { name: "../page.html", type: "text/html", bytes: page },
    ],
  });
  const events = await handrail.settled(conversationId);
  expect(events.slice(0, 2)).toMatchObject([
    { type: "message", author: "customer", text: "My mug arrived broken.", mail: { proof: "unproved" } },
    { type: "photo" },
  ]);
  expect(ofType(events, "turn_ended")).toHaveLength(1);
  expect(JSON.stringify(handrail.model.requests)).toContain("Subject: Order 4711");

  const [mail] = await mailsIn(conversationId);
  expect(mail).toMatchObject({
    id: events[0].messageId,
    state: "taken",
    from: { address: "sample-2@example.org", name: "Sample Two" },
    attachments: [{ photoId: events[1].photoId }, { photoId: null, size: page.length }],
  });
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  const download = await fetch(`${handrail.url}/v1/mail/${mail.id}/attachments/1`, { headers });
  expect(download.headers.get("content-type")).toBe("application/octet-stream");
  expect(download.headers.get("content-disposition")).toBe("attachment; filename*=UTF-8''.._page.html");
  expect(page.equals(Buffer.from(await download.arrayBuffer()))).toBe(true);
});

test("a repeat gives the first answer, also at once, through another relay and with no Message-ID", async () => {
  for (const messageId of ["<once@sender.example>", null]) {
    const raw = rawMail({ from: "sample-3@example.org", messageId });
    const again = messageId ? `Received: from another relay\r\n${raw}` : raw;
    const answers = await Promise.all([raw, raw, again].map((each) => handrail.post(each)));
    expect(new Set(answers.map(({ conversationId }) => conversationId)).size).toBe(1);
    expect(await saidIn(answers[0].conversationId)).toHaveLength(1);
  }
});

test("a Message-ID that somebody else has used neither suppresses a mail nor finds its conversation", async () => {
  const letter = { from: "sample-4@example.org", messageId: "<guessed@sender.example>" };
  const stranger = await handrail.post({ ...letter, from: "stranger@example.net" });
  const forged = await handrail.post({ ...letter, text: "Forged" });
  const real = await handrail.post({ ...letter, text: "Real", dmarc: "pass" });
  expect(new Set([stranger, forged, real].map(({ conversationId }) => conversationId)).size).toBe(3);
  expect(await saidIn(real.conversationId)).toMatchObject([{ text: "Real" }]);
  expect(await handrail.post({ ...letter, text: "Real", dmarc: "pass" })).toEqual(real);

  expect(await handrail.post({ ...letter, text: "Other words", dmarc: "pass" })).toEqual(real);
  expect((await handrail.get("/v1/mail/set-aside")).items).toMatchObject([{ cause: "repeat", text: "Other words" }]);
});

test("a long mail reaches the model whole, and a longer one reaches staff whole", async () => {
  const long = (times) => `${"The mug is chipped. ".repeat(times)}The end of ${times}.`;
  const first = await handrail.post({ from: "sample-5@example.org", text: long(1000) });
  await handrail.settled(first.conversationId);
  expect(JSON.stringify(handrail.model.requests).includes(long(1000))).toBe(true);

  const { conversationId } = await handrail.post({ from: "sample-5@example.org", text: long(3000) });
  expect((await handrail.ticketIn(conversationId)).handoff.rootCause).toContain("too long");
  const [{ id }] = await mailsIn(conversationId);
  expect((await handrail.get(`/v1/mail/${id}`)).original.trim()).toBe(long(3000));
});

test("mail that is too large, unreadable or empty reaches staff with the cause, and gets no answer", async () => {
  const from = "sample-6@example.org";
  const large = `${rawMail({ from, subject: "Videos" })}${`${"QUJD".repeat(19)}\r\n`.repeat(350_000)}`;
  const causes = [
    [large, "too large"],
    ["\u0000\u0001 no mail at all", "no From address"],
    [rawMail({ from, subject: "", text: "" }), "no words or photo"],
  ];
  for (const [raw, cause] of causes) {
    const { conversationId } = await handrail.post(raw);
    expect((await handrail.ticketIn(conversationId)).handoff.rootCause).toContain(cause);
    await handrail.settled(conversationId);
  }
  expect(handrail.sent.mails.filter(({ to }) => to.includes(from))).toEqual([]);
});
