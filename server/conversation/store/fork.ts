import { and, eq } from "drizzle-orm";
import type { Answer } from "../../../schema/domain/events.ts";
import { replayPoints } from "../../../schema/tables/conversation/replay-points.ts";
import type { History, ReplayPoint } from "../../ports/conversation-api.ts";
import { withSpent } from "../../rules/photos/complaints.ts";
import type { ChatContext } from "../chat-context.ts";
import { changeComplaints } from "../proposals/complaints.ts";
import { MAX_BYTES_FOR_MODEL, readForModel, storePhoto } from "./photo-files.ts";

/** Ten photos at a phone's full size fit neither in one call nor in a Worker's memory. */
export function photosForFork(chat: ChatContext, photoIds: string[]): History["photos"] {
  let room = MAX_BYTES_FOR_MODEL;
  return [...new Set(photoIds)].map((id) => {
    const { mediaType, bytes } = readForModel(chat, id);
    const copy = new Uint8Array(bytes.length <= room ? bytes : []);
    room -= copy.length;
    return { id, mediaType, bytes: copy };
  });
}

/** The next thread reads these in its brief. No proposal is copied, so none of the original's can be confirmed. */
export function adoptHistory(chat: ChatContext, history: History): void {
  const { store } = chat;
  for (const event of history.events) store.append(event);
  store.update({ guided: history.guided });
  for (const photo of history.photos) storePhoto(chat, photo.id, photo);
  const lastRemedy = history.events.findLast(({ type }) => type === "receipt")?.seq ?? 0;
  const served = history.events.flatMap((event) =>
    event.type === "photo" && event.seq < lastRemedy ? event.photoId : [],
  );
  changeComplaints(chat, (known) => withSpent(known, [...new Set(served)], "an earlier request"));
}

/** Call just after the customer's message is appended. */
export function keepReplayPoint({ store }: ChatContext, answer: Answer | undefined): void {
  const { guided, lastSeq } = store.state;
  if (answer || guided)
    store.db.insert(replayPoints).values({ conversationId: store.id, seq: lastSeq, answer, guided }).run();
}

export function readReplayPoint({ store }: ChatContext, seq: number): ReplayPoint {
  const { answer, guided, conversationId } = replayPoints;
  const point = store.db
    .select({ answer, guided })
    .from(replayPoints)
    .where(and(eq(conversationId, store.id), eq(replayPoints.seq, seq)))
    .get();
  return point ?? { answer: null, guided: null };
}
