import type { Evidence } from "../../../schema/domain/handoff-fields.ts";
import type { Matter } from "../../../schema/stored/complaint.ts";
import { earlyPhotos, ownPhotos } from "../../rules/photos/complaints.ts";
import type { ChatContext } from "../chat-context.ts";
import { photosOf } from "../proposals/complaints.ts";

/** A request's own photos and those that belong to none yet. `all` is for a ticket that is about no request. */
export function photoEvidence(chat: ChatContext, of: Matter | "all" | null): Evidence[] {
  const photos = photosOf(chat);
  const ids = of === "all" ? photos.ids : [...(of ? ownPhotos(photos, of) : []), ...earlyPhotos(photos)];
  return ids.map((ref) => {
    const owner = photos.complaints.find(({ photoIds }) => photoIds.includes(ref));
    const text = owner ? `Sent for ${owner.about}.` : "Sent for no request in particular.";
    return { kind: "photo", text, ref, conversationId: chat.store.id };
  });
}
