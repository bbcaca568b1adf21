import { z } from "zod";
import { BUILT_IN_KINDS, toolOf } from "../actions/traits.ts";
import type { ToolCall } from "../ports/tool.ts";

// Optional inputs that the loop reads, and the tools do not. Text before a tool call can come back as an empty
// thinking block, so whatever must go with a call is one of its inputs.

const MAY_BE_LAST: string[] = ["get_customer", "withdraw_card", "escalate_to_human", ...BUILT_IN_KINDS.map(toolOf)];
const PASSES_ON = ["transfer_to_specialist", "escalate_to_human"];

export const MORE_TO_DO = { more_to_do: { type: "boolean" } };

/** As JSON Schema properties. The system prompt explains each once, for all of its tools. */
export function loopInputsOf(tool: string): Record<string, { type: string }> {
  return {
    ...(PASSES_ON.includes(tool) && { reply: { type: "string" } }),
    ...(MAY_BE_LAST.includes(tool) && MORE_TO_DO),
  };
}

const inputSchema = z
  .object({
    more_to_do: z.boolean().optional().catch(undefined),
    reply: z.string().trim().optional().catch(undefined),
  })
  .catch({});

/** Undefined when the call does not say. */
export function hasMoreToDo({ input }: ToolCall): boolean | undefined {
  return inputSchema.parse(input).more_to_do;
}

/** The words for the customer that go with a transfer or an escalation, or "". */
export function carriedReply({ name, input }: ToolCall): string {
  return (PASSES_ON.includes(name) && inputSchema.parse(input).reply?.toWellFormed()) || "";
}
