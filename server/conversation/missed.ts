import type { StoredEvent } from "../../schema/domain/events.ts";
import type { MissedMailJob } from "../../schema/stored/conversation-state.ts";
import type { MissedNews } from "../ports/shop-api.ts";
import type { ChatContext } from "./chat-context.ts";
import { contactOf } from "./identity/contact.ts";
import { isWithheld } from "./identity/visibility.ts";
import { isByMail } from "./mail/state.ts";
import { addJob } from "./store/queues.ts";

/** Time for a channel to say that it has shown something, and for a second reply to join the first. */
const MAIL_AFTER_MS = 30_000;

/** Keeps a mail of the longest replies within one stored value. */
const MOST_PER_MAIL = 10;

function isNews(event: StoredEvent): event is MissedNews["events"][number] {
  return event.type === "message" || event.type === "receipt";
}

/** Runs `work`. The messages and receipts that it stores are mailed unless the customer sees them in time. */
export function mailIfMissed(chat: ChatContext, work: () => void): void {
  const before = chat.state.lastSeq;
  work();
  const added = chat.store.eventsAfter(before).filter(isNews);
  if (added.length === 0 || isByMail(chat)) return;
  const { unseen } = chat.state;
  const seqs = [...(unseen?.seqs ?? []), ...added.map(({ seq }) => seq)];
  chat.store.update({ unseen: { seqs, dueAt: unseen?.dueAt ?? chat.platform.now() + MAIL_AFTER_MS } });
}

/** For a channel that has shown the customer the events up to `through`. Call inside a write. */
export function noteSeen(chat: ChatContext, through: number): void {
  const { store, state } = chat;
  if (!state.unseen) return;
  const seqs = state.unseen.seqs.filter((seq) => seq > through || isWithheld(chat, seq));
  store.update({ unseen: seqs.length > 0 ? { ...state.unseen, seqs } : null });
}

/** With no address, the news waits for one. */
export function missedMailDueAt(chat: ChatContext): number {
  return chat.state.unseen && contactOf(chat).email !== null ? chat.state.unseen.dueAt : Infinity;
}

export function queueMissedMail(chat: ChatContext): void {
  const seqs = chat.state.unseen?.seqs ?? [];
  for (let from = 0; from < seqs.length; from += MOST_PER_MAIL) {
    addJob(chat, { type: "mail_missed", seqs: seqs.slice(from, from + MOST_PER_MAIL) });
  }
  chat.store.update({ unseen: null });
}

export async function mailMissed(chat: ChatContext, { seqs }: MissedMailJob): Promise<void> {
  const { email, proven } = contactOf(chat);
  if (email === null) return;
  const news = chat.store
    .eventsAfter(Math.min(...seqs) - 1)
    .filter(isNews)
    .filter(({ seq }) => seqs.includes(seq));
  const events = news.filter(
    (event) =>
      event.type !== "receipt" ||
      event === news.findLast((other) => other.type === "receipt" && other.entryId === event.entryId),
  );
  const { locale, ticketId } = chat.state;
  await chat.shop.mailMissed({ conversationId: chat.store.id, email, proven, locale, ticketId, events });
}
