import type { MailState } from "../../../schema/stored/mail-state.ts";
import type { ConversationStore } from "../store/store.ts";

type StoredChat = { store: ConversationStore } & Pick<ConversationStore, "state">;

/** The customer reads what the chat says in their inbox, and no browser shows it. */
export function isByMail({ state: { mail } }: StoredChat): boolean {
  return mail !== null && !mail.inChat;
}

export function updateMail({ store, state: { mail } }: StoredChat, changes: Partial<MailState>): void {
  if (mail) store.update({ mail: { ...mail, ...changes } });
}
