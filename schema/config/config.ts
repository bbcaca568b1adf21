import { z } from "zod";
import { consoleUrlSchema } from "./console-address.ts";
import { mailSchema } from "./mail.ts";
import { mcpServersSchema } from "./mcp.ts";
import { address, insecure, requireHttps } from "./outside-address.ts";
import { ownActionsSchema } from "./own-actions.ts";
import { retentionSchema } from "./retention.ts";
import { httpSourceSchema } from "./sources/http.ts";
import { shopifySourceSchema } from "./sources/shopify.ts";
import { stripeSourceSchema } from "./sources/stripe.ts";
import { wooCommerceSourceSchema } from "./sources/woocommerce.ts";

const identitySchema = z
  .strictObject({
    secret: z.string().min(16).optional(),
    jwksUrl: address.optional(),
    issuer: z.string().trim().min(1).optional(),
    audience: z.string().trim().min(1).optional(),
    insecure,
  })
  .refine(({ secret, jwksUrl }) => (secret === undefined) !== (jwksUrl === undefined), "Give one of secret and jwksUrl")
  .superRefine(requireHttps("jwksUrl"))
  .superRefine((identity, context) => {
    for (const [field, claim] of [
      ["issuer", "iss"],
      ["audience", "aud"],
    ] as const) {
      if (identity.jwksUrl === undefined || identity[field] !== undefined) continue;
      const message = `Required with jwksUrl, whose keys may also sign for other apps. Give the "${claim}" of your own tokens`;
      context.addIssue({ code: "custom", path: [field], message });
    }
  });

const sourceSchema = z.discriminatedUnion("type", [
  httpSourceSchema,
  wooCommerceSourceSchema,
  shopifySourceSchema,
  stripeSourceSchema,
]);
export type SourceConfig = z.infer<typeof sourceSchema>;

function requireFulfilledShops(sources: { id: string; fulfils?: string }[], context: z.RefinementCtx): void {
  const shops = sources.filter(({ fulfils }) => fulfils === undefined).map(({ id }) => id);
  for (const [index, { fulfils }] of sources.entries()) {
    if (fulfils === undefined || shops.includes(fulfils)) continue;
    const message = "Must be the id of another source, which is not itself a warehouse";
    context.addIssue({ code: "custom", path: [index, "fulfils"], message });
  }
}

const webhookSchema = z
  .strictObject({ url: address, secret: z.string().min(1), insecure })
  .superRefine(requireHttps("url"));

const slackSchema = z
  .strictObject({
    webhookUrl: address,
    /** Takes the place of the webhook's origin. */
    baseUrl: address.optional(),
    insecure,
  })
  .superRefine(requireHttps("webhookUrl"))
  .superRefine(requireHttps("baseUrl"));
export type SlackConfig = z.infer<typeof slackSchema>;

const credential = z.string().min(1).optional();

const zendeskSchema = z
  .strictObject({
    subdomain: z
      .string()
      .regex(/^[a-z0-9-]+$/i, "Must be the part before .zendesk.com")
      .optional(),
    baseUrl: address.optional(),
    insecure,
    clientId: credential,
    clientSecret: credential,
    email: credential,
    apiToken: credential,
    groupId: z.coerce.number().int().positive().optional(),
    tags: z.array(z.string().min(1)).default(["handrail"]),
  })
  .refine(({ subdomain, baseUrl }) => subdomain ?? baseUrl, "Give subdomain or baseUrl")
  .refine(
    ({ clientId, clientSecret, email, apiToken }) =>
      apiToken ? email && !clientId && !clientSecret : clientId && clientSecret && !email,
    "Give either clientId and clientSecret, or email and apiToken",
  )
  .superRefine(requireHttps("baseUrl"));
export type ZendeskConfig = z.infer<typeof zendeskSchema>;

const trackingSchema = z
  .strictObject({
    type: z.literal("easypost").default("easypost"),
    apiKey: z
      .string()
      .trim()
      .regex(/^[!-~]+$/, "Must be an EasyPost API key"),
    baseUrl: address.default("https://api.easypost.com"),
    insecure,
  })
  .superRefine(requireHttps("baseUrl"));
export type TrackingConfig = z.infer<typeof trackingSchema>;

const rate = z.int().min(1);

export const configSchema = z.strictObject({
  demo: z.boolean().default(false),
  publicUrl: address.optional(),
  consoleUrl: consoleUrlSchema.optional(),
  /** Left out, it is false with `consoleUrl` and in the library, and otherwise true. */
  consoleOnShopOrigin: z.boolean().optional(),
  allowedOrigins: z.array(address.transform((url) => new URL(url).origin)).default([]),
  /** How many proxies stand in front; `true` is one. Left out, it is one for a peer on this machine and none otherwise. */
  trustProxy: z
    .union([z.boolean(), z.int().min(1).max(10)], "Must be true, false or the number of proxies, from 1 to 10")
    .optional(),
  identity: identitySchema.optional(),
  mail: mailSchema.optional(),
  sources: z
    .array(sourceSchema)
    .refine((all) => new Set(all.map(({ id }) => id)).size === all.length, "Two sources have the same id")
    .superRefine(requireFulfilledShops)
    .default([]),
  tracking: trackingSchema.optional(),
  mcp: mcpServersSchema,
  actions: ownActionsSchema,
  /** Lets customers' own assistants use the chat. */
  a2a: z.boolean().default(false),
  articles: z
    .strictObject({
      /** Sites that articles may be read from although they are private, or plain HTTP. */
      privateOrigins: z.array(address.transform((url) => new URL(url).origin)).default([]),
    })
    .prefault({}),
  retention: retentionSchema,
  webhooks: z.array(webhookSchema).default([]),
  slack: slackSchema.optional(),
  zendesk: zendeskSchema.optional(),
  limits: z
    .strictObject({
      conversationsPerIpPerHour: rate.default(60),
      codesPerIpPerHour: rate.default(20),
      messagesPerMinute: rate.default(30),
      mailsPerHour: rate.default(120),
    })
    .prefault({}),
});
export type Config = z.infer<typeof configSchema>;
