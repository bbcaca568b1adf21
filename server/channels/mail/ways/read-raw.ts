import { MAX_MAIL_BYTES } from "../receive.ts";

/** Of a mail that is too large, enough for its headers and its first words. */
export const START_BYTES = 256 * 1024;

export interface RawMail {
  /** With `tooLarge`, only its start. */
  raw: Uint8Array;
  tooLarge: boolean;
}

/** What lies between the limit and `mostRead` is read and dropped. */
export async function readRaw(chunks: AsyncIterable<Uint8Array> | [], mostRead = MAX_MAIL_BYTES): Promise<RawMail> {
  const kept: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    if (size <= MAX_MAIL_BYTES) kept.push(chunk);
    size += chunk.byteLength;
    if (size > mostRead) break;
  }
  const tooLarge = size > MAX_MAIL_BYTES;
  return { raw: Buffer.concat(kept, tooLarge ? START_BYTES : size), tooLarge };
}
