import type { ImageBlockParam, MessageParam } from "@anthropic-ai/sdk/resources/messages";
import { asc, eq, sql } from "drizzle-orm";
import { prepared } from "../../../schema/prepared.ts";
import type { Thread } from "../../../schema/stored/conversation-state.ts";
import { threadMessages } from "../../../schema/tables/conversation/logs.ts";
import type { ChatContext } from "../chat-context.ts";
import { conversationId } from "../store/queries.ts";

const insertMessage = prepared((db) =>
  db.insert(threadMessages).values({ conversationId, message: sql.placeholder("message") }),
);
const selectMessages = prepared((db) =>
  db
    .select({ message: threadMessages.message })
    .from(threadMessages)
    .where(eq(threadMessages.conversationId, conversationId))
    .orderBy(asc(threadMessages.id)),
);

// A thread's messages are only ever appended: thinking blocks are signed against all that precedes them.

export function openThread(chat: ChatContext, thread: Thread, brief: string, photos: ImageBlockParam[]): void {
  closeThread(chat);
  chat.store.update({ thread });
  appendText(chat, brief, photos);
}

export function closeThread({ store }: ChatContext): void {
  if (!store.state.thread) return;
  store.db.delete(threadMessages).where(eq(threadMessages.conversationId, store.id)).run();
  store.update({ thread: null });
}

export function appendMessage({ store }: ChatContext, message: MessageParam): void {
  insertMessage(store.db).run({ conversationId: store.id, message });
}

export function appendText(chat: ChatContext, text: string, photos: ImageBlockParam[] = []): void {
  appendMessage(chat, { role: "user", content: [...photos, { type: "text", text }] });
}

/** What code has said for the specialist stands as its own reply, so the thread reads as the customer saw the chat. */
export function appendSaid(chat: ChatContext, text: string): void {
  if (text !== "") appendMessage(chat, { role: "assistant", content: [{ type: "text", text }] });
}

export function readThread({ store }: ChatContext): MessageParam[] {
  return selectMessages(store.db)
    .all({ conversationId: store.id })
    .map(({ message }) => message);
}
