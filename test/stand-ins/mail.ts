import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { z } from "zod";
import { until } from "../support/http.ts";
import { serveWhole } from "./serve.ts";

const API_KEY = "re_stand_in_key";

/** Any address in ASCII. */
const address = z.email({ pattern: z.regexes.html5Email });

const mailSchema = z.strictObject({
  from: z.string().includes("@"),
  to: z.union([address.transform((one) => [one]), z.array(address).min(1).max(50)]),
  subject: z.string().regex(/^[^\r\n]+$/),
  text: z.string().min(1),
  html: z.string().optional(),
  reply_to: z.string().optional(),
  headers: z.record(z.string(), z.string().regex(/^[^\r\n]+$/)).optional(),
});

type SentMail = z.infer<typeof mailSchema> & { key: string | undefined };

/** Resend's `POST /emails` on loopback. It checks the key, the fields and the use of `Idempotency-Key`. */
export async function startMail() {
  const mails: SentMail[] = [];
  const bodies = new Map<string, string>();
  const failures: number[] = [];
  /** `domain` is the status of example.com. `fullAccess` lets the key list domains. */
  const account = { domain: "verified", fullAccess: false };
  const taken = new Map<string, number>();

  function answer(method: string, path: string, headers: Record<string, unknown>, body: string): [number, object] {
    const refuse = (statusCode: number, name: string, message = name): [number, object] => [
      statusCode,
      { statusCode, name, message },
    ];
    if (path.split("?")[0] === "/domains") {
      if (headers.authorization !== `Bearer ${API_KEY}`) return refuse(401, "missing_api_key");
      if (!account.fullAccess)
        return refuse(401, "restricted_api_key", "This API key is restricted to only send emails");
      return [200, { object: "list", has_more: false, data: [{ name: "example.com", status: account.domain }] }];
    }
    if (method !== "POST" || path !== "/emails") return refuse(404, "not_found");
    if (headers.authorization !== `Bearer ${API_KEY}`) return refuse(401, "missing_api_key");
    if (!headers["user-agent"]) return refuse(403, "missing_user_agent");
    if (headers["content-type"] !== "application/json") return refuse(400, "validation_error");
    const failure = failures.shift();
    if (failure) return refuse(failure, "application_error");

    const mail = mailSchema.safeParse(JSON.parse(body));
    if (!mail.success) return refuse(422, "validation_error");
    if (account.domain !== "verified") {
      const advice = "Please, add and verify your domain on https://resend.com/domains";
      return refuse(403, "validation_error", `The example.com domain is not verified. ${advice}`);
    }
    const key = headers["idempotency-key"] as string | undefined;
    if (key && bodies.has(key)) {
      return bodies.get(key) === body ? [200, { id: key }] : refuse(409, "invalid_idempotent_request");
    }
    if (key) bodies.set(key, body);
    mails.push({ ...mail.data, key });
    return [200, { id: key ?? String(mails.length) }];
  }

  const server = serveWhole((request, response, body) => {
    const [status, reply] = answer(request.method ?? "", request.url ?? "", request.headers, body);
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(reply));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const mailsTo = (address: string) => mails.filter(({ to }) => to.includes(address));

  return {
    baseUrl,
    /** The `mail` part of a configuration. */
    config: { type: "resend", from: "help@example.com", apiKey: API_KEY, baseUrl, insecure: false } as const,
    mails,
    account,
    /** Answers the next requests with these statuses. */
    failNext: (...statuses: number[]) => void failures.push(...statuses),
    /** The code in the newest mail to an address. It waits for one not yet asked for. */
    lastCode: (address: string): Promise<string> =>
      until(
        () => {
          const received = mailsTo(address);
          const code = received.at(-1)?.text.match(/\b\d{6}(?:\d{6})?\b/)?.[0];
          if (!code || received.length === taken.get(address)) return null;
          taken.set(address, received.length);
          return code;
        },
        () => `a new code for ${address}`,
      ),
    async close(): Promise<void> {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

export type MailStandIn = Awaited<ReturnType<typeof startMail>>;
