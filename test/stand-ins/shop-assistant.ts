// Plays a well-behaved router and specialist by keyword rules, for browser tests and benchmarks:
//
//   const api = await startMessagesApi(shopAssistant);
//
// It keeps no state and reads only the request, so it serves any number of chats. It says nothing about a real model.
import {
  blocksOf,
  call,
  type MessagesRequest,
  type Reply,
  type Responders,
  routeTo,
  text,
  textOf,
} from "./messages-api.ts";

const PERSON = /\b(person|human|someone|staff|manager)\b/i;
const REFUND = /\b(refund|money back|damaged|broken|cracked|wrong item|changed my mind)\b/i;
const TRACKING = /\b(where is|where's|track|shipped|when will)\b/i;
const CANCEL = /\bcancel\b/i;
const ADDRESS = /\baddress\b/i;
const RETURN = /\b(return|send (it )?back)\b/i;
const EXCHANGE = /\b(exchange|swap)\b/i;
const CREDIT = /\bstore credit\b/i;
const REPLACE = /\breplac\w+/i;
const REMOVE = /\bremove\b/i;
const GOODWILL = /\bcompensation\b/i;
const PRICE_DROP = /\bprice has dropped\b/i;
const STOCK = /(\w+) in stock/i;
const QUESTION = /\?|\bpolicy\b|^(hi|hello|thanks|thank you)\b/i;
const ORDER_NUMBER = /#?\b[A-Z]*-?\d{4,}\b/i;
const REASONS = {
  damaged: /damaged|broken|cracked|faulty/i,
  wrong_item: /wrong/i,
  not_received: /never (came|arrived)|not received|missing/i,
  changed_mind: /changed my mind|no longer|don't want/i,
};

const NOTICE_REPLIES: Record<string, string> = {
  proposal_executed: "The receipt is above. Is there anything else I can help with?",
  proposal_declined: "No problem, nothing has changed.",
  proposal_in_review: "Our team will look at it, and you will see their answer here.",
  proposal_stale: "The order changed in the meantime, so that was not carried out.",
};

type Intent =
  | "human"
  | "refunds"
  | "orders"
  | "general"
  | "cancel"
  | "address"
  | "return"
  | "exchange"
  | "credit"
  | "goodwill"
  | "replace"
  | "remove"
  | "adjust"
  | "stock";

/** What has happened since the latest customer message or notice. */
interface Turn {
  words: string;
  notice: string | undefined;
  /** By tool name. */
  results: Record<string, ReturnType<typeof JSON.parse>>;
}

function intentsOf(words: string): Intent[] {
  if (PERSON.test(words)) return ["human"];
  if (/\bpolicy\b/i.test(words) && !ORDER_NUMBER.test(words)) return ["general"];
  if (CANCEL.test(words)) return ["cancel"];
  if (ADDRESS.test(words)) return ["address"];
  if (CREDIT.test(words)) return ["credit"];
  if (PRICE_DROP.test(words)) return ["adjust"];
  if (GOODWILL.test(words)) return ["goodwill"];
  if (REPLACE.test(words)) return ["replace"];
  if (REMOVE.test(words)) return ["remove"];
  if (EXCHANGE.test(words)) return ["exchange"];
  if (RETURN.test(words) && !/refund/i.test(words)) return ["return"];
  if (STOCK.test(words)) return ["stock"];
  const intents: Intent[] = [];
  if (TRACKING.test(words)) intents.push("orders");
  if (REFUND.test(words)) intents.push("refunds");
  return intents.length === 0 && QUESTION.test(words) ? ["general"] : intents;
}

function reasonIn(words: string): string | undefined {
  return Object.entries(REASONS).find(([, pattern]) => pattern.test(words))?.[0];
}

function customerMessages(request: MessagesRequest): string[] {
  const said = request.messages.filter(({ role }) => role === "user").map(({ content }) => textOf(content));
  const tagged = said.join("\n").matchAll(/<(?:customer_message|earlier from="customer")>([^<]*)</g);
  return [...tagged].map(([, words = ""]) => words.replaceAll("&lt;", "<").trim());
}

function readTurn(request: MessagesRequest): Turn {
  const messages = customerMessages(request);
  // An answer such as "1001" or "it was damaged" continues the request before it.
  const opening = messages.findLastIndex(
    (words) => intentsOf(words).length > 0 && (!reasonIn(words) || /refund/i.test(words) || ORDER_NUMBER.test(words)),
  );
  const turn: Turn = { words: messages.slice(opening).join("\n"), notice: undefined, results: {} };
  const names = new Map<string, string>();
  for (const { role, content } of request.messages) {
    for (const block of blocksOf(content)) {
      if (block.type === "tool_use") names.set(block.id, block.name);
      if (block.type === "tool_result") {
        turn.results[names.get(block.tool_use_id) ?? ""] = JSON.parse(textOf(block.content));
      }
      if (block.type !== "text" || role !== "user") continue;
      const input = [...block.text.matchAll(/<customer_message|<server_notice type="(\w+)"/g)].at(-1);
      if (input) Object.assign(turn, { notice: input[1], results: {} });
    }
  }
  return turn;
}

/** In a message with two requests, the number that follows this one's keyword. */
function orderNumber(words: string, keyword: RegExp): string | undefined {
  return (ORDER_NUMBER.exec(words.slice(words.search(keyword))) ?? ORDER_NUMBER.exec(words))?.[0];
}

function askForOrder({ results }: Turn): Reply {
  if (!results.list_orders) return call("list_orders");
  const numbers = results.list_orders.orders.map((order) => order.orderId);
  return text(numbers.length > 0 ? `Which order is it: ${numbers.join(", ")}?` : "I found no orders for that address.");
}

/** Finds and reads the order, lets `next` make the request, and then asks for Confirm. */
function changeOrder(tool: string, keyword: RegExp, next: (turn: Turn, order_id: string) => Reply) {
  return (turn: Turn): Reply => {
    const { words, results } = turn;
    const order_id = orderNumber(words, keyword);
    if (!order_id) return askForOrder(turn);
    if (!results.lookup_order) return call("lookup_order", { order_id });
    if (!results[tool]) return next(turn, order_id);
    if (results[tool].needsPhoto) return text("Could you add a photo? Without one, Confirm sends this to our team.");
    if (results[tool].needsReview)
      return text("This one needs a look from our team. Tap Confirm and I will send it to them.");
    return text(
      `${tool === "process_refund" ? "I am sorry about that. " : ""}Please check the details and tap Confirm.`,
    );
  };
}

function namedUnits({ words, results }: Turn) {
  const { lines } = results.lookup_order;
  const isNamed = ({ name }) => name.match(/\w{3,}/g)?.some((word) => new RegExp(`\\b${word}`, "i").test(words));
  const quantity = Number(/\b[1-9]\b/.exec(words)?.[0] ?? 1);
  const line = lines.find(isNamed) ?? lines[0];
  return { line, item: { line_id: line.id, quantity } };
}

function giveBack(tool: string, keyword: RegExp) {
  return changeOrder(tool, keyword, (turn, order_id) => {
    const reason = reasonIn(turn.words);
    if (!reason) return text("What went wrong with it?");
    if (reason === "changed_mind" && turn.results.lookup_order.status === "paid") {
      return call("transfer_to_specialist", {
        specialist: "orders",
        brief: `Cancel order ${order_id}: a change of mind.`,
      });
    }
    return call(tool, { order_id, items: [namedUnits(turn).item], reason });
  });
}

const cancel = changeOrder("cancel_order", CANCEL, ({ words }, order_id) =>
  call("cancel_order", { order_id, reason: reasonIn(words) ?? "other" }),
);

const goodwill = changeOrder("offer_goodwill", GOODWILL, (_turn, order_id) => call("offer_goodwill", { order_id }));

const adjust = changeOrder("adjust_price", PRICE_DROP, (turn, order_id) =>
  call("adjust_price", { order_id, items: [namedUnits(turn).item] }),
);

const remove = changeOrder("remove_items", REMOVE, (turn, order_id) =>
  call("remove_items", { order_id, items: [namedUnits(turn).item] }),
);

const redirect = changeOrder("change_address", ADDRESS, ({ words, results }, order_id) => {
  const [, line1, city, region, postalCode, country] =
    /(?:.* to |\n)([^,\n]+), ([^,\n]+), (?:(\w+) (\d+), )?([^,\n]+)$/.exec(words) ?? [];
  if (!line1) return text("What is the new street, city and country?");
  return call("change_address", {
    order_id,
    address: { name: results.lookup_order.address?.name, line1, city, region, postalCode, country },
  });
});

const optionsOf = ({ options = {} }) => Object.values(options).join(" / ");

const exchange = changeOrder("exchange_items", EXCHANGE, (turn, order_id) => {
  const { line, item } = namedUnits(turn);
  const { search_products: found } = turn.results;
  if (!found) return call("search_products", { query: line.productId });
  const others = (found.products[0]?.variants ?? []).filter(({ id, available }) => available && id !== line.variantId);
  const wanted = others.find((variant) => new RegExp(`\\b${optionsOf(variant)}\\b`, "i").test(turn.words));
  if (!wanted) return text(`Which would you like? In stock: ${others.map(optionsOf).join(", ") || "nothing else"}.`);
  return call("exchange_items", { order_id, items: [{ ...item, variant_id: wanted.id }] });
});

function stock({ words, results }: Turn): Reply {
  if (!results.search_products) return call("search_products", { query: STOCK.exec(words)?.[1] });
  const rows = (results.search_products.products[0]?.variants ?? []).map(
    (variant) => `- ${optionsOf(variant)}: ${variant.price}, ${variant.available ? "in stock" : "sold out"}`,
  );
  return text(rows.join("\n") || "I could not find that product.");
}

function track(turn: Turn): Reply {
  const order_id = orderNumber(turn.words, TRACKING);
  if (!order_id) return askForOrder(turn);
  const tracked = turn.results.track_shipment;
  return tracked ? text(`Order ${tracked.orderId} is ${tracked.status}.`) : call("track_shipment", { order_id });
}

function answer({ words, results }: Turn): Reply {
  if (!/\?|policy/.test(words)) return text("Happy to help. What can I do for you?");
  if (!results.search_knowledge) return call("search_knowledge", { query: words.slice(0, 500).toWellFormed() });
  return text(results.search_knowledge.articles[0]?.excerpt ?? "I do not have that information. A person can help.");
}

function escalate({ words }: Turn): Reply {
  return call("escalate_to_human", {
    reason: "customer_request",
    root_cause: `The customer asked for a person: "${words}"`,
    recommended_action: { type: "reply", summary: "Greet the customer and ask what they need." },
    order_id: ORDER_NUMBER.exec(words)?.[0] ?? null,
    items: null,
  });
}

function explain({ code, message }: { code: string; message: string }): Reply {
  if (code === "verification_required") return text("I can help with that. First, please verify your email address.");
  if (code === "not_found") return text("I could not find that order among yours. Could you check the number?");
  const explanation = /explanation for the customer: "(.*)"/.exec(message)?.[1];
  return text(`${explanation ?? "I could not do that."} A person can take a second look if you like.`);
}

const SKILLS: Record<Intent, { specialist: string; tool: string; act(turn: Turn): Reply }> = {
  human: { specialist: "human", tool: "escalate_to_human", act: escalate },
  refunds: { specialist: "refunds", tool: "process_refund", act: giveBack("process_refund", REFUND) },
  return: { specialist: "refunds", tool: "start_return", act: giveBack("start_return", RETURN) },
  exchange: { specialist: "refunds", tool: "exchange_items", act: exchange },
  credit: { specialist: "refunds", tool: "issue_store_credit", act: giveBack("issue_store_credit", CREDIT) },
  goodwill: { specialist: "orders", tool: "offer_goodwill", act: goodwill },
  adjust: { specialist: "refunds", tool: "adjust_price", act: adjust },
  replace: { specialist: "refunds", tool: "replace_items", act: giveBack("replace_items", REPLACE) },
  remove: { specialist: "orders", tool: "remove_items", act: remove },
  cancel: { specialist: "orders", tool: "cancel_order", act: cancel },
  address: { specialist: "orders", tool: "change_address", act: redirect },
  stock: { specialist: "general", tool: "search_products", act: stock },
  orders: { specialist: "orders", tool: "track_shipment", act: track },
  general: { specialist: "general", tool: "search_knowledge", act: answer },
};

export const shopAssistant: Required<Responders> = {
  route(request) {
    const words = customerMessages(request).at(-1) ?? "";
    const intents = intentsOf(words).map((intent) => SKILLS[intent].specialist);
    const summary = [...words].slice(0, 200).join("");
    return routeTo(...(intents.length > 0 ? intents : ["unclear"]).map((specialist) => ({ specialist, summary })));
  },

  respond(request) {
    const turn = readTurn(request);
    const aboutProposal = NOTICE_REPLIES[turn.notice ?? ""];
    if (aboutProposal) return text(aboutProposal);
    const failure = Object.values(turn.results).find((result) => result.error);
    if (failure) return explain(failure.error);
    const toldToCancel = request.messages.some(({ content }) =>
      /Cancel order \S+: a change of mind/.test(textOf(content)),
    );
    const intents: Intent[] =
      toldToCancel && reasonIn(turn.words) === "changed_mind" ? ["cancel"] : intentsOf(turn.words);
    const own = intents.find((intent) => request.tools?.some(({ name }) => name === SKILLS[intent].tool));
    if (own) return SKILLS[own].act(turn);
    if (intents[0])
      return call("transfer_to_specialist", {
        specialist: SKILLS[intents[0]].specialist,
        brief: turn.words.slice(0, 500),
      });
    return text("I can track an order, arrange a refund or answer a question. Which would you like?");
  },
};
