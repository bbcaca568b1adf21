import { ok } from "../../../schema/result.ts";
import { type Behaviour, toolSpec } from "../behaviour.ts";
import { itemsInput, toAsk } from "../inputs.ts";

export const returnItems: Behaviour = {
  tool: toolSpec({
    description:
      "Proposes a return of shipped or delivered units, refunded once the shop has them. Use it when they ask to " +
      "send something back, with all the lines that share a reason in one call. For money back on a damaged, wrong " +
      "or missing item use process_refund, which may spare them the return.",
    input: itemsInput,
    request: (input) => ({ kind: "return", ...toAsk(input) }),
  }),
  possibleIn: () => ["shipped", "delivered"],
  otherwise: "Only shipped or delivered goods can be returned.",
  price: ({ base, lines, shipping, total }) => ok({ ...base, lines, shipping, amount: total }),
  guided: { cue: /\breturn(?:ing)?\b|\bsend (?:\w+ ){0,3}back\b/i, impossible: "guided.impossible.return" },
};
