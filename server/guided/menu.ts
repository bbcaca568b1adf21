import type { ActionKind, BuiltInKind } from "../../schema/domain/action.ts";
import type { Prompt } from "../../schema/domain/events.ts";
import type { ToolName } from "../../schema/domain/tool-names.ts";
import type { GuidedTask } from "../../schema/stored/guided-state.ts";
import { isSwitchedOn } from "../actions/choices.ts";
import { BUILT_IN_KINDS, TRAITS } from "../actions/traits.ts";
import type { ToolRun } from "../ports/tool.ts";
import type { ToolErrorCode } from "../tools/answer.ts";
import type { GuidedTurn } from "./guided-turn.ts";
import { actionIdOf, isOwnCommand, type OwnCommand, ownCommand, ownEntries } from "./own-entries.ts";
import { errorCode } from "./results.ts";

/** A button that means the same whenever it is tapped. Any other answers one question. */
export type Command =
  ActionKind | OwnCommand | "track" | "refund_status" | "question" | "person" | "menu" | "retry" | "another_order";

export function isOffered(turn: GuidedTurn, command: Command): boolean {
  return allCommands(turn).includes(command);
}

export type Choice = Extract<Prompt, { type: "choices" }>["choices"][number];

/** The entries that change an order, whether or not the main menu lists them. */
export function actionEntries({ context: { policy } }: GuidedTurn): BuiltInKind[] {
  return BUILT_IN_KINDS.filter((kind) => isSwitchedOn(policy, kind));
}

/** More than these stand behind one button. */
const MOST_OWN_ON_MENU = 3;

function menuCommands(turn: GuidedTurn): Command[] {
  const { allowedTools } = turn.context;
  const own = ownEntries(turn);
  const needing = (tool: ToolName, command: Command): Command[] => (allowedTools.includes(tool) ? [command] : []);
  return [
    ...needing("track_shipment", "track"),
    ...actionEntries(turn).filter((kind) => TRAITS[kind].offered === "menu"),
    ...(own.length > MOST_OWN_ON_MENU ? (["custom"] as const) : own.map(ownCommand)),
    ...needing("lookup_order", "refund_status"),
    ...needing("search_knowledge", "question"),
    ...needing("escalate_to_human", "person"),
  ];
}

export function allCommands(turn: GuidedTurn): Command[] {
  return [
    ...new Set([...menuCommands(turn), ...actionEntries(turn), ...ownEntries(turn).map(ownCommand)]),
    "menu",
    "retry",
    "another_order",
  ];
}

export function button(turn: GuidedTurn, command: Command): Choice {
  if (isOwnCommand(command)) return { value: command, label: turn.ownActions.get(actionIdOf(command))?.title ?? "" };
  return { value: command, label: turn.text(`guided.option.${command}`) };
}

export function buttons(turn: GuidedTurn, commands: Command[], answers: Choice[] = []): Prompt {
  return { type: "choices", choices: [...answers, ...commands.map((command) => button(turn, command))] };
}

/** Ends the task with the main menu. */
export function showMenu(turn: GuidedTurn, ...[key, values]: Parameters<GuidedTurn["text"]>): void {
  turn.task = null;
  turn.say(key, values, buttons(turn, menuCommands(turn)));
}

/** Ends the task with the main menu, after a button that carries its answer further. */
export function showMenuAfter(turn: GuidedTurn, first: Command): void {
  turn.task = null;
  turn.say("guided.anythingElse", {}, buttons(turn, [first, ...menuCommands(turn)]));
}

/** Ends the task with the main menu, after buttons that are about its order. */
export function showMenuWith(turn: GuidedTurn, task: GuidedTask, extras: Command[]): void {
  turn.task = extras.length > 0 ? { flow: task.flow, order: task.order, waitingFor: "confirmation" } : null;
  turn.say("guided.anythingElse", {}, buttons(turn, [...extras, ...menuCommands(turn)]));
}

/** Ends a task that the menu can take no further. */
export function offerPerson(turn: GuidedTurn, ...[key, values]: Parameters<GuidedTurn["text"]>): void {
  turn.task = null;
  turn.say(key, values, buttons(turn, ["person", "menu"]));
}

/** Keeps the task, so that a retry carries on from the same place. */
export function offerRetry(turn: GuidedTurn, failed: ToolRun | ToolErrorCode): void {
  const key =
    (typeof failed === "string" ? failed : errorCode(failed)) === "source_unavailable"
      ? "guided.sourceDown"
      : "guided.failed";
  turn.say(key, {}, buttons(turn, ["retry", "person", "menu"]));
}

/** Typed text makes no card, so a request that lacks nothing waits for one tap. */
export function askToGoOn(turn: GuidedTurn): void {
  const goOn = { ...button(turn, "retry"), label: turn.text("guided.continue") };
  turn.say("guided.ready", {}, buttons(turn, ["menu"], [goOn]));
}
