import type { Concern } from "../../../schema/stored/conversation-state.ts";
import type { TurnInput } from "../../../schema/stored/turn-input.ts";
import { renderInputs } from "../../agent/markup.ts";
import { renderTranscript } from "../../agent/recent-messages.ts";
import { type RoutedConcern, readRouting, routedTopic, routerRequest } from "../../agent/router.ts";
import { failure, type Model } from "../../model/model.ts";
import { NO_OUTSIDE_TOOLS } from "../../tools/outside.ts";
import { findTool } from "../../tools/registry.ts";
import { finishUnlessLookIsDue, takeSecondLook } from "../checks/second-look.ts";
import { eventsForModel } from "../context/briefing.ts";
import { newsForThread } from "../context/history-facts.ts";
import { noteLanguage } from "../context/memory.ts";
import { appendSaid, appendText, closeThread } from "../context/thread.ts";
import { escalateTopic } from "../handoff/escalation-rules.ts";
import { escalate, giveUp, plainEscalation } from "../handoff/modes.ts";
import { personRequest } from "../handoff/person-request.ts";
import { noteChargeback } from "../handoff/tickets-beside.ts";
import { requireVerification } from "../identity/verification.ts";
import { mailedCardConcern } from "../mail/card-concern.ts";
import { photoReferences } from "../photos.ts";
import { forwardPhoto } from "../proposals/photo-asker.ts";
import { askAboutTheRest, forwardInputs, renderOpenQuestions, routedAsAnswer } from "./addressees.ts";
import { enforceTurnBudget } from "./budgets.ts";
import { assignConcern, assignRouted, runningConcern, updateConcern, wakeWaitingConcerns } from "./concerns.ts";
import { announceTaps, askToVerify, sayFixed } from "./fixed-sentences.ts";
import { stepSpecialist } from "./loop.ts";
import { attemptModelCall } from "./model-calls.ts";
import { tappedConcern } from "./suggestions.ts";
import { currentTurn, TURN_LIMITS, type TurnStep, updateTurn } from "./turn.ts";

const ROUTER_CONTEXT_MESSAGES = 6;

/** Settles whose step is next in a turn that has a model. Code owns the concerns; specialists never call each other. */
export function planStep(step: TurnStep): void {
  const { chat } = step;
  dropRetiredSpecialists(step);
  if (!currentTurn(chat).dispatched) dispatch(step);
  const tapped = !currentTurn(chat).dispatched && tappedConcern(step);
  if (tapped) acceptRouting(step, [tapped]);
  if (currentTurn(chat).dispatched && !runningConcern(chat)) startNextRun(step);
  if (chat.state.turn && chat.state.turn.modelCalls >= TURN_LIMITS.modelCalls) {
    giveUp(chat, `the turn used all of its ${TURN_LIMITS.modelCalls} model calls`);
  }
  enforceTurnBudget(step);
}

/** Takes the step that `planStep` settled. */
export async function takeStep(step: TurnStep, model: Model): Promise<void> {
  const { chat, policy } = step;
  const concern = runningConcern(chat);
  if (!concern && currentTurn(chat).dispatched) return takeSecondLook(step, model);
  const specialist = policy.specialists.find(({ id }) => id === concern?.specialist);
  await (concern && specialist ? stepSpecialist(step, model, specialist, concern) : route(step, model));
}

/** A publish can remove a specialist between two turns, or during a restart in the middle of one. */
function dropRetiredSpecialists({ chat, policy }: TurnStep): void {
  const exists = ({ specialist }: { specialist: string }): boolean =>
    policy.specialists.some(({ id }) => id === specialist);
  const { thread, concerns } = chat.state;
  if (thread && !exists(thread)) closeThread(chat);
  if (concerns.every(exists)) return;
  closeThread(chat);
  chat.store.update({ concerns: [] });
  updateTurn(chat, { dispatched: false });
}

/**
 * Gives the turn's inputs to the specialist who holds the chat. With none, messages are left for the router. Code
 * answers a tap, so the specialist only hears of it, and is not called for it.
 */
function dispatch(step: TurnStep): void {
  const { chat } = step;
  const outcomes = announceTaps(chat);
  const inputs = forwardPhoto(step) ?? forwardInputs(step);
  const messages = inputs.filter((input) => input.type === "message");
  const photos = photoReferences(inputs);
  const hasRenewedCard = inputs.some(({ type }) => type === "proposal_renewed");
  if (inputs.some(({ type }) => type === "verified")) wakeWaitingConcerns(chat);

  const { thread, concerns } = chat.state;
  if (thread && inputs.length > 0) {
    appendText(chat, newsForThread(chat) + renderInputs(inputs), photos);
    const wasWaiting = concerns.some(
      ({ specialist, state }) => specialist === thread.specialist && state === "pending",
    );
    if (wasWaiting || messages.length > 0 || photos.length > 0) {
      assignConcern(chat, thread.specialist, thread.concern, "running", { parts: partsIn(messages) });
      // A photo that has renewed a card has had its answer.
      updateTurn(chat, { answered: messages.length === 0 && hasRenewedCard });
    } else {
      appendSaid(chat, outcomes);
    }
  }
  // A photo alone gives the router nothing to go on.
  if (!thread && messages.length === 0 && photos.length > 0 && !hasRenewedCard) {
    sayFixed(
      chat,
      "clarify",
      concerns.length > 0 ? ["guided.photo.received"] : ["guided.photo.received", "chat.clarify"],
    );
  }
  if (thread || messages.length === 0) updateTurn(chat, { dispatched: true });
}

