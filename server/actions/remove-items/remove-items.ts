import { z } from "zod";
import { ok } from "../../../schema/result.ts";
import { type Behaviour, toolSpec } from "../behaviour.ts";
import { items, orderId, toUnits } from "../inputs.ts";

export const removeItems: Behaviour = {
  tool: toolSpec({
    description:
      "Proposes to take units off an order whose status is `paid`, so that they do not ship, and to pay them back. " +
      "Use it, and not a refund, to drop a line or lower its quantity. It needs no reason. It is not for another " +
      "size or colour.",
    input: z.object({
      order_id: orderId,
      items: items.describe("The units to take off, not those to keep: from 3 down to 1 is a quantity of 2."),
    }),
    request: ({ items }) => ({ kind: "remove_items", lines: toUnits(items) }),
  }),
  possibleIn: () => ["paid"],
  otherwise: "Items can be removed only while the status is paid.",
  price: ({ base, lines, shipping, total }) => ok({ ...base, lines, shipping, amount: total }),
  whenAll: { kind: "cancel", reason: "changed_mind" },
  guided: {
    cue: /\b(?:remov(?:e|ing)(?! (?:me|my (?:account|e-?mail|data|card|review)|(?:a |the )?stains?)\b)|take (?:\w+ ){0,3}(?:off|out of)|(?:lower|reduce|change) (?:the )?quantity|cancel (?:(?:just|only) (?!.*\b(?:this|that|one|last) order)\w+|(?:one|an|1) item|part)|only (?:want|need) (?:one|two|\d{1,2}))\b/i,
    impossible: "guided.impossible.remove_items",
  },
};
