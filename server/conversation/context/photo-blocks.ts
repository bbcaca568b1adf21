import { Buffer } from "node:buffer";
import type { ContentBlockParam } from "@anthropic-ai/sdk/resources/messages";
import { serverNotice } from "../../agent/markup.ts";
import { inspectImage } from "../../normalize/image.ts";
import type { ChatContext } from "../chat-context.ts";
import { MAX_BYTES_FOR_MODEL, readForModel } from "../store/photo-files.ts";

/** With more in a request, the API takes only small ones. */
const MAX_IMAGES = 20;

const UNSEEN =
  "A photo from the customer belongs here, but you cannot see it, because of its size or format. It counts as their evidence, and staff can see it. Do not ask for it again, and do not say what it shows.";

/** The API reads no EXIF, by which a phone says how it was held. */
const TURNED = [
  null,
  "The next photo lies on its side: its top is at the left.",
  "The next photo is upside down.",
  "The next photo lies on its side: its top is at the right.",
];

function notice(text: string): ContentBlockParam {
  return { type: "text", text: serverNotice("photo", text) };
}

/**
 * Gives the blocks for each photo of one request. Earlier photos take the room first, so a thread's earlier messages
 * never change, which its cache and its thinking depend on.
 */
export function photoLoader(chat: ChatContext): (photoId: string) => ContentBlockParam[] {
  let room = MAX_BYTES_FOR_MODEL;
  let images = 0;
  return (photoId) => {
    const { bytes } = readForModel(chat, photoId);
    const image = inspectImage(bytes);
    if (!image || image.mediaType === "image/heic") return [notice(UNSEEN)];
    const picture = Buffer.concat(image.picture.map((range) => bytes.subarray(...range)));
    if (picture.length > room || images === MAX_IMAGES) return [notice(UNSEEN)];
    room -= picture.length;
    images += 1;
    const turned = TURNED[image.turns];
    return [
      ...(turned ? [notice(turned)] : []),
      { type: "image", source: { type: "base64", media_type: image.mediaType, data: picture.toString("base64") } },
    ];
  };
}
