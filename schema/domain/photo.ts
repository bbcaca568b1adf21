import { z } from "zod";

/** For an upload. A browser shrinks its photo first; one that comes by mail is as large as the mail allows. */
export const MAX_PHOTO_BYTES = 1_000_000;
export const MAX_PHOTOS = 10;

/** The most that the model's API takes. */
export const MAX_PHOTO_SIDE = 8000;

/** Its sides are those of the picture once it is turned upright. */
export const photoSchema = z.object({ photoId: z.string(), width: z.int(), height: z.int() });
export type Photo = z.infer<typeof photoSchema>;

export interface PhotoFile {
  mediaType: "image/jpeg" | "image/png" | "image/webp" | "image/heic";
  bytes: Uint8Array<ArrayBuffer>;
}

/** Photos leave a chat part by part, so that no reader holds a whole one in memory. */
export interface PhotoPart extends PhotoFile {
  isLast: boolean;
}
