import type { MailState } from "../../../schema/stored/mail-state.ts";
import type { ConversationStore } from "../store/store.ts";

type StoredChat = { store: ConversationStore } & Pick<ConversationStore, "state">;

/** The customer reads what the chat says in their inbox. A browser that also holds it is shown only what was sent. */
export function isByMail({ state: { mail } }: StoredChat): boolean {
  return mail !== null && !mail.inChat;
}

export function updateMail({ store, state: { mail } }: StoredChat, changes: Partial<MailState>): void {
  if (mail) store.update({ mail: { ...mail, ...changes } });
}

/** The last event that may be shown or reported. In a chat that is answered by mail, a later one may yet become a draft. */
export function settledSeq(chat: StoredChat): number {
  return (isByMail(chat) ? chat.state.mail?.through : null) ?? chat.state.lastSeq;
}
