import type { TaskState, TaskView } from "../../../schema/api/a2a.ts";
import type { StoredEvent } from "../../../schema/domain/events.ts";
import type { ChatContext } from "../../conversation/chat-context.ts";
import { asShown } from "../../conversation/identity/visibility.ts";
import { cardsInReach } from "../../conversation/proposals/proposals.ts";
import { partsOf, type Reader } from "./parts.ts";

const QUESTION = /[?？؟]\s*$/;

const isCallers = (event: StoredEvent): boolean => event.type === "message" && event.author === "customer";

export function awaitsVerification({ state }: ChatContext, events: StoredEvent[]): boolean {
  return !state.customer && events.some(({ type }) => type === "verification_required" || type === "code_sent");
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

function stateNow(chat: ChatContext, events: StoredEvent[]): TaskState {
  const { turnOpen, mode, guided } = chat.state;
  if (turnOpen) return "WORKING";
  const sinceCaller = events.slice(events.findLastIndex(isCallers) + 1);
  const last = sinceCaller.findLast((event) => event.type === "message");
  const isAsked = awaitsVerification(chat, events) && (mode === "agent" || awaitsVerification(chat, sinceCaller));
  if (isAsked || cardsInReach(chat).length > 0) return "AUTH_REQUIRED";
  if (mode !== "agent") return last?.author === "staff" ? "INPUT_REQUIRED" : "WORKING";
  if (awaitsTheShop(events)) return "WORKING";
  const isMidway = guided
    ? guided.task !== null && guided.task.waitingFor !== "confirmation"
    : QUESTION.test(last?.text ?? "");
  return isMidway ? "INPUT_REQUIRED" : "COMPLETED";
}

/** A task is a stretch of the chat. Only the latest can still be open, and its state is read from the chat's rows. */
export function viewOfTask(chat: ChatContext, after: number, reader: Reader): TaskView | null {
  const tasks = chat.state.assistant?.tasks ?? [];
  const index = tasks.findIndex((task) => task.after === after);
  if (index < 0) return null;
  const end = tasks[index + 1]?.after;
  const events = chat.store
    .eventsAfter(after)
    .filter(({ seq }) => seq <= (end ?? Number.POSITIVE_INFINITY))
    .map((event) => asShown(chat, event));
  const state = tasks[index]?.canceled ? "CANCELED" : end === undefined ? stateNow(chat, events) : "COMPLETED";
  const lastInput = events.findLastIndex((event) => isCallers(event) || event.type === "verified");
  // Once a code is out, the request for an address would only mislead.
  const since = events.slice(lastInput + 1);
  const codeSent = since.findLastIndex(({ type }) => type === "code_sent");
  const current = codeSent < 0 ? since : since.slice(codeSent).filter(({ type }) => type !== "verification_required");
  return {
    after,
    state,
    at: events.at(-1)?.at ?? new Date(chat.state.activeAt).toISOString(),
    reply: current.flatMap((event) => partsOf(event, reader)),
    history: events
      .map((event) => ({
        seq: event.seq,
        role: isCallers(event) ? ("ROLE_USER" as const) : ("ROLE_AGENT" as const),
        parts: partsOf(event, reader),
      }))
      .filter(({ parts }) => parts.length > 0),
  };
}
