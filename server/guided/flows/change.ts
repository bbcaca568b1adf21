import { offerPerson } from "../menu.ts";
import type { Flow } from "./flow.ts";

/** Keeps a request to alter an order from being answered with its tracking. */
export const change: Flow = {
  tool: "track_shipment",
  cue: /\b(?:cancel\w*|chang(?:e|ing)|edit|modify|remove|add|correct|address|stop|call off)\b/i,
  run: async (turn) => offerPerson(turn, "guided.change.byStaff"),
};
