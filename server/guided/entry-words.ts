import type { GuidedTask } from "../../schema/stored/guided-state.ts";
import { BUILT_IN_KINDS, TRAITS } from "../actions/traits.ts";
import { ENTRY_WORDS, type NamedEntry } from "../texts/entry-words.ts";
import { languageOf } from "../texts/say.ts";
import type { GuidedTurn } from "./guided-turn.ts";
import { actionEntries, isOffered } from "./menu.ts";
import { QUESTION_MARK, words } from "./words.ts";

/** Scripts that put no space between words, or join small words to the next. */
const RUNS_ON = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Arabic}]/u;

/** Here "broken" and "not yet" answer the open question, and ask for nothing new. */
const ANSWERING: GuidedTask["waitingFor"][] = ["items", "reason", "photo", "address", "variant", "form"];

/** Beside words for tracking, these are asked after, and must not be asked for a second time. */
const AWAITED: (NamedEntry | undefined)[] = ["refund", "replace", "store_credit"];

function hasPhrase(typed: string, phrase: string): boolean {
  const edge = RUNS_ON.test(phrase) ? "" : " ";
  return typed.includes(edge + words(phrase).join(" ") + edge);
}

/** The entry that a text names in a language that the classifier does not know. It is a guess like the classifier's. */
export function entryNamedIn(turn: GuidedTurn, text: string): NamedEntry | "refund_status" | undefined {
  const { lang } = languageOf(turn.context.locale);
  if (lang === "en" || turn.isAtCard || ANSWERING.includes(turn.task?.waitingFor)) return undefined;
  const typed = ` ${words(text).join(" ")} `;
  // Words for a remedy that the shop does not have still ask for one that it has.
  const lacked: string[] = BUILT_IN_KINDS.filter((kind) => TRAITS[kind].offered !== "menu" && !isOffered(turn, kind));
  const named = (Object.keys(ENTRY_WORDS[lang]) as NamedEntry[]).filter(
    (entry) =>
      !lacked.includes(entry) && ENTRY_WORDS[lang][entry].split("|").some((phrase) => hasPhrase(typed, phrase)),
  );
  const entry = AWAITED.includes(named[0]) && named.includes("track") ? "refund_status" : named[0];
  const isForArticles =
    entry === "question" || (QUESTION_MARK.test(text) && actionEntries(turn).some((action) => action === entry));
  return entry && !isForArticles && isOffered(turn, entry) ? entry : undefined;
}
