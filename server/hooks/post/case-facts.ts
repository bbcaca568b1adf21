import type { Effect } from "../../ports/tool.ts";
import type { CallScope } from "../../tools/call-scope.ts";
import { FIND_TOOL } from "../../tools/tool-search.ts";
import type { CallFields, Hook } from "../hook.ts";

/** Asking who the customer is, or passing the chat on, is not an attempt to solve it. */
const NOT_ATTEMPTS = ["get_customer", "withdraw_card", "transfer_to_specialist", "escalate_to_human", FIND_TOOL];

/** Notes what code read during the call. It never looks at the result, which other hooks have rewritten. */
export const caseFacts: Hook<"PostToolUse"> = {
  name: "case-facts",
  run: (call, scope) => ({ effects: notes(call, scope, "ok", null) }),
};

export const failedAttempt: Hook<"PostToolUseFailure"> = {
  name: "case-facts",
  run(call, scope) {
    const typed = scope.tool?.target(call.tool_input)?.orderId;
    // The rest of the message is advice for the model.
    const cause = call.error.split(/(?<=\.) /, 1)[0] ?? call.error;
    const detail = typed && !scope.seen.order ? `Asked for order "${typed}". ${cause}` : cause;
    return { effects: notes(call, scope, call.errorCode, detail) };
  },
};

function notes({ tool_name }: CallFields, { seen }: CallScope, outcome: string, detail: string | null): Effect[] {
  const { listed, order, assessment } = seen;
  const effects: Effect[] = [];
  if (listed) effects.push({ type: "note_orders", orders: listed, focus: false });
  if (order) effects.push({ type: "note_orders", orders: [order], focus: true });
  if (assessment) effects.push({ type: "note_assessment", assessment });
  if (NOT_ATTEMPTS.includes(tool_name)) return effects;
  const attempt = {
    tool: tool_name,
    orderId: order?.number ?? null,
    outcome,
    detail: assessment?.decision.detail ?? detail,
  };
  return [...effects, { type: "note_attempt", attempt }];
}
