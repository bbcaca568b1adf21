import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startMail } from "../../stand-ins/mail.ts";
import { type Handrail, startHandrail } from "../../support/handrail.ts";
import { succeeded } from "../../support/http.ts";
import { takenMails } from "../../support/mailed-words.ts";
import { onWorkerd } from "../../support/runtimes.ts";

const outgoing = await startMail();
const config = { publicUrl: "https://help.example.com", mail: { ...outgoing.config, inbound: {} } };
let handrail: Handrail;
beforeAll(async () => {
  handrail = await startHandrail({ runtime: "workerd", config });
});
afterAll(() => Promise.all([handrail.close(), outgoing.close()]));

function letter(body = "Where is my parcel?", shop = handrail) {
  const from = `sample-${randomUUID()}@example.com`;
  const results = "Authentication-Results: mx.cloudflare.net; dmarc=pass header.from=example.com";
  const raw = [results, `From: ${from}`, "To: help@example.com", `Message-ID: <${from}>`, "", body].join("\r\n");
  /** 200 when the mail is taken, 400 when it is rejected for good, and 500 when the handler throws. */
  async function route(more = {}) {
    const query = new URLSearchParams({ from, to: "help@example.com", ...more });
    return (await shop.http.post(`/cdn-cgi/handler/email?${query}`, raw, { connection: "close" })).status;
  }
  return { from, route, taken: async () => (await takenMails(shop)).filter((mail) => mail.from?.address === from) };
}

test("takes a mail once, and believes no result without authServer", async () => {
  const { route, taken } = letter();
  expect([await route(), await route()]).toEqual([200, 200]);
  await expect.poll(taken).toMatchObject([{ text: "Where is my parcel?", proof: "unproved" }]);
});

test("reads the older character sets", async () => {
  const from = "sample-charsets@example.com";
  const raw = `From: ${from}\r\nSubject: =?ks_c_5601-1987?Q?=8C=63?= =?windows-1252?Q?=805?=\r\n\r\nHello`;
  await handrail.http.post(`/cdn-cgi/handler/email?from=${from}&to=help@example.com`, raw, { connection: "close" });

  await expect
    .poll(async () => (await takenMails(handrail)).find((mail) => mail.from?.address === from)?.subject)
    .toBe("똠€5");
});

test("rides out a restart of the Shop's object", async () => {
  const { route, taken } = letter();
  expect(await route({ failures: 1 })).toBe(200);
  await expect.poll(taken).toHaveLength(1);
});

test("fails, and does not reject, while the Shop is down, so the sender's next try is taken", async () => {
  const { route, taken } = letter();
  expect(await route({ failures: 99 })).toBe(500);
  expect(await taken()).toEqual([]);
  expect(await route()).toBe(200);
  await expect.poll(taken).toHaveLength(1);
});

test("knows automatic mail by its empty envelope alone", async () => {
  const { route, from } = letter("Your mail was not delivered.");
  expect(await route({ from: "" })).toBe(200);
  const { items } = await succeeded(handrail.staff.get("/v1/mail/set-aside"));
  expect(items).toMatchObject([{ from: { address: from }, cause: "auto_reply" }]);
});

test("stores a mail of nearly 25 MB whole", async () => {
  const size = 18_000_000;
  const encoded = Buffer.alloc(size, 7).toString("base64").replace(/.{76}/g, "$&\r\n");
  const head = ["From: sample-large@example.com", "Content-Type: application/pdf; name=a.pdf"];
  const raw = [...head, "Content-Transfer-Encoding: base64", "", encoded].join("\r\n");
  expect((await handrail.http.post("/cdn-cgi/handler/email?from=sample-large@example.com", raw)).status).toBe(200);
  const files = async () => (await takenMails(handrail)).flatMap(({ attachments }) => attachments);
  await expect.poll(files).toMatchObject([{ name: "a.pdf", size }]);
});

test("keeps a mail with its sender while mail.inbound is missing, and logs why", async () => {
  const shop = await startHandrail({ runtime: "workerd" });
  onTestFinished(shop.close);
  expect(await letter("Hello", shop).route()).toBe(500);
  await expect.poll(shop.output).toContain("has no mail.inbound");
});

test("IMAP stops the start", async () => {
  const imap = { host: "127.0.0.1", user: "help", password: "sample" };
  const start = startHandrail({ runtime: "workerd", config: { mail: { ...outgoing.config, inbound: { imap } } } });
  await expect(start).rejects.toThrow("mail.inbound.imap: IMAP works on Node only");
});

// Wrangler is slow to start, so this waits for the slower suite.
test.runIf(onWorkerd)(
  "is called by wrangler dev",
  async () => {
    const shop = await startHandrail({ runtime: "cloudflare", config });
    onTestFinished(shop.close);
    const { route, taken } = letter("Hello", shop);
    expect(await route()).toBe(200);
    await expect.poll(taken).toMatchObject([{ text: "Hello" }]);
  },
  90_000,
);
