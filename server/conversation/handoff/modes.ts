import type { HandoffReason } from "../../../schema/domain/handoff-fields.ts";
import type { Escalation } from "../../../schema/stored/case-facts.ts";
import type { Concern } from "../../../schema/stored/conversation-state.ts";
import { silencesAgent } from "../../rules/tickets/silence.ts";
import type { ChatContext } from "../chat-context.ts";
import { closeThread } from "../context/thread.ts";
import { isTicketWithheld, noteVisitorsTicket } from "../identity/visibility.ts";
import { closeOpenProposals } from "../proposals/proposals.ts";
import { addInput, addJob, takeInputs } from "../store/queues.ts";
import { fitsInRow } from "../store/store.ts";
import { beginTurn, finishTurn, updateTurn } from "../turn/turn.ts";
import { ticketsBeside } from "./tickets-beside.ts";

/** A handoff that code describes from the case facts. */
export function plainEscalation(reason: HandoffReason): Escalation {
  return { reason, rootCause: null, recommendation: null, order: null, lines: null };
}

/** Stops the agent in mid-step, and drops all that it was in the middle of. */
export function dropAgentWork(chat: ChatContext): void {
  chat.interrupt();
  finishTurn(chat);
  takeInputs(chat);
  closeThread(chat);
  const guided = chat.state.guided && { task: null, prompt: null };
  chat.store.update({ concerns: [], guided, askedToClarify: false });
}

/** The customer's own steps into the queue, which they may take back. After a failure, to go on would fail again. */
const CHOSEN: HandoffReason[] = ["customer_request", "verification_failed"];

/** What waited for the customer's answer, for when they leave the queue. */
function unfinishedWork({
  state: { concerns, guided },
}: ChatContext): Pick<ChatContext["state"], "concerns" | "guided"> {
  const waiting = concerns.filter(({ needsVerification }) => needsVerification);
  return {
    concerns: waiting.map((concern): Concern => ({ ...concern, state: "waiting" })),
    guided: guided && { task: guided.task?.waitingFor ? guided.task : null, prompt: null },
  };
}

/** Only the latest message's controls are live, so guided mode shows its own again after anyone else has written. */
export function showControlsAgain(chat: ChatContext): void {
  const { mode, turn, guided } = chat.state;
  if (mode === "agent" && !turn && (guided || !chat.model)) beginTurn(chat);
}

/** The agent falls silent at once. The customer hears that they are in the queue when the ticket exists. */
export function escalate(chat: ChatContext, escalation: Escalation, unsorted: string[] = []): void {
  const { mode, customer, concerns, withdrawnTicketId } = chat.state;
  if (mode !== "agent") return;
  const ticketId = withdrawnTicketId ?? crypto.randomUUID();
  noteVisitorsTicket(chat, ticketId);
  addJob(chat, {
    type: "open_ticket",
    ticketId,
    again: withdrawnTicketId !== null,
    holdsChat: true,
    customer,
    escalation: storable(escalation),
    confirmed: null,
    openConcerns: [...concerns.map(({ summary }) => summary), ...unsorted].filter((summary) => summary !== ""),
  });
  const kept = CHOSEN.includes(escalation.reason) ? unfinishedWork(chat) : {};
  dropAgentWork(chat);
  chat.store.update({ ...kept, mode: "queued", ticketId, withdrawnTicketId: null, turnOpen: true });
}

/** Staff get one matter, and the agent keeps the chat. The customer is told when the ticket exists. */
export function refer(chat: ChatContext, escalation: Escalation): void {
  const ticketId = crypto.randomUUID();
  noteVisitorsTicket(chat, ticketId);
  addJob(chat, {
    type: "open_ticket",
    ticketId,
    holdsChat: false,
    customer: chat.state.customer,
    escalation: storable(escalation),
    confirmed: null,
    openConcerns: [],
  });
  updateTurn(chat, { answered: true, returnedHandoff: null, handoffQuestioned: false });
}

