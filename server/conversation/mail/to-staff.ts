import type { ChatContext } from "../chat-context.ts";
import { escalate, plainEscalation } from "../handoff/modes.ts";
import { excerpt } from "../handoff/root-cause.ts";
import { commit, finishTurn, type TurnStep } from "../turn/turn.ts";

const RECENT_EVENTS = 60;

export function passMailToStaff(chat: ChatContext, cause: string): void {
  const messages = chat.store.recentEvents(RECENT_EVENTS).filter((event) => event.type === "message");
  const words = excerpt(messages.findLast(({ author }) => author === "customer")?.text ?? "");
  const rootCause = words ? `${cause} They wrote: "${words}"` : cause;
  escalate(chat, { ...plainEscalation("no_progress"), rootCause });
}

function causeOf({ chat, policy }: TurnStep): string {
  if (policy.mail === "staff") return "The policy gives all mail to staff.";
  if (!chat.model) return "No model is configured, so mail goes to staff.";
  return "The model is failing or its budget is spent, so mail goes to staff.";
}

/** In place of guided mode, whose menus a mail cannot hold. A turn that follows a Confirm has nothing to pass on. */
export function leaveMailToStaff(step: TurnStep): void {
  const { chat } = step;
  commit(step, () => (chat.state.mail?.answers ? passMailToStaff(chat, causeOf(step)) : finishTurn(chat)));
}
