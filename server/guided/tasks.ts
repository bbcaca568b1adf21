import type { GuidedTask } from "../../schema/stored/guided-state.ts";
import { TRAITS } from "../actions/traits.ts";
import { flows } from "./flows/flows.ts";
import type { GuidedTurn } from "./guided-turn.ts";
import { actionEntries, button, buttons, type Command, showMenu } from "./menu.ts";
import { actionIdOf, isOwnCommand } from "./own-entries.ts";

export async function obey(turn: GuidedTurn, command: Command): Promise<void> {
  if (command === "menu") return showMenu(turn, "guided.menu");
  if (command === "retry") return resume(turn);
  if (command === "person") return callPerson(turn);
  if (isOwnCommand(command)) return startOwnAction(turn, actionIdOf(command));
  const isShown = turn.prompt?.choices?.some(({ value }) => value === command);
  const isExtra = actionEntries(turn).some((kind) => kind === command && TRAITS[kind].offered !== "menu");
  const order =
    turn.task?.waitingFor === "change" || (isShown && (turn.isAtCard || isExtra)) ? turn.task?.order : undefined;
  turn.task = command === "another_order" ? { flow: "refund_status", orderPage: 1 } : { flow: command, order };
  return resume(turn);
}

export function startOwnAction(turn: GuidedTurn, actionId: string, order?: string): Promise<void> {
  turn.task = { flow: "custom", actionId, order };
  return resume(turn);
}

/** The task in hand stays, for a customer who leaves the queue again. */
export function callPerson(turn: GuidedTurn, order?: string): Promise<void> {
  const task: GuidedTask = { flow: "person", order };
  return flows.person.run(turn, task);
}

/** Says which entry a sentence was taken for, where that entry can change an order. */
export function mentionGuess(turn: GuidedTurn): void {
  const { task, context } = turn;
  const entry = actionEntries(turn).find((command) => command === task?.flow);
  if (!entry || task?.typed !== "guess" || !context.customer) return;
  turn.mention("guided.guess.entry", { entry: button(turn, entry).label });
}

/** Carries the task on from what it knows, which repeats the open question when nothing new was learnt. */
export async function resume(turn: GuidedTurn): Promise<void> {
  const { task } = turn;
  if (turn.isAtCard) return pointToCard(turn);
  if (!task || task.waitingFor === "confirmation") return showMenu(turn, "guided.menu");
  task.waitingFor = undefined;
  await flows[task.flow].run(turn, task);
}

/** Short, so that the card stays in sight. */
export function pointToCard(turn: GuidedTurn, also: Command[] = []): void {
  turn.say(turn.hasTyped ? "guided.proposal.useButton" : "guided.proposal.check", {}, buttons(turn, [...also, "menu"]));
}
