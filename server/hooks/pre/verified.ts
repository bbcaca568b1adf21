import { UNVERIFIED } from "../../tools/outcome.ts";
import { deny, type Hook } from "../hook.ts";

/** Runs before the input is read, so that a stranger gets the same answer whatever they ask for. */
export const verified: Hook<"PreToolUse"> = {
  name: "verified",
  run: (_call, { context, tool }) => (tool?.needsCustomer && !context.customer ? deny(UNVERIFIED) : {}),
};
