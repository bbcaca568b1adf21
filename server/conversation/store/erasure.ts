import { and, eq, sql } from "drizzle-orm";
import { SANDBOX_PREFIX } from "../../../schema/api/playground.ts";
import { canonicalEmail } from "../../../schema/domain/customer.ts";
import { conversations } from "../../../schema/tables/conversation/conversations.ts";
import { events, seenIds, threadMessages, traces } from "../../../schema/tables/conversation/logs.ts";
import { photoParts, photos } from "../../../schema/tables/conversation/photos.ts";
import { replayPoints } from "../../../schema/tables/conversation/replay-points.ts";
import { inputs, jobs, proposals } from "../../../schema/tables/conversation/work.ts";
import type { ChatContext } from "../chat-context.ts";
import { reportContact } from "../identity/contact.ts";
import { pendingJobs } from "./queues.ts";

/** A playground's calls change nothing, and once it has expired they never arrive. */
export function owesTheShop(chat: ChatContext): boolean {
  return !chat.store.id.startsWith(SANDBOX_PREFIX) && pendingJobs(chat).length > 0;
}

export function forgetAddress(chat: ChatContext, email: string): void {
  const { store } = chat;
  if (!store.exists || store.state.ownerEmail === email) return;
  store.write(() => {
    if (canonicalEmail(store.state.contactEmail ?? "") === email) reportContact(chat);
    for (const field of ["contactEmail", "claimedEmail"] as const) {
      if (canonicalEmail(store.state[field] ?? "") === email) store.update({ [field]: null });
    }
    store.db
      .update(events)
      .set({ event: sql`json_set(${events.event}, '$.email', 'someone@erased.invalid')` })
      .where(and(eq(events.conversationId, store.id), sql`lower(json_extract(${events.event}, '$.email')) = ${email}`))
      .run();
  });
}

/** Leaves a chat that was never started. */
export function eraseChat({ store, platform, channels }: ChatContext): void {
  const { db, id } = store;
  platform.transaction(() => {
    for (const table of [
      events,
      seenIds,
      threadMessages,
      traces,
      photos,
      photoParts,
      replayPoints,
      inputs,
      jobs,
      proposals,
    ]) {
      db.delete(table).where(eq(table.conversationId, id)).run();
    }
    db.delete(conversations).where(eq(conversations.id, id)).run();
  });
  store.dropCache();
  for (const channel of channels) channel.disconnect();
  platform.wakeAt(null);
}
