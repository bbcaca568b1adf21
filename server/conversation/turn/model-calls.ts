import type { ModelHealth } from "../../../schema/api/model-status.ts";
import type { AgentUsage, Usage } from "../../../schema/stored/trace.ts";
import type { ModelCall, ModelFailure, ModelReply, ModelResult } from "../../model/model.ts";
import { recover } from "../../model/recovery.ts";
import { pause } from "../../ports/waiting.ts";
import { MODEL_FAILURES } from "../../rules/tickets/staff-words.ts";
import type { ChatContext } from "../chat-context.ts";
import { closeThread } from "../context/thread.ts";
import { giveUp } from "../handoff/modes.ts";
import { keepPhotosFromModel } from "../store/photo-files.ts";
import { addJob } from "../store/queues.ts";
import { serveGuided } from "./budgets.ts";
import { commit, currentTurn, type TurnStep, unlessAborted, updateTurn } from "./turn.ts";

interface Attempt {
  agent: string;
  model: string;
  call(): Promise<ModelCall>;
  /** Stores a usable reply, or says why it is not usable after all. */
  accept(reply: ModelReply): ModelFailure | undefined;
  /** For a call that the turn can do without: runs after a failure, in place of the ladder. */
  doWithout?(): void;
}

/** One model call, counted against the turn. After a failure the turn is left ready for the next rung of the ladder. */
export async function attemptModelCall(
  step: TurnStep,
  { agent, model, call, accept, doWithout }: Attempt,
): Promise<void> {
  const { chat } = step;
  const startedAt = chat.platform.now();
  const { result, usage, microdollars: cost } = await call();
  if (step.signal.aborted && cost > 0) {
    // The turn has been reported without this call, which is billed all the same.
    const spent = addUsage([], agent, model, usage, cost);
    chat.store.write(() => {
      charge(chat, cost);
      addJob(chat, { type: "report", turnId: crypto.randomUUID(), usage: spent });
    });
  }
  let waitMs = 0;
  commit(step, () => {
    const summary = result.type === "reply" ? result.stop : result.detail;
    const ms = chat.platform.now() - startedAt;
    chat.store.trace({ type: "model", agent, model, outcome: summary, usage, microdollars: cost, ms });
    charge(chat, cost);
    const turn = currentTurn(chat);
    updateTurn(chat, { modelCalls: turn.modelCalls + 1, usage: addUsage(turn.usage, agent, model, usage, cost) });

    if (!doWithout) updateTurn(chat, { modelHealth: healthShownBy(result, currentTurn(chat).onFallback) });
    const failure = result.type === "reply" ? accept(result) : result;
    if (failure && doWithout) doWithout();
    else if (failure) waitMs = climbLadder(chat, failure);
    else if (chat.state.turn) updateTurn(chat, { failures: [] });
  });
  if (waitMs > 0) await unlessAborted(step.signal, pause(waitMs));
}

function charge({ store, state }: ChatContext, cost: number): void {
  store.update({ microdollars: state.microdollars + cost });
}

/** A fault counts only once the fallback has it too. A refusal or a bad request says nothing about other chats. */
function healthShownBy(result: ModelResult, onFallback: boolean): ModelHealth | undefined {
  if (result.type === "reply") return "up";
  const { fault, detail: cause } = result;
  return fault && (onFallback || fault === "region") ? { fault, cause } : undefined;
}

/** Returns how long to wait before the next attempt. */
function climbLadder(chat: ChatContext, failure: ModelFailure): number {
  const { failures, onFallback, modelCalls } = currentTurn(chat);
  const recovery = recover(failure, failures, onFallback);
  chat.log("warn", "Model call failed", { detail: failure.detail, next: recovery.type });
  updateTurn(chat, { failures: [...failures, failure.kind] });
  // A file that looks whole may still not decode, and every later call would be refused for it.
  if (failure.kind === "rejected" && !failure.fault) keepPhotosFromModel(chat);
  if (recovery.type === "fallback") updateTurn(chat, { onFallback: true, failures: [] });
  if (recovery.type === "new_thread") closeThread(chat);
  // Guided mode starts from the customer's message, so it cannot finish what a model has begun.
  if (recovery.type === "guided" && modelCalls === 1) serveGuided(chat);
  else if (recovery.type === "guided" || recovery.type === "give_up")
    giveUp(chat, MODEL_FAILURES[failure.kind], failure.kind === "refused" ? "sensitive" : "no_progress");
  return recovery.type === "retry" ? recovery.waitMs : 0;
}

function addUsage(all: AgentUsage[], agent: string, model: string, usage: Usage, cost: number): AgentUsage[] {
  const before = all.find((spent) => spent.agent === agent && spent.model === model);
  const after: AgentUsage = {
    agent,
    model,
    calls: (before?.calls ?? 0) + 1,
    microdollars: (before?.microdollars ?? 0) + cost,
    inputTokens: (before?.inputTokens ?? 0) + usage.inputTokens,
    cacheWriteTokens: (before?.cacheWriteTokens ?? 0) + usage.cacheWriteTokens,
    cacheReadTokens: (before?.cacheReadTokens ?? 0) + usage.cacheReadTokens,
    outputTokens: (before?.outputTokens ?? 0) + usage.outputTokens,
  };
  return [...all.filter((spent) => spent !== before), after];
}
