import type { Order } from "../../../schema/domain/order.ts";
import type { Specialist } from "../../../schema/domain/policy.ts";
import type { ToolName } from "../../../schema/domain/tool-names.ts";
import type { JsonObject } from "../../../schema/json.ts";
import type { Concern } from "../../../schema/stored/conversation-state.ts";
import { runToolCall } from "../../hooks/pipeline.ts";
import { plainSentence, readTypedNumber } from "../../orders/typed-number.ts";
import type { ToolRun } from "../../ports/tool.ts";
import { within } from "../../ports/waiting.ts";
import type { OutsideTools } from "../../tools/outside.ts";
import type { ChatContext } from "../chat-context.ts";
import { fitsInRow } from "../store/store.ts";
import { runningConcern } from "../turn/concerns.ts";
import { currentTurn, type TurnStep, toolContext, updateTurn } from "../turn/turn.ts";
import { noteAttempt, noteOrders } from "./case-facts.ts";

// The reads that a specialist would begin with are made for it, so that its first call can be its last. They are its
// own tools' calls in every respect, and pass the same hooks. Whatever they miss, it can still ask for itself.

const MOST_ORDERS = 3;
/** A slow source is waited for once, by the specialist's own call. */
const WAIT_MS = 3000;
/** A longer result is left to a call, which can ask for a part of it. */
const MOST_CHARACTERS = 12_000;
const RECENT_MESSAGES = 3;
const NOT_YET_THERE: Order["status"][] = ["unpaid", "paid", "processing", "shipped"];

export interface Reader {
  specialist: Specialist;
  outside: OutsideTools;
}

interface ReadAhead {
  runs: ToolRun[];
  /** Those that the customer is known to mean. */
  inQuestion: Order[];
}

/** `said` is the customer's messages, oldest first. */
export async function readAhead(
  step: TurnStep,
  { specialist, outside }: Reader,
  concern: Concern,
  said: string[],
): Promise<ReadAhead> {
  const { chat } = step;
  const context = {
    ...toolContext(step),
    agent: specialist.id,
    allowedTools: specialist.tools,
    handoffReturned: false,
  };
  const runs: ToolRun[] = [];
  let inQuestion: Order[] = [];

  async function read(name: ToolName, inputs: JsonObject[]): Promise<ToolRun[]> {
    if (!specialist.tools.includes(name) || outside.has(name)) return [];
    const calls = inputs.map((input) => ({ id: `ahead_${crypto.randomUUID()}`, name, input }));
    const made = await Promise.all(calls.map((call) => runToolCall(call, context, chat.hooks)));
    runs.push(...made);
    return made;
  }
  const readEach = (name: ToolName, numbers: string[]): Promise<ToolRun[]> =>
    read(
      name,
      numbers.slice(0, MOST_ORDERS).map((order_id) => ({ order_id })),
    );
  async function readInFull(numbers: string[], tracked = numbers): Promise<Order[]> {
    const reads = [readEach("lookup_order", numbers), readEach("track_shipment", concern.tracking ? tracked : [])];
    return (await Promise.all(reads)).flat().flatMap(ordersIn);
  }

  async function readAll(): Promise<void> {
    const { orderIds = [] } = concern;
    inQuestion = await readInFull(orderIds);
    if (inQuestion.length > 0 || !runs.every(isNotFound)) return;
    const listed = (await read("list_orders", [{}])).flatMap(ordersIn);
    if (orderIds.length > 0 || listed.length === 0) return;
    const texts = [concern.summary, ...said.slice(-RECENT_MESSAGES).reverse()];
    const named = texts.map((text) => listed.filter(({ number }) => names(text, number))).find(([first]) => first);
    const { focus } = chat.state.facts;
    if (named) {
      inQuestion = await readInFull(numbersOf(named));
      return;
    }
    const coming = listed.filter(({ status }) => NOT_YET_THERE.includes(status));
    const tracked = coming.length > 0 ? coming : [focus ?? listed.slice(0, 1)].flat();
    const likely = focus ? [focus] : listed.length === 1 ? listed : [];
    const orders = await readInFull(numbersOf(likely), numbersOf(tracked));
    if (focus || concern.tracking === "asked") inQuestion = new Set(numbersOf(orders)).size === 1 ? orders : [];
  }

  if (context.customer) await within(WAIT_MS, readAll());
  return { runs: [...runs], inQuestion };
}

