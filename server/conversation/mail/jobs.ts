import type { EventOf, StoredEvent } from "../../../schema/domain/events.ts";
import type { Handoff } from "../../../schema/domain/handoff-fields.ts";
import type { MailJob } from "../../../schema/stored/mail-state.ts";
import type { MailedEvent } from "../../ports/mail-replies.ts";
import type { ChatContext } from "../chat-context.ts";
import { buildReferral } from "../handoff/handoff.ts";
import { plainEscalation } from "../handoff/modes.ts";
import { openProposals } from "../proposals/proposals.ts";

const MAILED = new Set<StoredEvent["type"]>([
  "message",
  "order",
  "proposal",
  "receipt",
  "verification_required",
  "escalated",
  "ticket_opened",
]);

export function isForTheCustomer(event: StoredEvent): event is MailedEvent {
  return MAILED.has(event.type) && !(event.type === "message" && event.author === "customer");
}

/** Whoever answers a card with "yes, confirm" needs its link again, and the agent cannot write one. */
function waitingCards(chat: ChatContext, to: string, said: MailedEvent[]): EventOf<"proposal">[] {
  const answer = said.find(
    (event) => event.type === "message" && event.author === "agent" && event.fixed !== "outcome",
  );
  const open = openProposals(chat).flatMap(({ id, mailedTo }) => (mailedTo?.email === to ? id : []));
  if (!answer || open.length === 0) return [];
  return chat.store
    .eventsAfter(0)
    .filter((event) => event.type === "proposal")
    .filter(({ seq, proposalId }) => open.includes(proposalId) && said.every((event) => seq < event.seq));
}

export async function runMailJob(chat: ChatContext, job: MailJob): Promise<null> {
  const { shop, store } = chat;
  const { locale } = chat.state;
  if (job.type === "mail_reply") {
    const { to, seqs, ticketId } = job;
    const events = store
      .eventsAfter(Math.min(...seqs) - 1)
      .filter(isForTheCustomer)
      .filter(({ seq }) => seqs.includes(seq));
    await shop.mailReply({
      conversationId: store.id,
      to,
      locale,
      ticketId,
      events,
      waiting: waitingCards(chat, to, events),
    });
  } else if (job.type === "draft_ticket") {
    const handoff = await draftHandoff(chat, job);
    await shop.draftWaits({ id: job.ticketId, conversationId: store.id, handoff, locale }, job.draftId);
  } else {
    await shop.draftEnded(job.end);
  }
  return null;
}

/** It holds none of the draft's words, since a ticket goes to outside queues and into the customer's export. */
async function draftHandoff(
  chat: ChatContext,
  { ticketId, customer }: Extract<MailJob, { type: "draft_ticket" }>,
): Promise<Handoff> {
  const recommendation = { type: "reply", summary: "Send the draft, edit it or discard it." } as const;
  const rootCause = "The customer wrote by mail, and the agent drafted a reply for a person to send.";
  const { handoff } = await buildReferral(chat, {
    type: "open_ticket",
    ticketId,
    holdsChat: false,
    customer,
    escalation: { ...plainEscalation("needs_approval"), rootCause, recommendation },
    confirmed: null,
    openConcerns: [],
  });
  return { ...handoff, draft: true, recommendedAction: { ...recommendation, action: null } };
}
