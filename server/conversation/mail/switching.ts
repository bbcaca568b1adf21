import type { MailState } from "../../../schema/stored/mail-state.ts";
import type { ChatContext } from "../chat-context.ts";
import { closeThread } from "../context/thread.ts";
import { queueMissedMail } from "../missed.ts";
import { settleOutdatedDraft } from "./drafts.ts";
import { isByMail, settledSeq, updateMail } from "./state.ts";

/** From now on, all that the chat says leaves by mail. Call inside a write. */
export function goOnByMail(chat: ChatContext, { to, subject }: Pick<MailState, "to" | "subject">): void {
  const { mail, lastSeq } = chat.state;
  if (!isByMail(chat)) {
    queueMissedMail(chat);
    forgetTheChannel(chat);
    const fresh = { inChat: false, through: lastSeq, news: [], passedOver: [], answers: null };
    chat.store.update({ guided: null, mail: { to, subject, draft: null, draftTicketId: null, ...mail, ...fresh } });
  }
  updateMail(chat, { to, subject });
}

/** The customer has turned to a browser, where the agent answers for itself. Call inside a write. */
export function goOnInChat(chat: ChatContext): void {
  if (!isByMail(chat)) return;
  const settled = settledSeq(chat);
  forgetTheChannel(chat);
  updateMail(chat, { inChat: true, draft: null });
  settleOutdatedDraft(chat);
  chat.store.announceAfter(settled);
}

/** A thread's brief says how the customer reads. */
function forgetTheChannel(chat: ChatContext): void {
  if (!chat.state.turn) closeThread(chat);
}
