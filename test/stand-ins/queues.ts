// Slack's incoming webhook, Zendesk's ticket API and a webhook receiver, on loopback.

import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { Webhook } from "standardwebhooks";
import { z } from "zod";
import { serveWhole } from "./serve.ts";

type Answer = [status: number, body: string | object];

/** `faults.status` refuses every request, with `faults.body`. `faults.loseReply` does the work and then drops the connection. */
async function serve(answer: (request: IncomingMessage, body: string) => Answer) {
  const faults = { status: 0, body: "refused" as Answer[1], loseReply: false };
  const server = serveWhole((request, response, body) => {
    const [status, reply] = faults.status ? [faults.status, faults.body] : answer(request, body);
    if (faults.loseReply && status === 201) return void response.destroy();
    response.writeHead(status, status === 429 ? { "retry-after": "30" } : {});
    response.end(typeof reply === "string" ? reply : JSON.stringify(reply));
  });
  const listen = (port: number) => once(server.listen(port, "127.0.0.1"), "listening");
  await listen(0);
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://127.0.0.1:${port}`,
    faults,
    close: () => void server.close().closeAllConnections(),
    reopen: () => listen(port),
  };
}

/** Keeps only what `standardwebhooks` verifies. */
export async function startReceiver() {
  const secret = `whsec_${btoa("0123456789abcdef01234567")}`;
  const events = [];
  const server = await serve(({ headers }, body) => {
    try {
      const event = new Webhook(secret).verify(body, headers as Record<string, string>) as object;
      events.push({ id: headers["webhook-id"], ...event });
      return [200, ""];
    } catch {
      return [401, ""];
    }
  });
  return { ...server, events, config: { url: `${server.url}/hook`, secret } };
}

const plain = (limit: number) =>
  z.strictObject({ type: z.literal("plain_text"), text: z.string().min(1).max(limit), emoji: z.boolean().optional() });
const markup = z.strictObject({ type: z.literal("mrkdwn"), text: z.string().max(3000), verbatim: z.literal(true) });
const block = z.union([
  z.strictObject({ type: z.literal("header"), text: plain(150) }),
  z.strictObject({ type: z.literal("section"), text: z.union([plain(3000), markup]) }),
  z.strictObject({ type: z.literal("section"), fields: z.array(plain(2000)).min(1).max(10) }),
]);
const messageSchema = z.object({ text: z.string().min(1).max(40_000), blocks: z.array(block).max(50) });

export async function startSlack() {
  const path = "/services/T0/B0/sample-slack-secret";
  const messages = [];
  const server = await serve(({ method, url }, body) => {
    if (method !== "POST" || url !== path) return [404, "no_service"];
    const message = messageSchema.safeParse(JSON.parse(body));
    if (!message.success) return [400, "invalid_payload"];
    messages.push(message.data);
    return [200, "ok"];
  });
  return { ...server, messages, config: { webhookUrl: server.url + path } };
}

const OAUTH = { clientId: "sample-client", clientSecret: "sample-zendesk-secret" };
const LEGACY = { email: "admin@example.com", apiToken: "sample-zendesk-token" };

const grantSchema = z.strictObject({
  grant_type: z.literal("client_credentials"),
  client_id: z.literal(OAUTH.clientId),
  client_secret: z.literal(OAUTH.clientSecret),
  scope: z.string(),
  expires_in: z.int().min(300).max(172_800),
});
const ticketSchema = z.strictObject({
  subject: z.string().min(1).max(255),
  comment: z.strictObject({ body: z.string().min(1), public: z.boolean().default(true) }),
  requester: z.strictObject({ name: z.string().min(1).max(255), email: z.email() }).optional(),
  external_id: z.string().optional(),
  priority: z.enum(["low", "normal", "high", "urgent"]).optional(),
  group_id: z.int().optional(),
  tags: z.array(z.string()).optional(),
});

/** Like Zendesk, it expands placeholders, cuts comments at 64 kB and forgets idempotency keys after two hours. */
export async function startZendesk(now: () => number) {
  const tickets = [];
  const tokens = new Map<string, number>();
  const keys = new Map<unknown, { body: string; until: number }>();
  const basic = `Basic ${btoa(`${LEGACY.email}/token:${LEGACY.apiToken}`)}`;

  const server = await serve(({ method, url, headers }, body) => {
    const { pathname, searchParams } = new URL(url, "http://127.0.0.1");
    if (method === "POST" && pathname === "/oauth/tokens") {
      const grant = grantSchema.safeParse(JSON.parse(body));
      if (!grant.success) return [401, { error: "invalid_client" }];
      const token = crypto.randomUUID();
      tokens.set(`Bearer ${token}`, now() + grant.data.expires_in * 1000);
      return [200, { access_token: token, token_type: "bearer" }];
    }
    const { authorization = "", "idempotency-key": key } = headers;
    if (authorization !== basic && (tokens.get(authorization) ?? 0) <= now()) return [401, { error: "invalid_token" }];
    if (pathname !== "/api/v2/tickets") return [404, { error: "InvalidEndpoint" }];
    if (method === "GET") {
      return [200, { tickets: tickets.filter(({ external_id }) => external_id === searchParams.get("external_id")) }];
    }
    const seen = keys.get(key);
    if (seen && seen.until > now()) return seen.body === body ? [201, {}] : [400, { error: "IdempotentRequestError" }];
    const { data: ticket } = ticketSchema.safeParse(JSON.parse(body).ticket);
    if (!ticket) return [422, { error: "RecordInvalid" }];
    const expanded = ticket.comment.body.replace(/\{\{.*?\}\}|\{%.*?%\}/gs, "EXPANDED");
    ticket.comment.body = Buffer.from(expanded).subarray(0, 64_000).toString();
    if (key) keys.set(key, { body, until: now() + 2 * 3_600_000 });
    return [201, { ticket: { id: tickets.push(ticket) } }];
  });
  const baseUrl = server.url;
  return { ...server, tickets, tokens, config: { baseUrl, ...OAUTH }, legacyConfig: { baseUrl, ...LEGACY } };
}
