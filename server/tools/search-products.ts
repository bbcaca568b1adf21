import { z } from "zod";
import { id } from "../actions/inputs.ts";
import type { ToolContext } from "../ports/tool.ts";
import { publicTool } from "./tool.ts";

const PAGE = 10;

export const searchProducts = publicTool({
  description:
    "Searches the catalogue, and lists each product's variants with their id, options, today's price and whether " +
    "they are available. For an exchange, use the product from the order's own source. It knows no restock dates.",
  read: true,
  input: z.object({
    query: id.describe('A product id, or a word or two of its name, such as "mug". Leave out sizes and colours.'),
  }),
  async run({ query }, { context }) {
    const { found, unavailable } = await context.orders.searchProducts(query);
    const down = `The catalogue "${unavailable.join('", "')}" did not answer`;
    if (found.length === 0 && unavailable.length > 0) {
      return {
        code: "source_unavailable",
        message: `${down}, so never say that the shop does not sell this. Try once more, then offer a person.`,
      };
    }
    const page = found.slice(0, PAGE);
    const ordered = page.every(({ raw }) => raw.currency) ? new Map() : await orderCurrencies(context);
    const [shopCurrency, rival] = Object.keys(context.policy.refunds.autoApproveUpTo);
    const warnings = new Set<string>();
    const products = page.map(({ source, raw }) => {
      const known: string | undefined = raw.currency || ordered.get(source);
      const currency = known ?? (rival ? undefined : shopCurrency);
      if (!known && currency) warnings.add(`The catalogue names no currency, so the shop's ${currency} is assumed.`);
      if (!currency) warnings.add("A price is null because its currency is not known.");
      const variants = raw.variants.map(({ id, options, price, available }) => ({
        id,
        options: options ?? {},
        price: currency ? price : null,
        available,
      }));
      return { source, id: raw.id, name: raw.name, currency: currency?.toUpperCase() ?? null, variants };
    });
    if (unavailable.length > 0) warnings.add(`${down}, so products may be missing. Say so.`);
    if (found.length > PAGE) warnings.add(`Only ${PAGE} of ${found.length} products are shown. Narrow the search.`);
    if (found.length === 0) warnings.add("No product matches. Try once more with one plainer word.");
    return { output: { products, complete: unavailable.length === 0, warnings: [...warnings] } };
  },
});

/** By source, the currency of the customer's newest order there, which is what an exchange would be priced in. */
async function orderCurrencies({ customer, orders }: ToolContext): Promise<Map<string, string>> {
  const found = customer ? (await orders.list(customer)).found : [];
  return new Map(found.toReversed().map(({ order }) => [order.source, order.currency]));
}
