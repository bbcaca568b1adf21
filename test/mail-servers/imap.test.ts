import { chmodSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { examine } from "../../server/cli/doctor/doctor.ts";
import { startHandrail } from "../support/handrail.ts";
import { succeeded, until } from "../support/http.ts";
import { PASSWORD, skipDovecot } from "../support/mail-servers/dovecot.ts";
import { type PostOffice, RECEIVER, startPostOffice } from "../support/mail-servers/post-office.ts";
import { mailedWords, takenMails } from "../support/mailed-words.ts";

const DAY = 86_400_000;

describe.skipIf(skipDovecot)("IMAP, on Dovecot", () => {
  let post: PostOffice;
  beforeAll(async () => {
    post = await startPostOffice();
  });
  afterAll(() => post?.close());

  function mailbox() {
    const address = post.newAddress("help");
    const write = (text: string, more = {}) =>
      post.send({ from: post.newAddress("sample"), to: address, text, ...more });
    /** As an import or a move from another folder leaves it. */
    const append = (text: string, arrived: Date, written = arrived) => {
      const head = `From: ${post.newAddress("sample")}\r\nDate: ${written.toUTCString()}\r\nMessage-ID: <${crypto.randomUUID()}@example.com>`;
      return post.withClient(address, (client) => client.append("INBOX", `${head}\r\n\r\n${text}\r\n`, [], arrived));
    };
    /** What a rebuilt index does. */
    async function renumber() {
      await post.dovecot.stop();
      const maildir = post.dovecot.maildir(address);
      for (const name of readdirSync(maildir).filter((file) => /^dovecot(-uidlist|.*\.index)/.test(file))) {
        rmSync(join(maildir, name));
      }
      await post.dovecot.start();
    }
    async function start(options = {}) {
      const config = { publicUrl: "https://help.example.com", mail: post.config(address) };
      const handrail = await startHandrail({ config, ...options });
      onTestFinished(handrail.close);
      const expectWords = (...words: string[]) =>
        expect.poll(() => mailedWords(handrail), { timeout: 25_000 }).toEqual(words);
      const status = () => succeeded(handrail.staff.get("/v1/model-status"));
      return { handrail, expectWords, status };
    }
    return { address, write, append, renumber, start };
  }

  test("leaves years of mail alone, takes what is new, and changes nothing", async () => {
    const { address, write, append, start } = mailbox();
    await append("From years ago", new Date(Date.now() - 900 * DAY));
    await write("From just before the start");
    const { expectWords } = await start();
    await append("Moved in from the archive", new Date(Date.now() - 30 * DAY));
    await write("New");
    await expectWords("New");

    const kept = await post.inbox(address);
    expect(kept).toHaveLength(4);
    expect(kept.flatMap(({ flags }) => [...flags]).filter((flag) => flag !== "\\Recent")).toEqual([]);
  });

  test("takes mail that came while it was killed, in order and once, though a person has opened it", async () => {
    const { address, write, start } = mailbox();
    const { handrail, expectWords } = await start({ runtime: "process" });
    await write("One");
    await expectWords("One");
    async function whileDown() {
      await write("Two");
      await write("Three");
      await post.withClient(address, (client) => client.messageFlagsAdd("1:*", ["\\Seen", "\\Answered"]));
    }
    await handrail.restart({ kill: true, whileDown });
    await expectWords("One", "Two", "Three");
  });

  test("tells staff and monitors while the server is down, and goes on by itself", async () => {
    const { write, start } = mailbox();
    const { handrail, expectWords, status } = await start();
    await post.dovecot.stop();
    await expect.poll(status).toMatchObject({ mailFault: expect.stringContaining("ECONNREFUSED") });
    expect(await handrail.http.get("/healthz")).toMatchObject({
      status: 200,
      body: { ok: false, fault: "mail_waiting" },
    });

    await post.dovecot.start();
    await write("After the outage");
    await expectWords("After the outage");
    await expect.poll(async () => (await handrail.http.get("/healthz")).body).toEqual({ ok: true });
  });

  test("takes the mail that came while its password was wrong", async () => {
    const { address, write, start } = mailbox();
    await write("Before the start");
    const mail = post.config(address, { password: `\${MAIL_PASSWORD}` });
    const { handrail, expectWords, status } = await start({
      config: { mail },
      variables: { MAIL_PASSWORD: "not-the-password" },
    });
    await expect
      .poll(status)
      .toMatchObject({ mailFault: expect.stringMatching(/refused the sign-in.*Check user and password/) });
    expect(handrail.output()).toContain("refused the sign-in");
    expect(handrail.output()).not.toContain("not-the-password");

    await write("Meanwhile");
    await handrail.restart({ variables: { MAIL_PASSWORD: PASSWORD } });
    await expectWords("Meanwhile");
  });

  test("takes the mail that came while its folder or its user was mistyped", async () => {
    const { address, write, append, start } = mailbox();
    const typed = (change = {}) => {
      const mail = post.config(address);
      return { mail: { ...mail, inbound: { imap: { ...mail.inbound.imap, ...change } } } };
    };
    await append("Old", new Date(Date.now() - DAY));
    const { handrail, expectWords } = await start({ config: typed({ folder: "INBOKS" }) });
    const restart = (change = {}, whileDown = async () => {}) =>
      handrail.restart({ variables: { HANDRAIL_CONFIG: JSON.stringify(typed(change)) }, whileDown });
    // The server keeps times in whole seconds.
    const writeEarly = (text: string) =>
      sleep(1000)
        .then(() => write(text))
        .then(() => sleep(1000));
    await writeEarly("At the first start");
    await restart();
    await expectWords("At the first start");

    await restart({ folder: "INBOKS" }, () => writeEarly("During a restart"));
    await restart({ user: "nobody@example.com", password: "wrong" });
    await restart();
    await expectWords("At the first start", "During a restart");
  });

  test("goes on in the same mailbox under another name", async () => {
    const { address, write, start } = mailbox();
    const { handrail, expectWords } = await start();
    await write("Read before");
    await expectWords("Read before");
    async function whileDown() {
      await write("During the restart");
      await post.withClient(address, async (client) => {
        await client.mailboxCreate("Support");
        await client.messageMove("1:*", "Support");
      });
      await sleep(1000);
    }
    const mail = post.config(address);
    Object.assign(mail.inbound.imap, { folder: "Support" });
    await handrail.restart({ whileDown, variables: { HANDRAIL_CONFIG: JSON.stringify({ mail }) } });
    await expectWords("Read before", "During the restart");
  });

  test("loses and repeats nothing when it is killed or stopped in the middle of a backlog", async () => {
    const { append, start } = mailbox();
    const { handrail, expectWords } = await start({ runtime: "process" });
    const words = Array.from({ length: 30 }, (_, index) => `Mail ${index}`);
    async function whileDown() {
      for (const text of words) await append(text, new Date());
    }
    await handrail.restart({ whileDown });
    for (const kill of [true, false, true]) await sleep(150).then(() => handrail.restart({ kill }));
    await expectWords(...words);
  }, 60_000);

  test("after a new UIDVALIDITY, takes only what it had not read", async () => {
    const { address, write, append, renumber, start } = mailbox();
    for (const age of [700, 400, 1]) await append("Old", new Date(Date.now() - age * DAY));
    const { handrail, expectWords } = await start();
    await write("Read before");
    await expectWords("Read before");
    const validity = () => post.withClient(address, async (client) => client.mailbox.uidValidity);
    const before = await validity();

    async function whileDown() {
      // The new mail then has a UID below the cursor's.
      await post.withClient(address, (client) => client.messageDelete("1:2"));
      await sleep(1000);
      await write("Unread");
      await append("Copied with a new time of arrival", new Date(), new Date(Date.now() - 300 * DAY));
      await renumber();
    }
    await handrail.restart({ whileDown });
    await write("After");
    expect(await validity()).not.toBe(before);
    await expectWords("Read before", "Unread", "After");
  });

  test("leaves alone the mail that came while IMAP was turned off", async () => {
    const { address, write, start } = mailbox();
    const { handrail, expectWords } = await start();
    const { inbound, ...sending } = post.config(address);
    await handrail.restart({ variables: { HANDRAIL_CONFIG: JSON.stringify({ mail: sending }) } });
    await write("Answered by a person");
    await handrail.restart({ variables: { HANDRAIL_CONFIG: JSON.stringify({ mail: { ...sending, inbound } }) } });
    await write("New");
    await expectWords("New");
  });

  test("polls a server that has no IDLE", async () => {
    await post.dovecot.stop();
    await post.dovecot.start("imap_capability = IMAP4rev1 LITERAL+");
    onTestFinished(() => post.dovecot.stop().then(() => post.dovecot.start()));
    const { address, write, start } = mailbox();
    expect(await post.withClient(address, async (client) => client.capabilities.has("IDLE"))).toBe(false);
    const { expectWords } = await start();
    for (const words of [["One"], ["One", "Two"]]) {
      await write(words.at(-1));
      await expectWords(...words);
    }
  });

  test("keeps its place while the disk is full", async () => {
    const { write, start } = mailbox();
    const pragma = vi.spyOn(Sqlite.prototype, "pragma");
    const { handrail, expectWords } = await start();
    const store = pragma.mock.contexts.at(-1) as Sqlite.Database;
    pragma.mockRestore();
    store.pragma(`max_page_count = ${store.pragma("page_count", { simple: true })}`);

    await write("With a file", { attachments: [{ filename: "a.bin", content: Buffer.alloc(3_000_000, 1) }] });
    await write("After it");
    await expect.poll(async () => (await handrail.http.get("/healthz")).status).toBe(503);
    store.pragma("max_page_count = 1000000");
    await expectWords("With a file", "After it");
  });

  test("gives staff the start of a mail over 25 MB", async () => {
    const { write, start } = mailbox();
    const { handrail, expectWords } = await start();
    await write("Here is a film", { attachments: [{ filename: "a.mov", content: Buffer.alloc(20_000_000, 1) }] });
    await write("After it");
    await expectWords("Here is a film", "After it");
    expect((await takenMails(handrail))[0].cause).toBe("too_large");
  }, 60_000);

  test("goes past a mail that the server cannot give, names it, and takes it once it can", async () => {
    const { address, write, start } = mailbox();
    const { handrail, expectWords, status } = await start();
    let file: string;
    async function whileDown() {
      await write("Damaged");
      const folder = join(post.dovecot.maildir(address), "new");
      file = join(folder, readdirSync(folder)[0]);
      expect(readFileSync(file, "utf8")).toContain("Damaged");
      chmodSync(file, 0);
      await write("Sound");
    }
    await handrail.restart({ whileDown });
    await expectWords("Sound");
    await expect.poll(status).toMatchObject({ mailFault: expect.stringMatching(/^The mail that arrived on \d{4}-/) });

    await handrail.restart({ whileDown: async () => chmodSync(file, 0o600) });
    await expectWords("Sound", "Damaged");
    await expect.poll(status).not.toHaveProperty("mailFault");
  }, 60_000);

  describe("the doctor", () => {
    async function report(address: string, inbound = {}, imap = {}, { wait = 0, ...sending } = {}) {
      const mail = { ...post.config(address), ...sending };
      mail.inbound = { imap: { ...mail.inbound.imap, ...imap }, ...inbound };
      const config = JSON.stringify({ publicUrl: "https://help.example.com", mail });
      const examined = await examine(["--data", "no-such-folder", "--mail-wait", String(wait)], {
        HANDRAIL_CONFIG: config,
      });
      return /^Mail in\n(?: .*\n)+/m.exec(examined.report)[0];
    }

    test("finds the right authServer, and not one that a sender wrote", async () => {
      const { address, write } = mailbox();
      expect(await report(address)).toMatch(/ok +The IMAP server .* opened INBOX.*\n +warning +There is no mail yet/);
      await write("One", {
        headers: { "Authentication-Results": "mx.google.com; dmarc=pass header.from=example.com" },
      });
      await write("Two");

      const advice = `2 of the newest 2 mails. If that is your mail provider, set mail.inbound.authServer: ${RECEIVER}.`;
      expect(await report(address)).toMatch(new RegExp(`warning .*${advice}`));
      expect(await report(address, { authServer: "mx.google.com" })).toMatch(new RegExp(`error .*${advice}`));
      expect(await report(address, { authServer: RECEIVER })).not.toMatch(/^ +(warning|error)/m);
      // Even \Recent, which any read-write session would have taken.
      expect((await post.inbox(address)).map(({ flags }) => [...flags])).toEqual([["\\Recent"], ["\\Recent"]]);
    });

    test("refuses authServer for a server that writes no result", async () => {
      const { address, append } = mailbox();
      await append("Unchecked", new Date());
      expect(await report(address, { authServer: RECEIVER })).toMatch(/error .*a stranger could forge/);
    });

    test("names a wrong folder, and a mailbox that answers do not go to", async () => {
      const { address } = mailbox();
      await post.withClient(address, (client) => client.mailboxCreate("INBOX.Support"));
      expect(await report(address, {}, { folder: "Support" })).toMatch(
        /error .*has no folder "Support".*such as "INBOX.Support", "INBOX"/,
      );
      expect(await report(address, {}, {}, { wait: 1, replyTo: "team@example.com" })).toMatch(
        /warning +Customers' answers go to team@example.com, but a trial mail to it did not reach INBOX/,
      );
    });

    test("finds out by mail whether plus addresses arrive, and whether the sender may be used", async () => {
      const { address } = mailbox();
      const tried = (inbound = {}, more = {}) => report(address, inbound, {}, { wait: 15, ...more });
      expect(await tried()).toMatch(/ok .*reached INBOX of \S+, with a plus part/);
      expect(await post.inbox(address)).toHaveLength(1);

      post.refused.plusOf.add(address);
      expect(await tried()).toMatch(/ok .*One with a plus part did not\. Handrail tries this itself/);
      expect(await tried({ plusAddressing: true })).toMatch(/error .*so answers are lost/);
      const asList = await tried({ lists: [address] });
      expect(asList).toContain("a trial mail to it reached INBOX");
      expect(asList).not.toContain("plus part");

      const from = post.newAddress("alias");
      post.refused.from.add(from);
      expect(await tried({}, { from, replyTo: address })).toMatch(/error .*could not be sent.*Sender address rejected/);
    });

    // This address is loopback's too, but Handrail knows it for no name of this machine.
    const BEYOND = { host: "::ffff:127.0.0.1" };

    test("beyond loopback, sends no password past a certificate that nobody vouches for, or without TLS", async () => {
      const { address } = mailbox();
      expect(await report(address, {}, BEYOND)).toMatch(/error .*certificate/);
      await post.dovecot.stop();
      await post.dovecot.start("ssl = no");
      onTestFinished(() => post.dovecot.stop().then(() => post.dovecot.start()));
      expect(await report(address, {}, BEYOND)).toMatch(/error .*TLS is required/);
      expect(post.dovecot.log()).not.toContain(`imap-login: Info: Login: user=<${address}>`);

      expect(await report(address, {}, { ...BEYOND, insecure: true })).toMatch(/ok .*opened INBOX/);
      await until(() => post.dovecot.log().includes(`imap-login: Info: Login: user=<${address}>`), post.dovecot.log);
    });
  });
});
