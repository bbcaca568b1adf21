import { and, eq } from "drizzle-orm";
import type { MailDraft, ReplyPart } from "../../../schema/stored/mail-state.ts";
import { events } from "../../../schema/tables/conversation/logs.ts";
import { proposals } from "../../../schema/tables/conversation/work.ts";
import type { ChatContext } from "../chat-context.ts";
import { closeThread } from "../context/thread.ts";
import { findProposal } from "../proposals/proposals.ts";

/**
 * Makes it as if these parts of a reply, all stored after `since`, had never been said. Nobody has seen them, as
 * they are not settled. Gives what their cards were made from.
 */
export function takeBack(chat: ChatContext, since: number, parts: ReplyPart[]): MailDraft["cards"] {
  const { store } = chat;
  const cards: MailDraft["cards"] = {};
  if (parts.length === 0) return cards;
  const remove = (seq: number): void =>
    void store.db
      .delete(events)
      .where(and(eq(events.conversationId, store.id), eq(events.seq, seq)))
      .run();

  for (const part of parts) {
    remove(part.seq);
    const card = part.type === "proposal" && findProposal(chat, part.proposalId);
    if (!card) continue;
    cards[card.id] = { assessment: card.assessment, proposer: card.proposer };
    store.db.delete(proposals).where(eq(proposals.id, card.id)).run();
  }
  for (const event of store.eventsAfter(since)) {
    if (event.type !== "proposal_closed") continue;
    const isUnsent = event.proposalId in cards;
    // The card that the customer has holds until its successor is really sent.
    const holdsAgain = !isUnsent && event.state === "superseded" && chat.state.mode !== "staff";
    if (isUnsent || holdsAgain) remove(event.seq);
    if (holdsAgain) store.db.update(proposals).set({ state: "open" }).where(eq(proposals.id, event.proposalId)).run();
  }
  // The model's next brief is then made from the log alone.
  closeThread(chat);
  store.update({ questions: [], askedToClarify: false, memory: null });
  return cards;
}
