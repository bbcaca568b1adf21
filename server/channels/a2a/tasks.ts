import type { TaskState, TaskView } from "../../../schema/api/a2a.ts";
import type { StoredEvent } from "../../../schema/domain/events.ts";
import type { ChatContext } from "../../conversation/chat-context.ts";
import { isAwaitingCode } from "../../conversation/identity/verification.ts";
import { asShown } from "../../conversation/identity/visibility.ts";
import { openProposals } from "../../conversation/proposals/proposals.ts";
import { say } from "../../texts/say.ts";
import { needsCode, needsEmail, partsOf, type Reader } from "./parts.ts";

const QUESTION = /[?？؟]\s*$/;

const isCallers = (event: StoredEvent): boolean => event.type === "message" && event.author === "customer";
export const isStaffs = (event: StoredEvent): boolean => event.type === "message" && event.author === "staff";
const isAsk = ({ type }: StoredEvent): boolean => type === "verification_required" || type === "code_sent";

export function awaitsVerification({ state }: ChatContext, events: StoredEvent[]): boolean {
  return !state.customer && events.some(isAsk);
}

/** Whether the last word on a request or a ticket was that there is more to come. */
function awaitsTheShop(events: StoredEvent[]): boolean {
  const last = events.findLast(
    (event) =>
      event.type === "receipt" ||
      event.type === "ticket_opened" ||
      (event.type === "message" && (event.author === "staff" || event.author === "system")),
  );
  return last?.type === "receipt"
    ? last.status === "pending" || last.status === "unknown"
    : last?.type === "ticket_opened";
}

/** All that the caller has yet to hear: what came after its last input, and what it missed before it verified again. */
function newsIn({ state }: ChatContext, events: StoredEvent[]): StoredEvent[] {
  const lastInput = events.findLastIndex((event) => isCallers(event) || event.type === "verified");
  const missed = state.assistant?.missed ?? [];
  const news = events.filter(({ seq }, index) => index > lastInput || missed.includes(seq));
  // Once a card has been answered, the words that came with it would say the opposite.
  const closed = news.findLastIndex(({ type }) => type === "proposal_closed");
  const told = news.slice(0, Math.max(0, closed)).findLastIndex(({ type }) => type === "turn_ended");
  return news.filter((event, index) => index > told || isStaffs(event));
}

/** The request for an address or a code that still stands. Once a code is out, one for an address would only mislead. */
function askIn(chat: ChatContext, events: StoredEvent[], news: StoredEvent[]): StoredEvent | undefined {
  const isAsked = awaitsVerification(chat, chat.state.mode === "agent" || chat.state.withheld ? events : news);
  return isAsked ? (news.findLast(({ type }) => type === "code_sent") ?? events.findLast(isAsk)) : undefined;
}

function stateOfTalk({ state: { mode, guided } }: ChatContext, events: StoredEvent[], news: StoredEvent[]): TaskState {
  const last = news.findLast((event) => event.type === "message");
  if (mode !== "agent") return last?.author === "staff" ? "INPUT_REQUIRED" : "WORKING";
  if (awaitsTheShop(events)) return "WORKING";
  const isMidway = guided
    ? guided.task !== null && guided.task.waitingFor !== "confirmation"
    : !last?.prompt && QUESTION.test(last?.text ?? "");
  return isMidway ? "INPUT_REQUIRED" : "COMPLETED";
}

/** The latest task's state, and a reply that ends with what the task waits for. `stored` is unhidden, and is not told. */
function standingOf(chat: ChatContext, stored: StoredEvent[], reader: Reader): Pick<TaskView, "state" | "reply"> {
  const { turnOpen, withheld } = chat.state;
  const events = stored.map((event) => asShown(chat, event));
  const news = newsIn(chat, events);
  const ask = askIn(chat, events, news);
  const cardIds = openProposals(chat).map(({ id }) => id);
  const cards = events.filter((event) => event.type === "proposal" && cardIds.includes(event.proposalId));
  const hasMissed = stored.some(({ seq }) => withheld?.seqs.includes(seq));
  const isBarred = ask !== undefined || cardIds.length > 0 || hasMissed;
  const state = turnOpen ? "WORKING" : isBarred ? "AUTH_REQUIRED" : stateOfTalk(chat, stored, newsIn(chat, stored));
  const isCurrent = (event: StoredEvent): boolean =>
    event.type === "ticket_opened" || event.type === "escalated"
      ? state === "WORKING" || (isBarred && !hasMissed)
      : event.type !== "proposal" && !isAsk(event);
  const reply = [...news.filter(isCurrent), ...cards, ...(ask ? [ask] : [])].flatMap((event) => partsOf(event, reader));
  const isPlain = state === "COMPLETED" || (state === "INPUT_REQUIRED" && reply.length > 0);
  if (!withheld || ask || isPlain || turnOpen) return { state, reply };
  const { locale } = reader;
  const waitsOnlyForStaff = state === "WORKING";
  if (waitsOnlyForStaff)
    return { state, reply: reply.length > 0 ? reply : [{ text: say(locale, "assistant.withStaff") }] };
  return {
    state: "AUTH_REQUIRED",
    reply: [...reply, { text: say(locale, "assistant.lapsed") }, ...needsEmail(locale)],
  };
}

/** The chat may be verified, but not by this caller. So none of its events is read. */
function lockedView(chat: ChatContext, after: number, isLatest: boolean, { locale }: Reader): TaskView {
  const at = new Date(chat.state.activeAt).toISOString();
  if (!isLatest) return { after, at, state: "COMPLETED", reply: [], history: [] };
  const { claimedEmail } = chat.state;
  const ask = claimedEmail && isAwaitingCode(chat) ? needsCode(locale, claimedEmail) : needsEmail(locale);
  return { after, at, state: "AUTH_REQUIRED", reply: [{ text: say(locale, "assistant.lapsed") }, ...ask], history: [] };
}

/** A task is a stretch of the chat. Only the latest can still be open, and its state is read from the chat's rows. */
export function viewOfTask(chat: ChatContext, after: number, reader: Reader): TaskView | null {
  const tasks = chat.state.assistant?.tasks ?? [];
  const index = tasks.findIndex((task) => task.after === after);
  if (index < 0) return null;
  const end = tasks[index + 1]?.after;
  if (chat.state.assistant?.locked) return lockedView(chat, after, end === undefined, reader);
  const stored = chat.store.eventsAfter(after).filter(({ seq }) => seq <= (end ?? Number.POSITIVE_INFINITY));
  const events = stored.map((event) => asShown(chat, event));
  const ended = (state: TaskState): Pick<TaskView, "state" | "reply"> => ({
    state,
    reply: newsIn(chat, events).flatMap((event) => (isAsk(event) ? [] : partsOf(event, reader))),
  });
  return {
    after,
    ...(tasks[index]?.canceled
      ? ended("CANCELED")
      : end === undefined
        ? standingOf(chat, stored, reader)
        : ended("COMPLETED")),
    at: events.at(-1)?.at ?? new Date(chat.state.activeAt).toISOString(),
    history: events
      .map((event) => ({
        seq: event.seq,
        role: isCallers(event) ? ("ROLE_USER" as const) : ("ROLE_AGENT" as const),
        parts: partsOf(event, reader),
      }))
      .filter(({ parts }) => parts.length > 0),
  };
}
