import { createHash } from "node:crypto";
import { decodeWords } from "postal-mime";
import type { InboundMail, MailAttachment } from "../../../../schema/domain/mail/inbound-mail.ts";
import { readMailbox } from "../../../../schema/typed/mailbox.ts";
import { maskCardNumbers } from "../../../normalize/card-numbers.ts";
import { Pace } from "../../../shop/articles/files/pace.ts";
import { readAutomatic } from "./automatic.ts";
import { readBounce } from "./bounce.ts";
import { installStandardCharsets } from "./charsets.ts";
import { type Content, plainText, readContent, readStart } from "./content.ts";
import { MailHeaders, withoutTag } from "./headers.ts";
import { maskFile, maskText } from "./masking.ts";
import { cutQuotes } from "./quotes.ts";
import { Relays } from "./relays.ts";
import { readSender } from "./sender.ts";

/** Two such texts fit in one stored value. A longer one is kept whole as a file. */
const LONGEST_TEXT = 100_000;
/** An answer may lie below a very long quote, but chats wait while quotes are cut. */
const MOST_CUT = { characters: 10 * LONGEST_TEXT, lines: 20_000 };
const LONGEST_LINE = 250;
const [LINE_FEED, RETURN] = [0x0a, 0x0d];
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];
const RECIPIENT_HEADERS = ["to", "cc", "delivered-to", "x-original-to", "envelope-to", "x-forwarded-to"];

export interface ReadOptions {
  authServer?: string | undefined;
  /** The addresses that Handrail sends from. */
  own: string[];
  /** The shop's own lists, forwarders and forms, by address or List-Id. */
  lists: string[];
  /** `raw` is only the start of a mail that was past the limit. */
  tooLarge?: boolean;
}

function shortLine(text: string): string {
  const masked = maskCardNumbers(plainText(text.slice(0, 4 * LONGEST_LINE)));
  return masked.replace(/\s+/g, " ").trim().slice(0, LONGEST_LINE).toWellFormed();
}

async function maskedFiles(files: MailAttachment[], pace: Pace): Promise<MailAttachment[]> {
  const masked: MailAttachment[] = [];
  for (const file of files)
    masked.push({ ...(await maskFile(file, pace)), name: shortLine(file.name) || "attachment" });
  return masked;
}

/** What looks like a quote and is not cut is something that the sender passes on. */
function asForwarded(file: MailAttachment): MailAttachment {
  return file.shown?.place === "quote" ? { ...file, shown: { ...file.shown, place: "forward" } } : file;
}

function wholeText(text: string): MailAttachment {
  return { name: "message.txt", mediaType: "text/plain", inline: false, bytes: new TextEncoder().encode(text) };
}

/** A mail that was saved as a file can have gained a byte order mark, or lost its line feeds. */
function asSent(raw: Uint8Array): Uint8Array {
  const bytes = BYTE_ORDER_MARK.every((byte, index) => raw[index] === byte) ? raw.subarray(3) : raw;
  return bytes.includes(LINE_FEED) ? bytes : bytes.map((byte) => (byte === RETURN ? LINE_FEED : byte));
}

/** Reads one raw message. Whatever its bytes are, it gives a mail, with `fault` set if a part of it was not read. */
export async function readMail(raw: Uint8Array, options: ReadOptions): Promise<InboundMail> {
  await installStandardCharsets();
  const pace = new Pace();
  const bytes = asSent(raw);
  const content: Content = options.tooLarge
    ? { ...(await readStart(bytes, pace)), attachments: [], fault: "too_large" }
    : await readContent(bytes, pace);
  const headers = new MailHeaders(content.headers);
  const own = options.own.flatMap((address) => readMailbox(address) ?? []);
  const relays = new Relays(headers, own, options.lists);
  const { from, proof, isFromForm } = readSender(headers, options.authServer, relays);

  const subject = shortLine(decodeWords(headers.first("subject") ?? ""));
  const [inReplyTo, references] = [headers.messageIds("in-reply-to"), headers.messageIds("references")];
  const recipients = [...new Set(headers.mailboxes(...RECIPIENT_HEADERS).map(({ address }) => address.slice(0, 320)))];
  const whole = await maskText(content.text, pace);
  const isLong = whole.length > LONGEST_TEXT;
  const original = whole.slice(0, LONGEST_TEXT).toWellFormed();
  const answers = inReplyTo.length + references.length > 0;
  const lines = whole.slice(0, MOST_CUT.characters).split("\n", MOST_CUT.lines);
  const isPartlyCut = whole.length > MOST_CUT.characters || lines.length === MOST_CUT.lines;
  const { text, quoted } = cutQuotes(lines, {
    subject,
    answers,
    shop: [...own, ...recipients].map(withoutTag),
  });
  const files = text === quoted?.outside ? content.attachments : content.attachments.map(asForwarded);
  const attachments = [...(await maskedFiles(files, pace)), ...(isLong ? [wholeText(whole)] : [])];

  const automatic = readAutomatic(headers, { from, isFromForm }, relays);
  const report = automatic?.kind === "bounce" ? readBounce(automatic, headers, original, attachments, relays) : null;
  return {
    messageId: headers.messageIds("message-id")[0] ?? null,
    digest: createHash("sha256").update(raw).digest("hex"),
    from: from && { ...from, name: shortLine(from.name) },
    recipients,
    subject,
    inReplyTo,
    references,
    language: /^[a-z]{2,3}(?:-[a-z\d]{2,8}){0,3}\b/i.exec(headers.first("content-language") ?? "")?.[0] ?? null,
    text: text.slice(0, LONGEST_TEXT).toWellFormed(),
    quoted: isLong ? null : quoted,
    original,
    attachments,
    proof,
    isFromForm,
    automatic: automatic && { kind: report?.kind ?? automatic.kind, sign: shortLine(automatic.sign) },
    bounce: report?.bounce ?? null,
    fault: content.fault ?? (isPartlyCut ? "too_long" : null),
  };
}
