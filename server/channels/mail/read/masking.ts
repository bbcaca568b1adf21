import { Buffer, isUtf8 } from "node:buffer";
import type { MailAttachment } from "../../../../schema/domain/mail/inbound-mail.ts";
import { maskCardNumbers } from "../../../normalize/card-numbers.ts";
import type { Pace } from "../../../shop/articles/files/pace.ts";

const PIECE = 4000;
const TEXT_FILE = /^(?:text\/|message\/|application\/(?:json|xml)$)/;
/** Windows declares a CSV file as Excel's, and some clients declare nothing. */
const TEXT_NAME = /\.(?:txt|csv|tsv|eml|html?|json|xml|log|md)$/i;
/** The best first. Chinese and Japanese have no spaces, and a table may have no words. */
const PIECE_ENDS = [/(?<=\p{L}{3})[ \n](?=\p{L})|\n\n/u, /(?<=\p{L}{3})\p{L}/u, /\n/];

/** A mailed link's secret, also inside a link scanner's address, in quoted-printable, or broken over lines. */
const LINK_SECRET =
  /((?:\?|%3F)locale(?:=3D|=|%3D)[a-z]{2}(?:#|%23))(?:[\w%]|=\r?\n){8,2000}(?:\r?\n[> ]{0,8}[\w%]{20,}(?=\r?$)){0,40}/gim;
/** The encoded files in an attached mail are most of its size, and have no such row. */
const ROW_OF_DIGITS = /(?:[\d０-９][^a-z\d０-９]{0,16}){12}[\d０-９]/i;

/** A piece ends at a word where it can, so that no number is parted from its other digits. */
function pieceEnd(text: string, start: number): number {
  const end = start + PIECE;
  if (end >= text.length) return text.length;
  const ahead = text.slice(end, end + PIECE);
  for (const place of PIECE_ENDS) {
    const offset = ahead.search(place);
    if (offset >= 0) return end + offset;
  }
  return end;
}

/** A number that is wrapped in a quote has marks between its digits. They are invisible while it is looked for. */
function maskAcrossMarks(piece: string): string {
  const hidden = piece.replace(/(?<=\d\s{1,3})^>[> ]*/gm, (marks) =>
    marks.replaceAll(">", "\u2061").replaceAll(" ", "\u2062"),
  );
  return hidden === piece
    ? maskCardNumbers(piece)
    : maskCardNumbers(hidden).replaceAll("\u2061", ">").replaceAll("\u2062", " ");
}

/**
 * Hides card numbers, and the links that a reply quotes, with which staff could confirm for the customer. It works in
 * pieces, as the work on one grows faster than its length.
 */
export async function maskText(
  whole: string,
  pace: Pace,
  mask: (piece: string) => string = maskAcrossMarks,
): Promise<string> {
  const text = whole.replace(LINK_SECRET, "$1••••••");
  const pieces: string[] = [];
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = pieceEnd(text, start);
    pieces.push(mask(text.slice(start, end)));
    await pace.spend(end - start);
  }
  return pieces.join("");
}

/** One in which these bytes are written back as they were. Latin-1 does that for any. */
function encodingOf(bytes: Buffer): BufferEncoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe && bytes.length % 2 === 0) return "utf16le";
  return isUtf8(bytes) ? "utf8" : "latin1";
}

/** A text file keeps all but its card numbers. */
export async function maskFile(file: MailAttachment, pace: Pace): Promise<MailAttachment> {
  if (!TEXT_FILE.test(file.mediaType) && !TEXT_NAME.test(file.name)) return file;
  const bytes = Buffer.from(file.bytes.buffer, file.bytes.byteOffset, file.bytes.byteLength);
  const encoding = encodingOf(bytes);
  const text = bytes.toString(encoding);
  const masked = await maskText(text, pace, (piece) => (ROW_OF_DIGITS.test(piece) ? maskAcrossMarks(piece) : piece));
  if (masked === text) return file;
  const starred = masked.replace(/•{3,}/g, (dots) => "*".repeat(dots.length));
  return { ...file, bytes: new Uint8Array(Buffer.from(starred, encoding)) };
}
