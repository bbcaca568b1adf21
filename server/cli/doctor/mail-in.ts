import { z } from "zod";
import type { ImapConfig, InboundConfig, MailConfig, ResendInboundConfig } from "../../../schema/config/mail.ts";
import { readMailbox } from "../../../schema/typed/mailbox.ts";
import { downloadFromResend, KEY_STEP, receivingRequest } from "../../channels/mail/ways/resend-download.ts";
import type { Finding } from "../../ports/order-source.ts";
import { ImapServer } from "../../runtime/node/imap/imap-server.ts";
import { describeReply, sendWithRetries } from "../../sources/request.ts";
import { checkAuthServer } from "./auth-server.ts";

const NEWEST = { imap: 20, resend: 3 };

const listSchema = z.object({ data: z.array(z.object({ id: z.string() })) });

/** Changes nothing in a mailbox, and takes no mail in. */
export async function checkMailIn(mail: MailConfig, inbound: InboundConfig, publicUrl?: string): Promise<Finding[]> {
  const { imap, resend, secret, authServer } = inbound;
  const base = publicUrl?.replace(/\/+$/, "") ?? "";
  const findings: Finding[] = [];
  if (!publicUrl) {
    const message = "Set publicUrl. Without it, no mail can hold the links with which customers verify and confirm.";
    findings.push({ level: "error", message });
  }
  if (imap) findings.push(...(await checkImap(imap, authServer)), ...checkReplyAddress(mail, imap));
  if (resend) findings.push(...(await checkResend(resend, authServer, base)));
  if (secret) {
    const message = `Your mail server can post raw messages to ${base}/v1/mail/inbound. That was not tried.`;
    findings.push({ level: "ok", message });
  }
  return [...findings, ...checkUnseenReceivers(inbound)];
}

async function checkImap(config: ImapConfig, authServer: string | undefined): Promise<Finding[]> {
  const server = new ImapServer(config, fetch);
  const ended = new AbortController();
  try {
    const { client, folder } = await server.open(ended.signal);
    const range = `${Math.max(1, folder.exists - NEWEST.imap + 1)}:*`;
    const newest = folder.exists > 0 ? await client.fetchAll(range, { headers: true }) : [];
    const pace = client.capabilities.has("IDLE") ? "at once" : "within seconds, as the server has no IDLE";
    const message = `The IMAP server ${config.host}:${config.port} opened ${folder.path}. New mail is read ${pace}. Mail from before Handrail's first start with it is left alone.`;
    const headers = newest.flatMap((mail) => (mail.headers ? [mail.headers] : []));
    return [{ level: "ok", message }, await checkAuthServer(authServer, headers)];
  } catch (error) {
    return [{ level: "error", message: server.describe(error) }];
  } finally {
    ended.abort();
  }
}

function checkReplyAddress({ from, replyTo }: MailConfig, { user }: ImapConfig): Finding[] {
  const [answersGoTo, read] = [replyTo ?? from, user].map(readMailbox);
  if (!read || read === answersGoTo) return [];
  const message = `Customers' answers go to ${answersGoTo}, but Handrail reads ${read}. Make sure that the one reaches the other, or set mail.replyTo.`;
  return [{ level: "warning", message }];
}

async function checkResend(
  config: ResendInboundConfig,
  authServer: string | undefined,
  base: string,
): Promise<Finding[]> {
  const reply = await sendWithRetries(fetch, receivingRequest(config, `?limit=${NEWEST.resend}`));
  if (!reply.ok) return [{ level: "error", message: `Resend ${reply.error.message}.` }];
  const listed = listSchema.safeParse(reply.value.json).data;
  if (!listed) {
    const step = reply.value.status < 404 ? ` ${KEY_STEP}` : "";
    return [{ level: "error", message: `Resend listed no received mail (${describeReply(reply.value)}).${step}` }];
  }
  const newest: Uint8Array[] = [];
  for (const { id } of listed.data) {
    const mail = await downloadFromResend(config, fetch, id);
    if (mail.ok) newest.push(mail.value.raw);
    else if (mail.error.code !== "lost") return [{ level: "error", message: mail.error.message }];
  }
  const message = `Resend's key may read received mail. Point its webhook at ${base}/v1/mail/resend, with the events email.received and email.bounced. The signing secret was not tried.`;
  return [{ level: "ok", message }, await checkAuthServer(authServer, newest)];
}

/** The ways whose mail the doctor cannot look at. */
function checkUnseenReceivers({ imap, resend, secret, authServer }: InboundConfig): Finding[] {
  const isHandlerOnly = !imap && !resend && !secret;
  const findings: Finding[] = isHandlerOnly
    ? [{ level: "ok", message: "Mail comes only from Cloudflare Email Routing. Route your address to the Worker." }]
    : [];
  if (authServer && (secret || isHandlerOnly)) {
    const receiver = secret ? "the server that posts raw messages" : "Cloudflare";
    const message = `authServer is safe only if ${receiver} puts its own Authentication-Results on top of every mail, which cannot be checked from here.`;
    findings.push({ level: "warning", message });
  }
  return findings;
}
