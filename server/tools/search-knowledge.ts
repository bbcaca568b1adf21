import { z } from "zod";
import { publicTool } from "./tool.ts";

const NO_MATCH =
  "No article matches. Try once more in other words. If there is still nothing, say that you do not have this " +
  "information and offer a person. Do not answer from what shops usually do.";

export const searchKnowledge = publicTool({
  description:
    "Searches the shop's help articles and returns the best excerpts; the customer is shown links to them. Use it " +
    "before you state any of the shop's rules or facts: returns, shipping, payment, warranty, product care. It " +
    "needs no verification. It knows nothing about any order, and an article never decides whether a particular " +
    "refund is due: the refund tools do.",
  read: true,
  input: z.object({
    query: z
      .string()
      .trim()
      .min(1)
      .max(500)
      .describe('A few keywords in the language of the articles, such as "shipping cost Canada". No personal details.'),
  }),
  async run({ query }, { context }) {
    const matches = await context.shop.searchArticles(query);
    if (matches.length === 0) return { output: { articles: [], next: NO_MATCH } };
    return {
      output: { articles: matches.map(({ title, url, excerpt }) => ({ title, url, excerpt })) },
      effects: [{ type: "cite", citations: matches.map(({ id, title, url }) => ({ id, title, url })) }],
    };
  },
});
