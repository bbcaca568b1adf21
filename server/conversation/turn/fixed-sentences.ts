import type { Assessment } from "../../../schema/domain/decision.ts";
import type { FixedKind } from "../../../schema/domain/events.ts";
import type { TurnInput } from "../../../schema/stored/turn-input.ts";
import type { Effect } from "../../ports/tool.ts";
import { languageOf, say, type TextKey } from "../../texts/say.ts";
import type { ChatContext } from "../chat-context.ts";
import { currentTurn, updateTurn } from "./turn.ts";

// What is the same in every chat is said by code, from stored rows. It costs no model call and needs no second look.

const UNSPACED_LANGUAGES = ["ja", "zh"];

/** Stores the sentences as one message, and returns its text. With no sentence it stores nothing. */
export function sayFixed(chat: ChatContext, fixed: FixedKind, keys: TextKey[]): string {
  const locale = chat.spokenLocale;
  const space = UNSPACED_LANGUAGES.includes(languageOf(locale).lang) ? "" : " ";
  const text = [...new Set(keys)].map((key) => say(locale, key)).join(space);
  if (text !== "") chat.store.append({ type: "message", messageId: crypto.randomUUID(), author: "agent", text, fixed });
  return text;
}

/** Says it once in a turn, however many concerns wait for it. */
export function askToVerify(chat: ChatContext): string {
  const isAsked = chat.store
    .eventsAfter(currentTurn(chat).lastSeqAtStart)
    .some((event) => event.type === "message" && event.fixed === "verify");
  return isAsked ? say(chat.spokenLocale, "fixed.verify") : sayFixed(chat, "verify", ["fixed.verify"]);
}

/** Whether code tells the customer all that they need to know of it. A ticket and a withdrawn card have their notices. */
export function isToldByCode({ type }: Effect): boolean {
  return ["require_verification", "propose", "ask_again", "refer", "withdraw_card"].includes(type);
}

/** Says what a round of tools has put in front of the customer, and returns the words. */
export function announceRound(chat: ChatContext, effects: Effect[]): string {
  if (effects.some(({ type }) => type === "require_verification")) return askToVerify(chat);
  return sayFixed(chat, "card", effects.flatMap(sentencesOn));
}

function sentencesOn(effect: Effect): TextKey[] {
  if (effect.type === "propose") return [...(effect.remarks ?? []), nextStepOn(effect.assessment)];
  if (effect.type !== "ask_again") return [];
  return effect.assessment.decision.cause === "no_photo"
    ? ["fixed.withStaff", "fixed.photoHelps"]
    : ["fixed.withStaff"];
}

function nextStepOn({ decision, executable, alternatives }: Assessment): TextKey {
  if (decision.cause === "no_photo") return "fixed.photo";
  if (alternatives) return "fixed.choose";
  return decision.outcome === "review" || !executable ? "fixed.review" : "fixed.confirm";
}

/** Says what came of the turn's taps, once, and returns the words. A card that went stale has been explained already. */
export function announceTaps(chat: ChatContext): string {
  const { inputs, tapsAnnounced } = currentTurn(chat);
  const keys = tapsAnnounced ? [] : inputs.flatMap(outcomeOf);
  if (keys.length > 0) updateTurn(chat, { tapsAnnounced: true });
  return keys.map((key) => sayFixed(chat, "outcome", [key])).join("\n");
}

function outcomeOf(input: TurnInput): TextKey[] {
  if (input.type === "proposal_executed") return [`fixed.${input.status}`];
  if (input.type === "proposal_in_review") return ["fixed.inReview"];
  return input.type === "proposal_declined" ? ["fixed.declined"] : [];
}
