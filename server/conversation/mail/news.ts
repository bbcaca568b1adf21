import type { ChatContext } from "../chat-context.ts";
import { updateMail } from "./state.ts";

const NEWS = ["message", "receipt", "verification_required"];

/** Runs `work`, which stores an update from the Shop in a chat that is answered by mail. */
export function markAsNews(chat: ChatContext, isMailed: boolean, work: () => void): void {
  const before = chat.state.lastSeq;
  work();
  const { news = [], passedOver = [] } = chat.state.mail ?? {};
  const added = chat.store.eventsAfter(before);
  const told = added.filter(({ type }) => isMailed && NEWS.includes(type)).map(({ seq }) => seq);
  const rest = added.map(({ seq }) => seq).filter((seq) => !told.includes(seq));
  updateMail(chat, { news: [...news, ...told], passedOver: [...passedOver, ...rest] });
}
