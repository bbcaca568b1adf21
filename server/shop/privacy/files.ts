import { Buffer } from "node:buffer";
import { unwrap } from "../../http/errors.ts";
import { type PartReader, photoBytes } from "../../http/photo-reply.ts";
import type { ConversationApi } from "../../ports/conversation-api.ts";

/** A file in an export. Its text comes in pieces, as a whole one would not fit in a Worker's memory. */
export interface ExportedFile {
  mediaType: string;
  base64: AsyncGenerator<string>;
}

/** Every part but the last must have a multiple of three bytes, as stored parts do. */
export async function* inBase64(parts: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncGenerator<string> {
  for await (const part of parts) yield Buffer.from(part).toString("base64");
}

export async function exportedPhoto(
  chat: Pick<ConversationApi, "photoForStaff">,
  photoId: string,
): Promise<ExportedFile | null> {
  const first = await chat.photoForStaff(photoId, 0);
  const read: PartReader = async (part) => unwrap(await chat.photoForStaff(photoId, part));
  return first.ok ? { mediaType: first.value.mediaType, base64: inBase64(photoBytes(first.value, read)) } : null;
}

/** One NDJSON record, whose `data` ends with the file's `mediaType` and `base64`. */
export async function* fileLine(type: string, data: object, file: ExportedFile): AsyncGenerator<string> {
  const closing = '"}}';
  yield JSON.stringify({ type, data: { ...data, mediaType: file.mediaType, base64: "" } }).slice(0, -closing.length);
  yield* file.base64;
  yield `${closing}\n`;
}
