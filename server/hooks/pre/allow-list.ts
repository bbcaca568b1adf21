import type { ToolContext } from "../../ports/tool.ts";
import type { Refusal } from "../../tools/answer.ts";
import { deny, type Hook } from "../hook.ts";

const MOST_NAMED = 40;

/** A specialist is offered only its own tools, but a model can name any. */
export const allowList: Hook<"PreToolUse"> = {
  name: "allow-list",
  run: ({ tool_name }, { context, tool }) =>
    tool && context.allowedTools.includes(tool_name) ? {} : deny(notAllowed(context)),
};

export function notAllowed({ allowedTools }: ToolContext): Refusal {
  const more = allowedTools.length > MOST_NAMED ? " and more" : "";
  return {
    code: "not_allowed",
    message: `You have no such tool. Yours are: ${allowedTools.slice(0, MOST_NAMED).join(", ")}${more}. If none fits, transfer or escalate.`,
  };
}
