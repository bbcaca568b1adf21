import type { MessageParam } from "@anthropic-ai/sdk/resources/messages";
import type { Offer, StoredEvent } from "../../../schema/domain/events.ts";
import type { Specialist } from "../../../schema/domain/policy.ts";
import type { Json } from "../../../schema/json.ts";
import type { StoredTrace, ToolTrace } from "../../../schema/stored/trace.ts";
import { serverNotice } from "../../agent/markup.ts";
import { systemPrompt } from "../../agent/system-prompt.ts";
import { say } from "../../texts/say.ts";
import type { ChatContext } from "../chat-context.ts";
import { appendText } from "../context/thread.ts";
import { excerpt } from "../handoff/root-cause.ts";
import { type TurnStep, updateTurn } from "../turn/turn.ts";
import { Evidence } from "./evidence.ts";
import type { Supports } from "./figure-filter.ts";
import { removeFigures } from "./figure-removal.ts";
import type { Figure } from "./figures/figures.ts";

/** The parts of a thread that a model wrote, or that may quote one. No text can close a tag, as `<` is escaped. */
const MODEL_TEXT =
  /<(?:concern|other_concerns|said_earlier|earlier from="agent"|server_notice type="(?!proposal_))[^>]*>[^<]*|<[^>]*>|&lt;/g;

/** Of events, and of traces. */
const RECENT = 40;

/** Nothing is read until a reply has a figure, and the whole chat only for one that its recent part lacks. */
export function groundsFor({ chat, policy }: TurnStep, specialist: Specialist, thread: MessageParam[]): Supports {
  let recent: Evidence | undefined;
  let whole: Evidence | undefined;
  return (figure, before, after) => {
    const { store } = chat;
    recent ??= new Evidence([
      ...latestFirst(store.recentEvents(RECENT), store.traces(RECENT)),
      ...toldIn(thread).reverse(),
      systemPrompt(specialist, policy),
    ]);
    if (recent.supports(figure, before, after)) return true;
    whole ??= new Evidence(latestFirst(store.eventsAfter(0), store.traces()));
    return whole.supports(figure, before, after);
  };
}

function toldIn(thread: MessageParam[]): string[] {
  return thread
    .flatMap(({ role, content }) => (role === "user" && typeof content !== "string" ? content : []))
    .flatMap((block) => (block.type === "text" ? block.text.replace(MODEL_TEXT, "\n") : []));
}

function latestFirst(events: StoredEvent[], traces: StoredTrace[]): Json[] {
  const said = events.map((event) => ({ seq: event.seq, source: saidIn(event) }));
  const results = traces.flatMap((trace) =>
    trace.type === "tool" ? { seq: trace.afterSeq, source: withoutEcho(trace) } : [],
  );
  return [...said, ...results]
    .sort((a, b) => a.seq - b.seq)
    .map(({ source }) => source)
    .reverse();
}

/** A specialist's reply is stored only once its figures have passed. */
function saidIn(event: StoredEvent): Json {
  if (event.type === "message") return event.text;
  if (event.type === "receipt") return event.amount ? { ...event.amount } : null;
  return event.type === "proposal" ? (event.options ?? [event]).flatMap(figuresOf) : null;
}

function figuresOf({ amount, bonus, deductions = [] }: Offer): Json[] {
  return [amount, bonus, ...deductions.map((cut) => cut.amount)].flatMap((money) => (money ? { ...money } : []));
}

/** A result that repeats the model's own argument, as an error's message may, is no evidence for it. */
function withoutEcho({ input, output, isError }: ToolTrace): Json {
  if (typeof input !== "object" || input === null) return output;
  const given = Object.entries(input).filter((entry): entry is [string, string] => typeof entry[1] === "string");
  return JSON.parse(JSON.stringify(output), (key, value: Json) => {
    if (typeof value !== "string") return value;
    if (isError) return given.reduce((rest, [, argument]) => rest.replaceAll(argument || " ", " "), value);
    return given.some(([name, argument]) => name === key && argument === value) ? null : value;
  });
}

function listOf(figures: Figure[]): string {
  return excerpt(figures.map(({ text }) => text).join(", "));
}

/** For a turn's first miss. Nothing of the reply is stored or run, and the specialist is told. */
export function withdrawReply(chat: ChatContext, figures: Figure[]): undefined {
  const listed = listOf(figures);
  chat.store.trace({ type: "policy", text: `A reply was withdrawn, as it had no source for: ${listed}` });
  updateTurn(chat, { withdrewReply: true });
  const advice = `Your last reply was withdrawn before the customer could read it, and none of its tool calls ran. No tool result, article, policy or message from the customer gives: ${listed}. Answer again, without mentioning this. Copy each amount, link and tracking number exactly from a result, calling a tool first if you need one, or say that you do not have it. For a sum or a difference, check it and show the amounts that it comes from. Repeat any calls that you still need.`;
  appendText(chat, serverNotice("ungrounded", advice));
}

/** For a turn's later misses: the reply as the customer gets it. */
export function withoutFigures(chat: ChatContext, reply: string, figures: Figure[]): string {
  chat.store.trace({ type: "policy", text: `Left out of a reply, for want of a source: ${listOf(figures)}` });
  return `${removeFigures(reply, figures)}\n\n${say(chat.spokenLocale, "chat.figureLeftOut")}`;
}
