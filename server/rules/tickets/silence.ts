import type { HandoffReason } from "../../../schema/domain/handoff-fields.ts";

/** Whether a specialist's handoff gives staff the whole chat. With any other reason they get only that matter. */
export function silencesAgent(reason: HandoffReason): boolean {
  return reason === "customer_request" || reason === "sensitive";
}
