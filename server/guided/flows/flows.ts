import type { FlowId } from "../../../schema/guided-state.ts";
import type { Policy } from "../../../schema/policy.ts";
import { classify } from "../classifier/classify.ts";
import { change } from "./change.ts";
import type { Flow } from "./flow.ts";
import { person } from "./person.ts";
import { question } from "./question.ts";
import { refund } from "./refund.ts";
import { refundStatus } from "./refund-status.ts";
import { track } from "./track.ts";

/** The first that fits a text wins. */
export const flows: Record<FlowId, Flow> = { refund_status: refundStatus, refund, change, track, question, person };

/** The flow that a text asks for, when the classifier is confident. */
export function flowFor(text: string, policy: Policy): FlowId | undefined {
  const label = classify(text, policy);
  if (label === "human") return "person";
  const tools = policy.specialists.find(({ id }) => id === label)?.tools ?? [];
  return (Object.keys(flows) as FlowId[]).find(
    (id) => tools.includes(flows[id].tool) && (flows[id].cue?.test(text) ?? true),
  );
}