function numbersOf(orders: Order[]): string[] {
  return orders.map(({ number }) => number);
}

function ordersIn({ effects, isError }: ToolRun): Order[] {
  return isError ? [] : effects.flatMap((effect) => (effect.type === "note_orders" ? effect.orders : []));
}

function isNotFound({ effects }: ToolRun): boolean {
  return effects.some((effect) => effect.type === "note_attempt" && effect.attempt.outcome === "not_found");
}

export function names(text: string, orderNumber: string): boolean {
  const numbers = plainSentence(text).match(/[a-z-]*\d[a-z\d-]*/gi) ?? [];
  return numbers.some((number) => readTypedNumber(number).fits(orderNumber));
}

/** A failure is left out, as the specialist has yet to try: it would count a source's one blink as two. */
export function resultsForBrief({ runs }: ReadAhead): ToolRun[] {
  return runs.filter(
    (run) => (!run.isError || isNotFound(run)) && JSON.stringify(run.output).length <= MOST_CHARACTERS,
  );
}

/** Traces the reads and notes what they found. They are nobody's attempts, and their cards wait for the reply. */
export function keepReadAhead(chat: ChatContext, ahead: ReadAhead): void {
  for (const run of ahead.runs) {
    chat.store.trace({ ...run.trace, ahead: true });
    noteOrders(chat, ordersIn(run), false);
  }
  for (const order of ahead.inQuestion) noteOrders(chat, [order], true);
  const cards = resultsForBrief(ahead).flatMap(({ effects }) =>
    effects.flatMap((effect) => (effect.type === "show_order" ? effect.card : [])),
  );
  updateTurn(chat, { trackedOrders: fitsInRow(cards) ? cards : [] });
}

/**
 * What the specialist has found or done by itself takes the place of the orders that were tracked for it. A card for
 * one order does not answer where another is.
 */
export function dropOvertakenOrders(chat: ChatContext, runs: ToolRun[]): void {
  const effects = runs.flatMap((run) => run.effects);
  const proposed = effects.flatMap((effect) => (effect.type === "propose" ? effect.assessment : []));
  const dropsAll =
    runs.some(({ isError }) => isError) ||
    effects.some(({ type }) => type === "show_order") ||
    (proposed.length > 0 && runningConcern(chat)?.tracking !== "asked");
  const { trackedOrders = [] } = currentTurn(chat);
  const left = trackedOrders.filter(({ orderId }) => !proposed.some(({ action }) => action?.order.number === orderId));
  updateTurn(chat, { trackedOrders: dropsAll ? [] : left });
}

/** Before a reply, shows what `track_shipment` would have: the orders that it names, or the only one that can be meant. */
export function showTrackedOrders(chat: ChatContext, reply: string): void {
  const { trackedOrders = [], lastSeqAtStart } = currentTurn(chat);
  if (trackedOrders.length === 0 || reply === "") return;
  const shown = chat.store.eventsAfter(lastSeqAtStart).flatMap((event) => (event.type === "order" ? event.order : []));
  const wasAsked = runningConcern(chat)?.tracking === "asked";
  for (const order of trackedOrders) {
    const { orderId, status } = order;
    const isMeant = names(reply, orderId) || (trackedOrders.length === 1 && (wasAsked || status === "shipped"));
    if (!isMeant || shown.some((card) => card.orderId === orderId)) continue;
    chat.store.append({ type: "order", order });
    noteAttempt(chat, { tool: "track_shipment", orderId, outcome: "ok", detail: null });
  }
  updateTurn(chat, { trackedOrders: [] });
}
