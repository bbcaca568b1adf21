import { Buffer } from "node:buffer";
import type { MailAttachment } from "../../../../schema/domain/mail/inbound-mail.ts";
import { maskCardNumbers } from "../../../normalize/card-numbers.ts";
import type { Pace } from "../../../shop/articles/files/pace.ts";

const PIECE = 4000;
const TEXT_FILE = /^(?:text\/|message\/|application\/(?:json|xml)$)/;

/** A mailed link's secret, also inside a link scanner's address, in quoted-printable, or broken over lines. */
const LINK_SECRET =
  /((?:\?|%3F)locale(?:=3D|=|%3D)[a-z]{2}(?:#|%23))(?:[\w%]|=\r?\n){8,2000}(?:\r?\n[> ]{0,8}[\w%]{20,}(?=\r?$)){0,40}/gim;
/** The encoded files in an attached mail are most of its size, and have no such row. */
const ROW_OF_DIGITS = /(?:\d[^a-z\d]{0,8}){12}\d/i;

/** A piece ends at a word where it can, so that no number is parted from its other digits. */
function pieceEnd(text: string, start: number): number {
  const end = start + PIECE;
  if (end >= text.length) return text.length;
  return end + Math.max(0, text.slice(end, end + PIECE).search(/(?<=\p{L}{3})[ \n](?=\p{L})|\n\n/u));
}

/**
 * Hides card numbers, and the links that a reply quotes, with which staff could confirm for the customer. It works in
 * pieces, as the work on one grows faster than its length.
 */
export async function maskText(
  whole: string,
  pace: Pace,
  mask: (piece: string) => string = maskCardNumbers,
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

/** Each byte is read as one character, so that a file in any encoding keeps all but its card numbers. */
export async function maskFile(file: MailAttachment, pace: Pace): Promise<MailAttachment> {
  if (!TEXT_FILE.test(file.mediaType)) return file;
  const { buffer, byteOffset, byteLength } = file.bytes;
  const text = Buffer.from(buffer, byteOffset, byteLength).toString("latin1");
  const masked = await maskText(text, pace, (piece) => (ROW_OF_DIGITS.test(piece) ? maskCardNumbers(piece) : piece));
  return masked === text
    ? file
    : { ...file, bytes: new Uint8Array(Buffer.from(masked.replaceAll("•", "*"), "latin1")) };
}
