import { createHash } from "node:crypto";
import { decodeWords } from "postal-mime";
import type { InboundMail, MailAttachment } from "../../../../schema/domain/mail/inbound-mail.ts";
import { readMailbox } from "../../../../schema/typed/mailbox.ts";
import { maskCardNumbers } from "../../../normalize/card-numbers.ts";
import { Pace } from "../../../shop/articles/files/pace.ts";
import { cameThrough, readAutomatic } from "./automatic.ts";
import { readBounce } from "./bounce.ts";
import { type Content, plainText, readContent, readStart } from "./content.ts";
import { MailHeaders, withoutTag } from "./headers.ts";
import { maskFile, maskText } from "./masking.ts";
import { withoutLinkSecrets } from "./own-links.ts";
import { cutQuotes } from "./quotes.ts";
import { readSender } from "./sender.ts";

/** Two such texts fit in one stored value. A longer one is kept whole as a file. */
const LONGEST_TEXT = 100_000;
/** An answer may lie below a very long quote. */
const LONGEST_CUT = 10 * LONGEST_TEXT;
const LONGEST_LINE = 250;
const RECIPIENT_HEADERS = ["to", "cc", "delivered-to", "x-original-to", "envelope-to", "x-forwarded-to"];

export interface ReadOptions {
  authServer?: string | undefined;
  /** The addresses that Handrail sends from. */
  own: string[];
  /** The shop's own forwarding lists, by address or List-Id. */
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

function wholeText(text: string): MailAttachment {
  return { name: "message.txt", mediaType: "text/plain", inline: false, bytes: new TextEncoder().encode(text) };
}

/** Reads one raw message. Whatever its bytes are, it gives a mail, with `fault` set if a part of it was not read. */
export async function readMail(raw: Uint8Array, options: ReadOptions): Promise<InboundMail> {
  const pace = new Pace();
  const content: Content = options.tooLarge
    ? { ...(await readStart(raw, pace)), attachments: [], fault: "too_large" }
    : await readContent(raw, pace);
  const headers = new MailHeaders(content.headers);
  const own = options.own.flatMap((address) => readMailbox(address) ?? []);
  const lists = [...own, ...options.lists].filter((list) => cameThrough(headers, list));
  const isOwnList = (address: string): boolean => lists.length > 0 && cameThrough(headers, address);
  const { from, proof } = readSender(headers, options.authServer, isOwnList);

  const subject = shortLine(decodeWords(headers.first("subject") ?? ""));
  const [inReplyTo, references] = [headers.messageIds("in-reply-to"), headers.messageIds("references")];
  const recipients = [...new Set(headers.mailboxes(...RECIPIENT_HEADERS).map(({ address }) => address.slice(0, 320)))];
  const whole = await maskText(withoutLinkSecrets(content.text), pace);
  const isLong = whole.length > LONGEST_TEXT;
  const original = whole.slice(0, LONGEST_TEXT).toWellFormed();
  const answers = inReplyTo.length + references.length > 0;
  const { text, unmarked } = cutQuotes(whole.slice(0, LONGEST_CUT), {
    subject,
    answers,
    shop: [...own, ...recipients].map(withoutTag),
  });
  const attachments = [...(await maskedFiles(content.attachments, pace)), ...(isLong ? [wholeText(whole)] : [])];

  const automatic = readAutomatic(headers, from?.address, own, lists.length > 0);
  const report = automatic?.kind === "bounce" ? readBounce(headers, original, attachments) : null;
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
    unmarked: isLong ? null : unmarked,
    original,
    attachments,
    proof,
    automatic: automatic && { kind: report?.kind ?? automatic.kind, sign: shortLine(automatic.sign) },
    bounce: report?.bounce ?? null,
    fault: content.fault ?? (whole.length > LONGEST_CUT || text.length > LONGEST_TEXT ? "too_large" : null),
  };
}
