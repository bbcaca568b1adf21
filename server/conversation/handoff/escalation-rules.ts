import type { Topic } from "../../../schema/domain/policy.ts";
import { words } from "../../guided/words.ts";
import type { Effect } from "../../ports/tool.ts";
import { stepName } from "../../rules/tickets/staff-words.ts";
import type { ChatContext } from "../chat-context.ts";
import { currentTurn, type TurnStep } from "../turn/turn.ts";
import { escalate, giveUp, plainEscalation } from "./modes.ts";

const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Script=Thai}]/gu;

/** Words between spaces. Where a script does not set its words apart, each character counts as one. */
function spaced(text: string): string {
  return ` ${words(text.normalize("NFKC").replace(UNSPACED, " $& ")).join(" ")} `;
}

export function escalateTopic(chat: ChatContext, { name }: Topic, keyword?: string): void {
  const finding = `the policy sends the topic "${name}" to a person${keyword ? ` (keyword "${keyword}")` : ""}`;
  chat.store.trace({ type: "policy", text: `Handed over: ${finding}.` });
  escalate(chat, { ...plainEscalation("sensitive"), failure: finding });
}

/** Runs before a model or guided mode reads the turn's messages. */
export function escalateOnKeyword({ chat, policy }: TurnStep): void {
  const messages = currentTurn(chat).inputs.flatMap((input) => (input.type === "message" ? spaced(input.text) : []));
  const isSaid = (phrase: string): boolean => phrase.trim() !== "" && messages.some((text) => text.includes(phrase));
  for (const topic of policy.escalation.topics) {
    const keyword = topic.keywords.find((word) => isSaid(spaced(word)));
    if (!keyword) continue;
    escalateTopic(chat, topic, keyword);
    return;
  }
}

/** Asking the customer for something and refusing by the policy are answers, not failures. */
const ANSWERS = ["ok", "verification_required", "condition_required", "policy_denied"];

/** Call it once `effects` are applied. Each tool has its own count, so a search between two tries does not reset it. */
export function escalateOnRepeatedFailure({ chat, policy }: TurnStep, effects: Effect[]): void {
  const limit = policy.escalation.repeatedFailures;
  if (limit === null || chat.state.mode !== "agent") return;
  for (const effect of effects) {
    if (effect.type !== "note_attempt") continue;
    const tries = chat.state.facts.attempts.filter(({ tool }) => tool === effect.attempt.tool);
    const failures = tries.length - 1 - tries.findLastIndex(({ outcome }) => ANSWERS.includes(outcome));
    if (failures < limit) continue;
    const sourceFailed = tries.slice(-failures).some(({ outcome }) => outcome === "source_unavailable");
    const reason = sourceFailed ? "source_failure" : "no_progress";
    giveUp(chat, `${stepName(effect.attempt.tool)} failed ${failures} times in a row`, reason);
    return;
  }
}
