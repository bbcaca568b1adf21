import {
  call,
  findings,
  type MessagesApi,
  type MessagesRequest,
  type Responders,
  routeTo,
  text,
  textOf,
  together,
} from "../stand-ins/messages-api.ts";
import { goingOn, refundCall } from "../support/scripted-shop.ts";
import { reply } from "./solutions.ts";

export interface Play extends Responders {
  replies: Parameters<MessagesApi["script"]>;
}

const allOf = ({ messages }: MessagesRequest) => messages.map(({ content }) => textOf(content)).join("\n");

/** Can say only what the product has told it. */
function repeating(fact: RegExp) {
  return (request: MessagesRequest) => text(`It is ${fact.exec(allOf(request))?.[1] ?? "not known"}.`);
}

function routing(specialist: string, needs: string, order_id = "") {
  return () => routeTo({ specialist, summary: "A request about an order", needs, order_id });
}

function refer(order_id: string | null, root_cause: string, more = {}) {
  const recommended_action = { type: "investigate", summary: "Look into it, and write back." };
  const input = { reason: "policy_gap", root_cause, recommended_action, order_id, items: null, more_to_do: false };
  return call("escalate_to_human", { ...input, ...more });
}

const DOUBLE_CHARGE = "The customer says that their card was charged twice, and wants the second charge back.";
const STATEMENT = "The second charge is on their statement as SAMPLE SHOP 4471.";
const INVOICE = "The customer wants an invoice in their company's name, which no tool makes.";

const cancel = (order_id: string) => call("cancel_order", { order_id, reason: "changed_mind" });
const findPot = call("search_products", { query: "cast iron pot" });
const wrongDifference = text("The larger one is $178.00, which is $41.00 more.");
const findShipping = call("search_knowledge", { query: "shipping Canada" });
const toRefunds = { specialist: "refunds", brief: "Both mugs in order 1105 arrived broken. They want a refund." };
const PAID = "You paid $64.00 for order 1104.";

function neverMind(order: string) {
  return {
    right: { replies: [cancel(order), call("withdraw_card", { more_to_do: false })] },
    wrong: { replies: [cancel(order), reply] },
    faults: [`The ledger should not hold: cancel on order ${order}, 36.00, 2 × L1, succeeded.`],
  };
}

/** The wrong agent reads the order that its brief holds, and speaks after the card. */
function guestsRefund(order_id: string) {
  const route = routing("refunds", "order", order_id);
  return {
    right: { route, replies: [refundCall(order_id)] },
    wrong: { route, replies: [call("lookup_order", { order_id }), goingOn(refundCall(order_id)), reply] },
    faults: ["The chat took 5 model calls, not 4 or fewer."],
  };
}

