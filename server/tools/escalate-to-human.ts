import { z } from "zod";
import { handoffReasonSchema, recommendationTypeSchema } from "../../schema/domain/handoff-fields.ts";
import type { Escalation } from "../../schema/stored/case-facts.ts";
import { anyCase, items, orderId, toUnits } from "../actions/inputs.ts";
import type { Effect } from "../ports/tool.ts";
import { silencesAgent } from "../rules/tickets/silence.ts";
import { publicTool } from "./tool.ts";

const MAX_NOTE_LENGTH = 2000;

const NO_GROUND =
  "Nobody has been called: you have tried nothing and name no order. The customer's mood and your own doubt are no " +
  "ground. Help with your tools, or ask one question. If something does stop you, call escalate_to_human again.";

export const STAFF_HAVE_IT =
  "Staff have this matter, and the customer has been told so. The chat is still yours: help with anything else.";

// Every field has a fallback, because a badly formed call must not stand between a customer and a person.
const input = z.object({
  reason: anyCase(handoffReasonSchema)
    .catch("no_progress")
    .describe(
      "needs_approval: an exception. policy_gap: no tool or article covers it, as with a double charge. " +
        "sensitive: safety, legal threats, fraud or personal data.",
    ),
  root_cause: z
    .string()
    .catch("")
    .describe("For someone who has not read the chat: what happened, what they want, and why you cannot settle it."),
  recommended_action: z
    .object({
      type: anyCase(recommendationTypeSchema.exclude(["custom"])).catch("investigate"),
      summary: z.string().catch("").describe("The next step for staff, with no amount."),
    })
    .catch({ type: "investigate", summary: "" }),
  order_id: orderId.nullable().catch(null),
  items: items.nullable().catch(null).describe("The units in dispute, or in a lost parcel."),
  ticket: z.coerce
    .number()
    .int()
    .optional()
    .catch(undefined)
    .describe("The open ticket that has this matter, to add to it. 0 for a new matter."),
  chargeback: z.boolean().optional().catch(undefined).describe("True if they threaten one, even on an open ticket."),
});

export const escalateToHuman = publicTool({
  description:
    "Gives one matter to staff as a ticket, and tells the customer. With customer_request or sensitive, a person " +
    "takes the whole chat. Otherwise you go on helping. It needs no verification. Not for a request that may need " +
    "review: its own tool arranges that.",
  read: false,
  input,
  async run({ reason, root_cause, recommended_action, order_id, items: picked, ticket, chargeback }, scope) {
    const { type, summary } = recommended_action;
    const { customer, handoffReturned, hasTried, agent } = scope.context;
    const hasGround = reason !== "no_progress" || hasTried || order_id || ticket || chargeback;
    if (!hasGround && !handoffReturned) {
      return { code: "invalid_input", message: NO_GROUND, effects: [{ type: "handoff_questioned" }] };
    }
    const found = customer && order_id ? await scope.findOrder(customer, order_id) : null;
    const order = found?.ok ? found.value.order : null;
    const advice = filledIn(summary);
    const escalation: Escalation = {
      reason,
      rootCause: filledIn(root_cause),
      recommendation: advice === null && type === "investigate" ? null : { type, summary: advice },
      order,
      // A menu cannot tell what its customer means, so there the order last in question stands.
      withoutOrder: order === null && agent !== "guided",
      lines: order && picked ? toUnits(picked) : null,
      sameAs: ticket === 0 ? null : ticket,
    };
    const threat: Effect[] = chargeback ? [{ type: "note_chargeback" }] : [];
    const missing = [
      escalation.rootCause === null && "root_cause must say what happened and why you cannot settle it",
      advice === null && "recommended_action.summary must name the next step for staff",
    ].filter(Boolean);
    if (missing.length > 0 && !handoffReturned) {
      return {
        code: "invalid_input",
        message:
          `Staff could not act on this handoff: ${missing.join(", and ")}. Call escalate_to_human again now, with ` +
          "facts from this chat. Do not question the customer first.",
        effects: [...threat, { type: "handoff_returned", escalation }],
      };
    }
    const isSilenced = silencesAgent(reason);
    return {
      output: { state: "handed_to_staff", ...(!isSilenced && { next: STAFF_HAVE_IT }) },
      effects: [...threat, { type: isSilenced ? "escalate" : "refer", escalation }],
    };
  },
});

/** Null for a text with no letter in any script. What its words are worth is not for code to say. */
function filledIn(text: string): string | null {
  return /\p{L}/u.test(text) ? text.trim().slice(0, MAX_NOTE_LENGTH).toWellFormed() : null;
}
