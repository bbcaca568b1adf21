import { z } from "zod";
import type { VerifiedCustomer } from "../../../schema/domain/customer.ts";
import type { Prompt } from "../../../schema/domain/events.ts";
import type { Order } from "../../../schema/domain/order.ts";
import type { GuidedTask } from "../../../schema/stored/guided-state.ts";
import { numberAlone, plainSentence, plainText } from "../../orders/typed-number.ts";
import type { ToolRun } from "../../ports/tool.ts";
import type { TextKey } from "../../texts/say.ts";
import { ORDERS_PER_PAGE } from "../../tools/list-orders.ts";
import type { GuidedTurn } from "../guided-turn.ts";
import { buttons, type Choice, offerPerson, offerRetry } from "../menu.ts";
import { effectOf, errorCode } from "../results.ts";
import { bestMatch, words } from "../words.ts";
import type { ReplyReader } from "./step.ts";

const CHOICE_PREFIX = "order:";
const PAGE_PREFIX = "orders:";
const MOST_SEARCH_WORDS = 2;
const AROUND_A_NUMBER = new Set("it its is the my for order number no nr please sorry".split(" "));
const listSchema = z.object({ complete: z.boolean(), totalOrders: z.int() });

export interface OpenOrder {
  order: Order;
  /** What to pass as `order_id`. */
  orderId: string;
  run: ToolRun;
}

/** Null: the turn has been answered with the verification form. */
export async function needCustomer(turn: GuidedTurn, task: GuidedTask): Promise<VerifiedCustomer | null> {
  if (turn.context.customer) return turn.context.customer;
  await turn.call("get_customer");
  task.waitingFor = "verification";
  turn.say("guided.verify");
  return null;
}

/** Verifies the customer, settles which order they mean and reads it with `tool`. Null: the turn has been answered. */
export async function needOrder(
  turn: GuidedTurn,
  task: GuidedTask,
  tool: "lookup_order" | "track_shipment",
): Promise<OpenOrder | null> {
  if (!(await needCustomer(turn, task))) return null;
  task.order ??= await pickOrder(turn, task, { takeOnlyOne: true });
  if (task.order === undefined) return null;

  const run = await turn.call(tool, { order_id: task.order });
  const order = effectOf(run, "note_orders")?.orders[0];
  if (order && !run.isError) return { order, orderId: task.order, run };

  const code = errorCode(run);
  if (code === "not_found" || code === "ambiguous_order") {
    turn.mention(code === "not_found" ? "guided.order.notFound" : "guided.order.ambiguous");
    task.order = await pickOrder(turn, task, { takeOnlyOne: false });
  } else {
    offerRetry(turn, run);
  }
  return null;
}

async function pickOrder(
  turn: GuidedTurn,
  task: GuidedTask,
  { takeOnlyOne }: { takeOnlyOne: boolean },
): Promise<string | undefined> {
  const { orderPage: page = 1, orderSearch: search = null } = task;
  const run = await turn.call("list_orders", { search, page });
  const orders = effectOf(run, "note_orders")?.orders ?? [];
  const { complete = false, totalOrders = 0 } = listSchema.safeParse(run.output).data ?? {};
  const [only] = orders;
  if (run.isError) offerRetry(turn, run);
  else if (!only && (search !== null || page > 1)) {
    if (search !== null) turn.mention("guided.order.noMatch");
    Object.assign(task, { orderPage: 1, orderSearch: undefined });
    return pickOrder(turn, task, { takeOnlyOne: false });
  } else if (!only) offerPerson(turn, "guided.order.none", { email: turn.context.customer?.email ?? "" });
  else if (takeOnlyOne && complete && totalOrders === 1) return qualified(only);
  else {
    if (!complete) turn.mention("guided.order.partial");
    task.waitingFor = "order";
    const choices = orders.map((order) => toChoice(turn, order));
    const hasOlder = search === null && page * ORDERS_PER_PAGE < totalOrders;
    if (hasOlder) choices.push(pageChoice(turn, page + 1, "guided.order.older"));
    if (page > 1 || search !== null) choices.push(pageChoice(turn, 1, "guided.order.newest"));
    turn.say("guided.order.ask", {}, buttons(turn, ["menu"], choices));
  }
  return undefined;
}

