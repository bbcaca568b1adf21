import type { TicketJob } from "../../../schema/stored/conversation-state.ts";
import type { ChatContext } from "../chat-context.ts";
import { noteVisitorsTicket } from "../identity/visibility.ts";
import { addJob } from "../store/queues.ts";
import { showControlsAgain } from "./modes.ts";

/** Tells the customer of the ticket that has their matter, which is not the job's own if it joined an open one. */
export function announceTicket(chat: ChatContext, job: TicketJob, ticketId: string | null): void {
  if (ticketId === null) {
    chat.tell("request.already");
    return;
  }
  const { customer } = chat.state;
  if (!job.customer && customer) addJob(chat, { type: "identify_ticket", ticketId, customer });
  if (!job.customer && chat.state.withheld?.ticketIds.includes(job.ticketId)) noteVisitorsTicket(chat, ticketId);
  if (job.holdsChat) {
    holdChat(chat, job.ticketId, ticketId);
    return;
  }
  chat.store.append({ type: "ticket_opened", ticketId, ...(ticketId !== job.ticketId && { again: true }) });
  if (!job.confirmed) showControlsAgain(chat);
}

/** The customer may have left the queue, or staff may have stepped in, while the Shop was asked. */
function holdChat(chat: ChatContext, asked: string, ticketId: string): void {
  const { store, state } = chat;
  if (state.ticketId === asked) {
    store.update({ ticketId });
    if (state.mode === "queued") store.append({ type: "escalated", ticketId });
  } else if (ticketId !== asked && state.mode === "agent") {
    addJob(chat, { type: "withdraw_ticket", ticketId });
  } else if (ticketId !== asked) {
    const waiting = state.waitingTickets.map((other) => (other.ticketId === asked ? { ...other, ticketId } : other));
    store.update({ waitingTickets: waiting.filter((other) => other.ticketId !== state.ticketId) });
  }
}
