import type { RawProduct } from "../../../schema/raw-order.ts";
import { ok } from "../../../schema/result.ts";
import type { Read } from "../../ports/order-source.ts";
import { plainText, type WooClient } from "./client.ts";
import { productSchema, taggedSchema, variationSchema, type WooOrder, type WooVariation } from "./payloads.ts";

/** Each variable product costs one more call. */
const SEARCH_RESULTS = 5;

export async function findProducts(client: WooClient, by: { query: string } | { id: string }): Read<RawProduct[]> {
  if ("id" in by && !/^\d+$/.test(by.id)) return ok([]);
  const found = await ("id" in by
    ? client.one(
        `products/${by.id}`,
        productSchema.transform((product) => [product]),
      )
    : client.one("products", productSchema.array(), {
        search: by.query,
        status: "publish",
        per_page: String(SEARCH_RESULTS),
      }));
  if (!found.ok) return found;

  const reads = (found.value ?? []).filter(isPublished).map(async (product): Read<RawProduct> => {
    const variations =
      product.type === "variable"
        ? await client.all(`products/${product.id}/variations`, variationSchema)
        : ok([product]);
    if (!variations.ok) return variations;
    const variants = (variations.value ?? []).filter(isPublished).map(toVariant);
    return ok({ id: product.id, name: plainText(product.name), variants });
  });
  const products: RawProduct[] = [];
  for (const read of await Promise.all(reads)) {
    if (!read.ok) return read;
    products.push(read.value);
  }
  return ok(products);
}

/** Tag slugs by product id. An order's lines carry none, and rules such as "final sale" need them. */
export async function readTags(client: WooClient, order: WooOrder): Read<Map<string, string[]>> {
  const ids = new Set(order.line_items.flatMap(({ product_id: id }) => (id && id !== "0" ? id : [])));
  if (ids.size === 0) return ok(new Map());
  const products = await client.all("products", taggedSchema, { include: [...ids].join(","), _fields: "id,tags" });
  if (!products.ok) return products;
  return ok(new Map(products.value?.map(({ id, tags }) => [id, tags.map(({ slug }) => slug)])));
}

/** The key sees drafts and private products too. */
function isPublished({ status }: WooVariation): boolean {
  return (status ?? "publish") === "publish";
}

function toVariant({ id, attributes, price, purchasable, stock_status }: WooVariation): RawProduct["variants"][number] {
  const options = attributes.flatMap(({ name, option }) => (option ? [[plainText(name), plainText(option)]] : []));
  return {
    id,
    options: Object.fromEntries(options),
    price: price || null,
    available: purchasable !== false && stock_status !== "outofstock",
  };
}
