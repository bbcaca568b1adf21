import type { OrderSource } from "../ports/order-source.ts";
import type { ProductList } from "../ports/orders.ts";

/** Searches every source by name and by id. Products with exactly that id come first. */
export async function searchProducts(sources: OrderSource[], query: string): Promise<ProductList> {
  const lists = await Promise.all(sources.map((source) => searchSource(source, query)));
  const rank = ({ raw }: ProductList["found"][number]): number => Number(raw.id !== query);
  return {
    found: lists.flatMap(({ found }) => found).sort((a, b) => rank(a) - rank(b)),
    unavailable: lists.flatMap(({ unavailable }) => unavailable),
  };
}

async function searchSource(source: OrderSource, query: string): Promise<ProductList> {
  const mayBeId = !/\s/.test(query);
  const [named, identified] = await Promise.all([
    source.findProducts({ query }),
    mayBeId ? source.findProducts({ id: query }) : null,
  ]);
  const exact = identified?.ok ? identified.value.filter(({ id }) => id === query) : [];
  const products = exact.length > 0 ? exact : named.ok ? named.value : [];
  // An API may refuse a word as an id, which matters only when the search by name found nothing.
  const isDown = products.length === 0 && (!named.ok || identified?.ok === false);
  return { found: products.map((raw) => ({ source: source.id, raw })), unavailable: isDown ? [source.id] : [] };
}
