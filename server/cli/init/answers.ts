import { isLoopbackHost } from "../../../schema/config/outside-address.ts";
import { timeZoneSchema } from "../../../schema/domain/time-zone.ts";
import type { JsonObject } from "../../../schema/json.ts";
import { askMail } from "./mail-answers.ts";
import { type Form, type Interview, matching, oneOf, secret } from "./questions.ts";

export interface Answers {
  config: JsonObject & { publicUrl: string };
  timezone: string;
  currency: string;
  /** What is left to do at the mail provider. */
  mailSteps: string[];
  needsWorker: boolean;
}

const ADDRESS: Form = {
  expected: "an HTTPS address such as https://example.com, with no password or query",
  read(answer) {
    const full = answer.includes("://") ? answer : `https://${answer}`;
    if (!URL.canParse(full) || full.includes("$")) return null;
    const { protocol, hostname, origin, pathname, username, search } = new URL(full);
    const isSafe = isLoopbackHost(hostname)
      ? /^https?:$/.test(protocol)
      : protocol === "https:" && hostname.includes(".");
    return isSafe && !username && !search ? origin + pathname.replace(/\/+$/, "") : null;
  },
};

export async function askAll(interview: Interview): Promise<Answers> {
  const { ask } = interview;
  const site = await ask({ flag: "site", text: "Your shop's address", ...ADDRESS });
  const publicUrl = await ask({
    flag: "public-url",
    text: "Where will Handrail be reached?",
    fallback: "http://127.0.0.1:8787",
    ...ADDRESS,
  });
  const timezone = await ask({
    flag: "timezone",
    text: "The shop's time zone",
    fallback: Intl.DateTimeFormat().resolvedOptions().timeZone,
    expected: "a time zone such as Europe/Berlin",
    read: (answer) => timeZoneSchema.safeParse(answer).data ?? null,
  });
  const currency = await ask({
    flag: "currency",
    text: "Its main currency",
    fallback: "USD",
    expected: "a currency code such as EUR",
    read: (answer) => Intl.supportedValuesOf("currency").find((code) => code === answer.toUpperCase()) ?? null,
  });
  const source = await askSource(interview, site);
  const mail = await askMail(interview, new URL(site).hostname, publicUrl);
  const config = {
    publicUrl,
    allowedOrigins: [new URL(site).origin],
    sources: [source],
    ...(mail && { mail: mail.config }),
  };
  return { config, timezone, currency, mailSteps: mail?.steps ?? [], needsWorker: mail?.needsWorker ?? false };
}

async function askSource({ ask }: Interview, site: string): Promise<JsonObject> {
  const type = await ask({
    flag: "source",
    text: "Where are the orders? (shopify, woocommerce, stripe, http)",
    ...oneOf("shopify", "woocommerce", "stripe", "http"),
  });
  const named = { id: "store", type };
  if (type === "stripe") return { ...named, apiKey: secret("STRIPE_KEY") };
  if (type === "shopify") {
    const form = matching(
      /^(?:https:\/\/)?([a-z0-9][a-z0-9-]*)(?:\.myshopify\.com\/?)?$/,
      "the store's name before .myshopify.com",
    );
    const shop = `${await ask({ flag: "shop", text: "The store's myshopify.com name", ...form })}.myshopify.com`;
    return { ...named, shop, clientId: secret("SHOPIFY_CLIENT_ID"), clientSecret: secret("SHOPIFY_CLIENT_SECRET") };
  }
  if (type === "woocommerce") {
    const baseUrl = await ask({ flag: "source-url", text: "WordPress's address", fallback: site, ...ADDRESS });
    return { ...named, baseUrl, key: secret("WOO_KEY"), secret: secret("WOO_SECRET") };
  }
  const baseUrl = await ask({ flag: "source-url", text: "The order API's address", ...ADDRESS });
  return { ...named, baseUrl, headers: { Authorization: `Bearer ${secret("ORDERS_TOKEN")}` } };
}
