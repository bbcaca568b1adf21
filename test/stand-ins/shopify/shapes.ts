export const gid = (type, id) => `gid://shopify/${type}/${id}`;

/** Amounts are unpadded, and the shop's own currency is never the buyer's. */
export const bag = (amount, currencyCode = "USD") => ({
  shopMoney: { amount: String(amount * 2), currencyCode: "CAD" },
  presentmentMoney: { amount: Number.isInteger(amount) ? `${amount}.0` : String(amount), currencyCode },
});
export const worth = (set) => Number(set.presentmentMoney.amount);
export const sum = (values) => Math.round(values.reduce((total, value) => total + value, 0) * 1000) / 1000;
export const refusal = (...messages) => messages.map((message) => ({ field: null, message }));

export function page(all, size, after = "0") {
  const end = Number(after) + size;
  return { nodes: all.slice(Number(after), end), pageInfo: { hasNextPage: end < all.length, endCursor: String(end) } };
}
