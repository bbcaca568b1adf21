import type { GuidedTask } from "../../../schema/guided-state.ts";
import type { JsonObject } from "../../../schema/json.ts";
import type { ToolName } from "../../../schema/tool-names.ts";
import { unitsOf } from "../../rules/claims.ts";
import { offerPerson, offerRetry } from "../menu.ts";
import { mentionRequest, requestsOn } from "../requests.ts";
import { effectOf, errorCode } from "../results.ts";
import type { Turn } from "../turn.ts";
import type { OpenOrder } from "./order.ts";

/** The last step of every flow that changes an order: calls its tool and tells the customer what came of it. */
export async function propose(
  turn: Turn,
  task: GuidedTask,
  { order, orderId }: OpenOrder,
  tool: ToolName,
  input: JsonObject,
): Promise<void> {
  const run = await turn.call(tool, { order_id: orderId, ...input });
  const code = errorCode(run);
  const explanation = effectOf(run, "note_assessment")?.assessment.decision.explanation;
  if (effectOf(run, "escalate")) {
    turn.task = null;
  } else if (effectOf(run, "propose")) {
    task.waitingFor = "confirmation";
    turn.say("guided.proposal.check");
  } else if (code === "policy_denied" && explanation) {
    offerPerson(turn, "guided.proposal.denied", { explanation });
  } else if (effectOf(run, "ask_again") || code === "not_allowed" || code === "invalid_input") {
    const asked = task.lines?.map(({ id }) => id);
    const open = (await requestsOn(turn, order)).filter(
      ({ next, lines }) => next !== null && (!asked || lines.some(({ id }) => asked.includes(id))),
    );
    for (const request of open) mentionRequest(turn, request);
    const isPartial = open.some(({ lines }) =>
      order.lines.some(({ id, quantity }) => unitsOf(id, lines) % quantity > 0),
    );
    if (asked && isPartial) turn.mention("request.addMore");
    if (open.length > 0) offerPerson(turn, "guided.anythingElse");
    else offerPerson(turn, "guided.proposal.notPossible", { order: order.number });
  } else {
    offerRetry(turn, run);
  }
}