/** For a handoff that was sent back, and that its specialist did not make again. */
export function handOver(chat: ChatContext, escalation: Escalation): void {
  if (silencesAgent(escalation.reason)) escalate(chat, escalation);
  else refer(chat, escalation);
}

function storable(escalation: Escalation): Escalation {
  return fitsInRow(escalation) ? escalation : { ...escalation, order: null };
}

/** The turn cannot be finished: a fixed notice and one ticket. */
export function giveUp(chat: ChatContext, cause: string, reason: HandoffReason = "no_progress"): void {
  chat.tell("chat.failed");
  escalate(chat, { ...plainEscalation(reason), failure: cause });
}

export function withdrawEscalation(chat: ChatContext): void {
  const { mode, ticketId } = chat.state;
  if (mode !== "queued" || !ticketId) return;
  addJob(chat, { type: "withdraw_ticket", ticketId });
  // Asking again would put an unverified visitor's handoff in place of the customer's.
  // A ticket that they had only joined stays open, and can be joined again.
  if (!isTicketWithheld(chat, ticketId) && !ticketsBeside(chat).includes(ticketId))
    chat.store.update({ withdrawnTicketId: ticketId });
  release(chat, ticketId, null, true);
  // They may have verified while they waited.
  if (chat.state.customer && chat.state.concerns.length > 0) {
    addInput(chat, { type: "verified" });
    chat.store.update({ turnOpen: true });
  }
}

export function takeOver(chat: ChatContext, ticketId: string): void {
  const { mode, ticketId: holder, waitingTickets } = chat.state;
  const displaced = mode !== "agent" && holder ? [{ ticketId: holder, mode }] : [];
  chat.store.update({
    waitingTickets: [...waitingTickets, ...displaced].filter((other) => other.ticketId !== ticketId),
  });
  if (mode !== "staff") {
    dropAgentWork(chat);
    // An answer about an invoice must not take away the card for a cancellation.
    const isOtherMatter = mode === "agent" && ticketsBeside(chat).includes(ticketId);
    if (!isOtherMatter) closeOpenProposals(chat);
    chat.store.append({ type: "mode_changed", mode: "staff" });
  }
  // Once staff have answered, to ask for a person is a new call on them, with its own ticket and alert.
  chat.store.update({ mode: "staff", ticketId, withdrawnTicketId: null });
}

/** Staff step in unasked. The customer never joins the queue, and the ticket is there to release the chat again. */
export function yieldToStaff(chat: ChatContext, staffName: string): void {
  closeOpenProposals(chat, { mailedToo: true });
  if (chat.state.mode !== "agent") return;
  const { turnOpen } = chat.state;
  const rootCause = `${staffName} took this chat over from the agent.`;
  escalate(chat, { ...plainEscalation("no_progress"), takeover: true, rootCause });
  if (chat.state.ticketId) takeOver(chat, chat.state.ticketId);
  chat.store.update({ turnOpen });
}

/** For a hand-back that finds the agent already at work, as after an approval. It is read in the next brief. */
function instructAgent(chat: ChatContext, instruction: string): void {
  chat.store.update({ handBack: { instruction } });
  if (!chat.state.turn) closeThread(chat);
}

/** A ticket no longer wants the chat. The agent has it again only when no other does. */
export function release(chat: ChatContext, ticketId: string, instruction: string | null, resumes = false): void {
  const { store } = chat;
  const { mode, ticketId: holder } = chat.state;
  const others = chat.state.waitingTickets.filter((other) => other.ticketId !== ticketId);
  const next = holder === ticketId ? others.pop() : undefined;
  store.update({ waitingTickets: others });
  if (holder === ticketId && !next) {
    // Staff have dealt with what the customer wanted, even if they wrote nothing.
    if (!resumes) dropAgentWork(chat);
    store.update({ mode: "agent", ticketId: null, handBack: { instruction } });
    store.append({ type: "mode_changed", mode: "agent" });
    showControlsAgain(chat);
    return;
  }
  if (next) store.update(next);
  if (next?.mode === "queued") store.append({ type: "escalated", ticketId: next.ticketId });
  if (instruction && mode === "agent") instructAgent(chat, instruction);
}
