import { ownToolName } from "../../schema/domain/own-actions/tool-name.ts";
import { modeOf } from "../actions/traits.ts";
import type { OwnAction } from "../ports/own-action.ts";
import { hasEveryWord, rankByWords } from "../tools/search-words.ts";
import type { GuidedTurn } from "./guided-turn.ts";

const PREFIX = "own:";
const MOST_SUGGESTED = 3;

/** The button of one of the shop's own actions. */
export type OwnCommand = `${typeof PREFIX}${string}`;

export function ownCommand({ id }: OwnAction): OwnCommand {
  return `${PREFIX}${id}`;
}

export function isOwnCommand(value: string): value is OwnCommand {
  return value.startsWith(PREFIX);
}

export function actionIdOf(command: OwnCommand): string {
  return command.slice(PREFIX.length);
}

/** Those that the policy allows, and gives to some specialist. */
export function ownEntries({ ownActions, context: { policy, allowedTools } }: GuidedTurn): OwnAction[] {
  const granted = new Set(allowedTools);
  return [...ownActions.values()].filter(
    ({ id }) => granted.has(ownToolName(id)) && modeOf(policy, "custom", id) !== "off",
  );
}

/** The one entry whose whole title is among a text's words. */
export function ownEntryNamedIn(turn: GuidedTurn, text: string): OwnAction | undefined {
  const [named, rival] = ownEntries(turn).filter(({ title }) => hasEveryWord(text, title));
  return rival ? undefined : named;
}

/** Those whose titles share a word with a text, the likeliest first. */
export function ownEntriesLike(turn: GuidedTurn, text: string): OwnAction[] {
  return rankByWords(text, ownEntries(turn), ({ title }) => [title, ""]).slice(0, MOST_SUGGESTED);
}
