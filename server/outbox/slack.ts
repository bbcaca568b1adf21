import type { SlackConfig } from "../../schema/config/config.ts";
import type { Fetch } from "../ports/platform.ts";
import type { Announcement, OutsideQueue } from "./outside-queue.ts";
import { post, secretsOfAddress } from "./post.ts";
import { clip, facts, findings, headline } from "./ticket-text.ts";

const LONGEST = { header: 150, field: 2000, section: 3000 };

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** Slack's limits count the escaped text, so the cut comes second and drops any half entity. */
function plain(text: string, limit: number): object {
  return { type: "plain_text", text: clip(escaped(text), limit).replace(/&[a-z]*…$/, "…"), emoji: false };
}

function message({ ticket, url, isBack }: Announcement): object {
  const link = url && { type: "mrkdwn", text: `<${escaped(url)}|Open the ticket in Handrail>`, verbatim: true };
  return {
    text: escaped(headline(ticket, isBack)),
    unfurl_links: false,
    unfurl_media: false,
    blocks: [
      { type: "header", text: plain(headline(ticket, isBack), LONGEST.header) },
      {
        type: "section",
        fields: facts(ticket).map(([label, text]) => plain(`${label}: ${text}`, LONGEST.field)),
      },
      ...findings(ticket.handoff).map(([label, text]) => ({
        type: "section",
        text: plain(`${label}\n${text}`, LONGEST.section),
      })),
      ...(link ? [{ type: "section", text: link }] : []),
    ],
  };
}

export function slackQueue({ webhookUrl, baseUrl }: SlackConfig, fetch: Fetch): OutsideQueue {
  const url = baseUrl ? baseUrl.replace(/\/+$/, "") + new URL(webhookUrl).pathname : webhookUrl;
  return {
    channel: "slack",
    address: url,
    write: (announcement) => JSON.stringify(message(announcement)),
    send: ({ payload }) =>
      post(fetch, {
        url,
        headers: {},
        body: payload,
        secrets: secretsOfAddress(url),
        finalStatuses: [400, 403, 404, 410],
      }),
  };
}
