import { z } from "zod";
import { isUntracked } from "../../normalize/authority.ts";
import { type Behaviour, toolSpec } from "../behaviour.ts";
import { condition, declared, id, item, orderId } from "../inputs.ts";
import { priceExchange } from "./price.ts";

const swap = item.extend({
  variant_id: id.describe("The `id` of the wanted variant in search_products' result. It must be available."),
});

export const exchange: Behaviour = {
  tool: toolSpec({
    description:
      "Proposes another variant of the same product, such as a size or colour: a swap while the order is `paid`, or " +
      "an exchange once they have it, even if it still says `shipped`. It needs no reason. Get the variants from " +
      "search_products, with the line's productId. If theirs is out of stock or unclear, name those that are " +
      "available and let them choose. A positive amount is what they owe, a negative one what they get back. A unit " +
      "can be exchanged only once, so put all of an order's changes in one call.",
    input: z.object({ order_id: orderId, items: z.array(swap).min(1).max(100), condition }),
    request: ({ items, ...state }) => ({
      kind: "exchange",
      ...declared(state),
      lines: items.map(({ line_id, quantity, variant_id }) => ({ id: line_id, quantity, variantId: variant_id })),
    }),
  }),
  // An untracked parcel may have arrived. The decision says whether to take it that it has.
  possibleIn: (order) => (isUntracked(order) ? ["paid", "shipped", "delivered"] : ["paid", "delivered"]),
  otherwise: "Items can be exchanged before processing or after delivery.",
  price: priceExchange,
  guided: {
    cue: /\b(?:exchang\w+|swap\w*|switch|(?:change the|another|(?:for|with) a \w+) (?:size|colou?r))\b/i,
    impossible: "guided.impossible.exchange",
  },
};
