// Usage: npm run bench -- shopify-recorded FOLDER, a checkout of airhorns/shopify-draft-proxy.
// Sends the stand-in what a real store was sent, and compares the refusals and the order's financial status.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createStore } from "../stand-ins/shopify/store.ts";

const folder = process.argv[2];
if (!folder) {
  console.error("Usage: npm run bench -- shopify-recorded FOLDER");
  process.exit(2);
}
const STORE = "fixtures/conformance/harry-test-heelo.myshopify.com";
const load = (version, name) =>
  JSON.parse(readFileSync(join(folder, STORE, version, "orders", `${name}.json`), "utf8"));
const dataOf = ({ response, mutation }) => (response ?? mutation.response).data ?? response.payload.data;

const reasons = load("2026-04", "return-reason-validation");
const quantities = load("2026-04", "return-quantity-validation");
const closing = load("2026-04", "returnClose-Reopen-Cancel-state-preconditions");
const cancelling = load("2026-04", "orderCancel-error-messages");
const updating = load("2026-04", "orderUpdate-input-validation");
const transactions = load("2026-04", "refund-create-transactions-validation");
const refundErrors = load("2025-01", "refund-create-user-errors-and-quantities");
const badAddress = {
  variables: { input: updating.variables.badShippingAddress },
  response: { data: { orderUpdate: dataOf(updating).badShippingAddress } },
};

const fulfilled = { displayFulfillmentStatus: "FULFILLED" };
const withReturn = (status) => ({ returns: [{ id: "own-return", status, returnLineItems: { nodes: [] } }] });

/** The operation, the recorded exchange, and the state that the real order was in. */
const CASES = [
  ["ReturnCreate", reasons.missingReasonCreate, fulfilled],
  ["ReturnCreate", reasons.otherBlankNoteCreate, fulfilled],
  ["ReturnCreate", quantities.setup.existingReturnCreate, fulfilled],
  ["ReturnCreate", quantities.returnCreateQuantityCap, fulfilled],
  ["ReturnCreate", quantities.returnCreateMixedValidMissing, fulfilled],
  ["ReturnClose", closing.openCloseReopenCase.returnClose, withReturn("OPEN")],
  ["ReturnClose", closing.openCloseReopenCase.returnCloseIdempotent, withReturn("CLOSED")],
  ["ReturnClose", closing.requestedCase.returnCloseInvalid, withReturn("REQUESTED")],
  ["ReturnClose", closing.declinedCase.returnCloseInvalid, withReturn("DECLINED")],
  ["ReturnClose", closing.notFoundCase.returnClose, {}],
  ["RefundCreate", load("2025-01", "refund-create-full-parity"), { price: 7.5 }],
  ["RefundCreate", load("2025-01", "refund-create-partial-shipping-restock-parity"), { price: 12.5 }],
  ["RefundCreate", load("2025-01", "refund-create-over-refund-user-errors"), { price: 7.5 }],
  ["RefundCreate", refundErrors.unknownOrder, {}],
  ["RefundCreate", refundErrors.overRefundQuantityLineItem, { displayFinancialStatus: "PARTIALLY_REFUNDED" }],
  ["RefundCreate", transactions.missingParent, {}],
  ["RefundCreate", transactions.mismatchedGateway, {}],
  ["RefundCreate", transactions.happyPath, {}],
  ["OrderCancel", load("2026-04", "orderCancel-restock-refundMethod-parity"), {}],
  ["OrderCancel", cancelling.expected.alreadyCancelled, { cancelledAt: "2026-06-29T20:32:52Z" }],
  ["OrderUpdate", badAddress, {}],
];

/** Puts the stand-in's ids in the place of the real ones. Those that begin with 9999 were made up to be missing. */
function translate(variables, order) {
  const [line] = order.lines;
  const own = {
    Order: order.id,
    LineItem: line.id,
    FulfillmentLineItem: `${line.id.replace("LineItem", "FulfillmentLineItem")}-1`,
    OrderTransaction: order.transactions[0].id,
    Return: "own-return",
  };
  const text = JSON.stringify(variables).replace(/gid:\/\/shopify\/(\w+)\/(?!9999)\d+/g, (id, type) => own[type] ?? id);
  const { returnInput, ...rest } = JSON.parse(text);
  return { input: returnInput, ...rest };
}

function summary(data, financialStatus) {
  const [{ userErrors, orderCancelUserErrors }] = Object.values(data);
  return JSON.stringify([(orderCancelUserErrors ?? userErrors).map(({ message }) => message), financialStatus]);
}

let agreeing = 0;
for (const [operation, exchange, state] of CASES) {
  const store = createStore();
  const order = store.seed({ email: "sample-a@example.com", number: "1001", ...state });
  const answer = store.answer[operation](translate(exchange.variables, order));
  const status = dataOf(exchange).refundCreate?.order?.displayFinancialStatus;
  const [theirs, ours] = [summary(dataOf(exchange), status), summary(answer, status && order.displayFinancialStatus)];
  console.log(ours === theirs ? `${operation} agrees: ${ours}` : `${operation} DIFFERS: ${ours}, recorded ${theirs}`);
  if (ours === theirs) agreeing += 1;
  else process.exitCode = 1;
}
console.log(`${agreeing} of ${CASES.length} recorded replies agree with the stand-in`);
