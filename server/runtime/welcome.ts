import type { Config } from "../../schema/config/config.ts";
import { consoleBase } from "../../schema/config/console-address.ts";
import { mailLinkFault } from "./config/mail-links.ts";
import type { Settings } from "./config/settings.ts";

function mailInRows({ mail, publicUrl }: Config, base: string): string[][] {
  if (!mail?.inbound) return [];
  const { imap, resend, secret } = mail.inbound;
  const lines = [
    imap && `${imap.folder} of ${imap.user}, at ${imap.host}`,
    resend && `Resend's webhook, at ${base}/v1/mail/resend`,
    secret && `Raw messages, at ${base}/v1/mail/inbound`,
    mailLinkFault(publicUrl),
  ];
  return lines.filter((line) => typeof line === "string").map((line, index) => [index === 0 ? "Mail in" : "", line]);
}

/** What the operator reads at start-up. */
export function welcome({ config, model }: Settings, url: string, linkToken: string | null): string {
  const { demo } = config;
  const base = config.publicUrl?.replace(/\/+$/, "") ?? url;
  const staff = consoleBase(config) ?? url;
  const rows = [
    demo ? ["Demo shop", `${base}/`] : ["Script tag", `<script src="${base}/widget.js" async></script>`],
    ["Console", linkToken ? `${staff}/console/link#${linkToken}` : `${staff}/console`],
    ...(linkToken ? [["", demo ? "This link signs you in, once." : "This link makes the first owner, once."]] : []),
    ["Mode", model ? "Model: Claude answers, and code decides." : "Guided: buttons and fixed texts, with no model."],
    ...(model ? [] : [["", "To turn the model on, set ANTHROPIC_API_KEY and start again."]]),
    ...(demo || config.sources.length > 0 ? [] : [["Orders", "No sources are configured, so no order can be found."]]),
    ...(demo || config.mail ? [] : [["Mail", "None is configured, so no verification code can be sent."]]),
    ...mailInRows(config, base),
  ];
  const lines = rows.map(([label = "", text]) => `  ${label.padEnd(12)}${text}`);
  return ["", `Handrail is running ${demo ? "the demo" : "a live shop"} at ${url}`, "", ...lines, ""].join("\n");
}
