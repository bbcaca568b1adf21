import { createHash } from "node:crypto";
import type { ImageBlockParam, MessageParam } from "@anthropic-ai/sdk/resources/messages";
import { MAX_PHOTO_SIDE, MAX_PHOTOS, type Photo, type PhotoFile } from "../../schema/domain/photo.ts";
import { fail, ok, type Result } from "../../schema/result.ts";
import type { Matter } from "../../schema/stored/complaint.ts";
import { inspectImage } from "../normalize/image.ts";
import { lackingPhoto, meaningOfRepeat, recipientOf } from "../rules/photos/arrival.ts";
import { without } from "../rules/photos/complaints.ts";
import { say } from "../texts/say.ts";
import type { ChatContext } from "./chat-context.ts";
import { photoLoader } from "./context/photo-blocks.ts";
import { showControlsAgain } from "./handoff/modes.ts";
import { photosOf } from "./proposals/complaints.ts";
import { openProposals } from "./proposals/proposals.ts";
import { storePhoto } from "./store/photo-files.ts";
import { addInput, addJob } from "./store/queues.ts";

/** Enough to reach back over the end of a turn, so that a photo which is sent over and over is answered once. */
const RECENT_EVENTS = 3;

function digestOf(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("hex").slice(0, 32);
}

/** Stores a customer's photo, which starts a turn as a message does. The same bytes are stored once. */
export function acceptPhoto(
  chat: ChatContext,
  bytes: PhotoFile["bytes"],
): Result<Photo, "invalid_input" | "too_many_photos"> {
  const image = inspectImage(bytes);
  if (!image || image.mediaType === "image/heic") {
    return fail("invalid_input", "The body must be the bytes of a whole JPEG, PNG or WebP image.");
  }
  const { mediaType, width, height } = image;
  if (Math.max(width, height) > MAX_PHOTO_SIDE) {
    return fail("invalid_input", `A photo's sides must be 1 to ${MAX_PHOTO_SIDE} pixels, not ${width} by ${height}.`);
  }
  const photo = keep(chat, { photoId: digestOf(bytes), width, height }, { mediaType, bytes });
  return photo ? ok(photo) : fail("too_many_photos", `A conversation holds at most ${MAX_PHOTOS} photos.`);
}

/** As `acceptPhoto`, at any size. Null if it is no new evidence: a reply's text carries earlier pictures along. */
export function acceptMailedPhoto(
  chat: ChatContext,
  { bytes, inline }: { bytes: PhotoFile["bytes"]; inline: boolean },
): Photo | null {
  const image = inspectImage(bytes);
  const photoId = digestOf(bytes);
  if (!image || (inline && photosOf(chat).ids.includes(photoId))) return null;
  return keep(chat, { photoId, width: image.width, height: image.height }, { mediaType: image.mediaType, bytes });
}

/** Null when the chat has no room for another. */
function keep(chat: ChatContext, photo: Photo, file: PhotoFile): Photo | null {
  const known = photosOf(chat).ids;
  if (known.includes(photo.photoId)) return acceptAgain(chat, photo);
  if (known.length >= MAX_PHOTOS) return null;
  storePhoto(chat, photo.photoId, file);
  return deliver(chat, photo);
}

function openCards(chat: ChatContext): Matter[] {
  return openProposals(chat).map(({ assessment }) => assessment.action);
}

/** Gives the photo to its request, if it has one yet, and tells whoever holds the chat. */
function deliver(chat: ChatContext, photo: Photo): Photo {
  const { photoId } = photo;
  const before = without(chat.state.complaints, [photoId]);
  const owner = recipientOf(before, openCards(chat));
  const complaints = before.map((each) => (each === owner ? { ...each, photoIds: [...each.photoIds, photoId] } : each));
  chat.store.append({ type: "photo", ...photo });
  chat.store.update({ turnOpen: true, complaints });
  // One that is meant for a card to come has no place on another request's ticket.
  const awaitsCard = !owner && chat.state.mode === "agent" && lackingPhoto(before, openCards(chat)).length > 0;
  if (!awaitsCard) addJob(chat, { type: "add_evidence", about: null, photoId });
  addInput(chat, { type: "photo", photoId, about: chat.state.customer ? owner?.about : undefined });
  return photo;
}

function acceptAgain(chat: ChatContext, photo: Photo): Photo {
  const { complaints, locale, mode } = chat.state;
  const owner = complaints.find(({ photoIds }) => photoIds.includes(photo.photoId));
  const meaning = owner ? meaningOfRepeat(owner, complaints, openCards(chat)) : "repeat";
  if (meaning === "moves") return deliver(chat, photo);
  const isTold = chat.store
    .recentEvents(RECENT_EVENTS)
    .some((event) => event.type === "message" && event.text === say(locale, "photo.used"));
  if (meaning === "used" && mode === "agent" && !isTold) {
    chat.tell("photo.used");
    chat.store.update({ turnOpen: true });
    if (chat.state.guided?.prompt) showControlsAgain(chat);
  }
  return photo;
}

/** What a thread stores in place of the photos among these events or inputs. */
export function photoReferences(items: { type: string; photoId?: string }[]): ImageBlockParam[] {
  return items.flatMap(({ photoId }) => (photoId ? [{ type: "image", source: { type: "url", url: photoId } }] : []));
}

/** A thread as the model is sent it: each reference replaced by its picture, or by word that it cannot be shown. */
export function withPhotos(chat: ChatContext, messages: MessageParam[]): MessageParam[] {
  const load = photoLoader(chat);
  return messages.map((message) => {
    if (message.role !== "user" || typeof message.content === "string") return message;
    const content = message.content.flatMap((block) =>
      block.type === "image" && block.source.type === "url" ? load(block.source.url) : block,
    );
    return { ...message, content };
  });
}
