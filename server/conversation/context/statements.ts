import type { EventOf } from "../../../schema/domain/events.ts";
import type { Statement } from "../../../schema/stored/conversation-state.ts";
import { numbersIn } from "../checks/figures/figures.ts";
import { hasQuestionMark, sentencesOf, termsOf, wordCount } from "../checks/text-form.ts";

// Code chooses what outlives the recent transcript, because a model's summary can change a figure.

/** For each author, so that a talkative one cannot push out another's words. */
const MAX_CHARACTERS = 2000;
/** What a chat began with is what it is about, so these are never dropped. */
const FIRST_KEPT = 4;
const SHORTEST_PROMISE_WORDS = 3;
/** Beside these, a sentence is worth up to 1 for the words that no other has. */
const WORTH = { promise: 2, newFigure: 0.75 };

/** An endless sentence is cut between two words where it can be, which keeps a figure with its currency. */
const PIECE = /.{1,300}(?:$|(?<=\p{L}) (?=\p{L}))|.{1,300}/gsu;

type Message = EventOf<"message">;

function piecesOf(text: string): string[] {
  return sentencesOf(text)
    .flatMap((sentence) => sentence.trim().match(PIECE) ?? [])
    .map((piece) => piece.trim());
}

/** Staff can commit the shop in any words, and a model in any sentence that is no question. */
function mayPromise({ author, guided, fixed }: Message, sentence: string): boolean {
  if (author !== "agent") return author === "staff";
  return !guided && !fixed && !hasQuestionMark(sentence) && wordCount(sentence) >= SHORTEST_PROMISE_WORDS;
}

/** Adds a message's figures, and what may be its promises. */
export function keepStatements(kept: Statement[], message: Message): Statement[] {
  const { seq, author } = message;
  if (author === "system") return kept;
  const added = piecesOf(message.text).filter((text) => mayPromise(message, text) || numbersIn(text).length > 0);
  return added.reduce((known, text) => withStatement(known, { seq, author, text }), kept);
}

/** Marks the sentences of a reply that the second look has quoted as promises. */
export function keepPromises(kept: Statement[], { seq, text: reply }: Message, quotes: string[]): Statement[] {
  const wording = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const quoted = quotes.map(wording).filter((quote) => quote !== "");
  return piecesOf(reply)
    .filter(
      (text) => wording(text) && quoted.some((quote) => wording(text).includes(quote) || quote.includes(wording(text))),
    )
    .reduce((known, text) => withStatement(known, { seq, author: "agent", text, isPromise: true }), kept);
}

function withStatement(kept: Statement[], added: Statement): Statement[] {
  const isSame = ({ author, text }: Statement): boolean => author === added.author && text === added.text;
  if (kept.some((known) => isSame(known) && (known.isPromise || !added.isPromise))) return kept;
  const all = [...kept.filter((known) => !isSame(known)), added].sort((a, b) => a.seq - b.seq);
  const own = all.filter(({ author }) => author === added.author);
  while (own.reduce((sum, { text }) => sum + text.length, 0) > MAX_CHARACTERS) own.splice(leastNeeded(own), 1);
  return all.filter((known) => known.author !== added.author || own.includes(known));
}

const readings = new WeakMap<Statement, { figures: string[]; words: string[] }>();

/** Each statement is weighed again whenever one is dropped, and read only once. */
function readingOf(statement: Statement): { figures: string[]; words: string[] } {
  const reading = readings.get(statement) ?? {
    figures: numbersIn(statement.text),
    words: [...new Set(termsOf(statement.text.replace(/\p{N}/gu, " "), 1))],
  };
  readings.set(statement, reading);
  return reading;
}

/** The oldest of those that say least. */
function leastNeeded(statements: Statement[]): number {
  const uses = new Map<string, number>();
  for (const word of statements.flatMap((statement) => readingOf(statement).words)) {
    uses.set(word, (uses.get(word) ?? 0) + 1);
  }
  const seen = new Set<string>();
  const worth = statements.map((statement, position) => {
    const { figures, words } = readingOf(statement);
    const known = seen.size;
    for (const figure of figures) seen.add(figure);
    if (position < FIRST_KEPT || position === statements.length - 1) return Number.POSITIVE_INFINITY;
    const ownWords = words.filter((word) => uses.get(word) === 1).length / Math.max(1, words.length);
    return ownWords + (seen.size > known ? WORTH.newFigure : 0) + (statement.isPromise ? WORTH.promise : 0);
  });
  return worth.indexOf(Math.min(...worth));
}
