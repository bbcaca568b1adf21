import { fail, ok } from "../../../schema/result.ts";
import { type Behaviour, PAID_FOR, toolSpec } from "../behaviour.ts";
import { itemsInput, toAsk } from "../inputs.ts";
import { OUT_OF_STOCK, stockFor } from "./stock.ts";

export const replace: Behaviour = {
  tool: toolSpec({
    description:
      "Proposes to send the same item again at no charge, because it came damaged, was wrong or was missing. It is " +
      "decided as a refund is. Use it when they want that rather than their money. If it is out of stock, say so " +
      "and offer the refund. It is not for another size or colour.",
    input: itemsInput,
    request: (input) => ({ kind: "replace", ...toAsk(input) }),
  }),
  possibleIn: () => PAID_FOR,
  otherwise: "There is nothing to replace.",
  price({ order, base, lines, products }) {
    const gone = stockFor(order, lines, products).out_of_stock;
    if (gone.length === 0) return ok({ ...base, lines });
    const message = `Out of stock, so there is no replacement to send: ${gone.join(", ")}. Offer a refund instead.`;
    return fail("not_allowed", message, { reason: OUT_OF_STOCK });
  },
  hold(order, request, _can, products) {
    if (order.status === "paid" || order.status === "processing") return { cause: "not_sent" };
    const names = "lines" in request ? stockFor(order, request.lines, products).unknown : [];
    return names.length > 0 ? { cause: "stock_unknown", names } : null;
  },
  // Another size or colour is an exchange, whatever the customer calls it.
  guided: { cue: /^(?!.*\b(?:size|colou?r)\b).*\b(?:replac\w+|re-?send|send (?:me )?(?:another|a new))\b/is },
};