/** A tapped suggestion asks for one thing. Nobody has counted what a typed message asks for. */
function partsIn(messages: Extract<TurnInput, { type: "message" }>[]): number | undefined {
  return messages.every(({ answer }) => answer?.type === "suggestion") ? messages.length : undefined;
}

/** A guest's concerns that cannot begin without their orders wait for the form, once the others have their answers. */
function waitsForForm({ chat, policy }: TurnStep, { specialist, opensForm }: Concern): boolean {
  const tools = policy.specialists.find(({ id }) => id === specialist)?.tools ?? [];
  const readsOrders = tools.some((name) => findTool(name, NO_OUTSIDE_TOOLS)?.needsCustomer);
  return !chat.state.customer && opensForm === true && readsOrders;
}

function startNextRun(step: TurnStep): void {
  const { chat } = step;
  const pending = chat.state.concerns.filter(({ state }) => state === "pending");
  const next = pending.find((concern) => !waitsForForm(step, concern));
  if (next) {
    closeThread(chat);
    updateConcern(chat, next.specialist, { state: "running" });
    updateTurn(chat, { answered: false, citations: [] });
    return;
  }
  for (const { specialist } of pending) updateConcern(chat, specialist, { state: "waiting", needsVerification: true });
  if (pending.length > 0) {
    requireVerification(chat);
    askToVerify(chat);
  }
  askAboutTheRest(chat);
  finishUnlessLookIsDue(step);
}

function route(step: TurnStep, model: Model): Promise<void> {
  const { chat, policy, signal } = step;
  const modelId = currentTurn(chat).onFallback ? policy.models.fallback : policy.models.router;
  const transcript = renderTranscript(eventsForModel(chat), ROUTER_CONTEXT_MESSAGES);
  const request = routerRequest(policy, modelId, transcript + renderOpenQuestions(chat));
  return attemptModelCall(step, {
    agent: "router",
    model: modelId,
    call: () => model.ask(request, signal),
    accept: (reply) => {
      const concerns = readRouting(policy, reply.text);
      if (!concerns) return failure("malformed", "the router's reply was not a list of concerns");
      acceptRouting(step, concerns);
      return undefined;
    },
  });
}

function acceptRouting(step: TurnStep, concerns: RoutedConcern[]): void {
  const { chat, policy } = step;
  const routed = routedAsAnswer(chat, concerns);
  chat.store.trace({ type: "route", concerns: routed });
  if (routed.some(({ chargeback }) => chargeback)) noteChargeback(chat);
  noteLanguage(chat, routed.find(({ language }) => language)?.language);
  // The router's model being down says nothing of the specialists'.
  updateTurn(chat, { dispatched: true, onFallback: false });
  const clear = routed.filter(({ specialist }) => policy.specialists.some(({ id }) => id === specialist));
  // After the router has opened the form, "the code has not come" is for the specialist who waits for it.
  const waiting = chat.state.concerns.find(({ needsVerification }) => needsVerification);
  const isUnclear = routed.every(({ specialist }) => specialist === "unclear");
  const owner = isUnclear && (waiting ?? mailedCardConcern(step));
  if (owner) clear.push({ specialist: owner.specialist, summary: owner.summary });
  assignRouted(chat, clear);

  const { askedToClarify } = chat.state;
  chat.store.update({ askedToClarify: clear.length === 0 });
  const hasUnclear = !isUnclear && routed.some(({ specialist }) => specialist === "unclear");
  updateTurn(chat, { partlyUnclear: hasUnclear && clear.length > 0 && !askedToClarify });
  const messages = currentTurn(chat).inputs.filter((input) => input.type === "message");
  const wantsPerson =
    !messages.at(-1)?.handedBack &&
    (routed.some(({ specialist }) => specialist === "human") || messages.some(({ text }) => personRequest(text)));
  const topic = routedTopic(policy, routed);
  if (topic) escalateTopic(chat, topic);
  else if (wantsPerson) escalate(chat, plainEscalation("customer_request"));
  else if (clear.length === 0 && askedToClarify) giveUp(chat, "the request was still unclear after one question");
  else if (clear.length === 0) sayFixed(chat, "clarify", ["chat.clarify"]);
}
