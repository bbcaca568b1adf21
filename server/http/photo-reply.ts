import type { PhotoPart } from "../../schema/domain/photo.ts";
import type { HttpContext } from "./route.ts";

export type PartReader = (part: number) => Promise<PhotoPart>;

/** A photo's bytes. Each part is read only when the one before has been taken. */
export async function* photoBytes(first: PhotoPart, read: PartReader): AsyncGenerator<Uint8Array> {
  let current = first;
  for (let part = 1; ; part += 1) {
    yield current.bytes;
    if (current.isLast) return;
    current = await read(part);
  }
}

function streamOf(parts: AsyncGenerator<Uint8Array>): ReadableStream<Uint8Array> {
  return new ReadableStream({
    async pull(stream): Promise<void> {
      const { done, value } = await parts.next();
      if (done) stream.close();
      else stream.enqueue(value);
    },
  });
}

/** A stranger chose these bytes, so a browser that opens them as a page may run and load nothing. */
export async function sendPhoto(c: HttpContext, read: PartReader): Promise<Response> {
  const first = await read(0);
  // Most browsers cannot show it, and would save it under a name that no program opens.
  if (first.mediaType === "image/heic") c.header("Content-Disposition", 'attachment; filename="photo.heic"');
  return c.body(streamOf(photoBytes(first, read)), 200, {
    "Content-Type": first.mediaType,
    "Content-Security-Policy": "default-src 'none'; sandbox",
    "Cross-Origin-Resource-Policy": "same-origin",
  });
}
