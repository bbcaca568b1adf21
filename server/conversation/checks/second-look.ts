import type { Assertion, SecondLook } from "../../../schema/stored/conversation-state.ts";
import { serverNotice } from "../../agent/markup.ts";
import { type Finding, readLook, secondLookRequest } from "../../agent/second-look-prompt.ts";
import type { Model } from "../../model/model.ts";
import { isSpent } from "../../rules/budget.ts";
import type { ChatContext } from "../chat-context.ts";
import { notePromises } from "../context/memory.ts";
import { appendText } from "../context/thread.ts";
import { giveUp } from "../handoff/modes.ts";
import { assignConcern } from "../turn/concerns.ts";
import { attemptModelCall } from "../turn/model-calls.ts";
import { currentTurn, finishTurn, TURN_LIMITS, type TurnStep, updateTurn } from "../turn/turn.ts";
import { describeStoredActions, supportOf } from "./assertions.ts";
import { whatWasAsked } from "./exchange.ts";

const AGENT = "second-look";

/** The customer has their reply, and their next message waits for this call. */
const WAIT_MS = 8000;

const ASSERTED: Record<Assertion, string> = {
  claimed_refund: "a refund",
  claimed_change: "a change to an order",
  claimed_transfer: "a handoff to a person",
};

function progress(chat: ChatContext): SecondLook {
  const { secondLook, lastSeqAtStart } = currentTurn(chat);
  return secondLook ?? { readToSeq: lastSeqAtStart, chance: null, delegated: false };
}

function note(chat: ChatContext, changes: Partial<SecondLook>): void {
  updateTurn(chat, { secondLook: { ...progress(chat), ...changes } });
}

function unreadReplies(chat: ChatContext): string[] {
  return chat.store
    .eventsAfter(progress(chat).readToSeq)
    .flatMap((event) => (event.type === "message" && event.author === "agent" && !event.fixed ? [event.text] : []));
}

/** A turn that has its answer is never failed for want of room to check it. */
function isLookDue({ chat, policy }: TurnStep): boolean {
  const { usage, modelCalls, startedAt } = currentTurn(chat);
  const spent = usage.reduce((sum, { microdollars }) => sum + microdollars, 0);
  return (
    policy.secondLook &&
    policy.specialists.some(({ id }) => usage.some(({ agent }) => agent === id)) &&
    modelCalls < TURN_LIMITS.modelCalls &&
    !isSpent(policy.budgets.turn, spent) &&
    chat.platform.now() + 2 * WAIT_MS < startedAt + TURN_LIMITS.ms &&
    unreadReplies(chat).length > 0
  );
}

/** For a turn with no concern left to run. It stays open only if a second look is due. */
export function finishUnlessLookIsDue(step: TurnStep): void {
  if (!isLookDue(step)) settle(step.chat);
}

/** Ends the turn, with a ticket if the specialist let their chance pass. */
function settle(chat: ChatContext): void {
  const { chance } = progress(chat);
  if (!chance || wasTaken(chat, chance)) finishTurn(chat);
  else handOver(chat, chance.claim);
}

function handOver(chat: ChatContext, assertion: Assertion): void {
  giveUp(chat, `the assistant announced ${ASSERTED[assertion]} that had not happened, and did not make it good`);
}

/** A ticket makes good any assertion. For a refund or a change, the policy's refusal is an answer too. */
function wasTaken({ store }: ChatContext, { claim: assertion, afterSeq }: NonNullable<SecondLook["chance"]>): boolean {
  if (store.eventsAfter(afterSeq).some(({ type }) => type === "ticket_opened")) return true;
  if (assertion === "claimed_transfer") return false;
  const { attempts } = store.state.facts;
  return (
    store.eventsAfter(afterSeq).some(({ type }) => type === "proposal") ||
    store.state.concerns.some(({ needsVerification }) => needsVerification) ||
    attempts.at(-1)?.outcome === "policy_denied"
  );
}

export function takeSecondLook(step: TurnStep, model: Model): Promise<void> {
  const { chat, policy, signal } = step;
  const asked = whatWasAsked(chat, progress(chat).readToSeq);
  const request = secondLookRequest(policy, {
    ...asked,
    replies: unreadReplies(chat),
    actions: describeStoredActions(step),
  });
  return attemptModelCall(step, {
    agent: AGENT,
    model: request.model,
    call: () => model.ask(request, AbortSignal.any([signal, AbortSignal.timeout(WAIT_MS)])),
    accept: ({ text }) => {
      const { findings, promises } = readLook(text);
      const replies = unreadReplies(chat);
      notePromises(chat, progress(chat).readToSeq, promises);
      note(chat, { readToSeq: chat.state.lastSeq });
      delegateUnanswered(step, findings, asked.messages.join("\n"));
      correctAssertions(chat, findings, replies);
      return undefined;
    },
    doWithout: () => settle(chat),
  });
}

function delegateUnanswered({ chat, policy }: TurnStep, findings: Finding[], asked: string): void {
  if (progress(chat).delegated || asked === "") return;
  for (const { type, specialist, summary } of findings) {
    if (type !== "unanswered_concern") continue;
    const owner = policy.specialists.find(({ id }) => id === specialist)?.id ?? chat.state.thread?.specialist;
    const waits = chat.state.concerns.some((concern) => concern.specialist === owner && concern.needsVerification);
    if (!owner || waits) continue;
    chat.store.trace({ type: "policy", text: `The second look found a concern unanswered, and gave it to ${owner}.` });
    assignConcern(chat, owner, `Not answered yet: ${summary || asked}`, "pending");
    note(chat, { delegated: true });
  }
}

function correctAssertions(chat: ChatContext, findings: Finding[], replies: string[]): void {
  const untrue = findings.flatMap(({ type, ...finding }) => {
    if (type === "unanswered_concern") return [];
    const support = supportOf(chat, type, finding, replies);
    return support === "backed" ? [] : [{ assertion: type, support }];
  });
  const corrections = untrue.map(({ assertion, support }) =>
    support === "awaits_confirm" ? (`correction.${support}` as const) : (`correction.${assertion}` as const),
  );
  for (const key of new Set(corrections)) chat.tell(key);
  for (const { assertion } of untrue) {
    chat.store.trace({ type: "policy", text: `The second look corrected a claim of ${ASSERTED[assertion]}.` });
  }

  // What waits for the customer or for staff needs nothing more from the specialist.
  const owed = untrue.filter(({ support }) => support === "not_done").map(({ assertion }) => assertion);
  const assertion = owed.includes("claimed_transfer") ? "claimed_transfer" : owed[0];
  if (assertion) giveOneChance(chat, assertion);
}

function giveOneChance(chat: ChatContext, assertion: Assertion): void {
  const { thread, lastSeq } = chat.state;
  if (!thread || progress(chat).chance) {
    handOver(chat, assertion);
    return;
  }
  const remedy =
    assertion === "claimed_transfer"
      ? "Call escalate_to_human now."
      : "Call the tool that does it now, or transfer to the colleague who has that tool. Otherwise the chat goes to staff.";
  const notice = `A reply in this turn announced ${ASSERTED[assertion]}, but none is on record. The customer has been shown a correction, so do not repeat it. ${remedy}`;
  appendText(chat, serverNotice("false_claim", notice));
  assignConcern(chat, thread.specialist, thread.concern, "running", { parts: 1 });
  note(chat, { chance: { claim: assertion, afterSeq: lastSeq } });
}
