import type { Obstacle } from "../../schema/api/widget.ts";
import { ok, type Result } from "../../schema/result.ts";
import type { Concern } from "../../schema/stored/conversation-state.ts";
import type { ChatContext } from "./chat-context.ts";
import { closeThread } from "./context/thread.ts";
import { escalate, plainEscalation } from "./handoff/modes.ts";
import { countMessage } from "./messages.ts";
import { addJob } from "./store/queues.ts";
import { speak } from "./turn/effects.ts";
import { finishTurn } from "./turn/turn.ts";

// What a customer can ask for at any time, with no model. Each runs inside a write.

const OBSTACLES: Record<Obstacle, string> = {
  gift: "they say that it was a gift, so the order is under someone else's address",
  lost_mailbox: "they say that they can no longer read the mailbox that they ordered with",
};

export function askForPerson(chat: ChatContext, cannotVerify?: Obstacle | null): Result<null, "rate_limited"> {
  const { mode, handBack, customer } = chat.state;
  // The first request always gets through; only asking and withdrawing over and over is limited.
  const counted = mode === "agent" && handBack ? countMessage(chat) : ok(null);
  if (!counted.ok) return counted;
  if (cannotVerify && mode === "agent" && !customer) {
    chat.tell(`verification.${cannotVerify}`);
    escalate(chat, { ...plainEscalation("verification_failed"), failure: OBSTACLES[cannotVerify] });
  } else {
    escalate(chat, plainEscalation("customer_request"));
  }
  chat.store.update({ turnOpen: true });
  return counted;
}

/** Ends the model's turn and keeps what it had written. A Confirm or a ticket is a job, which this never touches. */
export function stopReply(chat: ChatContext): void {
  const { turn } = chat.state;
  if (!turn || !chat.model || turn.servedBy === "guided" || turn.returnedHandoff) return;
  chat.interrupt();
  if (chat.draft) speak(chat, { messageId: chat.draft.messageId, text: chat.draft.text.trim() });
  else chat.tell("chat.stopped");
  chat.draft = null;
  abandonTurn(chat);
}

/** Ends the turn with its work undone, so that the next message is routed afresh. */
export function abandonTurn(chat: ChatContext): void {
  finishTurn(chat);
  // Half a reply, or a call with no result, cannot be sent back. The next thread reads the text in its brief.
  closeThread(chat);
  const waiting = chat.state.concerns.filter(({ needsVerification }) => needsVerification);
  chat.store.update({ concerns: waiting.map((concern): Concern => ({ ...concern, state: "waiting" })) });
}

export function rateChat(chat: ChatContext, score: number): Result<null, "rate_limited"> {
  const counted = countMessage(chat);
  if (!counted.ok) return counted;
  chat.store.append({ type: "rated", score });
  addJob(chat, { type: "report", turnId: crypto.randomUUID(), usage: [], rating: score });
  return counted;
}
