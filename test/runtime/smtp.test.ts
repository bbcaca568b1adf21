import { once } from "node:events";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";
import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { checkMail } from "../../server/cli/doctor/mail.ts";
import { createSmtpMailer } from "../../server/runtime/node/smtp.ts";
import { startHandrail } from "../support/handrail.ts";
import { until } from "../support/http.ts";

const REFUSALS = { "gone@example.com": 550, "full@example.com": 452 };
const mail = {
  key: "k1",
  to: "sample-a@example.com",
  subject: "Your code",
  text: "Code 123456",
  html: "<p>123456</p>",
};
const received = [];
const refusal = (responseCode: number, said: string) => Object.assign(new Error(said), { responseCode });
const server = new SMTPServer({
  logger: false,
  closeTimeout: 10,
  disableReverseLookup: true,
  onAuth: ({ password }, _session, done) =>
    password === "sesame" ? done(null, { user: 1 }) : done(new Error(`Not ${password}`)),
  onMailFrom: ({ address }, _session, done) => done(address.startsWith("early@") && refusal(550, "Not your address")),
  onRcptTo({ address }, { envelope: { mailFrom } }, done) {
    if (mailFrom.address.startsWith("late@")) return done(refusal(553, `5.7.1 <${mailFrom.address}>: Not yours`));
    done(REFUSALS[address] && refusal(REFUSALS[address], `No room for ${address}`));
  },
  async onData(stream, { envelope, secure }, done) {
    if (envelope.mailFrom.address.startsWith("last@"))
      return text(stream).then(() => done(refusal(554, "5.2.252 SendAsDenied")));
    received.push({ to: envelope.rcptTo.map(({ address }) => address), secure, source: await text(stream) });
    done();
  },
});
let config: Parameters<typeof createSmtpMailer>[0];

beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.server.address();
  config = { type: "smtp", from: "Shop <help@example.com>", host: "127.0.0.1", port, user: "shop", password: "sesame" };
});
beforeEach(() => void received.splice(0));
afterAll(() => new Promise((resolve) => server.close(resolve)));

describe("mail by SMTP", () => {
  it("is checked by the doctor without a mail", async () => {
    expect((await checkMail(config)).level).toBe("ok");
    expect(await checkMail({ ...config, password: "wrong" })).toEqual({
      level: "error",
      message: expect.stringContaining("refused the user or the password (EAUTH: 535 Not [hidden])"),
    });
    expect(received).toEqual([]);
  });

  it("signs in over TLS and sends both parts, with one Message-ID for one key", async () => {
    const send = createSmtpMailer(config);
    expect(await send(mail)).toEqual({ ok: true, value: null });
    await send({ ...mail, subject: "Hi\r\nBcc: other@example.com" });
    const [first, second] = received;
    expect(first).toMatchObject({ to: [mail.to], secure: true });
    expect(first.source).toMatch(/Code 123456.*<p>123456<\/p>/s);
    expect(second.source).toContain(/^Message-ID: .+$/m.exec(first.source)[0]);
    expect(second.source).not.toMatch(/^Bcc:/m);
  });

  it.each([
    ["a refused address", { to: "gone@example.com" }, {}, "rejected", "550 No room for …@example.com"],
    ["a full mailbox", { to: "full@example.com" }, {}, "unavailable", "452 No room"],
    ["a sender that is refused at once", {}, { from: "early@example.com" }, "unavailable", "550 Not your address"],
    ["a sender that is refused with the recipient", {}, { from: "Shop <late@example.com>" }, "unavailable", "553"],
    ["a sender that is refused with the mail", {}, { from: "last@example.com" }, "unavailable", "SendAsDenied"],
    ["a wrong password", {}, { password: "wrong-password" }, "unavailable", "535 Not [hidden]"],
  ])("reports %s as a value", async (_name, mailChange, configChange, code, reason) => {
    const result = await createSmtpMailer({ ...config, ...configChange })({ ...mail, ...mailChange });
    expect(result).toMatchObject({ ok: false, error: { code, message: expect.stringContaining(reason) } });
    expect(JSON.stringify(result)).not.toContain("wrong-password");
    expect(received).toEqual([]);
  });

  it("carries a code that verifies the customer", async ({ onTestFinished }) => {
    const order = { id: "1", email: mail.to, status: "paid", currency: "USD", total: "1.00", lines: [] };
    const handrail = await startHandrail({ config: { mail: config }, orders: [order] });
    onTestFinished(handrail.close);
    const chat = await handrail.chat();
    await chat.http.post("/verification", { email: mail.to });
    const { source } = await until(
      () => received[0],
      () => "a mail",
    );
    const [code] = /\b\d{6}\b/.exec(source.slice(source.indexOf("text/plain")));
    expect((await chat.http.post("/verification/code", { code })).status).toBe(200);
  });
});
