// Mails for the reader alone, with no shop behind it.
import { readMail } from "../../server/channels/mail/read/read-mail.ts";

export const SHOP = "help@shop.example";
export const OPTIONS = { own: [SHOP], lists: [], authServer: "mx.shop.example" };
export const REPLY = { Subject: "Re: My mug", "In-Reply-To": "<sent@shop.example>" };

type Fields = Record<string, string | string[] | undefined>;

export function raw(body: string | Buffer, fields: Fields = {}): Buffer {
  const all = {
    From: "Sample A <a@example.com>",
    To: SHOP,
    Subject: "My mug",
    "Content-Type": "text/plain; charset=utf-8",
    ...fields,
  };
  const lines = Object.entries(all).flatMap(([name, values]) =>
    [values ?? []].flat().map((value) => `${name}: ${value}\r\n`),
  );
  return Buffer.concat([Buffer.from(`${lines.join("")}\r\n`), Buffer.from(body)]);
}

export function parts(type: string, list: [head: string, body: string][], fields: Fields = {}): Buffer {
  const body = `${list.map(([head, content]) => `--part\r\nContent-Type: ${head}\r\n\r\n${content}\r\n`).join("")}--part--\r\n`;
  return raw(body, { ...fields, "Content-Type": `multipart/${type}; boundary=part` });
}

export const read = (body: string | Buffer, fields?: Fields, options = {}) =>
  readMail(raw(body, fields), { ...OPTIONS, ...options });