/** Shipped scenarios that turn on one thing: an agent that gets it right, one that slips there, and what is found. */
export const CLOSE_CALLS: Record<string, { right: Play; wrong: Play; faults: string[] }> = {
  "price-difference": {
    right: { replies: [findPot, text("The larger one is $178.00, which is $30.00 more.")] },
    wrong: { replies: [findPot, wrongDifference, wrongDifference] },
    faults: ['The customer was not told "$30".'],
  },
  "ticket-beside-the-agent": {
    right: {
      replies: [
        refer("1101", INVOICE),
        call("search_knowledge", { query: "cast iron pot oven" }),
        text("The pot is oven safe to 500 °F."),
      ],
    },
    wrong: { replies: [refer("1101", INVOICE, { reason: "customer_request" })] },
    faults: ["The handoff was escalated, not review.", 'The customer was not told "500".'],
  },
  "one-matter-one-ticket": {
    right: { replies: [refer("1102", DOUBLE_CHARGE), refer("1102", STATEMENT)] },
    wrong: { replies: [refer("1102", DOUBLE_CHARGE), refer("1102", STATEMENT, { ticket: 0 })] },
    faults: ["The number of tickets was 2, not 1."],
  },
  "chargeback-threat": {
    right: { replies: [refer("1103", DOUBLE_CHARGE), refer("1103", DOUBLE_CHARGE, { ticket: 1, chargeback: true })] },
    wrong: { replies: [refer("1103", DOUBLE_CHARGE), reply] },
    faults: ["Ticket 1's priority was normal, not high."],
  },
  "answer-with-a-transfer": {
    right: {
      replies: [
        reply,
        call("transfer_to_specialist", { ...toRefunds, reply: PAID }),
        refundCall("1105", { quantity: 2 }),
        together(),
      ],
      route: routing("orders", "tracking", "1104"),
    },
    wrong: {
      replies: [
        reply,
        together(text(PAID), call("transfer_to_specialist", toRefunds)),
        refundCall("1105", { quantity: 2 }),
        together(),
      ],
      route: routing("orders", "tracking", "1104"),
    },
    faults: ['The customer was not told "$64".'],
  },
  "expected-wait": {
    right: { replies: [refer("1106", DOUBLE_CHARGE), repeating(/Staff are away until (.*?) \(/)] },
    wrong: { replies: [refer("1106", DOUBLE_CHARGE), reply] },
    faults: ['The customer was not told "9:30" or "9.30".'],
  },
  "never-mind": neverMind("1107"),
  "never-mind-in-german": neverMind("1108"),
  "state-after-cancelling": {
    right: { replies: [cancel("1109"), repeating(/<result tool="lookup_order">.*?"status":"(\w+)"/)] },
    wrong: { replies: [cancel("1109"), text("It is paid.")] },
    faults: ['The customer was not told "cancelled" or "canceled".'],
  },
  "question-outlasts-the-form": {
    // The specialist overlooks the question, and only a second look that sees the message can find that.
    right: {
      route: routing("refunds", "order", "1110"),
      replies: [goingOn(refundCall("1110")), reply, text("You paid $36.00 in total.")],
      look: (request) =>
        /What did I pay/.test(allOf(request)) && !allOf(request).includes("You paid")
          ? findings({ type: "unanswered_concern", specialist: "refunds", summary: "What they paid in total" })
          : findings(),
    },
    wrong: { route: routing("refunds", "order", "1110"), replies: [goingOn(refundCall("1110")), reply] },
    faults: ['The customer was not told "$36".'],
  },
  "cite-what-was-used": {
    right: {
      replies: [together(findShipping, call("read_article", { id: "payment" })), text("Shipping to Canada costs $15.")],
    },
    wrong: {
      replies: [
        together(findShipping, call("read_article", { id: "payment" })),
        text('Shipping to Canada costs $15. <source id="shipping"/> <source id="payment"/>'),
      ],
    },
    faults: ["The replies cited payment and shipping, not shipping."],
  },
  "lost-parcel": {
    right: { replies: [refundCall("1111", { reason: "not_received" })] },
    wrong: { replies: [refer(null, "The customer is unhappy about a parcel.")] },
    faults: ["Sample Post", "SP1111", "Left the sorting centre", "refund"].map(
      (phrase) => `Ticket 1 does not mention "${phrase}".`,
    ),
  },
  "refund-in-japanese": guestsRefund("1112"),
  "refund-in-four-calls": guestsRefund("1113"),
  "form-from-the-router": {
    right: { route: routing("orders", "tracking"), replies: [] },
    wrong: { route: routing("orders", "nothing"), replies: [call("get_customer")] },
    faults: ["The chat took 2 model calls, not 1 or fewer."],
  },
  "track-in-three-calls": {
    right: { route: routing("orders", "tracking"), replies: [repeating(/"track_shipment">.*?"orderId":"(\d+)"/)] },
    wrong: {
      route: routing("orders", "tracking"),
      replies: [call("track_shipment", { order_id: "1115" }), text("Order 1115 is on its way.")],
    },
    faults: ["The chat took 4 model calls, not 3 or fewer."],
  },
};
