import { eq } from "drizzle-orm";
import { conversations } from "../../schema/tables/conversation/conversations.ts";
import { events, seenIds, threadMessages, traces } from "../../schema/tables/conversation/logs.ts";
import { photos } from "../../schema/tables/conversation/photos.ts";
import { inputs, jobs, proposals } from "../../schema/tables/conversation/work.ts";
import type { Chat } from "./chat.ts";

export function photoIds({ store: { db, id } }: Chat): string[] {
  const rows = db.select({ id: photos.id }).from(photos).where(eq(photos.conversationId, id)).all();
  return rows.map((row) => row.id);
}

/** Leaves a chat that was never started. */
export function eraseChat({ store, platform, readers }: Chat): void {
  const { db, id } = store;
  platform.transaction(() => {
    for (const table of [events, seenIds, threadMessages, traces, photos, inputs, jobs, proposals]) {
      db.delete(table).where(eq(table.conversationId, id)).run();
    }
    db.delete(conversations).where(eq(conversations.id, id)).run();
  });
  store.dropCache();
  readers.endAllBut([]);
  platform.wakeAt(null);
}
