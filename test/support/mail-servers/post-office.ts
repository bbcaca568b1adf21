// A small world of mail on loopback, from which nothing can leave:
//
//   SMTP (Dovecot's submission) ─ the receiver (smtp-server) ─ LMTP (Dovecot) ─ a mailbox ─ IMAP (Dovecot)
//
// The receiver stands in for a provider's DMARC check. It passes mail whose From is its envelope's sender.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { ImapFlow } from "imapflow";
import { createTransport } from "nodemailer";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";
import { until } from "../http.ts";
import { PASSWORD, startDovecot } from "./dovecot.ts";

export const RECEIVER = "mx.example.com";

export type PostOffice = Awaited<ReturnType<typeof startPostOffice>>;

export async function startPostOffice(options: { microsoftUrl?: string; settings?: string } = {}) {
  /** Every mail that the receiver took, with its envelope. */
  const carried = [];
  /** By address: what is done on each mail that arrives there. */
  const responders = new Map();
  /** The senders that the receiver refuses, and the mailboxes that take no plus address. */
  const refused = { from: new Set<string>(), plusOf: new Set<string>() };
  /** By recipient: how long the receiver takes to say that it has a mail, which it has then delivered. */
  const slowness = new Map<string, number>();
  const refusal = (responseCode: number, text: string) => Object.assign(new Error(text), { responseCode });
  const receiver = new SMTPServer({
    logger: false,
    closeTimeout: 10,
    disableReverseLookup: true,
    disabledCommands: ["AUTH", "STARTTLS"],
    onMailFrom: ({ address }, _session, done) =>
      done(refused.from.has(address) ? refusal(553, "5.7.1 Sender address rejected: not owned by user") : null),
    onRcptTo({ address }, _session, done) {
      const isUnknown = address.includes("+") && refused.plusOf.has(address.replace(/\+[^@]*/, ""));
      done(isUnknown ? refusal(550, "5.1.1 User unknown") : null);
    },
    onData: (stream, { envelope }, done) => carry(stream, envelope).then(() => done(), done),
  });
  receiver.on("error", () => {});
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  const dovecot = await startDovecot({ relayPort: receiver.server.address().port, ...options });
  const host = "127.0.0.1";

  const lmtp = createTransport({ host, port: dovecot.ports.lmtp, lmtp: true, ignoreTLS: true });
  async function carry(stream, { mailFrom, rcptTo }) {
    const raw = await buffer(stream);
    const mail = await PostalMime.parse(raw);
    const envelope = { from: mailFrom.address, to: rcptTo.map(({ address }) => address) };
    const verdict = mail.from.address === envelope.from ? "pass" : "fail";
    const results = `Authentication-Results: ${RECEIVER}; dmarc=${verdict} header.from=${mail.from.address.split("@")[1]}`;
    await lmtp.sendMail({ envelope, raw: Buffer.concat([Buffer.from(`${results}\r\n`), raw]) });
    carried.push({ ...mail, envelope });
    for (const to of envelope.to) void responders.get(to)?.(mail);
    await sleep(slowness.get(envelope.to[0]) ?? 0);
  }

  /** A person's own mail program. */
  async function withClient(user: string, work: (client: ImapFlow) => Promise<unknown>) {
    const auth = { user, pass: PASSWORD };
    const client = new ImapFlow({ host, port: dovecot.ports.imap, doSTARTTLS: false, auth, logger: false });
    await client.connect();
    try {
      await client.mailboxOpen("INBOX");
      return await work(client);
    } finally {
      await client.logout();
    }
  }

  const inbox = (user: string) =>
    withClient(user, async (client) => {
      const rows = client.mailbox.exists ? await client.fetchAll("1:*", { source: true, flags: true }) : [];
      return Promise.all(rows.map(async ({ source, flags }) => ({ ...(await PostalMime.parse(source)), flags })));
    });

  return {
    dovecot,
    carried,
    responders,
    refused,
    slowness,
    withClient,
    inbox,
    /** A mailbox that no other test has. */
    newAddress: (name: string) => `${name}-${randomUUID().slice(0, 8)}@example.com`,

    /** The `mail` of a shop that sends and reads as `address`. `signIn` takes the place of the password. */
    config(address: string, signIn: object = { password: PASSWORD }) {
      const imap = { host, port: dovecot.ports.imap, user: address, ...signIn };
      const smtp = { type: "smtp", host, port: dovecot.ports.submission, user: address, ...signIn };
      return { ...smtp, from: address, inbound: { imap, authServer: RECEIVER } };
    },

    /** Takes nodemailer's message, and gives its Message-ID once it is in the mailbox. */
    async send(message) {
      const auth = { user: message.envelope?.from || message.from, pass: PASSWORD };
      const transport = createTransport({ host, port: dovecot.ports.submission, ignoreTLS: true, auth });
      return (await transport.sendMail({ subject: "A question", ...message })).messageId;
    },

    /** Waits for a mail in someone's mailbox. */
    mailFor: (user: string, matches = (_mail) => true) =>
      until(
        async () => carried.some(matches) && (await inbox(user)).find(matches),
        () =>
          `a mail for ${user}, among ${JSON.stringify(carried.map(({ envelope, text }) => [envelope, text?.slice(0, 400)]).slice(-4))}`,
      ),

    async close() {
      await dovecot.close();
      await new Promise((resolve) => receiver.close(resolve));
    },
  };
}
