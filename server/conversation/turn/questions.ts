import type { OpenQuestion } from "../../../schema/stored/open-question.ts";
import type { ChatContext } from "../chat-context.ts";
import { hasQuestionMark, sentencesOf, wordCount } from "../checks/text-form.ts";
import { isWithheld } from "../identity/visibility.ts";
import { runningConcern } from "./concerns.ts";

const MAX_ANSWER_WORDS = 8;
const MAX_QUESTION_LENGTH = 300;
/** After this many events the customer has moved on. */
const QUESTION_LIFE_EVENTS = 20;

/**
 * Keeps what the running specialist's latest text may ask of the customer, in place of what it asked before. A reply
 * with no question mark can ask too ("Please send the number."), so its end is kept for one message.
 */
export function noteQuestion(chat: ChatContext, reply: string): void {
  const concern = runningConcern(chat);
  if (!concern) return;
  const { specialist, summary } = concern;
  const text = (sentencesOf(reply).findLast(hasQuestionMark) ?? reply).trim().slice(-MAX_QUESTION_LENGTH);
  const others = chat.state.questions.filter((question) => question.specialist !== specialist);
  chat.store.update({ questions: [...others, { specialist, concern: summary, text, seq: chat.state.lastSeq }] });
}

export function isMarked({ text }: OpenQuestion): boolean {
  return hasQuestionMark(text);
}

/** A question holds the customer's concern, so none from before a lapse is open to a visitor. */
export function openQuestions(chat: ChatContext): OpenQuestion[] {
  const { questions, lastSeq } = chat.state;
  return questions.filter(({ seq }) => lastSeq - seq <= QUESTION_LIFE_EVENTS && !isWithheld(chat, seq));
}

/** It is short, and asks nothing itself. "1001?" is still an answer. */
export function mayBeAnswer(message: string): boolean {
  const words = wordCount(message);
  return words <= MAX_ANSWER_WORDS && (words <= 1 || !hasQuestionMark(message));
}
