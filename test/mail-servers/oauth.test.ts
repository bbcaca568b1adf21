import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { mailSchema } from "../../schema/config/mail.ts";
import { checkMail } from "../../server/cli/doctor/mail.ts";
import { ImapServer } from "../../server/runtime/node/imap/imap-server.ts";
import { createSmtpMailer } from "../../server/runtime/node/smtp.ts";
import { startMicrosoftLogin } from "../stand-ins/microsoft-login.ts";
import { skipDovecot } from "../support/mail-servers/dovecot.ts";
import { type PostOffice, startPostOffice } from "../support/mail-servers/post-office.ts";

describe.skipIf(skipDovecot)("OAuth for Microsoft 365, by XOAUTH2 on Dovecot", () => {
  let microsoft: Awaited<ReturnType<typeof startMicrosoftLogin>>;
  let post: PostOffice;
  let shop: string;
  const configWith = (changes = {}) =>
    mailSchema.parse(post.config(shop, { oauth: { ...microsoft.config, ...changes } }));
  const letter = (key: string) => ({ key, to: "sample-a@example.com", subject: key, text: "Hi", html: "<p>Hi</p>" });

  async function openFolder(server: ImapServer) {
    const ended = new AbortController();
    try {
      return (await server.open(ended.signal)).folder.path;
    } catch (error) {
      return server.describe(error);
    } finally {
      ended.abort();
    }
  }

  beforeAll(async () => {
    microsoft = await startMicrosoftLogin();
    post = await startPostOffice({ microsoftUrl: microsoft.baseUrl });
  });
  beforeEach(() => {
    shop = post.newAddress("help");
    microsoft.reset({ mailbox: shop });
  });
  afterAll(() => Promise.all([post?.close(), microsoft?.close()]));

  test("one token serves many mails and connections", async () => {
    const send = createSmtpMailer(configWith());
    const results = await Promise.all(["one", "two", "three"].map((key) => send(letter(key))));
    expect([...results, await send(letter("four"))]).toEqual(Array(4).fill({ ok: true, value: null }));
    expect(microsoft.app.granted).toHaveLength(1);

    const server = new ImapServer(configWith().inbound.imap, fetch);
    expect([await openFolder(server), await openFolder(server)]).toEqual(["INBOX", "INBOX"]);
    expect(microsoft.app.granted).toHaveLength(2);
    expect(post.dovecot.log()).toMatch(/imap-login.*method=XOAUTH2.*TLS/);
    expect(post.dovecot.log()).toMatch(/submission-login.*method=XOAUTH2.*TLS/);
  });

  test("a token near its end is renewed before it is used", async () => {
    microsoft.app.lifetime = 200;
    const send = createSmtpMailer(configWith());
    await send(letter("one"));
    expect((await send(letter("two"))).ok).toBe(true);
    expect(microsoft.app.granted).toHaveLength(2);
  });

  test("a token that is refused is replaced, and the mail still goes", async () => {
    const send = createSmtpMailer(configWith());
    await send(letter("one"));
    microsoft.app.granted[0].revoked = true;
    expect((await send(letter("two"))).ok).toBe(true);
    expect(microsoft.app.granted).toHaveLength(2);
  });

  test("missing consent is named, and needs no restart once it is given", async () => {
    microsoft.app.roles = [];
    const server = new ImapServer(configWith().inbound.imap, fetch);
    const send = createSmtpMailer(configWith());
    expect(await openFolder(server)).toMatch(/refused the sign-in.*IMAP\.AccessAsApp.*admin consent/);
    expect((await send(letter("one"))).error).toMatchObject({
      code: "unavailable",
      message: expect.stringMatching(/SMTP\.SendAsApp.*admin consent/),
    });

    microsoft.reset({ mailbox: shop });
    expect(await openFolder(server)).toBe("INBOX");
    expect((await send(letter("one"))).ok).toBe(true);
  });

  test("an app with no right to the mailbox is sent to Exchange's two commands", async () => {
    microsoft.app.mailbox = "other@example.com";
    const steps = /New-ServicePrincipal.*Add-MailboxPermission/;
    expect(await openFolder(new ImapServer(configWith().inbound.imap, fetch))).toMatch(steps);
    expect((await checkMail(configWith())).message).toMatch(steps);
  });

  test.each([
    ["tenant", { tenantId: "wrong.example.com" }, {}, /AADSTS90002.*oauth\.tenantId/],
    ["app", { clientId: "wrong" }, {}, /AADSTS700016.*oauth\.clientId/],
    ["secret", { clientSecret: "the-secrets-id" }, {}, /AADSTS7000215.*not to its Secret ID/],
    ["expired secret", {}, { secretExpired: true }, /AADSTS7000222.*has expired/],
  ])("a wrong %s is named on both protocols", async (_name, changes, state, step) => {
    Object.assign(microsoft.app, state);
    const config = configWith(changes);
    const said = [await openFolder(new ImapServer(config.inbound.imap, fetch)), (await checkMail(config)).message];
    expect(said).toEqual([expect.stringMatching(step), expect.stringMatching(step)]);
    expect(said.join()).not.toContain(config.oauth.clientSecret);
  });
});
