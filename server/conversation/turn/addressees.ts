import type { OpenQuestion } from "../../../schema/stored/open-question.ts";
import type { TurnInput } from "../../../schema/stored/turn-input.ts";
import { escapeText } from "../../agent/markup.ts";
import type { RoutedConcern } from "../../agent/router.ts";
import type { ChatContext } from "../chat-context.ts";
import { closeThread } from "../context/thread.ts";
import { cardsInReach } from "../proposals/proposals.ts";
import { assignConcern } from "./concerns.ts";
import { sayFixed } from "./fixed-sentences.ts";
import { isMarked, mayBeAnswer, openQuestions } from "./questions.ts";
import { currentTurn, type TurnStep, updateTurn } from "./turn.ts";

/**
 * Gives a short answer to the specialist who asked.
 * Returns the inputs that are left for whoever holds the chat.
 */
export function forwardInputs(step: TurnStep): TurnInput[] {
  const { chat, policy } = step;
  const { inputs } = currentTurn(chat);
  const { thread } = chat.state;
  if (!thread) return inputs;
  const isColleague = (id: string): boolean =>
    id !== thread.specialist && policy.specialists.some((specialist) => specialist.id === id);
  const question = settleAddressee(step, thread.specialist);

  const left: TurnInput[] = [];
  for (const input of inputs) {
    if (input.type === "message" && question && isColleague(question.specialist)) {
      assignConcern(chat, question.specialist, question.concern, "pending");
    } else {
      left.push(input);
    }
  }
  return left;
}

/**
 * The one question that the turn's messages can only be answering. Where it could be several, code cannot tell which:
 * the thread is closed, so that the router reads them.
 */
function settleAddressee({ chat, policy }: TurnStep, holder: string): OpenQuestion | undefined {
  const typed = currentTurn(chat).inputs.filter((input) => input.type === "message");
  if (typed.length === 0) return undefined;
  const isAnswer = typed.every(({ answer }) => !answer) && mayBeAnswer(typed.map(({ text }) => text).join(" "));
  const open = openQuestions(chat).filter(({ specialist }) => policy.specialists.some(({ id }) => id === specialist));
  const marked = open.filter(isMarked);
  chat.store.update({ questions: marked.map((question) => ({ ...question, wasPassedOver: true })) });
  const candidates = isAnswer ? open : [];

  const { askedToClarify } = chat.state;
  const isHolders = candidates.every(({ specialist }) => specialist === holder);
  if (!askedToClarify && isHolders) return undefined;
  const [only, second] = marked;
  // A card asks too, though with no question mark.
  const rival = second ?? cardsInReach(chat).find(({ proposer }) => proposer === holder);
  if (!askedToClarify && only && !rival && only.specialist !== holder && !only.wasPassedOver) return only;
  closeThread(chat);
  if (candidates.length > 0) updateTurn(chat, { mayAnswer: candidates });
  return undefined;
}

/** For the router, after the transcript. Empty unless it is to say who a short answer is for. */
export function renderOpenQuestions(chat: ChatContext): string {
  const lines = (currentTurn(chat).mayAnswer ?? []).map(
    ({ specialist, text }) => `${specialist}: ${escapeText(text).replaceAll("\n", " ")}`,
  );
  const note = "What each specialist said last. A message that answers one of them is that specialist's.";
  return lines.length === 0 ? "" : `\n<last_said note="${note}">\n${lines.join("\n")}\n</last_said>`;
}

/**
 * Closes the questions that a routing deals with, and gives an answer the concern that it belongs to. One that the
 * router cannot place goes to whoever spoke last, as any other message would.
 */
export function routedAsAnswer(chat: ChatContext, routed: RoutedConcern[]): RoutedConcern[] {
  const { mayAnswer = [] } = currentTurn(chat);
  const last = chat.state.askedToClarify ? mayAnswer.findLast(isMarked) : mayAnswer.at(-1);
  const placed = routed.map((concern) => {
    const specialist = concern.specialist === "unclear" && last ? last.specialist : concern.specialist;
    const question = mayAnswer.find((asked) => asked.specialist === specialist);
    return question ? { ...concern, specialist, summary: `${question.concern}\n${concern.summary}` } : concern;
  });
  const isOpen = (asked: OpenQuestion): boolean => !placed.some(({ specialist }) => specialist === asked.specialist);
  chat.store.update({ questions: mayAnswer.length > 0 ? chat.state.questions.filter(isOpen) : [] });
  return placed;
}

/** Once the clear concerns have their answers, the unclear one beside them gets its question. */
export function askAboutTheRest(chat: ChatContext): void {
  if (!currentTurn(chat).partlyUnclear) return;
  updateTurn(chat, { partlyUnclear: false });
  chat.store.update({ askedToClarify: true });
  sayFixed(chat, "clarify", ["chat.clarifyRest"]);
}
