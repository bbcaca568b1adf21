import type { JsonObject } from "../../schema/json.ts";
import type { Failure } from "../../schema/result.ts";
import type { AssessFailure } from "../ports/shop-api.ts";
import type { Effect } from "../ports/tool.ts";

export type ToolErrorCode =
  | AssessFailure
  | "verification_required"
  | "condition_required"
  | "ambiguous_order"
  | "policy_denied"
  | "internal_error";

/** A model reads `message`, so it says what to do instead. */
export interface Refusal {
  code: ToolErrorCode;
  message: string;
  effects?: Effect[];
}

export type ToolAnswer = { output: JsonObject; effects?: Effect[] } | Refusal;

/** A result that code has a sentence for is read by the model only if something else may have been asked. */
export const ONLY_THE_REST =
  "Do not repeat that. Deal with anything else that they asked, or end your turn with no text.";

export const OTHER_ADDRESS = "A chat keeps its verified address. For orders under another, they must start a new chat.";

export const AWAIT_VERIFICATION = `The customer is not verified. Code has shown them the form and asked them to verify. ${ONLY_THE_REST}`;

export const UNVERIFIED: Refusal = {
  code: "verification_required",
  message: AWAIT_VERIFICATION,
  effects: [{ type: "require_verification" }],
};

/** Turns a failure of the orders or the Shop into advice. */
export function refusalOf({ code, message, reason }: Failure<AssessFailure | "ambiguous_order">): Refusal {
  if (reason === "condition_required") {
    const ask = "Ask the customer whether they are unopened, opened or used, and call again with that as `condition`.";
    return { code: reason, message: `${message} ${ask} Do not guess it, and do not say what each answer would give.` };
  }
  const advice: Record<typeof code, string> = {
    // One fixed text, so that someone else's order cannot be told from a missing one.
    not_found:
      "This customer has no order with that number. Call list_orders to see theirs, or ask them to check the " +
      "number. Do not guess other numbers.",
    ambiguous_order: `${message} Ask the customer which one they mean, then pass it as source:number.`,
    not_allowed: `${message} Repeating the call will not help. Tell the customer why, and offer a person.`,
    invalid_input: `${message} lookup_order has the line ids, the claimable quantities and the address.`,
    source_unavailable:
      "The shop's order system did not answer, so nothing is known: never say that the order does not exist. " +
      "Try once more. If that fails too, tell the customer and escalate with reason source_failure.",
  };
  return { code, message: advice[code] };
}
