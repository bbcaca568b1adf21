import { createHash } from "node:crypto";
import { createTransport, type Transporter } from "nodemailer";
import type { MailConfig } from "../../../schema/config/mail.ts";
import { isLoopbackHost } from "../../../schema/config/outside-address.ts";
import { canonicalEmail } from "../../../schema/domain/customer.ts";
import { fail, ok } from "../../../schema/result.ts";
import { type Secrets, withoutSecrets } from "../../normalize/vendor-message.ts";
import { secretsOfMail } from "../../outbox/mail-secrets.ts";
import type { Mailer } from "../../ports/mailer.ts";

const TIMEOUT_MS = 10_000;
const IMPLICIT_TLS_PORT = 465;

type SmtpConfig = Extract<MailConfig, { type: "smtp" }>;

export function createSmtpTransport({ host, port, user, password, insecure }: SmtpConfig): Transporter {
  const loopback = isLoopbackHost(host) || host === "::1";
  return createTransport({
    host,
    port,
    secure: port === IMPLICIT_TLS_PORT,
    requireTLS: !insecure && !loopback,
    // A relay on this machine has no certificate for its loopback name, and nothing to hide from the network.
    tls: { rejectUnauthorized: !loopback },
    auth: user === undefined ? undefined : { user, pass: password },
    connectionTimeout: TIMEOUT_MS,
    greetingTimeout: TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
  });
}

/** The server's own reply, or else what went wrong with the connection, less secrets. */
export function describeSmtpError(error: unknown, { user, password }: SmtpConfig, secrets: Secrets = []): string {
  const { code, response, message } = error as { code?: string; response?: string; message?: string };
  const onTheWire = [password, `\0${user}\0${password}`].map((text) => text && Buffer.from(text).toString("base64"));
  return withoutSecrets([code, response ?? message].filter(Boolean).join(": "), [password, ...onTheWire, ...secrets]);
}

export function createSmtpMailer(config: SmtpConfig): Mailer {
  const { from, replyTo, host, port } = config;
  const transport = createSmtpTransport(config);
  const domain = canonicalEmail(from).match(/@([\w.-]+)/)?.[1];

  return async (mail) => {
    const { key, to, subject, text, html } = mail;
    // A repeat keeps its id, which lets mailboxes drop it.
    const messageId = `<${createHash("sha256").update(key).digest("hex").slice(0, 32)}@${domain}>`;
    try {
      // As an object, the address is never read as a list of several.
      await transport.sendMail({ from, replyTo, to: { name: "", address: to }, subject, text, html, messageId });
      return ok(null);
    } catch (error) {
      const { code, responseCode } = error as { code?: string; responseCode?: number };
      const refused = (code === "EENVELOPE" || code === "EMESSAGE") && (responseCode ?? 500) >= 500;
      const cause = describeSmtpError(error, config, secretsOfMail(mail));
      return refused
        ? fail("rejected", `The SMTP server refused the mail (${cause})`)
        : fail("unavailable", `The SMTP server ${host}:${port} did not take the mail (${cause})`);
    }
  };
}
