import { showMenu } from "../menu.ts";
import { searchResult, variantLabel } from "../steps/products.ts";
import type { Flow } from "./flow.ts";
import { question } from "./question.ts";

const MAX_PRODUCTS = 3;
const MAX_VARIANTS = 12;
/** Catalogues match names, so the words of the question itself are left out. */
const ASKING =
  /\b(?:(?:back )?in stock|how much|prices?|costs?|available|sell|have|what(?:'?s)?|when|will|is|are|be|do(?:es)?|you|your|the|an?|any|of|still|please)\b|[?!.,]/gi;

export const product: Flow = {
  tool: "search_products",
  cue: /\b(?:in stock|price of|how much (?:is|are)|do you sell|still available)\b/i,
  async run(turn, task) {
    const query = (task.question ?? "").replace(ASKING, " ").replace(/\s+/g, " ").trim();
    const run = await turn.call("search_products", { query });
    const { products, complete } = searchResult(run);
    if (run.isError || products.length === 0) return question.run(turn, task);
    for (const { name, variants } of products.slice(0, MAX_PRODUCTS)) {
      const rows = variants.slice(0, MAX_VARIANTS).map((variant) =>
        turn.text(variant.available ? "guided.product.inStock" : "guided.product.soldOut", {
          variant: variantLabel(variant),
        }),
      );
      turn.mention("guided.product.found", { name, variants: rows.join("\n") });
    }
    if (!complete) turn.mention("guided.product.partial");
    showMenu(turn, "guided.anythingElse");
  },
};
