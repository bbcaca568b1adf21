import type { MessageParam, ToolResultBlockParam } from "@anthropic-ai/sdk/resources/messages";
import type { JsonObject } from "../../schema/json.ts";
import type { Hooks } from "../hooks/hook.ts";
import { runToolCall } from "../hooks/pipeline.ts";
import type { ToolCall, ToolContext, ToolRun } from "../ports/tool.ts";
import type { OutsideTools } from "../tools/outside.ts";
import { isRead } from "../tools/registry.ts";
import { escapeJson } from "./markup.ts";

export interface ToolRound {
  runs: ToolRun[];
  /** One result for every call, in the order of the calls. */
  results: MessageParam;
}

const MAX_CALLS_PER_REPLY = 12;

const NOT_RUN: JsonObject = {
  error: {
    code: "not_allowed",
    message: `This call was not run. A reply can hold ${MAX_CALLS_PER_REPLY} calls, and a transfer or an escalation must be the last.`,
    retryable: true,
  },
};

/** The calls that still need their results: those of a thread's last message, if the model wrote it. */
export function openCalls(messages: MessageParam[]): ToolCall[] {
  const last = messages.at(-1);
  if (last?.role !== "assistant" || typeof last.content === "string") return [];
  return last.content.filter((block) => block.type === "tool_use");
}

/** Reads start together; the other calls take their turn. Tools change nothing, so a round can safely run twice. */
export async function runToolRound(
  calls: ToolCall[],
  context: ToolContext,
  hooks: Hooks,
  outside: OutsideTools,
): Promise<ToolRound> {
  const accepted = calls.slice(0, MAX_CALLS_PER_REPLY);
  const reads = accepted.map((call) =>
    isRead(call.name, outside) ? runToolCall(call, context, hooks, outside) : null,
  );
  const runs: ToolRun[] = [];
  for (const [position, call] of accepted.entries()) {
    const run = await (reads[position] ?? runToolCall(call, context, hooks, outside));
    runs.push(run);
    if (run.effects.some(({ type }) => type === "transfer" || type === "escalate")) break;
  }
  const content = calls.map((call, position): ToolResultBlockParam => {
    const { output, isError } = runs[position] ?? { output: NOT_RUN, isError: true };
    return {
      type: "tool_result",
      tool_use_id: call.id,
      content: escapeJson(output),
      ...(isError && { is_error: true }),
    };
  });
  return { runs, results: { role: "user", content } };
}
