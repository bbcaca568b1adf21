import type { Escalation } from "../../schema/case-facts.ts";
import type { Chat } from "./chat.ts";
import { runningConcern, updateConcern } from "./concerns.ts";
import { escalate } from "./modes.ts";
import { fitsInRow } from "./store.ts";
import { closeThread } from "./thread.ts";
import { currentTurn, updateTurn } from "./turn.ts";

/** A handoff silences the agent, so one that can wait a moment lets the message's other concerns be answered first. */
export function escalateAfterOthers(chat: Chat, escalation: Escalation): void {
  const running = runningConcern(chat);
  const othersWait = chat.state.concerns.some(({ state }) => state === "pending");
  const isUrgent = escalation.reason === "customer_request" || escalation.reason === "sensitive";
  const held = { escalation, focus: chat.state.facts.focus };
  if (!running || !othersWait || isUrgent || currentTurn(chat).heldHandoff || !fitsInRow(held)) {
    escalate(chat, escalation);
    return;
  }
  updateConcern(chat, running.specialist, { state: "waiting" });
  closeThread(chat);
  updateTurn(chat, { heldHandoff: held, returnedHandoff: null });
}
