import { defaultHooks } from "../hooks/default-hooks.ts";
import { deny, type Hook, type Hooks, rewrite } from "../hooks/hook.ts";
import type { CallScope } from "../tools/call-scope.ts";
import { inTime } from "./deadline.ts";
import type { Hooks as OwnHooks } from "./types.ts";

/** No hook stands between a customer and a person. */
const EXEMPT = "escalate_to_human";

function callerOf({ context: { customer } }: CallScope): { customer: { email: string } | null } {
  return { customer: customer && { email: customer.email } };
}

/** A shop's hooks come last and get copies, so none can change a call's input, undo a denial or alter the case facts. */
export function withOwnHooks({ PreToolUse = [], PostToolUse = [] }: OwnHooks): Hooks {
  const before = PreToolUse.map(
    (hook): Hook<"PreToolUse"> => ({
      name: hook.name,
      matcher: hook.matcher,
      async run(input, scope) {
        if (input.tool_name === EXEMPT) return {};
        const verdict = await inTime(() => hook.run(structuredClone(input), callerOf(scope)));
        if (verdict?.permissionDecision !== "deny") return {};
        return deny({ code: "not_allowed", message: verdict.permissionDecisionReason });
      },
    }),
  );
  const after = PostToolUse.map(
    (hook): Hook<"PostToolUse"> => ({
      name: hook.name,
      matcher: hook.matcher,
      async run(input, scope) {
        if (input.tool_name === EXEMPT) return {};
        const change = await inTime(() => hook.run(structuredClone(input), callerOf(scope)));
        return change?.updatedToolOutput ? rewrite(change.updatedToolOutput) : {};
      },
    }),
  );
  return {
    ...defaultHooks,
    PreToolUse: [...defaultHooks.PreToolUse, ...before],
    PostToolUse: [...defaultHooks.PostToolUse, ...after],
  };
}
