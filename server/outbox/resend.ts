import type { MailConfig } from "../../schema/config/mail.ts";
import type { Mailer } from "../ports/mailer.ts";
import type { Fetch } from "../ports/platform.ts";
import { secretsOfMail } from "./mail-secrets.ts";
import { post } from "./post.ts";
import { fromLine } from "./sender.ts";

export function createResendMailer(config: Extract<MailConfig, { type: "resend" }>, fetch: Fetch): Mailer {
  return (mail) => {
    const { key, to, subject, text, html, messageId, replyTo = config.replyTo } = mail;
    const from = fromLine(config.from, mail.fromName);
    const headers = { ...mail.headers, ...(messageId && { "Message-ID": messageId }) };
    return post(fetch, {
      url: `${config.baseUrl.replace(/\/+$/, "")}/emails`,
      headers: { authorization: `Bearer ${config.apiKey}`, "idempotency-key": key },
      body: JSON.stringify({ from, to: [to], reply_to: replyTo, subject, text, html, headers }),
      secrets: secretsOfMail(mail),
      // A wrong key (401, 403) is left out: the mail goes once the operator has put it right.
      finalStatuses: [400, 422],
    });
  };
}
