import type { MessageParam, ToolResultBlockParam } from "@anthropic-ai/sdk/resources/messages";
import type { Specialist } from "../../../schema/domain/policy.ts";
import type { JsonObject } from "../../../schema/json.ts";
import { escapeJson } from "../../agent/markup.ts";
import { openCalls } from "../../agent/specialist.ts";
import { modelView } from "../../hooks/model-view.ts";
import { runToolCall } from "../../hooks/pipeline.ts";
import type { ToolCall, ToolContext, ToolRun } from "../../ports/tool.ts";
import { type Photos, withComplaint } from "../../rules/photos/complaints.ts";
import { stepName } from "../../rules/tickets/staff-words.ts";
import type { OutsideTools } from "../../tools/outside.ts";
import { isRead, toolsOf } from "../../tools/registry.ts";
import { unwrapped } from "../../tools/tool-search.ts";
import { groundsFor } from "../checks/grounding.ts";
import { dropOvertakenOrders } from "../context/read-ahead.ts";
import { appendMessage } from "../context/thread.ts";
import { escalateOnRepeatedFailure } from "../handoff/escalation-rules.ts";
import { giveUp } from "../handoff/modes.ts";
import { applyEffects, endsRun } from "./effects.ts";
import { announceRound } from "./fixed-sentences.ts";
import { findRepeats, refusingRepeats } from "./repeats.ts";
import { endRunIfAllIsSaid, sayCarriedReplies } from "./round-ending.ts";
import { commit, currentTurn, type TurnStep, toolContext, unlessAborted } from "./turn.ts";

const MAX_CALLS_PER_REPLY = 12;

const NOT_RUN: JsonObject = {
  error: {
    code: "not_allowed",
    message: `This call was not run. A reply can hold ${MAX_CALLS_PER_REPLY} calls, and a transfer or an escalation must be the last.`,
    retryable: true,
  },
};

/** Runs the thread's open calls through the hooks, and stores their results and effects in one commit. */
export async function runTools(
  step: TurnStep,
  specialist: Specialist,
  thread: MessageParam[],
  outside: OutsideTools,
): Promise<void> {
  const { chat } = step;
  const open = openCalls(thread);
  const calls = open.map((call) => unwrapped(call, outside));
  const repeats = findRepeats(thread, open);
  const { stuckOn } = repeats;
  if (stuckOn) return commit(step, () => giveUp(chat, `it kept ${stepName(stuckOn)} over and over`));
  const allowedTools = toolsOf(specialist, outside);
  const shown = calls.find(({ name }) => allowedTools.includes(name));
  if (shown) chat.publish({ type: "progress", tool: shown.name });
  const { returnedHandoff, handoffQuestioned = false } = currentTurn(chat);
  const handoffReturned = returnedHandoff !== null || handoffQuestioned;
  const context = { ...toolContext(step), agent: specialist.id, allowedTools, handoffReturned };
  const hooks = refusingRepeats(chat.hooks, repeats);
  const running = runRound(calls, outside, (call, earlier) =>
    runToolCall(call, { ...context, photos: photosAfter(context, earlier) }, hooks, outside),
  );
  const runs = await unlessAborted(step.signal, running);
  commit(step, () => {
    for (const { trace } of runs) chat.store.trace(trace);
    appendMessage(chat, {
      role: "user",
      content: calls.map((call, position) => resultOf(call, runs[position], context)),
    });
    const effects = runs.flatMap((run) => run.effects);
    const others = effects.filter((effect) => !endsRun(effect));
    applyEffects(chat, others);
    dropOvertakenOrders(chat, runs);
    const said = announceRound(chat, effects);
    sayCarriedReplies(chat, { calls, runs }, groundsFor(step, specialist, thread));
    applyEffects(chat, effects.filter(endsRun));
    escalateOnRepeatedFailure(step, effects);
    endRunIfAllIsSaid(chat, { calls, runs }, said);
  });
}

/** Reads start together; the other calls take their turn. Tools change nothing, so a round can safely run twice. */
async function runRound(
  calls: ToolCall[],
  outside: OutsideTools,
  start: (call: ToolCall, earlier: ToolRun[]) => Promise<ToolRun>,
): Promise<ToolRun[]> {
  const accepted = calls.slice(0, MAX_CALLS_PER_REPLY);
  const reads = accepted.map((call) => (isRead(call.name, outside) ? start(call, []) : null));
  const runs: ToolRun[] = [];
  for (const [position, call] of accepted.entries()) {
    const run = await (reads[position] ?? start(call, runs));
    runs.push(run);
    if (run.effects.some(endsRun)) break;
  }
  return runs;
}

/** A round's effects are stored at its end, yet a photo that one call has taken is gone for the next. */
function photosAfter({ photos, turn }: ToolContext, earlier: ToolRun[]): Photos {
  return earlier
    .flatMap(({ effects }) => effects)
    .flatMap((effect) => (effect.type === "propose" || effect.type === "ask_again" ? effect.assessment : []))
    .reduce(
      (known, { action, ...rest }) => (action ? withComplaint(known, { ...rest, action }, "proposed", turn.id) : known),
      photos,
    );
}

/** The API wants a result for every call, whether it ran or not. */
function resultOf({ id, name }: ToolCall, run: ToolRun | undefined, context: ToolContext): ToolResultBlockParam {
  const { output, isError } = run ?? { output: NOT_RUN, isError: true };
  const content = escapeJson(modelView(name, output, context));
  return { type: "tool_result", tool_use_id: id, content, ...(isError && { is_error: true }) };
}
