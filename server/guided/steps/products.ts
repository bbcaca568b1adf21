import { z } from "zod";
import type { ToolRun } from "../../ports/tool.ts";

const variantSchema = z.object({
  id: z.string(),
  options: z.record(z.string(), z.string()),
  price: z.object({ text: z.string() }).nullable(),
  available: z.boolean(),
});
const productSchema = z.object({
  source: z.string(),
  id: z.string(),
  name: z.string(),
  variants: z.array(variantSchema),
});
const searchSchema = z.object({ products: z.array(productSchema), complete: z.boolean() });

export const PRICE_SEPARATOR = " · ";

/** What search_products found. A failed search found nothing and is not complete. */
export function searchResult({ output }: ToolRun): z.infer<typeof searchSchema> {
  return searchSchema.safeParse(output).data ?? { products: [], complete: false };
}

/** "Slate / L · $14.00" */
export function variantLabel({ id, options, price }: z.infer<typeof variantSchema>): string {
  return [Object.values(options).join(" / ") || id, price?.text].filter(Boolean).join(PRICE_SEPARATOR);
}
