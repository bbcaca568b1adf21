import type { Failure } from "../../../schema/result.ts";
import type { WriteOutcome } from "../../ports/order-source.ts";

// Each message completes "The source …".

export function succeeded(reference: string | null): WriteOutcome {
  return { status: "succeeded", reference, message: null };
}

export function failed(message: string): WriteOutcome {
  return { status: "failed", reference: null, message };
}

export function unknown(message: string): WriteOutcome {
  return { status: "unknown", reference: null, message };
}

/** For a mutation that brought no result. */
export function unanswered({ code, message }: Failure<"refused" | "unclear">): WriteOutcome {
  return code === "refused" ? failed(message) : unknown(message);
}

export function withoutResult(userErrors: string): WriteOutcome {
  return userErrors ? failed(`refused: ${userErrors}`) : unknown("gave neither a result nor an error");
}
