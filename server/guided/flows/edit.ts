import { offerChanges } from "../steps/change.ts";
import type { Flow } from "./flow.ts";

/** A request to alter an order that does not say how. */
export const edit: Flow = {
  tool: "track_shipment",
  cue: /\b(?:cancel\w*|chang(?:e|ing)|edit|modify|remove|add|correct|address|swap|switch|exchange)\b/i,
  run: async (turn, task) => offerChanges(turn, task, ["change_address", "exchange", "cancel"], "guided.edit.ask"),
};
