import { createHash } from "node:crypto";
import { createTransport, type Transporter } from "nodemailer";
import type { XOAuth2ProvisionCallback as Provision } from "nodemailer/lib/xoauth2";
import type { SmtpConfig } from "../../../schema/config/mail.ts";
import { fail, ok } from "../../../schema/result.ts";
import { type Secrets, withoutSecrets } from "../../normalize/vendor-message.ts";
import { secretsOfMail } from "../../outbox/mail-secrets.ts";
import { fromLine, readSender } from "../../outbox/sender.ts";
import type { Mailer } from "../../ports/mailer.ts";
import type { Fetch } from "../../ports/platform.ts";
import { passwordSecrets, tlsRules } from "./mail-server.ts";
import { MicrosoftApp } from "./microsoft.ts";

const CONNECT_TIMEOUT_MS = 10_000;
/** A server that is slow to say that it has a mail delivers it all the same, and each new attempt too. */
const SILENCE_MS = 120_000;
const IMPLICIT_TLS_PORT = 465;
const TOO_LARGE = 552;
/** A sign-in that is missing, Gmail's daily limit, and Exchange's two for an address that the user may not send as. */
const ACCOUNT_REFUSAL = /^530|^5\d\d[ -]5\.(?:4\.5|2\.252|7\.60)\b/;

interface SmtpClient {
  transport: Transporter;
  /** The server's own reply, or else what went wrong with the connection, less secrets. */
  describe(error: unknown, secrets?: Secrets): string;
}

export function createSmtpClient(config: SmtpConfig, fetch: Fetch): SmtpClient {
  const { host, port, user, password, oauth } = config;
  const app = oauth && new MicrosoftApp(oauth, fetch);
  const { required, rejectUnauthorized } = tlsRules(config);
  const transport = createTransport({
    host,
    port,
    secure: port === IMPLICIT_TLS_PORT,
    requireTLS: required,
    tls: { rejectUnauthorized },
    auth: user === undefined ? undefined : app ? byToken(user, app) : { user, pass: password },
    connectionTimeout: CONNECT_TIMEOUT_MS,
    greetingTimeout: CONNECT_TIMEOUT_MS,
    socketTimeout: SILENCE_MS,
  });

  function describe(error: unknown, secrets: Secrets = []): string {
    const { code, response, message = "" } = error as { code?: string; response?: string; message?: string };
    if (error instanceof NoToken) return message;
    const hidden = [...passwordSecrets(config), ...(app?.secrets ?? []), ...secrets];
    const said = withoutSecrets([code, response ?? message].filter(Boolean).join(": "), hidden);
    return app && code === "EAUTH" ? `${said.replace(/\.$/, "")}. ${app.missingStep("SMTP")}` : said;
  }
  return { transport, describe };
}

class NoToken extends Error {}

interface SmtpError {
  code?: string;
  command?: string;
  response?: string;
  responseCode?: number;
}

/** A refusal of the shop's sender or account is not, as the mail can go once the operator has put that right. */
function isRefusedForGood(
  { code, command, response = "", responseCode = 500 }: SmtpError,
  { from }: SmtpConfig,
): boolean {
  if ((code !== "EENVELOPE" && code !== "EMESSAGE") || responseCode < 500) return false;
  // Postfix and Exchange refuse a sender only at a later command, and then name it.
  const namesSender = response
    .toLowerCase()
    .split(/[\s<>;,]+/)
    .includes(readSender(from).address);
  const isAboutShop = command === "MAIL FROM" || namesSender || ACCOUNT_REFUSAL.test(response);
  return responseCode === TOO_LARGE || !isAboutShop;
}

function byToken(user: string, app: MicrosoftApp): { type: "OAuth2"; user: string; provisionCallback: Provision } {
  const provisionCallback: Provision = (_user, wasRefused, done) => {
    if (wasRefused) app.expire();
    // As long expired, so that nodemailer asks for each connection and keeps no copy of its own.
    app.token().then((token) => (token.ok ? done(null, token.value, 1) : done(new NoToken(token.error.message))));
  };
  return { type: "OAuth2", user, provisionCallback };
}

export function createSmtpMailer(config: SmtpConfig, fetch: Fetch = globalThis.fetch): Mailer {
  const { host, port } = config;
  const { transport, describe } = createSmtpClient(config, fetch);
  const { domain } = readSender(config.from);

  return async (mail) => {
    const { key, to, subject, text, html, headers, replyTo = config.replyTo } = mail;
    const from = fromLine(config.from, mail.fromName);
    // A repeat keeps its id, which lets mailboxes drop it.
    const messageId = mail.messageId ?? `<${createHash("sha256").update(key).digest("hex").slice(0, 32)}@${domain}>`;
    try {
      // As an object, the address is never read as a list of several.
      await transport.sendMail({
        from,
        replyTo,
        to: { name: "", address: to },
        subject,
        text,
        html,
        messageId,
        headers,
      });
      return ok(null);
    } catch (error) {
      const cause = describe(error, secretsOfMail(mail));
      return isRefusedForGood(error as SmtpError, config)
        ? fail("rejected", `The SMTP server refused the mail (${cause})`)
        : fail("unavailable", `The SMTP server ${host}:${port} did not take the mail (${cause})`);
    }
  };
}
