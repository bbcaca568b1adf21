import PostalMime, { type Attachment, type Email, type Header } from "postal-mime";
import type { InboundMail, MailAttachment } from "../../../../schema/domain/mail/inbound-mail.ts";
import { FileFault, withPlainLineEnds } from "../../../shop/articles/files/found.ts";
import type { Pace } from "../../../shop/articles/files/pace.ts";
import { readHtml, type ShownMail } from "./html-text.ts";
import { hasMarkedQuote } from "./quotes.ts";

/** What is said of so many files still fits in one stored value. */
const LIMITS = { maxPartCount: 500, maxNestingDepth: 50, maxHeadersSize: 500_000 };
const READ_FOR_HEADERS = 100_000;
const ENCRYPTED = /^application\/(?:(?:x-)?pkcs7-mime|pgp-encrypted)$/;
const SIGNATURE = /^application\/(?:(?:x-)?pkcs7|pgp)-signature$/;
/** What clients leave in the text where a picture stood, and after an address or a row of digits that they made a link. */
const PLACEHOLDER =
  /\[cid:[^\]\s]{1,200}\]|\[image: [^\]\n]{1,200}\]|<mailto:[^<>\s]{1,300}>| ?<(?:tel:|[\d()+-]{1,20}%20)[^<>\s]{1,100}>|\ufffc/g;
const UNPRINTED = /(?![\n\t])\p{Cc}|[\u200e\u200f\u202a-\u202e\u2061\u2062]/gu;

/** A mail's parts as they were sent, with nothing masked or cut. */
export interface Content {
  headers: Header[];
  text: string;
  attachments: MailAttachment[];
  fault: InboundMail["fault"];
}

export function plainText(text: string): string {
  return withPlainLineEnds(text)
    .replace(UNPRINTED, "")
    .replace(/[\u00a0\u202f]/g, " ")
    .toWellFormed();
}

function toFile(
  { filename, mimeType, disposition, related, contentId, content }: Attachment,
  { showings }: ShownMail,
): MailAttachment {
  return {
    name: filename ?? (mimeType === "message/rfc822" ? "message.eml" : "attachment"),
    mediaType: /^[\w.+-]{1,60}\/[\w.+-]{1,100}$/.test(mimeType) ? mimeType : "application/octet-stream",
    inline: disposition === "inline" || (related === true && disposition !== "attachment"),
    shown: contentId ? showings.get(contentId.slice(1, -1)) : undefined,
    bytes: typeof content === "string" ? new TextEncoder().encode(content) : new Uint8Array(content as ArrayBuffer),
  };
}

async function readParts({ headers, text = "", html = "", attachments }: Email, pace: Pace): Promise<Content> {
  const shown = await readHtml(html, pace).catch((error: unknown): ShownMail => {
    if (error instanceof FileFault && text.trim() !== "") return { text: "", showings: new Map() };
    throw error;
  });
  // Some clients mark a quote only in the HTML, and its marks show where an answer below the quote begins.
  const isPlainEnough = text.trim() !== "" && (hasMarkedQuote(text) || !hasMarkedQuote(shown.text));
  const files = attachments.filter((part) => !SIGNATURE.test(part.mimeType)).map((part) => toFile(part, shown));
  return {
    headers,
    text: plainText(isPlainEnough ? text.replace(PLACEHOLDER, "") : shown.text).trim(),
    attachments: files,
    fault: files.some(({ mediaType }) => ENCRYPTED.test(mediaType)) ? "unreadable" : null,
  };
}

/** The start of a mail holds its headers, and most often its words. */
export async function readStart(raw: Uint8Array, pace: Pace): Promise<Pick<Content, "headers" | "text">> {
  const start = raw.subarray(0, READ_FOR_HEADERS);
  const email = await PostalMime.parse(start, { maxNestingDepth: 5000, maxHeadersSize: 100 * READ_FOR_HEADERS });
  return readParts(email, pace).catch(() => ({ headers: email.headers, text: "" }));
}

/** What cannot be read is kept whole, as a file for staff. */
export async function readContent(raw: Uint8Array, pace: Pace): Promise<Content> {
  const content = await PostalMime.parse(raw, LIMITS)
    .then((email) => readParts(email, pace))
    .catch(() => null);
  const declares = (pattern: RegExp): boolean =>
    content?.headers.some(({ key, value }) => pattern.test(`${key}:${value}`)) ?? false;
  const isEmpty = content?.text === "" && content.attachments.length === 0;
  const lostItsParts = isEmpty && declares(/^content-type:multipart/i) && !hasParts(raw);
  if (content && declares(/^from\s*:/) && !lostItsParts && !isGarbled(content.text)) return content;
  const whole = { name: "message.eml", mediaType: "message/rfc822", inline: false, bytes: new Uint8Array(raw) };
  return { ...(content ?? (await readStart(raw, pace))), attachments: [whole], fault: "unreadable" };
}

/** The parser leaves this mark for each character that it cannot read, and just one for a character set that it refuses. */
function isGarbled(text: string): boolean {
  const start = text.slice(0, 1000);
  return (start.match(/\ufffd/g)?.length ?? 0) > start.length / 4;
}

/** A mail with only a subject has empty parts. One whose boundary is wrong has none that a parser finds. */
function hasParts(raw: Uint8Array): boolean {
  const text = new TextDecoder().decode(raw.subarray(0, READ_FOR_HEADERS));
  const boundary = /boundary="?([^"\r\n;]{1,100})/i.exec(text)?.[1];
  return boundary !== undefined && text.split(/\r?\n/).includes(`--${boundary}`);
}
