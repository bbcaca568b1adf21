import { isLoopbackHost } from "../../../schema/config/outside-address.ts";
import { emailSchema } from "../../../schema/domain/customer.ts";
import type { JsonObject } from "../../../schema/json.ts";
import { StartupError } from "../../ports/startup-error.ts";
import { mailLinkFault } from "../../runtime/config/mail-links.ts";
import { type Interview, matching, oneOf, secret } from "./questions.ts";

export interface MailAnswers {
  config: JsonObject;
  /** What is left to do at the mail provider. */
  steps: string[];
  /** Its way in works only on Cloudflare. */
  needsWorker?: boolean;
}

const HOST = matching(/^([a-z0-9][a-z0-9.-]*)$/, "a host name such as mail.example.com, with no port");

/** Their one mailbox both sends and receives. */
const PROVIDERS = {
  gmail: {
    smtp: "smtp.gmail.com",
    imap: "imap.gmail.com",
    authServer: "mx.google.com",
    signIn: (): JsonObject => ({ password: secret("GMAIL_APP_PASSWORD") }),
    step: "Gmail takes only an app password, which needs 2-Step Verification.",
  },
  microsoft: {
    smtp: "smtp.office365.com",
    imap: "outlook.office365.com",
    authServer: "mx.microsoft.com",
    signIn: (): JsonObject => ({
      oauth: {
        tenantId: secret("MICROSOFT_TENANT_ID"),
        clientId: secret("MICROSOFT_CLIENT_ID"),
        clientSecret: secret("MICROSOFT_CLIENT_SECRET"),
      },
    }),
    step: "Microsoft 365 needs an app in Entra with rights to the mailbox. The manual's Mail page has the steps.",
  },
};

export async function askMail(interview: Interview, host: string, publicUrl: string): Promise<MailAnswers | null> {
  const { ask, given } = interview;
  const way = given("mail-in");
  const type = await ask({
    flag: "mail",
    text: "What sends mail to customers? (resend, gmail, microsoft, smtp, none)",
    fallback: given("smtp-host") ? "smtp" : way && isProvider(way) ? way : "resend",
    ...oneOf("resend", "gmail", "microsoft", "smtp", "none"),
  });
  if (type === "none") {
    if (way) throw new StartupError("--mail-in needs --mail, as mail must be answered.");
    return null;
  }
  if (way === "cloudflare" && type !== "resend") {
    throw new StartupError("--mail-in cloudflare needs --mail resend, as a Worker cannot send by SMTP.");
  }
  const from = await ask({
    flag: "mail-from",
    text: "The sender's address",
    fallback: isLoopbackHost(host) ? undefined : `help@${host.replace(/^www\./, "")}`,
    expected: "an email address",
    read: (answer) => emailSchema.safeParse(answer).data ?? null,
  });
  const sending = await askSending(interview, type, from);
  const reading = await askWayIn(interview, type, from, publicUrl);
  const steps = [
    isProvider(type) && PROVIDERS[type].step,
    ...(reading?.steps ?? []),
    reading && mailLinkFault(publicUrl),
  ];
  return {
    config: { ...sending, ...(reading && { inbound: reading.config }) },
    steps: [...new Set(steps.filter((step) => typeof step === "string"))],
    needsWorker: reading?.needsWorker,
  };
}

function isProvider(name: string): name is keyof typeof PROVIDERS {
  return Object.hasOwn(PROVIDERS, name);
}

async function askSending({ ask }: Interview, type: string, from: string): Promise<JsonObject> {
  if (type === "resend") return { type, from, apiKey: secret("RESEND_KEY") };
  if (isProvider(type)) {
    return { type: "smtp", from, host: PROVIDERS[type].smtp, port: 587, user: from, ...PROVIDERS[type].signIn() };
  }
  const host = await ask({ flag: "smtp-host", text: "The SMTP server", ...HOST });
  return { type, from, host, port: 587, user: secret("SMTP_USER"), password: secret("SMTP_PASSWORD") };
}

async function askWayIn(
  { ask, given }: Interview,
  type: string,
  from: string,
  publicUrl: string,
): Promise<MailAnswers | null> {
  // A Worker cannot send by SMTP.
  const ways = ["gmail", "microsoft", "imap", "resend", ...(type === "resend" ? ["cloudflare"] : []), "raw", "none"];
  const way = await ask({
    flag: "mail-in",
    text: `How should Handrail get mail to ${from}? (${ways.join(", ")})`,
    fallback: given("imap-host") ? "imap" : "none",
    ...oneOf(...ways),
  });
  if (way === "none") return null;
  if (isProvider(way)) {
    const { imap, signIn, authServer, step } = PROVIDERS[way];
    return { config: { imap: { host: imap, user: from, ...signIn() }, authServer }, steps: [step] };
  }
  if (way === "imap") {
    const host = await ask({ flag: "imap-host", text: "The IMAP server", ...HOST });
    const imap = { host, user: secret("IMAP_USER"), password: secret("IMAP_PASSWORD") };
    return { config: { imap }, steps: ["handrail doctor will say what to set as mail.inbound.authServer."] };
  }
  if (way === "resend") {
    const resend = { secret: secret("RESEND_WEBHOOK_SECRET"), apiKey: secret("RESEND_KEY") };
    const step = `In Resend, give the key full access, and send email.received and email.bounced to ${publicUrl}/v1/mail/resend.`;
    return { config: { resend }, steps: [step] };
  }
  if (way === "cloudflare") {
    const step = `In Email Routing, turn on subaddressing, and send ${from} to Handrail's Worker.`;
    return { config: {}, steps: [step], needsWorker: true };
  }
  const step = `Have your mail server post each mail to ${publicUrl}/v1/mail/inbound. Make its secret with: openssl rand -hex 32`;
  return { config: { secret: secret("INBOUND_SECRET") }, steps: [step] };
}
