// Resend's receiving side: its signed webhook, `GET /emails/receiving` and the download of a raw message. The shapes
// are those of the types in its SDK, resend 6.45, and the signature is made as Svix documents it.
import { createHmac, randomBytes, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import PostalMime from "postal-mime";
import { send } from "../support/http.ts";

const API_KEY = "re_stand_in_full_access";

export async function startResendReceiving() {
  const key = randomBytes(24);
  const mails = new Map();
  /** `failures` holds the statuses of the next answers, of the API and of downloads. */
  const account = { fullAccess: true, failures: { api: [], download: [] } };

  function api({ method, headers }, url: URL) {
    const refuse = (statusCode: number, name: string, message = name) => [statusCode, { statusCode, name, message }];
    if (!headers.authorization) return refuse(401, "missing_api_key");
    if (headers.authorization !== `Bearer ${API_KEY}`) return refuse(403, "invalid_api_key", "API key is invalid");
    if (!headers["user-agent"]) return refuse(403, "missing_user_agent");
    if (!account.fullAccess) return refuse(401, "restricted_api_key", "This API key is restricted to only send emails");
    if (method !== "GET") return refuse(405, "method_not_allowed");
    const failure = account.failures.api.shift();
    if (failure) return refuse(failure, failure === 429 ? "rate_limit_exceeded" : "application_error");
    if (url.pathname === "/emails/receiving") {
      const newest = [...mails.values()].reverse().slice(0, Number(url.searchParams.get("limit") ?? 20));
      return [200, { object: "list", has_more: newest.length < mails.size, data: newest.map(({ facts }) => facts) }];
    }
    const mail = mails.get(/^\/emails\/receiving\/([\w-]+)$/.exec(url.pathname)?.[1]);
    if (!mail) return refuse(404, "not_found", "Email not found");
    const expires_at = new Date(Date.now() + 3_600_000).toISOString();
    const raw = mail.raw && { download_url: `${baseUrl}/raw/${mail.facts.id}?Signature=sample`, expires_at };
    return [200, { object: "email", ...mail.facts, html: null, text: mail.text, headers: mail.headers, raw }];
  }

  const server = createServer((request, response) => {
    const url = new URL(request.url, baseUrl);
    if (url.pathname.startsWith("/raw/")) {
      // As storage does, it refuses a request that is signed in two ways.
      const isSigned = url.searchParams.get("Signature") === "sample" && !request.headers.authorization;
      const status = isSigned ? (account.failures.download.shift() ?? 200) : 400;
      return response.writeHead(status).end(status === 200 ? mails.get(url.pathname.slice(5)).raw : "");
    }
    const [status, reply] = api(request, url);
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(reply));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const baseUrl = `http://127.0.0.1:${server.address().port}`;

  function sign(body: string, at = Date.now()) {
    const [id, timestamp] = [`msg_${randomUUID().replaceAll("-", "")}`, String(Math.floor(at / 1000))];
    const signature = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
    // After a secret is rotated, the old one signs too for a day.
    const earlier = randomBytes(32).toString("base64");
    return { "svix-id": id, "svix-timestamp": timestamp, "svix-signature": `v1,${earlier} v1,${signature}` };
  }

  return {
    /** The `mail.inbound.resend` of a configuration. */
    config: { secret: `whsec_${key.toString("base64")}`, apiKey: API_KEY, baseUrl },
    account,
    mails,
    sign,
    /** Takes a mail in, and gives the event that tells of it. */
    async receive(raw: string | Buffer) {
      const parsed = await PostalMime.parse(Buffer.from(raw).subarray(0, 10_000));
      const [id, created_at] = [randomUUID(), new Date().toISOString()];
      const to = parsed.to.map(({ address }) => address);
      const { subject = "", messageId: message_id, text } = parsed;
      const about = {
        created_at,
        from: parsed.from.address,
        to,
        cc: [],
        bcc: [],
        received_for: to,
        message_id,
        subject,
      };
      const headers = Object.fromEntries(parsed.headers.map(({ key, value }) => [key, value]));
      mails.set(id, { raw, text, headers, facts: { id, ...about, reply_to: [], attachments: [] } });
      return { type: "email.received", created_at, data: { email_id: id, ...about, attachments: [] } };
    },
    /** One attempt of the webhook. */
    post(handrailUrl: string, event: object) {
      const body = JSON.stringify(event);
      return send("POST", `${handrailUrl}/v1/mail/resend`, body, sign(body));
    },
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
