import { z } from "zod";
import { querySchema } from "./articles/query.ts";
import { citationOf, windowNote } from "./articles/shown.ts";
import { publicTool } from "./tool.ts";

const NO_MATCH =
  "No article matches these words. If a listed title fits, read that article. Otherwise try once more, in other " +
  "words or in the articles' language. If there is still nothing, call report_unanswered, then say that you do not " +
  "have this information and offer a person. Do not answer from what shops usually do.";

export const searchKnowledge = publicTool({
  description:
    "Searches the shop's help articles by their words and returns the best excerpts. Use it or read_article before " +
    "you state any of the shop's rules or facts. An article never decides whether a particular refund is due. End " +
    'your reply with <source id="ID"/> for each article that it uses, or <source/> for none: the customer is shown ' +
    "links to those.",
  read: true,
  input: z.object({
    query: querySchema.describe(
      'A few keywords in the language of the articles, such as "shipping cost Canada". No personal details.',
    ),
  }),
  async run({ query }, { context: { shop, locale, turn } }) {
    const matches = await shop.searchArticles(query, { locale, turn });
    if (matches.length === 0) return { output: { articles: [], next: NO_MATCH } };
    return {
      output: {
        articles: matches.map((match) => ({
          ...citationOf(match),
          excerpt: match.excerpt,
          ...windowNote(match),
          ...(match.omits && { does_not_name_country: match.omits }),
        })),
      },
      effects: [{ type: "cite", citations: matches.map(citationOf) }],
    };
  },
});
