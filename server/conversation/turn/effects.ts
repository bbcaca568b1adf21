import type { EventOf } from "../../../schema/domain/events.ts";
import type { Effect } from "../../ports/tool.ts";
import type { ChatContext } from "../chat-context.ts";
import { noteAssessment, noteAttempt, noteOrders } from "../context/case-facts.ts";
import { names } from "../context/read-ahead.ts";
import { closeThread } from "../context/thread.ts";
import { escalate, giveUp, handOver, refer } from "../handoff/modes.ts";
import { noteChargeback } from "../handoff/tickets-beside.ts";
import { requireVerification } from "../identity/verification.ts";
import { lacksPhoto, noteComplaint } from "../proposals/complaints.ts";
import { propose, withdrawProposal } from "../proposals/proposals.ts";
import { addJob } from "../store/queues.ts";
import { assignConcern, endRun, runningConcern, updateConcern } from "./concerns.ts";
import { sayFixed } from "./fixed-sentences.ts";
import { currentTurn, TURN_LIMITS, updateTurn } from "./turn.ts";

type Ending = Extract<Effect, { type: "transfer" | "escalate" }>;

export function endsRun(effect: Effect): effect is Ending {
  return effect.type === "transfer" || effect.type === "escalate";
}

/** The first transfer or escalation comes last, so that it carries every fact noted beside it. */
export function applyEffects(chat: ChatContext, effects: Effect[]): void {
  for (const effect of effects) {
    if (!endsRun(effect)) apply(chat, effect);
  }
  const ending = effects.find(endsRun);
  if (ending?.type === "escalate") escalate(chat, ending.escalation);
  if (ending?.type === "transfer") transfer(chat, ending.specialist, ending.brief);
}

function apply(chat: ChatContext, effect: Exclude<Effect, Ending>): void {
  switch (effect.type) {
    case "say": {
      const { citations } = currentTurn(chat);
      speak(chat, {
        messageId: crypto.randomUUID(),
        text: effect.text,
        prompt: effect.prompt,
        guided: true,
        citations,
      });
      updateTurn(chat, { citations: [] });
      break;
    }
    case "require_verification": {
      requireVerification(chat);
      const concern = runningConcern(chat);
      if (concern) updateConcern(chat, concern.specialist, { needsVerification: true });
      updateTurn(chat, { answered: true });
      break;
    }
    case "show_order":
      chat.store.append({ type: "order", order: effect.card });
      updateTurn(chat, { answered: true });
      break;
    case "propose": {
      const { action } = effect.assessment;
      if (!action) throw new Error("A proposal needs a quoted action");
      propose(chat, { ...effect.assessment, action }, runningConcern(chat)?.specialist ?? null);
      updateTurn(chat, { answered: true });
      break;
    }
    case "withdraw_card":
      if (withdrawProposal(chat, effect.proposalId)) sayFixed(chat, "outcome", ["fixed.declined"]);
      updateTurn(chat, { answered: true });
      break;
    case "ask_again":
      noteComplaint(chat, effect.assessment, "with_staff");
      addJob(chat, { type: "add_evidence", about: effect.assessment.action });
      updateTurn(chat, { answered: true });
      break;
    case "cite": {
      const known = currentTurn(chat).citations;
      const added = effect.citations.filter(({ id }) => !known.some((citation) => citation.id === id));
      updateTurn(chat, { citations: [...known, ...added] });
      break;
    }
    case "uncite":
      updateTurn(chat, { citations: currentTurn(chat).citations.filter(({ id }) => effect.keep.includes(id)) });
      break;
    case "refer":
      refer(chat, effect.escalation);
      break;
    case "note_chargeback":
      noteChargeback(chat);
      break;
    case "handoff_returned":
      updateTurn(chat, { returnedHandoff: effect.escalation });
      break;
    case "handoff_questioned":
      updateTurn(chat, { handoffQuestioned: true });
      break;
    case "note_orders":
      noteOrders(chat, effect.orders, effect.focus);
      break;
    case "note_assessment":
      if (!effect.assessment.withStaff) noteAssessment(chat, effect.assessment);
      if (lacksPhoto(effect.assessment)) noteComplaint(chat, effect.assessment, "quoted");
      break;
    case "note_attempt":
      noteAttempt(chat, effect.attempt);
      break;
  }
}

/** Stores a message from the agent. */
export function speak(
  chat: ChatContext,
  { citations = [], ...message }: Pick<EventOf<"message">, "messageId" | "text" | "citations" | "prompt" | "guided">,
): void {
  chat.store.append({ type: "message", author: "agent", ...message, ...(citations.length > 0 && { citations }) });
  updateTurn(chat, { answered: true });
}

/** A concern may be sent back once. The same hop twice means that nobody will take it. */
function transfer(chat: ChatContext, to: string, brief: string): void {
  const { transfers, returnedHandoff } = currentTurn(chat);
  const { specialist: from = "", parts, orderIds } = runningConcern(chat) ?? {};
  const hop = `${from}>${to}`;
  if (returnedHandoff) handOver(chat, returnedHandoff);
  if (!chat.state.turn) return;
  if (transfers.includes(hop) || transfers.length >= TURN_LIMITS.transfers) {
    giveUp(chat, `no specialist would take the request (${[...transfers, hop].join(", ").replaceAll(">", " to ")})`);
  } else {
    chat.store.trace({ type: "transfer", from, to, brief });
    endRun(chat);
    closeThread(chat);
    // An order that has been read stays in question, and must not keep the one that the brief is about from being read.
    const meant = orderIds?.filter((number) => !chat.state.customer || names(brief, number));
    assignConcern(chat, to, brief, "pending", { parts, orderIds: meant });
    updateTurn(chat, { transfers: [...transfers, hop] });
  }
}
