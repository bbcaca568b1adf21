import { UNVERIFIED } from "../../tools/outcome.ts";
import { findTool } from "../../tools/registry.ts";
import { deny, type Hook } from "../hook.ts";

/** Runs before the input is read, so that a stranger gets the same answer whatever they ask for. */
export const verified: Hook<"PreToolUse"> = {
  name: "verified",
  run: ({ tool_name }, { context }) =>
    findTool(tool_name)?.needsCustomer && !context.customer ? deny(UNVERIFIED) : {},
};
