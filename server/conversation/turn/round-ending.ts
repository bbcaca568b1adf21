import type { OpenQuestion } from "../../../schema/stored/open-question.ts";
import type { ToolCall, ToolRun } from "../../ports/tool.ts";
import { carriedReply, hasMoreToDo } from "../../tools/loop-inputs.ts";
import type { ChatContext } from "../chat-context.ts";
import { type Supports, ungroundedFigures } from "../checks/figure-filter.ts";
import { withoutSourceTags } from "../checks/source-tags.ts";
import { showTrackedOrders } from "../context/read-ahead.ts";
import { appendSaid } from "../context/thread.ts";
import { endRun, runningConcern, updateConcern } from "./concerns.ts";
import { isToldByCode } from "./fixed-sentences.ts";
import { noteQuestion } from "./questions.ts";
import { sayReply } from "./reply.ts";
import { currentTurn } from "./turn.ts";

/** A reply's calls, and the runs of those that ran. */
export interface Round {
  calls: ToolCall[];
  runs: ToolRun[];
}

/** A call that failed will be made again, so its reply waits for that. */
export function sayCarriedReplies(chat: ChatContext, { calls, runs }: Round, grounds: Supports): void {
  for (const [position, call] of calls.entries()) {
    const written = carriedReply(call);
    const text = withoutSourceTags(written);
    if (text === "" || runs[position]?.isError !== false) continue;
    const soFar = chat.store.eventsAfter(currentTurn(chat).lastSeqAtStart);
    if (soFar.some((event) => event.type === "message" && event.author === "agent" && event.text === text)) continue;
    showTrackedOrders(chat, text);
    sayReply(chat, crypto.randomUUID(), written, ungroundedFigures(text, grounds));
  }
}

/**
 * Ends the run on what code has `said`, unless something else may have been asked. The router's list or the calls
 * themselves must rule that out: where neither does, the specialist is asked once more, and may stay silent.
 */
export function endRunIfAllIsSaid(chat: ChatContext, { calls, runs }: Round, said: string): void {
  const concern = runningConcern(chat);
  if (!concern || !chat.state.turn) return;
  const { returnedHandoff, citations, lastSeqAtStart } = chat.state.turn;
  const settled = runs.filter(({ effects }) => effects.some(isToldByCode)).length;
  if (settled === 0) return;
  // The form settles nothing: all that waits for it is still to do.
  const done = concern.needsVerification ? 0 : settled;
  const { parts } = concern;
  const flags = calls.map(hasMoreToDo);
  const isAll = parts === undefined ? flags.every((more) => more === false) : parts <= Math.max(done, 1);
  const isOwed = returnedHandoff !== null || citations.length > 0;
  if (isAll && !isOwed && settled === calls.length && !flags.includes(true)) {
    appendSaid(chat, said);
    // What it asked before this turn has had its answer.
    const isOpen = ({ specialist, seq }: OpenQuestion): boolean =>
      specialist !== concern.specialist || seq > lastSeqAtStart;
    chat.store.update({ questions: chat.state.questions.filter(isOpen) });
    // "Never mind" answers the card, and not what a colleague said before it.
    if (runs.some(({ effects }) => effects.some(({ type }) => type === "propose"))) noteQuestion(chat, said);
    endRun(chat);
  } else {
    // Work beyond the router's count shows that count to be wrong.
    updateConcern(chat, concern.specialist, {
      parts: parts !== undefined && parts > done ? parts - done : undefined,
    });
  }
}
