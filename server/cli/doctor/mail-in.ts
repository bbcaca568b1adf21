import { z } from "zod";
import type { ImapConfig, InboundConfig, MailConfig, ResendInboundConfig } from "../../../schema/config/mail.ts";
import { downloadFromResend, KEY_STEP, receivingRequest } from "../../channels/mail/ways/resend-download.ts";
import type { Finding } from "../../ports/order-source.ts";
import { mailLinkFault } from "../../runtime/config/mail-links.ts";
import { ImapServer } from "../../runtime/node/imap/imap-server.ts";
import { describeReply, sendWithRetries } from "../../sources/request.ts";
import { checkAuthServer } from "./auth-server.ts";
import { type Lookout, tryReplyAddress, waitFor } from "./reply-trial.ts";
import { newestOwnSubjects } from "./store.ts";

const NEWEST = { imap: 20, resend: 5, subjects: 50 };

const listSchema = z.object({ data: z.array(z.object({ id: z.string(), subject: z.string().nullish() })) });

interface Check {
  mail: MailConfig;
  publicUrl: string | undefined;
  dataDir: string;
  /** For a trial mail. With 0, none is sent. */
  waitMs: number;
}

/** Takes no mail in, and changes nothing in a mailbox but that its trial mails arrive there. */
export async function checkMailIn(inbound: InboundConfig, check: Check): Promise<Finding[]> {
  const { imap, resend, secret } = inbound;
  const findings: Finding[] = [];
  const linkFault = mailLinkFault(check.publicUrl);
  if (linkFault) findings.push({ level: check.publicUrl ? "warning" : "error", message: linkFault });
  if (!imap && !resend && !secret && check.mail.type === "smtp") {
    const message = "No mail can come in. Add imap, resend or secret to mail.inbound, as a Worker cannot send by SMTP.";
    return [...findings, { level: "error", message }];
  }
  // One way is enough to bring customers' answers.
  const unlessTried = (earlier: unknown): Check => (earlier ? { ...check, waitMs: 0 } : check);
  if (imap) findings.push(...(await checkImap(imap, check)));
  if (resend) findings.push(...(await checkResend(resend, unlessTried(imap))));
  if (secret) findings.push(await checkRawRoute(unlessTried(imap ?? resend)));
  return [...findings, ...checkUnseenReceivers(inbound)];
}

async function checkImap(config: ImapConfig, { mail, waitMs }: Check): Promise<Finding[]> {
  const server = new ImapServer(config, fetch);
  const ended = new AbortController();
  try {
    const { client, folder } = await server.open(ended.signal);
    const newest = async (count: number, query: { headers: true } | { envelope: true }) =>
      folder.exists > 0 ? client.fetchAll(`${Math.max(1, folder.exists - count + 1)}:*`, query) : [];
    const pace = client.capabilities.has("IDLE") ? "at once" : "within seconds, as the server has no IDLE";
    const message = `The IMAP server ${config.host}:${config.port} opened ${folder.path}. New mail is read ${pace}. Mail from before Handrail's first start with it is left alone.`;
    const headers = (await newest(NEWEST.imap, { headers: true })).flatMap(({ headers }) => headers ?? []);
    const findings: Finding[] = [{ level: "ok", message }, await checkAuthServer(mail.inbound?.authServer, headers)];
    const lookout: Lookout = {
      place: `${folder.path} of ${config.user}`,
      advice: "Set mail.replyTo to an address of that mailbox. If it is one, look in its spam folder and its filters.",
      async newestSubjects() {
        await client.noop();
        return (await newest(NEWEST.subjects, { envelope: true })).flatMap(({ envelope }) => envelope?.subject ?? []);
      },
    };
    return waitMs > 0 ? [...findings, (await tryReplyAddress(mail, lookout, waitMs)).finding] : findings;
  } catch (error) {
    return [{ level: "error", message: server.describe(error) }];
  } finally {
    ended.abort();
  }
}

async function checkResend(config: ResendInboundConfig, check: Check): Promise<Finding[]> {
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
  const message = `Resend's key may read received mail. Point its webhook at ${urlOf(check, "resend")}, with the events email.received and email.bounced.`;
  const authServer = await checkAuthServer(check.mail.inbound?.authServer, newest);
  return [{ level: "ok", message }, authServer, ...(check.waitMs > 0 ? await tryResend(config, check) : [])];
}

async function tryResend(config: ResendInboundConfig, { mail, dataDir, waitMs }: Check): Promise<Finding[]> {
  const lookout: Lookout = {
    place: "Resend",
    advice: "Set mail.replyTo to an address of a domain whose MX record is Resend's.",
    async newestSubjects() {
      const reply = await sendWithRetries(fetch, receivingRequest(config, `?limit=${NEWEST.subjects}`));
      const listed = reply.ok ? listSchema.safeParse(reply.value.json).data : undefined;
      return listed?.data.flatMap(({ subject }) => subject ?? []) ?? [];
    },
  };
  const { finding, arrived } = await tryReplyAddress(mail, lookout, waitMs);
  const store = storeLookout(dataDir, "the webhook's address and mail.inbound.resend.secret");
  if (!store || arrived.length === 0) return [finding];
  const webhook: Finding =
    (await waitFor(store, arrived, waitMs)).length > 0
      ? { level: "ok", message: `The webhook brought that mail to ${store.place}.` }
      : { level: "warning", message: `The webhook did not bring that mail to ${store.place}. ${store.advice}` };
  return [finding, webhook];
}

async function checkRawRoute(check: Check): Promise<Finding> {
  const url = urlOf(check, "inbound");
  const store = storeLookout(check.dataDir, `that your mail server posts to ${url} with mail.inbound.secret`);
  if (store && check.waitMs > 0) return (await tryReplyAddress(check.mail, store, check.waitMs)).finding;
  const step = check.waitMs > 0 ? " To try it, run this beside a running Handrail, with its --data." : "";
  return { level: "ok", message: `Your mail server can post raw messages to ${url}. That was not tried.${step}` };
}

/** Null before Handrail's first start. */
function storeLookout(dataDir: string, toCheck: string): Lookout | null {
  if (!newestOwnSubjects(dataDir, 1)) return null;
  return {
    place: `the Handrail that keeps ${dataDir}`,
    advice: `Check that it is running with this configuration, and ${toCheck}.`,
    newestSubjects: async () => newestOwnSubjects(dataDir, NEWEST.subjects) ?? [],
  };
}

function urlOf({ publicUrl = "" }: Check, way: string): string {
  return `${publicUrl.replace(/\/+$/, "")}/v1/mail/${way}`;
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
