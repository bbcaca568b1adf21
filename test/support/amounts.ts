import { Evidence } from "../../server/conversation/checks/evidence.ts";
import { ungroundedFigures } from "../../server/conversation/checks/figure-filter.ts";

export const usd = (minor) => ({ minor, currency: "USD" });

/** The figures of a reply that these sources do not bear out. */
export function checkerFor(...sources) {
  const evidence = new Evidence(sources);
  return (reply: string) => ungroundedFigures(reply, evidence.supports.bind(evidence)).map(({ text }) => text);
}

/** An order as `lookup_order` gives it, with 8% tax and $5.95 shipping. Each line is its cents and its quantity. */
export function orderResult(lines: [number, number][]) {
  const goods = lines.reduce((sum, [price, quantity]) => sum + price * quantity, 0);
  const tax = Math.round(goods * 0.08);
  const total = usd(goods + tax + 595);
  return {
    orderId: "1001",
    total,
    shipping: usd(595),
    tax: usd(tax),
    remaining: total,
    lines: lines.map(([price, quantity]) => ({ quantity, price: usd(price), paidEach: usd(Math.round(price * 1.08)) })),
  };
}

export function productsResult(products: number[][]) {
  return { products: products.map((prices) => ({ variants: prices.map((price) => ({ price: usd(price) })) })) };
}