/** The customer's order, if they surely have just one. */
export async function onlyOrder(turn: GuidedTurn): Promise<string | undefined> {
  const run = await turn.call("list_orders");
  const [only, other] = effectOf(run, "note_orders")?.orders ?? [];
  return only && !other && listSchema.safeParse(run.output).data?.complete ? qualified(only) : undefined;
}

function pageChoice(turn: GuidedTurn, page: number, label: TextKey): Choice {
  return { value: PAGE_PREFIX + page, label: turn.text(label) };
}

function qualified({ source, number }: Order): string {
  return `${source}:${number}`;
}

function toChoice(turn: GuidedTurn, order: Order): Choice {
  const [item = "", ...others] = order.lines.map(({ name }) => name.slice(0, 60).toWellFormed());
  const items = others.length > 0 ? turn.text("guided.order.moreItems", { item, count: others.length }) : item;
  const label = turn.text("guided.order.label", { order: order.number, items });
  return { value: CHOICE_PREFIX + qualified(order), label };
}

/** An order number in a sentence: one that is marked as such, or too long to be a quantity and not a price. Of two, neither. */
export function orderNumberIn(text: string): string | undefined {
  const tokens = [
    ...plainSentence(text).matchAll(/(#\s?|\border (?:number |no\.? )?|\p{Sc}\s?)?(\w+(?:[:.,/@-]\w+)*)/giu),
  ].flatMap(([, mark = "", token = ""]) =>
    /^(?=.*\d)[\w:-]{1,100}$/.test(token) && !/\p{Sc}/u.test(mark) ? [{ mark, token }] : [],
  );
  const marked = tokens.filter(({ mark }) => mark);
  const likely = marked.length > 0 ? marked : tokens.filter(({ token }) => /\d{4}|^[a-z].*\d{3}/i.test(token));
  const [number, rival] = new Set(likely.map(({ token }) => token));
  return rival === undefined ? number : undefined;
}

/** Whether a text gives a number and says nothing about it, as "it's order 1001" does. */
export function isOnlyOrderNumber(text: string): boolean {
  const number = orderNumberIn(text);
  if (number === undefined) return false;
  return words(plainSentence(text)).every((word) => AROUND_A_NUMBER.has(word) || words(number).includes(word));
}

/** Whether a text is a number and no more, as the question about the order asks for. */
export function isBareNumber(text: string): boolean {
  return /^#?(?=.*\d)[\w-]{1,100}$/.test(plainText(text).trim());
}

export const readOrder: ReplyReader = ({ answer }) => {
  if (answer.type !== "choices") return null;
  return answer.value.startsWith(PAGE_PREFIX)
    ? { orderPage: Number(answer.value.slice(PAGE_PREFIX.length)), orderSearch: undefined }
    : { order: answer.value.slice(CHOICE_PREFIX.length) };
};

/** A number, an item of one of the orders shown, or a word or two to look for among all of them. */
export function guessOrder(text: string, prompt: Prompt | null): Partial<GuidedTask> | null {
  const offered = prompt?.choices?.filter(({ value }) => value.startsWith(CHOICE_PREFIX)) ?? [];
  const order =
    numberAlone(text) ??
    orderNumberIn(text) ??
    /^(?=.*\d)\S{1,100}$/.exec(text.trim())?.[0] ??
    bestMatch(text, offered, ({ label }) => label)?.value.slice(CHOICE_PREFIX.length);
  if (order !== undefined) return { order };
  const named = (text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).filter((word) => !AROUND_A_NUMBER.has(word.toLowerCase()));
  return named.length > 0 && named.length <= MOST_SEARCH_WORDS ? { orderSearch: named.join(" "), orderPage: 1 } : null;
}
