import { z } from "zod";
import type { MailConfig } from "../../../schema/config.ts";
import type { Finding } from "../../ports/order-source.ts";
import { createSmtpTransport } from "../../runtime/node/smtp.ts";
import { sendWithRetries } from "../../sources/request.ts";

const domainsSchema = z.object({ data: z.array(z.object({ name: z.string(), status: z.string() })) });
const sendOnlySchema = z.object({ name: z.literal("restricted_api_key") });

/** Sends no mail. */
export async function checkMail(mail: MailConfig | undefined): Promise<Finding> {
  if (!mail) return { level: "warning", message: "There is no mail setting, so customers cannot verify with a code." };
  return mail.type === "smtp" ? checkSmtp(mail) : checkResend(mail);
}

async function checkSmtp(mail: Extract<MailConfig, { type: "smtp" }>): Promise<Finding> {
  const server = `The SMTP server ${mail.host}:${mail.port}`;
  try {
    await createSmtpTransport(mail).verify();
    return { level: "ok", message: `${server} accepted the ${mail.user ? "sign-in" : "connection"}.` };
  } catch (error) {
    const { code } = error as { code?: string };
    const cause = code === "EAUTH" ? "refused the user or the password" : `could not be used (${code})`;
    return { level: "error", message: `${server} ${cause}.` };
  }
}

async function checkResend({ baseUrl, apiKey, from }: Extract<MailConfig, { type: "resend" }>): Promise<Finding> {
  const url = `${baseUrl.replace(/\/+$/, "")}/domains`;
  const reply = await sendWithRetries(fetch, { url, headers: { authorization: `Bearer ${apiKey}` } });
  if (!reply.ok) return { level: "error", message: `Resend ${reply.error.message}.` };
  const { status, json } = reply.value;
  const domain = from.match(/@([\w.-]+)/)?.[1]?.toLowerCase();
  if (status === 401 && sendOnlySchema.safeParse(json).success) {
    return { level: "ok", message: `Resend knows the key. It may only send, so ${domain} was not checked.` };
  }
  if ([400, 401, 403].includes(status)) {
    return { level: "error", message: `Resend refused the key (HTTP ${status}). Check mail.apiKey.` };
  }
  const domains = domainsSchema.safeParse(json).data?.data;
  if (!domains)
    return { level: "warning", message: `Resend listed no domains (HTTP ${status}), so the key is unchecked.` };
  return domains.some(({ name, status }) => name.toLowerCase() === domain && status === "verified")
    ? { level: "ok", message: `Resend accepted the key, and ${domain} is verified.` }
    : {
        level: "warning",
        message: `Resend accepted the key, but does not list ${domain} as verified. Check mail.from.`,
      };
}
