import { shortcutsByLanguage, wordPattern } from "../../texts/shortcuts.ts";
import type { ChatContext } from "../chat-context.ts";
import { escalate, plainEscalation } from "./modes.ts";

const LANGUAGES = shortcutsByLanguage().map(({ personRequest, personAlone, courtesy, conjunction, condition }) => {
  const after = `(?: ?(?:${courtesy})){0,3}$`;
  return {
    request: new RegExp(`^(?:(?:${courtesy}) ?){0,3}(?:${personRequest})${after}`, "u"),
    alone: new RegExp(`^(?:${personAlone})${after}`, "u"),
    courtesy: new RegExp(`^(?:${courtesy})$`, "u"),
    conjunction: wordPattern(conjunction),
    condition: wordPattern(condition),
  };
});

function plain(text: string): string {
  return text
    .replace(/['’]/g, "")
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .trim();
}

/** Whether a message plainly asks for a person, `alone` or `among` other things. Doubtful wording is the models'. */
export function personRequest(message: string): "alone" | "among" | null {
  const text = message.normalize("NFKC").toLowerCase();
  for (const { request, alone, courtesy, conjunction, condition } of LANGUAGES) {
    if (alone.test(plain(text))) return "alone";
    if (condition.test(text)) continue;
    const clauses = text
      .split(/[.,;!?\n—。、،؟]/)
      .flatMap((part) => part.split(conjunction))
      .map(plain)
      .filter((clause) => clause !== "" && !courtesy.test(clause));
    const requests = clauses.filter((clause) => request.test(clause));
    if (requests.length > 0) return requests.length === clauses.length ? "alone" : "among";
  }
  return null;
}

/** Runs as a message is stored, so that it waits for no model. Guided mode has its own way to a person. */
export function honourPersonRequest(chat: ChatContext, text: string): void {
  const { mode, thread, turn } = chat.state;
  const request = chat.model && mode === "agent" ? personRequest(text) : null;
  // With nobody at work the router reads it first, to list the other concerns for the ticket.
  if (!request || (request === "among" && !thread && !turn)) return;
  chat.store.trace({ type: "route", concerns: [{ specialist: "human", summary: "A plain request for a person." }] });
  escalate(chat, plainEscalation("customer_request"), request === "among" ? [text] : []);
}
