import { Buffer } from "node:buffer";
import { type DemoLetter, demoLetterSchema, MAX_DEMO_PHOTO_BYTES } from "../../schema/api/demo-inbox.ts";
import { receiveMail } from "../channels/mail/receive.ts";
import { HttpError } from "../http/errors.ts";
import { parseInput, readJson } from "../http/input.ts";
import type { App } from "../http/route.ts";
import type { Services } from "../http/services.ts";
import { DEMO_ADDRESS, DEMO_RECEIVER } from "./services.ts";

/** A photo's base64, and room for the words. */
const MAX_BODY_BYTES = (MAX_DEMO_PHOTO_BYTES * 4) / 3 + 1_000_000;

function encodedWord(text: string): string {
  return `=?utf-8?B?${Buffer.from(text).toString("base64")}?=`;
}

/** The raw message that a mail program would write, with the header that the shop's receiver would add. */
function rawMail({ from, subject, text, proved, photo, thread }: DemoLetter): Uint8Array {
  const domain = from.split("@")[1];
  const parent = thread?.references.at(-1);
  const part = (headers: string, base64: string): string[] => [
    "--=_part",
    headers,
    "Content-Transfer-Encoding: base64",
    "",
    base64.replace(/.{76}/g, "$&\r\n"),
  ];
  const lines = [
    `Authentication-Results: ${DEMO_RECEIVER}; dmarc=${proved ? "pass" : "none"} header.from=${domain}`,
    `From: ${from}`,
    `To: ${thread?.replyTo ?? DEMO_ADDRESS}`,
    `Subject: ${subject && encodedWord(subject)}`,
    `Message-ID: <${crypto.randomUUID()}@${domain}>`,
    ...(parent ? [`In-Reply-To: ${parent}`, `References: ${thread?.references.join(" ")}`] : []),
    "MIME-Version: 1.0",
    'Content-Type: multipart/mixed; boundary="=_part"',
    "",
    ...part("Content-Type: text/plain; charset=utf-8", Buffer.from(text).toString("base64")),
    ...(photo
      ? part(
          `Content-Type: application/octet-stream\r\nContent-Disposition: attachment; filename="${encodedWord(photo.name)}"`,
          photo.base64,
        )
      : []),
    "--=_part--",
    "",
  ];
  return new TextEncoder().encode(lines.join("\r\n"));
}

/** Takes what a visitor writes in the sample inbox through the same intake as any mail. */
export function addDemoLetters(app: App, services: Services): void {
  app.post("/demo/mail", async (c) => {
    // Another site's page cannot send this type without asking first.
    if (!c.req.header("Content-Type")?.startsWith("application/json")) {
      throw new HttpError({ code: "invalid_input", message: "The Content-Type must be application/json" });
    }
    const letter = parseInput(demoLetterSchema, await readJson(c.req.raw, MAX_BODY_BYTES));
    return c.json(await receiveMail(services, rawMail(letter)), 202);
  });
}
