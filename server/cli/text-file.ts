import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { StartupError } from "../ports/startup-error.ts";
import type { NamedText } from "../runtime/config/yaml-text.ts";

/** `kind` is what errors call the file: "The policy file … does not exist." */
export function readTextFile(name: string, kind: string): NamedText {
  return { name, text: decode(name, readBytes(name, kind)) };
}

export function writeTextFile(name: string, text: string): void {
  try {
    mkdirSync(dirname(name), { recursive: true });
    writeFileSync(name, text);
  } catch (error) {
    throw new StartupError(`${name} cannot be written (${(error as NodeJS.ErrnoException).code}).`);
  }
}

export function readBytes(name: string, kind: string): Buffer {
  try {
    return readFileSync(name);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === "ENOENT" ? "does not exist" : code === "EISDIR" ? "is a folder" : `cannot be read (${code})`;
    throw new StartupError(`The ${kind} file ${name} ${cause}.`);
  }
}

/** Windows tools often write UTF-16. It shows in a byte order mark, or in the zero half of the first letter. */
function decode(name: string, bytes: Buffer): string {
  const [first, second] = bytes;
  const little = first === 0xff || second === 0;
  const big = first === 0xfe || first === 0;
  const encoding = little ? "utf-16le" : big ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const line = new TextDecoder(encoding).decode(bytes).split("\uFFFD")[0]?.split("\n").length;
    throw new StartupError(`${name}, line ${line}: This is neither UTF-8 nor UTF-16; save the file as UTF-8.`);
  }
}
