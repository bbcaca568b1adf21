import { FileFault, lineAt } from "./found.ts";

/** Bytes 0x80 to 0x9f in Windows-1252, which some releases of Node decode as Latin-1. */
const WINDOWS_SIGNS = "€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
/** No Western text holds these: a word all of accented letters, or UTF-8 among other bytes. */
const NOT_WESTERN = /[\x80-\x9f\xa1-\xff]{4}|[\x81\x8d\x8f\x90\x9d]|\xc3[\x80-\xbf]|\xe2\x80/;
const UNREADABLE = "The text is not UTF-8, UTF-16 or Windows-1252. Save the file as UTF-8.";

/** A file's text, with no byte order mark and with `\n` ending each line. */
export function decode(bytes: Uint8Array): string {
  const text = decodeBytes(bytes)
    .replaceAll("\uFEFF", "")
    .replace(/\r+\n|\r/g, "\n");
  const binary = text.indexOf("\0");
  if (binary >= 0) throw new FileFault(lineAt(text, binary), "This is not a text file. Save it as UTF-8 text.");
  return text;
}

function decodeBytes(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const encoding = first === 0xff || second === 0 ? "utf-16le" : first === 0xfe || first === 0 ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: false }).decode(bytes);
  } catch {
    const lenient = new TextDecoder(encoding).decode(bytes);
    const raw = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
    if (encoding !== "utf-8" || NOT_WESTERN.test(raw)) {
      throw new FileFault(lineAt(lenient, lenient.indexOf("\uFFFD")), UNREADABLE);
    }
    return raw.replace(/[\x80-\x9f]/g, (sign) => WINDOWS_SIGNS.charAt(sign.charCodeAt(0) - 0x80));
  }
}
