import { Buffer } from "node:buffer";
import { and, eq } from "drizzle-orm";
import { MAX_PHOTO_SIDE, type PhotoFile, type PhotoPart } from "../../../schema/domain/photo.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import { inParts, PART_BYTES } from "../../../schema/tables/bytes.ts";
import { photoParts, photos } from "../../../schema/tables/conversation/photos.ts";
import { type Image, inspectImage } from "../../normalize/image.ts";
import type { ChatContext } from "../chat-context.ts";

export const NO_SUCH_PHOTO = fail("not_found", "This conversation has no such photo.");

/** The model's API takes 5 MiB of base64 for one image. */
const MAX_PICTURE_BYTES = (5 * 2 ** 20 * 3) / 4;

/** The API takes 32 MB in a request, but a request is copied several times on its way, and a Worker has 128 MB. */
export const MAX_BYTES_FOR_MODEL = 10_000_000;

function partsForModel(image: Image | null): number {
  if (!image || image.mediaType === "image/heic" || Math.max(image.width, image.height) > MAX_PHOTO_SIDE) return 0;
  const size = image.picture.reduce((sum, [start, end]) => sum + end - start, 0);
  const end = image.picture.at(-1)?.[1] ?? 0;
  return size <= MAX_PICTURE_BYTES && end <= MAX_BYTES_FOR_MODEL ? Math.ceil(end / PART_BYTES) : 0;
}

export function storePhoto({ store }: ChatContext, id: string, { mediaType, bytes }: PhotoFile): void {
  const { db, id: conversationId } = store;
  const counts = { parts: Math.ceil(bytes.length / PART_BYTES), modelParts: partsForModel(inspectImage(bytes)) };
  let part = 0;
  for (const piece of inParts(bytes)) {
    if (part > 0) db.insert(photoParts).values({ conversationId, photoId: id, part, bytes: piece }).run();
    else
      db.insert(photos)
        .values({ conversationId, id, mediaType, bytes: piece, ...counts })
        .run();
    part += 1;
  }
}

function describePhoto({ store }: ChatContext, id: string) {
  return store.db
    .select({ mediaType: photos.mediaType, parts: photos.parts, modelParts: photos.modelParts })
    .from(photos)
    .where(and(eq(photos.conversationId, store.id), eq(photos.id, id)))
    .get();
}

function bytesOfPart({ store }: ChatContext, id: string, part: number): PhotoFile["bytes"] {
  const [table, wanted] =
    part === 0 ? [photos, eq(photos.id, id)] : [photoParts, and(eq(photoParts.photoId, id), eq(photoParts.part, part))];
  const row = store.db
    .select({ bytes: table.bytes })
    .from(table)
    .where(and(eq(table.conversationId, store.id), wanted))
    .get();
  if (!row) throw new Error(`Part ${part} of photo ${id} is missing`);
  return row.bytes;
}

export function readPhoto(chat: ChatContext, id: string, part: number): Result<PhotoPart, "not_found"> {
  const photo = describePhoto(chat, id);
  if (!photo || part >= photo.parts) return NO_SUCH_PHOTO;
  return ok({ mediaType: photo.mediaType, bytes: bytesOfPart(chat, id, part), isLast: part === photo.parts - 1 });
}

/** The photo as far as its picture goes, or no bytes if a model cannot take it. */
export function readForModel(chat: ChatContext, id: string): PhotoFile {
  const photo = describePhoto(chat, id);
  if (!photo) throw new Error(`Photo ${id} is missing`);
  const parts = Array.from({ length: photo.modelParts }, (_, part) => bytesOfPart(chat, id, part));
  return { mediaType: photo.mediaType, bytes: Buffer.concat(parts) };
}

/** For when the API refuses this chat's request. Its error need not say which photo is at fault. */
export function keepPhotosFromModel({ store }: ChatContext): void {
  store.db.update(photos).set({ modelParts: 0 }).where(eq(photos.conversationId, store.id)).run();
}
