import { z } from "zod";
import { publicTool } from "../tool.ts";
import { citationOf, windowNote } from "./shown.ts";

export const readArticle = publicTool({
  description:
    "Reads one help article, a long one in parts. Use it when a listed title fits the question, in whatever " +
    "language, or when a search's excerpt stops short of the answer. Do not use it to browse.",
  read: true,
  input: z.object({
    id: z.string().min(1).max(300).describe("From the list of titles or from a search, exactly as given."),
    part: z.int().min(1).nullable().catch(null).describe("2 and up to read on. Null for the beginning."),
  }),
  async run({ id, part }, { context: { shop, locale, turn } }) {
    const article = await shop.readArticle(id, part ?? 1, { locale, turn });
    if (!article) {
      return {
        code: "not_found",
        message: "There is no such article or part. Use search_knowledge to find the article.",
      };
    }
    const { text, parts } = article;
    return {
      output: { ...citationOf(article), text, part: part ?? 1, parts, ...windowNote(article) },
      effects: [{ type: "cite", citations: [citationOf(article)] }],
    };
  },
});
