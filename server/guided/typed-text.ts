// Typed text may choose a menu entry, find an article, name an order or fill in a control. Items, a reason and a variant
// reach a task only by a tap, so no guess about words can end in a card. A button's very label is no guess, and is a tap.

import { reasonSchema } from "../../schema/domain/action.ts";
import type { FlowId, GuidedTask } from "../../schema/stored/guided-state.ts";
import { isSameNumber } from "../orders/typed-number.ts";
import { mentionArticle } from "./articles.ts";
import { entryNamedIn } from "./entry-words.ts";
import { actionCuedBy, flowFor, flows } from "./flows/flows.ts";
import type { GuidedTurn } from "./guided-turn.ts";
import { actionEntries, allCommands, button, buttons, showMenu } from "./menu.ts";
import { ownCommand, ownEntriesLike, ownEntryNamedIn } from "./own-entries.ts";
import { guessItems } from "./steps/items.ts";
import { guessOrder, isBareNumber, isOnlyOrderNumber, orderNumberIn } from "./steps/order.ts";
import { guessReason } from "./steps/reason.ts";
import type { Guesser } from "./steps/step.ts";
import { guessVariant } from "./steps/variants.ts";
import { onTap } from "./taps.ts";
import { callPerson, mentionGuess, pointToCard, resume, startOwnAction } from "./tasks.ts";
import { isPhrase, QUESTION_MARK, sameWords, words } from "./words.ts";

const guessers: Partial<Record<NonNullable<GuidedTask["waitingFor"]>, Guesser>> = {
  items: guessItems,
  reason: guessReason,
  variant: guessVariant,
};

/** A text, with the flow that it seems to ask for and any order that it names beside the one in hand. */
interface Typed {
  text: string;
  flow: FlowId | undefined;
  order: string | undefined;
}

const HIDDEN_CODE = /•{6}/;

export async function onTyped(turn: GuidedTurn, text: string): Promise<void> {
  const { task, context } = turn;
  if (isPhrase(text, context.locale, "guided.words.neverMind")) return neverMind(turn);
  const value = buttonNamed(turn, text);
  if (value) return onTap(turn, { type: "choices", value });
  const answer = task && exactAnswer(turn, task, text);
  if (answer) {
    Object.assign(task, answer);
    return resume(turn);
  }
  turn.hasTyped = true;
  if (words(text).length === 0 || isPhrase(text, context.locale, "guided.words.courtesy")) return askAgain(turn);

  const flow = isOnlyOrderNumber(text) ? undefined : (entryNamedIn(turn, text) ?? flowFor(text, context.policy));
  const typed = { text, flow, order: await newOrderIn(turn, text) };
  // The words around a verification code have had their answer.
  if (!flow && !typed.order && HIDDEN_CODE.test(text)) return;
  if (flow === "person") return callPerson(turn, typed.order);
  if (turn.isAtCard) return atCard(turn, typed);
  const own = ownEntryNamedIn(turn, text);
  if (own && (own.id !== task?.actionId || task.waitingFor === "confirmation"))
    return startOwnAction(turn, own.id, typed.order);
  if (!task || task.waitingFor === "confirmation") return atMenu(turn, typed);
  if (task.waitingFor === "question" && !(flow && typed.order)) return start(turn, "question", typed);
  const isCued = task.order !== undefined && !QUESTION_MARK.test(text);
  return midTask(turn, task, { ...typed, flow: flow ?? (isCued ? actionCuedBy(text) : undefined) });
}

/** At a card it means that card, which is the latest. Anywhere else it leads back to the menu. */
async function neverMind(turn: GuidedTurn): Promise<void> {
  const card = turn.isAtCard ? turn.context.cards.at(-1) : undefined;
  if (!card) return onTap(turn, { type: "choices", value: "menu" });
  turn.effects.push({ type: "withdraw_card", proposalId: card.id });
  showMenu(turn, "guided.anythingElse");
}

