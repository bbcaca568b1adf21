import { z } from "zod";
import { address, insecure, requireHttps } from "./outside-address.ts";

const MIN_SECRET_LENGTH = 32;

const ADDRESS = String.raw`[^\s<>()@,;:"]+@[^\s<>()@,;:"]+`;
const mailbox = z
  .string()
  .trim()
  .regex(
    new RegExp(`^(?:${ADDRESS}|[^<>]*<${ADDRESS}>)$`),
    "Must be one address, such as help@example.com or Sample Shop <help@example.com>",
  );
const filled = z.string().min(1);
/** A name or an IP address, of which only IPv6 has colons. */
const host = filled.regex(
  /^(?:[^\s/:@]+|[\w.%]*(?::[\w.%]*){2,})$/,
  "Must be the server's name alone, such as mail.example.com. Give its port as port",
);
const port = z.coerce.number().int().min(1).max(65535);

/** An app in Microsoft Entra that signs in as itself, with no person present. */
const oauthSchema = z
  .strictObject({
    tenantId: z.string().regex(/^[\w.-]+$/, "Must be the app's Directory (tenant) ID"),
    clientId: filled,
    clientSecret: filled,
    baseUrl: address.default("https://login.microsoftonline.com"),
    insecure,
  })
  .superRefine(requireHttps("baseUrl"));
export type OAuthConfig = z.infer<typeof oauthSchema>;

const imapSchema = z
  .strictObject({
    host,
    port: port.default(993),
    user: filled,
    password: filled.optional(),
    oauth: oauthSchema.optional(),
    folder: filled.default("INBOX"),
    /** Allows a server beyond loopback that offers no TLS. */
    insecure,
  })
  .refine(
    ({ password, oauth }) => (password === undefined) !== (oauth === undefined),
    "Give one of password and oauth",
  );
export type ImapConfig = z.infer<typeof imapSchema>;

const resendApi = { apiKey: filled, baseUrl: address.default("https://api.resend.com"), insecure };

const resendInboundSchema = z
  .strictObject({
    secret: z
      .string()
      .regex(
        /^whsec_(?=.)(?:[a-z\d+/]{4})*(?:[a-z\d+/]{2}==|[a-z\d+/]{3}=)?$/i,
        "Must be the webhook's signing secret, which starts with whsec_",
      ),
    ...resendApi,
  })
  .superRefine(requireHttps("baseUrl"));
export type ResendInboundConfig = z.infer<typeof resendInboundSchema>;

/** Any `inbound` opens Cloudflare's email handler, which needs no setting of its own. */
const inboundSchema = z.strictObject({
  /** Opens the raw route. */
  secret: z
    .string()
    .regex(
      new RegExp(`^[!-~]{${MIN_SECRET_LENGTH},}$`),
      `Must have ${MIN_SECRET_LENGTH} characters or more and no spaces. Make one with: openssl rand -hex 32`,
    )
    .optional(),
  imap: imapSchema.optional(),
  resend: resendInboundSchema.optional(),
  /** The receiver whose topmost Authentication-Results is believed. */
  authServer: z
    .string()
    .trim()
    .toLowerCase()
    .regex(/^[\w.-]+$/, "Must be a receiver's name, such as mx.google.com")
    .optional(),
  /** The shop's own forwarding lists, each by its address or its List-Id. */
  lists: z.array(z.string().trim().toLowerCase().min(1)).default([]),
  /** Whether help+anything@ reaches help@, so that Reply-To may carry a token. Left out, Handrail tries it. */
  plusAddressing: z.boolean().optional(),
});
export type InboundConfig = z.infer<typeof inboundSchema>;

const shared = { from: mailbox, replyTo: mailbox.optional(), inbound: inboundSchema.optional() };

const smtpSchema = z
  .strictObject({
    type: z.literal("smtp"),
    ...shared,
    host,
    port: port.default(587),
    user: z.string().optional(),
    password: z.string().optional(),
    oauth: oauthSchema.optional(),
    /** Allows a server beyond loopback that offers no TLS. */
    insecure,
  })
  .refine(
    ({ user, password, oauth }) => !oauth || (user && password === undefined),
    "With oauth, give the mailbox's address as user, and no password",
  );
export type SmtpConfig = z.infer<typeof smtpSchema>;

const NO_SENDER = "Must be one of: resend, smtp. It names the service that sends mail, which mail.inbound needs too";

export const mailSchema = z.discriminatedUnion(
  "type",
  [
    z.strictObject({ type: z.literal("resend"), ...shared, ...resendApi }).superRefine(requireHttps("baseUrl")),
    smtpSchema,
  ],
  { error: ({ code }) => (code === "invalid_union" ? NO_SENDER : undefined) },
);
export type MailConfig = z.infer<typeof mailSchema>;
