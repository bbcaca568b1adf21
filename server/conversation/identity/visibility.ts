import type { StoredEvent } from "../../../schema/domain/events.ts";
import type { ShopUpdate } from "../../ports/conversation-api.ts";
import type { ConversationStore } from "../store/store.ts";

// Once verification has lapsed, anyone may be at the other end. What was the customer's is withheld until they verify again.

type StoredChat = { store: ConversationStore } & Pick<ConversationStore, "state">;

/** Call as verification lapses. */
export function withholdThePast({ store, state }: StoredChat): void {
  store.update({ withheld: { through: state.lastSeq, seqs: [], ticketIds: [] } });
}

/** Runs `work`, which stores the Shop's news. While verification has lapsed, that news is the customer's too. */
export function withholdNews(chat: StoredChat, update: ShopUpdate, work: () => void): void {
  const { withheld, lastSeq } = chat.state;
  work();
  if (!withheld || isForTheVisitor(chat, update)) return;
  const added = chat.store.eventsAfter(lastSeq).map(({ seq }) => seq);
  chat.store.update({ withheld: { ...withheld, seqs: [...withheld.seqs, ...added] } });
}

/** Call as a ticket begins. Staff then know that they are writing to someone unverified. */
export function noteVisitorsTicket({ store, state: { withheld } }: StoredChat, ticketId: string): void {
  if (!withheld || withheld.ticketIds.includes(ticketId)) return;
  store.update({ withheld: { ...withheld, ticketIds: [...withheld.ticketIds, ticketId] } });
}

/** Any ticket that did not begin in this chat since the lapse is the customer's. */
export function isTicketWithheld({ state: { withheld } }: StoredChat, ticketId: string): boolean {
  return withheld !== null && !withheld.ticketIds.includes(ticketId);
}

function isForTheVisitor(chat: StoredChat, update: ShopUpdate): boolean {
  if (update.type === "verification_requested" || update.type === "request_news") return true;
  return update.type === "staff_reply" && !isTicketWithheld(chat, update.ticketId);
}

export function isWithheld({ state: { withheld } }: StoredChat, seq: number): boolean {
  return withheld !== null && (seq <= withheld.through || withheld.seqs.includes(seq));
}

/** The event as a visitor may have it now. A type that is not named here is hidden. */
export function asShown(chat: StoredChat, event: StoredEvent): StoredEvent {
  if (!chat.state.withheld) return event;
  const { seq, at } = event;
  const hidden = { seq, at, type: "hidden" } as const;
  switch (event.type) {
    case "escalated":
    case "mode_changed":
    case "verification_lapsed":
    case "rated":
      return event;
    case "ticket_opened":
      return isTicketWithheld(chat, event.ticketId) ? hidden : event;
    case "turn_ended":
      return { seq, at, type: event.type };
    case "verification_required":
      return isWithheld(chat, seq) ? hidden : { ...event, email: null };
    case "message":
    case "photo":
    case "code_sent":
      return isWithheld(chat, seq) ? hidden : event;
    default:
      return hidden;
  }
}
