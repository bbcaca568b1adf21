import { z } from "zod";
import type { MailConfig, SmtpConfig } from "../../../schema/config/mail.ts";
import { canonicalEmail } from "../../../schema/domain/customer.ts";
import type { Finding } from "../../ports/order-source.ts";
import { passwordStep } from "../../runtime/node/mail-server.ts";
import { createSmtpClient } from "../../runtime/node/smtp.ts";
import { describeReply, sendWithRetries } from "../../sources/request.ts";

const USUAL_PORTS = [587, 465];

const domainsSchema = z.object({
  has_more: z.boolean().nullish(),
  data: z.array(z.object({ name: z.string(), status: z.string() })),
});
const sendOnlySchema = z.object({ name: z.literal("restricted_api_key") });

/** Sends no mail. */
export async function checkMail(mail: MailConfig | undefined): Promise<Finding> {
  if (!mail) return { level: "warning", message: "There is no mail setting, so customers cannot verify with a code." };
  return mail.type === "smtp" ? checkSmtp(mail) : checkResend(mail);
}

async function checkSmtp(mail: SmtpConfig): Promise<Finding> {
  const server = `The SMTP server ${mail.host}:${mail.port}`;
  const { transport, describe } = createSmtpClient(mail, fetch);
  try {
    await transport.verify();
    return { level: "ok", message: `${server} accepted the ${mail.user ? "sign-in" : "connection"}.` };
  } catch (error) {
    const { code } = error as { code?: string };
    const refusal = mail.oauth ? "could not be signed in to" : "refused the user or the password";
    const cause = code === "EAUTH" ? refusal : "could not be used";
    return { level: "error", message: `${server} ${cause} (${describe(error)}).${smtpStep(mail, code)}` };
  }
}

function smtpStep(mail: SmtpConfig, code: string | undefined): string {
  if (code === "EAUTH") return mail.oauth ? "" : ` ${passwordStep(mail)}`;
  return USUAL_PORTS.includes(mail.port) ? "" : ` Check port, which is usually ${USUAL_PORTS.join(" or ")}.`;
}

async function checkResend({ baseUrl, apiKey, from }: Extract<MailConfig, { type: "resend" }>): Promise<Finding> {
  const url = `${baseUrl.replace(/\/+$/, "")}/domains?limit=100`;
  const reply = await sendWithRetries(fetch, { url, headers: { authorization: `Bearer ${apiKey}` } });
  if (!reply.ok) return { level: "error", message: `Resend ${reply.error.message}.` };
  const { status, json } = reply.value;
  const domain = canonicalEmail(from).match(/@([\w.-]+)/)?.[1];
  if (status === 401 && sendOnlySchema.safeParse(json).success) {
    return { level: "ok", message: `Resend knows the key. It may only send, so ${domain} was not checked.` };
  }
  if ([400, 401, 403].includes(status)) {
    return { level: "error", message: `Resend refused the key (${describeReply(reply.value)}). Check mail.apiKey.` };
  }
  const domains = domainsSchema.safeParse(json).data;
  if (!domains) {
    const message = `Resend listed no domains (${describeReply(reply.value)}), so the key is unchecked.`;
    return { level: "warning", message };
  }
  const own = domains.data.find(({ name }) => name.toLowerCase() === domain);
  if (own?.status === "verified")
    return { level: "ok", message: `Resend accepted the key, and ${domain} is verified.` };
  // A partly verified domain may still send, and one that is not listed may be on a later page.
  const isRefused = own ? !own.status.startsWith("partially") : !domains.has_more;
  const state = own ? `lists ${domain} as ${own.status}` : `does not list ${domain}`;
  return {
    level: isRefused ? "error" : "warning",
    message: `Resend accepted the key, but ${state}. It sends only from a verified domain: check mail.from.`,
  };
}