/** A price or a postcode must not end a task, so a loose number replaces its order only if it is the customer's. */
async function newOrderIn({ task, isAtCard, context }: GuidedTurn, text: string): Promise<string | undefined> {
  const named = orderNumberIn(text);
  const isOver = task?.waitingFor === "confirmation" && !isAtCard;
  const held = isOver ? undefined : task?.order?.split(":").at(-1);
  if (named === undefined || held === undefined || !context.customer) return named;
  if (isSameNumber(named, held)) return undefined;
  if (isOnlyOrderNumber(text) || /#|\border \S*\d/i.test(text)) return named;
  return (await context.orders.find(context.customer, named)).ok ? named : undefined;
}

/** "Cancel an order?" asks about a button, and does not tap it. */
function isLabel(text: string, label: string): boolean {
  return sameWords(label, text) && (QUESTION_MARK.test(label) || !QUESTION_MARK.test(text));
}

/** The value of the one button with this label, among those that are live. */
function buttonNamed(turn: GuidedTurn, text: string): string | undefined {
  if (isPhrase(text, turn.context.locale, "guided.words.back")) return "menu";
  const live = [...allCommands(turn).map((command) => button(turn, command)), ...(turn.prompt?.choices ?? [])];
  const named = live.filter(({ label }) => isLabel(text, label));
  const [value, rival] = new Set(named.map(({ value }) => value));
  return rival === undefined ? value : undefined;
}

/** An order's number when that was asked for, or a reason's label under items that the customer sees ticked. */
function exactAnswer(turn: GuidedTurn, { waitingFor }: GuidedTask, text: string): Partial<GuidedTask> | undefined {
  if (waitingFor === "order") return isBareNumber(text) ? { order: text.trim() } : undefined;
  const lines = waitingFor === "items" && turn.prompt?.type === "items" ? turn.prompt.picked : undefined;
  const reason = reasonSchema.options.find((reason) => isLabel(text, turn.text(`guided.reason.${reason}`)));
  return lines?.length && reason ? { lines, reason } : undefined;
}

async function atMenu(turn: GuidedTurn, typed: Typed): Promise<void> {
  const { text, flow, order } = typed;
  turn.task = null;
  if (flow) return start(turn, flow, typed);
  // A number in a question is as often a postcode or a year.
  if (order && !QUESTION_MARK.test(text)) return start(turn, "order", typed);
  if (await mentionArticle(turn, text)) return showMenu(turn, "guided.anythingElse");
  if (order) return start(turn, "order", typed);
  const alike = ownEntriesLike(turn, text).map(ownCommand);
  if (alike.length > 0) return turn.say("guided.menu", {}, buttons(turn, [...alike, "menu"]));
  turn.mention("guided.notUnderstood");
  return resume(turn);
}

/** "No, cancel that" and "I do not want this refund" are about the card, so a change is only offered, as a button. */
async function atCard(turn: GuidedTurn, typed: Typed): Promise<void> {
  const { text, flow, order } = typed;
  const change = actionEntries(turn).find((entry) => entry === flow);
  if (isQuestion(typed)) {
    await mentionArticle(turn, text);
    return pointToCard(turn);
  }
  if (order || (flow && !change)) return start(turn, flow ?? "order", typed);
  return pointToCard(turn, change && change !== turn.task?.flow ? [change] : []);
}

async function midTask(turn: GuidedTurn, task: GuidedTask, typed: Typed): Promise<void> {
  const { text, flow, order } = typed;
  const { waitingFor } = task;
  if (flow && interrupts(task, flow, typed)) return start(turn, flow, typed);
  if (waitingFor === "order" || waitingFor === "verification") {
    const learnt = waitingFor === "order" ? guessOrder(text, turn.prompt) : { order };
    if (learnt?.order !== undefined || (learnt?.orderSearch !== undefined && !isQuestion(typed))) {
      Object.assign(task, learnt);
      task.typed ??= "exact";
      return resume(turn);
    }
  }
  turn.guess = (waitingFor && turn.prompt && guessers[waitingFor]?.(text, turn.prompt)) ?? null;
  if (turn.guess) return resume(turn);
  // An address that was typed beside the form can read as any request.
  if (waitingFor === "address" && !order && /\d/.test(text)) return askAgain(turn);
  // So can a value, and a number there is no order's.
  if (waitingFor === "form" && !flow) return askAgain(turn);
  if (waitingFor === "action") return atMenu(turn, typed);
  if (isQuestion(typed)) {
    if (!(await mentionArticle(turn, text))) turn.mention("guided.question.noMatch");
    return resume(turn);
  }
  // More words about the request in hand must not lose what it has learnt.
  if (flow && flow !== task.flow) return start(turn, flow, typed);
  return order ? start(turn, task.flow, typed, task.typed ?? "exact") : askAgain(turn);
}

function isQuestion({ text, flow }: Typed): boolean {
  return flow === "question" || (flow === undefined && QUESTION_MARK.test(text));
}

function askAgain(turn: GuidedTurn): Promise<void> {
  const waitingFor = turn.task?.waitingFor;
  const hasControls = waitingFor && !["verification", "question", "confirmation"].includes(waitingFor);
  if (hasControls) turn.mention("guided.useControls");
  return resume(turn);
}

/** Whether a request wins over the open question, even if its words could be read as a reply. */
function interrupts(task: GuidedTask, flow: FlowId, { text, order }: Typed): boolean {
  if (flow === "question" || flow === "product") return false;
  if (order) return true;
  if (flow === task.flow) return false;
  // "I haven't received my refund" is no reason for another.
  if (flow === "refund_status") return true;
  // "The mug is broken" answers a question about a return, and "exchange the mug" does not.
  return task.waitingFor === "order" || (task.waitingFor === "items" && !!flows[flow].cue?.test(text));
}

/** A change of mind in the middle of a task is still about the same order, unless it names another. */
function start(turn: GuidedTurn, flow: FlowId, { text, order }: Typed, how?: GuidedTask["typed"]): Promise<void> {
  const isStarter = turn.context.policy.widget.starters.includes(text);
  turn.task =
    flow === "question" || flow === "product"
      ? { flow, question: text }
      : { flow, order: order ?? turn.task?.order, typed: how ?? (isStarter ? "exact" : "guess") };
  mentionGuess(turn);
  return resume(turn);
}
