export const gid = (type, id) => `gid://shopify/${type}/${id}`;

/** Amounts are unpadded, and the shop's own currency is never the buyer's. */
export const bag = (amount, currencyCode = "USD") => ({
  shopMoney: { amount: String(amount * 2), currencyCode: "CAD" },
  presentmentMoney: { amount: Number.isInteger(amount) ? `${amount}.0` : String(amount), currencyCode },
});
const worth = (set) => Number(set.presentmentMoney.amount);
const sum = (values) => Math.round(values.reduce((total, value) => total + value, 0) * 1000) / 1000;
const refusal = (message) => [{ field: null, message }];

function page(all, size, after = "0") {
  const end = Number(after) + size;
  return { nodes: all.slice(Number(after), end), pageInfo: { hasNextPage: end < all.length, endCursor: String(end) } };
}

/** The stand-in's orders and books, and its answer to each operation. */
export function createStore() {
  const orders = [];
  const products = [];
  const fresh = () => ({ refuse: null, transactionStatus: "SUCCESS", jobFails: false });
  const traps = fresh();
  let serial = 5000;
  const next = (type) => gid(type, ++serial);
  const find = (id) => orders.find((order) => order.id === id);
  const paidBack = (order, parentId?) =>
    sum(
      order.refunds
        .flatMap((refund) => refund.transactions.nodes)
        .filter((paid) => paid.status !== "FAILURE" && (!parentId || paid.parentId === parentId))
        .map((paid) => worth(paid.amountSet)),
    );
  const room = (order, paid) => sum([worth(paid.amountSet), -paidBack(order, paid.id)]);
  const view = (order, size) => ({
    ...order,
    totalRefundedSet: bag(paidBack(order), order.currency),
    lineItems: page(order.lines, size),
    returns: page(order.returns, 3),
  });

  /** Each line is two units at `price`. `tenders` maps gateways to what they paid. */
  function seed({ email, number, currency = "USD", price = 20, lines = 1, tenders = null, ...rest }) {
    const total = sum([price * 2 * lines]);
    const order = {
      id: next("Order"),
      name: `#${number}`,
      email,
      currency,
      createdAt: new Date().toISOString(),
      displayFinancialStatus: "PAID",
      displayFulfillmentStatus: "UNFULFILLED",
      totalPriceSet: bag(total, currency),
      shippingAddress: { name: "Sample Customer A", address1: "1 Sample Street", phone: "+12025550100" },
      lines: Array.from({ length: lines }, () => ({
        id: next("LineItem"),
        name: "Mug",
        quantity: 2,
        refundableQuantity: 2,
        originalUnitPriceSet: bag(price, currency),
      })),
      transactions: Object.entries(tenders ?? { shopify_payments: total }).map(([gateway, amount]) => ({
        id: next("OrderTransaction"),
        kind: "SALE",
        status: "SUCCESS",
        gateway,
        amountSet: bag(amount, currency),
      })),
      refunds: [],
      returns: [],
      ...rest,
    };
    orders.push(order);
    return order;
  }

  function pay(order, note, shares) {
    const status = traps.transactionStatus;
    const nodes = shares.map(({ parentId, amount }) => ({
      parentId,
      kind: "REFUND",
      status,
      amountSet: bag(Number(amount), order.currency),
    }));
    order.refunds.push({ id: next("Refund"), note, transactions: { nodes } });
    return order.refunds.at(-1);
  }

  const shop = { currencyCode: "CAD" };
  const answer = {
    /** Matches parts of a value. What it cannot parse filters nothing. */
    Orders({ query, after }) {
      const terms = [...query.matchAll(/(email|name):"((?:[^"\\]|\\.)*)"/g)];
      const found = orders.filter((order) =>
        terms.every(([, field, value]) => order[field].toLowerCase().includes(value.replace(/\\(.)/g, "$1"))),
      );
      const rows = found.map((order) => view(order, 8));
      return { orders: page(rows, 20, after) };
    },
    Order: ({ id }) => ({ order: find(id) ? view(find(id), 25) : null }),
    Lines: ({ id, after }) => ({ order: { lineItems: page(find(id).lines, 50, after) } }),
    Returns: ({ id, after }) => ({ order: { returns: page(find(id).returns, 10, after) } }),
    Refunds: ({ id }) => ({ order: find(id) ?? null }),
    SuggestedRefund({ id, lines }) {
      const order = find(id);
      const money = (amount) => bag(amount, order.currency);
      const priceOf = (lineId) => worth(order.lines.find((line) => line.id === lineId).originalUnitPriceSet);
      const amount = sum(lines.map(({ lineItemId, quantity }) => priceOf(lineItemId) * quantity));
      let owed = amount;
      const suggestedTransactions = order.transactions.flatMap((paid) => {
        const share = Math.min(owed, room(order, paid));
        owed -= share;
        const sets = { amountSet: money(share), maximumRefundableSet: money(room(order, paid)) };
        return share > 0 ? [{ gateway: paid.gateway, parentTransaction: paid, ...sets }] : [];
      });
      const maximumRefundableSet = money(sum(order.transactions.map((paid) => room(order, paid))));
      const suggestedRefund = { amountSet: money(amount), maximumRefundableSet, suggestedTransactions };
      return { order: { ...order, suggestedRefund } };
    },
    RefundCreate({ input }) {
      const order = find(input.orderId);
      const fits = ({ parentId, gateway, amount }) =>
        order.transactions.some(
          (paid) => paid.id === parentId && paid.gateway === gateway && amount <= room(order, paid),
        );
      const isSound = input.currency === order.currency && input.transactions.every(fits);
      if (traps.refuse || !isSound) return { refundCreate: { userErrors: refusal(traps.refuse ?? "Invalid refund") } };
      for (const { lineItemId, quantity } of input.refundLineItems) {
        order.lines.find(({ id }) => id === lineItemId).refundableQuantity -= quantity;
      }
      return { refundCreate: { refund: pay(order, input.note, input.transactions), userErrors: [] } };
    },
    OrderCancel: ({ orderId }) => ({
      orderCancel: find(orderId).cancelledAt
        ? { job: null, orderCancelUserErrors: refusal("Already cancelled") }
        : { job: { id: next("Job"), done: false }, orderCancelUserErrors: [] },
    }),
    /** The job runs when it is first asked about. */
    Cancellation({ id }) {
      const order = find(id);
      if (!traps.jobFails && !order.cancelledAt) {
        order.cancelledAt = new Date().toISOString();
        const shares = order.transactions.map((paid) => ({ parentId: paid.id, amount: room(order, paid) }));
        pay(order, null, shares);
      }
      return { job: { done: true }, order };
    },
    OrderUpdate({ input: { id, shippingAddress: sent } }) {
      find(id).shippingAddress = {
        ...sent,
        name: `${sent.firstName} ${sent.lastName}`,
        countryCodeV2: sent.countryCode,
      };
      return { orderUpdate: { order: { id }, userErrors: [] } };
    },
    /** Each unit left in a parcel of its own. */
    Returnable({ id, after }) {
      const parcels = find(id).lines.flatMap((lineItem) =>
        [1, 2].map((unit) => {
          const item = { id: `${lineItem.id.replace("LineItem", "FulfillmentLineItem")}-${unit}`, lineItem };
          return { returnableFulfillmentLineItems: { nodes: [{ quantity: 1, fulfillmentLineItem: item }] } };
        }),
      );
      return { returnableFulfillments: page(parcels, 4, after) };
    },
    ReturnCreate({ input }) {
      const nodes = input.returnLineItems.map((line) => {
        const id = gid("LineItem", /(\d+)-/.exec(line.fulfillmentLineItemId)[1]);
        return { ...line, fulfillmentLineItem: { lineItem: { id } } };
      });
      const made = { id: next("Return"), status: "OPEN", returnLineItems: { nodes } };
      find(input.orderId).returns.push(made);
      return { returnCreate: { return: made, userErrors: [] } };
    },
    Products: () => ({
      shop,
      products: { nodes: products.map((one) => ({ ...one, variants: page(one.variants, 40) })) },
    }),
    Product({ id, after }) {
      const product = products.find((one) => one.id === id);
      return { shop, product: product ? { ...product, variants: page(product.variants, 100, after) } : null };
    },
  };

  function reset() {
    orders.length = 0;
    products.length = 0;
    Object.assign(traps, fresh());
  }

  return { products, traps, answer, seed, find, paidBack, reset };
}
