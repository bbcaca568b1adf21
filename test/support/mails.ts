// Raw mails as a relay would post them.
//
//   const handrail = await startWithMail({ model: true });
//   const { conversationId } = await handrail.post({ from: CUSTOMER_A, dmarc: "pass", text: "Where is my order?" });

import { randomUUID } from "node:crypto";
import { startMail } from "../stand-ins/mail.ts";
import { ADMIN_TOKEN, type HandrailOptions, startHandrail } from "./handrail.ts";
import { succeeded, until } from "./http.ts";

export const INBOUND_SECRET = "test-inbound-secret-0123456789-0123456789";
export const AUTH_SERVER = "mx.example.com";

export interface Letter {
  from: string;
  to?: string;
  subject?: string;
  text?: string;
  /** Null leaves the header out. */
  messageId?: string | null;
  /** What the configured receiver says of it. */
  dmarc?: "pass" | "fail";
  headers?: Record<string, string>;
  files?: { name: string; type: string; bytes: Uint8Array }[];
}

const inBase64 = (content: string | Uint8Array) => Buffer.from(content).toString("base64").replace(/.{76}/g, "$&\r\n");

export function rawMail({ from, to = "help@example.com", subject = "A question", text = "Hello", ...rest }: Letter) {
  const { messageId = `<${randomUUID()}@sender.example>`, dmarc, headers, files = [] } = rest;
  const verdict = dmarc ? `dmarc=${dmarc} header.from=${/@([\w.-]+)/.exec(from)?.[1]}` : "dmarc=none";
  const part = (type: string, content: string | Uint8Array, ...more: string[]) =>
    [`Content-Type: ${type}`, "Content-Transfer-Encoding: base64", ...more, "", inBase64(content)].join("\r\n");
  const parts = [
    part("text/plain; charset=utf-8", text),
    ...files.map(({ name, type, bytes }) => part(type, bytes, `Content-Disposition: attachment; filename="${name}"`)),
  ];
  const mixed = [
    'Content-Type: multipart/mixed; boundary="=_b"',
    "",
    ...parts.map((each) => `--=_b\r\n${each}`),
    "--=_b--",
  ];
  return [
    `Authentication-Results: ${AUTH_SERVER}; ${verdict}`,
    ...Object.entries({ From: from, To: to, Subject: subject, "Message-ID": messageId, ...headers }).flatMap(
      ([name, value]) => (value ? `${name}: ${value}` : []),
    ),
    "MIME-Version: 1.0",
    ...(files.length > 0 ? mixed : parts),
    "",
  ].join("\r\n");
}

/** What a mail client keeps of a mail that it answers. */
export function answerTo(mail, by?: "token" | "headers"): Pick<Letter, "to" | "subject" | "headers"> {
  const id = mail.headers?.["Message-ID"];
  const references = [mail.headers?.References, id].filter(Boolean).join(" ");
  return {
    subject: "Re: A question",
    to: by === "headers" ? undefined : mail.reply_to,
    headers: by === "token" ? {} : { "In-Reply-To": id, References: references },
  };
}

/** Handrail with the raw route open. The mail that it sends is in `sent`. */
export async function startWithMail({ inbound, ...options }: HandrailOptions & { inbound?: object } = {}) {
  const sent = await startMail();
  const mail = {
    ...sent.config,
    inbound: { secret: INBOUND_SECRET, authServer: AUTH_SERVER, plusAddressing: true, ...inbound },
  };
  const handrail = await startHandrail({ ...options, config: { mail, ...options.config } });
  const postRaw = (body: string | Uint8Array, secret = INBOUND_SECRET) =>
    fetch(`${handrail.url}/v1/mail/inbound`, {
      method: "POST",
      headers: { authorization: `Bearer ${secret}`, "content-type": "message/rfc822" },
      body,
    });
  const taken = new Map<string, number>();
  const get = (path: string) => succeeded(handrail.staff.get(path));
  const events = async (id: string) => (await get(`/v1/conversations/${id}/transcript`)).events;
  const tickets = async (id?: string) =>
    (await get("/v1/tickets?limit=200")).items.filter(({ conversationId }) => !id || conversationId === id);

  return {
    ...handrail,
    sent,
    postRaw,
    get,
    events,
    tickets,
    async post(letter: Letter | string): Promise<{ conversationId: string | null }> {
      const reply = await postRaw(typeof letter === "string" ? letter : rawMail(letter));
      if (reply.status !== 202) throw new Error(`${reply.status}: ${await reply.text()}`);
      return reply.json();
    },
    exported: async (path: string) =>
      (await fetch(handrail.url + path, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } })).text(),
    /** Waits for the first mail to the address that has not been read yet. */
    async nextMail(address: string) {
      const index = taken.get(address) ?? 0;
      taken.set(address, index + 1);
      return until(
        async () => sent.mails.filter(({ to }) => to.includes(address))[index],
        () => `a mail to ${address}`,
      );
    },
    /** Waits until all that the customer wrote has had its turn. */
    settled: (id: string) =>
      until(
        async () => {
          const all = await events(id);
          const lastWord = all.findLastIndex(({ author }) => author === "customer");
          return all.findLastIndex(({ type }) => type === "turn_ended") > lastWord ? all : null;
        },
        () => "the turn to end",
      ),
    ticketIn: (id: string) =>
      until(
        async () => (await tickets(id))[0],
        () => "a ticket",
      ),
    async close() {
      await handrail.close();
      await sent.close();
    },
  };
}
