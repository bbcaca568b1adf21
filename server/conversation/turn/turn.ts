import type { Policy } from "../../../schema/domain/policy.ts";
import type { Turn } from "../../../schema/stored/conversation-state.ts";
import type { ToolContext } from "../../ports/tool.ts";
import type { ChatContext } from "../chat-context.ts";
import { photosOf } from "../proposals/complaints.ts";
import { cardsInReach } from "../proposals/proposals.ts";
import { addJob, takeInputs } from "../store/queues.ts";

/** For all of a turn's agents together. */
export const TURN_LIMITS = { modelCalls: 16, transfers: 3, ms: 120_000 };

/** One step of a turn. Once `signal` is aborted, the step may store nothing more. */
export interface TurnStep {
  chat: ChatContext;
  policy: Policy;
  signal: AbortSignal;
}

export function beginTurn(chat: ChatContext): void {
  chat.store.update({
    turn: {
      id: crypto.randomUUID(),
      startedAt: chat.platform.now(),
      lastSeqAtStart: chat.state.lastSeq,
      inputs: takeInputs(chat),
      servedBy: null,
      dispatched: false,
      modelCalls: 0,
      transfers: [],
      failures: [],
      onFallback: false,
      withdrewReply: false,
      answered: false,
      returnedHandoff: null,
      citations: [],
      usage: [],
    },
  });
}

export function currentTurn({ state }: ChatContext): Turn {
  if (!state.turn) throw new Error("No turn is running");
  return state.turn;
}

export function updateTurn(chat: ChatContext, changes: Partial<Turn>): void {
  chat.store.update({ turn: { ...currentTurn(chat), ...changes } });
}

export function finishTurn(chat: ChatContext): void {
  const { turn } = chat.state;
  if (!turn) return;
  addJob(chat, { type: "report", turnId: turn.id, usage: turn.usage, modelHealth: turn.modelHealth });
  chat.store.update({ turn: null });
}

/** Only guided mode knows what its buttons and forms were for, so a model takes over at the next typed message. */
export function answersGuidedMode(chat: ChatContext): boolean {
  const typed = currentTurn(chat).inputs.some(
    (input) => input.type === "message" && (!input.answer || input.answer.type === "suggestion"),
  );
  return chat.state.guided !== null && !typed;
}

/** A turn keeps the policy that it began with, so a publish takes effect at the next one. */
export async function policyForTurn(chat: ChatContext): Promise<Policy> {
  const turnId = currentTurn(chat).id;
  if (chat.terms?.turnId === turnId) return chat.terms.policy;
  const wantsModel = chat.model && !currentTurn(chat).servedBy && !answersGuidedMode(chat);
  const { policy, dayBudgetSpent, modelFault, history, titles } = await chat.shop.beginTurn(
    chat.terms?.version ?? null,
    wantsModel ? chat.store.id : undefined,
    { conversationId: chat.store.id, email: chat.state.customer?.email ?? null },
    chat.model ? (chat.terms?.titles?.edition ?? "") : undefined,
  );
  const version = policy ?? chat.terms;
  if (!version) throw new Error("The Shop sent no policy");
  chat.terms = { ...version, turnId, dayBudgetSpent, modelFault, history, titles: titles ?? chat.terms?.titles };
  return version.policy;
}

export function toolContext({
  chat,
  policy,
}: TurnStep): Omit<ToolContext, "agent" | "allowedTools" | "handoffReturned"> {
  return {
    conversationId: chat.store.id,
    turn: { id: currentTurn(chat).id, round: currentTurn(chat).modelCalls },
    locale: chat.state.locale,
    now: chat.platform.now(),
    policy,
    customer: chat.state.customer,
    photos: photosOf(chat),
    cards: cardsInReach(chat).map(({ id, assessment }) => ({ id, action: assessment.action })),
    hasTried: chat.state.facts.attempts.length > 0,
    orders: chat.orders,
    shop: chat.shop,
  };
}

/** Rejects as soon as the step is aborted, and never resolves after that. */
export async function unlessAborted<Value>(signal: AbortSignal, work: Promise<Value>): Promise<Value> {
  const aborted = new Promise<never>((_resolve, reject) => {
    if (signal.aborted) reject(signal.reason);
    signal.addEventListener("abort", () => reject(signal.reason), { once: true });
  });
  return Promise.race([aborted, work]);
}

/** The one way for the agent to store anything after a wait. Whoever takes the chat from it aborts its step. */
export function commit({ chat, signal }: TurnStep, work: () => void): void {
  signal.throwIfAborted();
  if (chat.state.mode !== "agent") throw new Error("The agent no longer has this chat");
  chat.store.writeStep(work);
}
