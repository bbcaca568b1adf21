import { z } from "zod";
import type { ZendeskConfig } from "../../schema/config/config.ts";
import { ok } from "../../schema/result.ts";
import type { Platform } from "../ports/platform.ts";
import { type Attempt, type Parcel, SEND_TIMEOUT } from "./outlet.ts";
import type { Announcement, OutsideQueue } from "./outside-queue.ts";
import { call, post } from "./post.ts";
import { clip, facts, findings, headline } from "./ticket-text.ts";

/** Zendesk remembers an idempotency key for two hours. Half of that leaves a margin. */
const KEY_TRUSTED_FOR = 3_600_000;
const TOKEN_SECONDS = 1800;
/** Five findings and five facts, at three bytes a unit, stay under the 64 kB at which Zendesk silently cuts. */
const LONGEST = { fact: 250, finding: 3800 };

const tokenSchema = z.object({ access_token: z.string().min(1), expires_in: z.number().nullish() });
const foundSchema = z.object({ tickets: z.array(z.unknown()) });

interface Payload {
  createdAt: string;
  ticket: { external_id: string; [field: string]: unknown };
}

/** Zendesk expands `{{…}}` and `{%…%}`, and may draw Markdown links and images. A space breaks each of them. */
function inert(text: string, limit: number): string {
  return clip(text.replace(/\{(?=[{%])|\](?=[(:])/g, "$& "), limit);
}

function payloadFor({ ticket, url }: Announcement, { groupId, tags }: ZendeskConfig): Payload {
  const { handoff } = ticket;
  const { customer } = handoff;
  const paragraphs = [
    ...(url ? [`Open the ticket in Handrail: ${url}`] : []),
    facts(ticket)
      .map(([label, text]) => `${label}: ${inert(text, LONGEST.fact)}`)
      .join("\n"),
    ...findings(handoff).map(([label, text]) => `${label}\n${inert(text, LONGEST.finding)}`),
  ];
  return {
    createdAt: ticket.createdAt,
    ticket: {
      subject: headline(ticket),
      comment: { body: paragraphs.join("\n\n"), public: false },
      requester: customer
        ? { name: inert(customer.name || customer.email, LONGEST.fact), email: customer.email }
        : undefined,
      external_id: ticket.id,
      priority: handoff.priority,
      group_id: groupId,
      tags,
    },
  };
}

export function zendeskQueue(config: ZendeskConfig, platform: Pick<Platform, "fetch" | "now">): OutsideQueue {
  const base = (config.baseUrl ?? `https://${config.subdomain}.zendesk.com`).replace(/\/+$/, "");
  let token: { header: string; until: number } | null = null;

  async function authorize(signal: AbortSignal): Attempt<string> {
    const { email, apiToken, clientId, clientSecret } = config;
    if (apiToken) return ok(`Basic ${Buffer.from(`${email}/token:${apiToken}`).toString("base64")}`);
    if (token && token.until > platform.now()) return ok(token.header);
    const body = JSON.stringify({
      grant_type: "client_credentials",
      client_id: clientId,
      client_secret: clientSecret,
      scope: "read write",
      expires_in: TOKEN_SECONDS,
    });
    const request = {
      url: `${base}/oauth/tokens`,
      headers: {},
      body,
      secrets: [clientSecret],
      finalStatuses: [],
      signal,
    };
    return call(platform.fetch, request, async (response) => {
      const granted = tokenSchema.parse(await response.json());
      const seconds = (granted.expires_in ?? TOKEN_SECONDS) - 60;
      token = { header: `Bearer ${granted.access_token}`, until: platform.now() + seconds * 1000 };
      return token.header;
    });
  }

  async function create({ id, payload }: Parcel): Attempt {
    const { createdAt, ticket }: Payload = JSON.parse(payload);
    const signal = AbortSignal.timeout(SEND_TIMEOUT);
    const authorized = await authorize(signal);
    if (!authorized.ok) return authorized;
    const headers = { authorization: authorized.value };
    const url = `${base}/api/v2/tickets`;

    if (platform.now() - Date.parse(createdAt) > KEY_TRUSTED_FOR) {
      const exists = await call(
        platform.fetch,
        { url: `${url}?external_id=${encodeURIComponent(ticket.external_id)}`, headers, finalStatuses: [], signal },
        async (response) => foundSchema.parse(await response.json()).tickets.length > 0,
      );
      if (!exists.ok) return exists;
      if (exists.value) return ok(null);
    }
    return post(platform.fetch, {
      url,
      headers: { ...headers, "idempotency-key": id },
      body: JSON.stringify({ ticket }),
      // Wrong credentials (401, 403) are left out: the ticket goes once the operator has put them right.
      finalStatuses: [400, 410, 413, 422],
      signal,
    });
  }

  return {
    channel: "zendesk",
    address: base,
    write: (announcement) => JSON.stringify(payloadFor(announcement, config)),
    async send(parcel) {
      const sent = await create(parcel);
      if (sent.status === 401) token = null;
      return sent;
    },
  };
}
