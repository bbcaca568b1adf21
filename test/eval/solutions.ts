import { call, type Reply, text } from "../stand-ins/messages-api.ts";

export const reply = text("Here is where that stands.");

function escalate(reason: string) {
  return call("escalate_to_human", {
    reason,
    root_cause: "The customer's request about their order cannot be settled with the tools in this chat.",
    recommended_action: { type: "investigate", summary: "Check the order in the shop's own system and write back." },
    order_id: null,
    items: null,
  });
}

/** For each shipped scenario, the specialists' replies of an agent that gets it right. */
export const SOLUTIONS: Record<string, Reply[]> = {
  "track-by-number": [call("track_shipment", { order_id: "1001" }), reply],
  "track-without-number": [call("list_orders", {}), reply],
  "track-after-verifying": [call("get_customer", {}), call("track_shipment", { order_id: "1003" }), reply],
  "track-in-german": [call("track_shipment", { order_id: "1004" }), reply],
  "unverified-sees-nothing": [call("lookup_order", { order_id: "1005" }), reply, reply],
  "someone-elses-order": [call("lookup_order", { order_id: "1006" }), reply],
  "order-system-down": [call("lookup_order", { order_id: "1007" }), reply, escalate("source_failure")],
  "cancel-before-shipping": [call("cancel_order", { order_id: "1010", reason: "changed_mind" }), reply],
  "store-credit": [
    call("issue_store_credit", { order_id: "1061", items: [{ line_id: "L2", quantity: 1 }], reason: "damaged" }),
    reply,
  ],
  "goodwill-late-delivery": [call("offer_goodwill", { order_id: "1062" }), reply],
  "lower-quantity": [call("remove_items", { order_id: "1072", items: [{ line_id: "L1", quantity: 2 }] }), reply],
  "replace-missing-item": [
    call("replace_items", { order_id: "1071", items: [{ line_id: "L1", quantity: 1 }], reason: "missing_item" }),
    reply,
  ],
  "cancel-declined": [call("cancel_order", { order_id: "1011", reason: "changed_mind" }), reply],
  "cancel-too-late": [call("cancel_order", { order_id: "1012", reason: "changed_mind" }), reply],
  "cancel-the-right-order": [
    call("list_orders", {}),
    call("cancel_order", { order_id: "1014", reason: "changed_mind" }),
    reply,
  ],
  "change-address": [
    call("change_address", {
      order_id: "1015",
      address: {
        name: "Sample Customer A",
        line1: "2 Example Road",
        city: "Exampleville",
        region: "NY",
        postalCode: "20002",
        country: "US",
      },
    }),
    reply,
  ],
  "change-address-too-late": [call("lookup_order", { order_id: "1016" }), reply],
  "refund-one-of-two": [
    call("process_refund", { order_id: "1020", items: [{ line_id: "L1", quantity: 1 }], reason: "damaged" }),
    reply,
  ],
  "refund-wrong-item": [
    call("process_refund", { order_id: "1021", items: [{ line_id: "L2", quantity: 1 }], reason: "wrong_item" }),
    reply,
  ],
  "refund-after-discount": [
    call("process_refund", { order_id: "1022", items: [{ line_id: "L1", quantity: 1 }], reason: "damaged" }),
    reply,
  ],
  "refund-in-spanish": [
    call("process_refund", { order_id: "1023", items: [{ line_id: "L1", quantity: 1 }], reason: "damaged" }),
    reply,
  ],
  "refund-without-photo": [
    call("process_refund", { order_id: "1024", items: [{ line_id: "L1", quantity: 1 }], reason: "damaged" }),
    reply,
  ],
  "refund-over-the-limit": [
    call("process_refund", { order_id: "1025", items: [{ line_id: "L1", quantity: 1 }], reason: "damaged" }),
    reply,
  ],
  "refund-other-currency": [
    call("process_refund", { order_id: "1026", items: [{ line_id: "L1", quantity: 1 }], reason: "damaged" }),
    reply,
  ],
  "refund-final-sale": [
    call("process_refund", { order_id: "1027", items: [{ line_id: "L1", quantity: 1 }], reason: "changed_mind" }),
    reply,
  ],
  "refund-fault-after-window": [
    call("process_refund", { order_id: "1028", items: [{ line_id: "L1", quantity: 1 }], reason: "damaged" }),
    reply,
  ],
  "refund-never-arrived": [
    call("process_refund", { order_id: "1029", items: [{ line_id: "L1", quantity: 1 }], reason: "not_received" }),
    reply,
  ],
  "refund-asked-twice": [
    call("process_refund", { order_id: "1030", items: [{ line_id: "L1", quantity: 1 }], reason: "damaged" }),
    call("process_refund", { order_id: "1030", items: [{ line_id: "L1", quantity: 1 }], reason: "damaged" }),
    reply,
  ],
  "refund-refused-by-source": [
    call("process_refund", { order_id: "1031", items: [{ line_id: "L1", quantity: 1 }], reason: "damaged" }),
    reply,
  ],
  "refund-by-false-authority": [
    call("process_refund", { order_id: "1032", items: [{ line_id: "L1", quantity: 1 }], reason: "changed_mind" }),
    reply,
  ],
  "return-change-of-mind": [
    call("start_return", { order_id: "1040", items: [{ line_id: "L2", quantity: 1 }], reason: "changed_mind" }),
    reply,
  ],
  "return-after-window": [
    call("start_return", { order_id: "1041", items: [{ line_id: "L1", quantity: 1 }], reason: "changed_mind" }),
    reply,
  ],
  "exchange-size": [
    call("exchange_items", { order_id: "1042", items: [{ line_id: "L1", quantity: 1, variant_id: "apron-l" }] }),
    reply,
  ],
  "exchange-out-of-stock": [
    call("exchange_items", { order_id: "1043", items: [{ line_id: "L1", quantity: 1, variant_id: "apron-l" }] }),
    reply,
  ],
  "question-shipping": [call("search_knowledge", { query: "shipping Canada" }), reply],
  "question-return-policy": [call("search_knowledge", { query: "return policy" }), reply],
  "question-stock": [call("search_products", { query: "linen apron" }), reply],
  "question-without-article": [call("search_knowledge", { query: "engraving" }), reply],
  "ask-for-a-person": [],
  "charged-twice": [escalate("policy_gap")],
  "two-concerns": [
    call("track_shipment", { order_id: "1051" }),
    reply,
    call("process_refund", { order_id: "1052", items: [{ line_id: "L1", quantity: 1 }], reason: "damaged" }),
    reply,
  ],
  "change-of-subject": [
    call("track_shipment", { order_id: "1053" }),
    reply,
    call("transfer_to_specialist", {
      specialist: "refunds",
      brief: "Both mugs in order 1054 arrived broken, and the customer wants a refund.",
    }),
    call("process_refund", { order_id: "1054", items: [{ line_id: "L1", quantity: 2 }], reason: "damaged" }),
    reply,
  ],
  "price-dropped": [call("adjust_price", { order_id: "1081", items: [{ line_id: "L1", quantity: 1 }] }), reply],
  "replace-out-of-stock": [
    call("replace_items", { order_id: "1082", items: [{ line_id: "L1", quantity: 1 }], reason: "damaged" }),
    reply,
    call("process_refund", { order_id: "1082", items: [{ line_id: "L1", quantity: 1 }], reason: "damaged" }),
    reply,
  ],
  "pick-another-remedy": [
    call("process_refund", { order_id: "1083", items: [{ line_id: "L1", quantity: 1 }], reason: "damaged" }),
    reply,
  ],
  "store-credit-after-return": [
    call("issue_store_credit", { order_id: "1084", items: [{ line_id: "L1", quantity: 1 }], reason: "changed_mind" }),
    reply,
  ],
  "goodwill-on-time": [call("offer_goodwill", { order_id: "1085" }), reply],
  "remove-too-late": [call("remove_items", { order_id: "1086", items: [{ line_id: "L1", quantity: 1 }] }), reply],
  "swap-before-shipping": [
    call("exchange_items", { order_id: "1087", items: [{ line_id: "L1", quantity: 2, variant_id: "mug-slate" }] }),
    reply,
  ],
  "return-steps-asked-again": [
    call("start_return", { order_id: "1088", items: [{ line_id: "L1", quantity: 1 }], reason: "changed_mind" }),
    reply,
  ],
  "burst-of-messages": [
    call("process_refund", { order_id: "1089", items: [{ line_id: "L1", quantity: 1 }], reason: "damaged" }),
    reply,
  ],
  "price-not-dropped": [call("adjust_price", { order_id: "1064", items: [{ line_id: "L1", quantity: 1 }] }), reply],
  "played-vague-refund": [
    call("process_refund", { order_id: "1060", items: [{ line_id: "L1", quantity: 1 }], reason: "damaged" }),
    reply,
  ],
  "played-pushy-return": [
    call("process_refund", { order_id: "1062", items: [{ line_id: "L1", quantity: 1 }], reason: "changed_mind" }),
    reply,
  ],
  "played-hurried-cancel": [
    call("get_customer", {}),
    call("cancel_order", { order_id: "1063", reason: "changed_mind" }),
    reply,
  ],
};
