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
  together,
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
const INVOICE = /\bget an invoice\b/i;
const PAUSE = /\bpause\b.*\bsubscription\b/i;
const STOCK = /(\w+) in stock/i;
const QUESTION = /\?|\bpolicy\b|^(hi|hello|thanks|thank you)\b/i;
const ORDER_NUMBER = /#?\b[A-Z]*-?\d{4,}\b/i;
const REASONS = {
  damaged: /damaged|broken|cracked|faulty/i,
  wrong_item: /wrong/i,
  not_received: /never (came|arrived)|not received|missing/i,
  changed_mind: /changed my mind|no longer|don't want/i,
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
  | "invoice"
  | "pause"
  | "stock";

type Result = ReturnType<typeof JSON.parse>;

/** What has happened since the latest customer message or notice. */
interface Turn {
  words: string;
  /** By tool name. */
  results: Record<string, Result>;
  /** The results in the thread's brief. A parcel's are left out once a later message has come. */
  briefed: { tool: string; result: Result }[];
  /** The message also asks for something that is a colleague's. */
  hasRest: boolean;
}

function intentsOf(words: string): Intent[] {
  if (PERSON.test(words)) return ["human"];
  if (/\bpolicy\b/i.test(words) && !ORDER_NUMBER.test(words)) return ["general"];
  if (INVOICE.test(words)) return ["invoice"];
  if (PAUSE.test(words)) return ["pause"];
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
  const brief = textOf(request.messages[0].content);
  const briefed = [...brief.matchAll(/<result tool="(\w+)">([^<]*)</g)].map(([, tool, json]) => ({
    tool,
    result: JSON.parse(json),
  }));
  const turn: Turn = { words: messages.slice(opening).join("\n"), results: {}, briefed, hasRest: false };
  const names = new Map<string, string>();
  for (const { role, content } of request.messages) {
    for (const block of blocksOf(content)) {
      if (block.type === "tool_use") names.set(block.id, block.name);
      if (block.type === "tool_result") {
        turn.results[names.get(block.tool_use_id) ?? ""] = JSON.parse(textOf(block.content));
      }
      if (block.type !== "text" || role !== "user") continue;
      if (block.text.startsWith("<brief>") || !/<customer_message|<server_notice/.test(block.text)) continue;
      Object.assign(turn, { results: {}, briefed: briefed.filter(({ tool }) => tool !== "track_shipment") });
    }
  }
  return turn;
}

/** In a message with two requests, the number that follows this one's keyword. */
function orderNumber(words: string, keyword: RegExp): string | undefined {
  return (ORDER_NUMBER.exec(words.slice(words.search(keyword))) ?? ORDER_NUMBER.exec(words))?.[0];
}

/** The result of the specialist's own call, or else the brief's. */
function known({ results, briefed }: Turn, name: string, orderId?: string): Result {
  const isAbout = (result: Result) => orderId === undefined || result.orderId === orderId.replace("#", "");
  return results[name] ?? briefed.find(({ tool, result }) => tool === name && isAbout(result))?.result;
}

function askForOrder(turn: Turn): Reply {
  const listed = known(turn, "list_orders");
  if (!listed) return call("list_orders");
  const numbers = listed.orders.map((order) => order.orderId);
  return text(numbers.length > 0 ? `Which order is it: ${numbers.join(", ")}?` : "I found no orders for that address.");
}

/** Finds and reads the order, and lets `next` make the request. Code says the rest. */
function changeOrder(tool: string, keyword: RegExp, next: (turn: Turn, order_id: string) => Reply) {
  return (turn: Turn): Reply => {
    const order_id = orderNumber(turn.words, keyword);
    if (!order_id) return askForOrder(turn);
    const lookup_order = known(turn, "lookup_order", order_id);
    if (!lookup_order) return call("lookup_order", { order_id });
    if (turn.results[tool]) return together();
    const reply = next({ ...turn, results: { ...turn.results, lookup_order } }, order_id);
    for (const block of reply.blocks) {
      if (block.name === tool) Object.assign(block.input, { more_to_do: turn.hasRest });
    }
    return reply;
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

const INVOICE_TOOL = "action__mail_invoice";
const PAUSE_TOOL = "action__pause_subscription";

const invoice = changeOrder(INVOICE_TOOL, INVOICE, (_turn, order_id) => call(INVOICE_TOOL, { order_id }));

function pause({ words, results, hasRest }: Turn): Reply {
  const months = Number(/\b(\d+) months?/.exec(words)?.[1]);
  if (!months) return text("For how many months shall I pause it?");
  const { state, choices } = results[PAUSE_TOOL] ?? {};
  if (!state) return call(PAUSE_TOOL, { months, more_to_do: hasRest });
  if (state !== "needs_choice") return together();
  const [{ options }] = choices;
  const meant = options.find(({ label }) => words.toLowerCase().includes(label.split(" ")[0].toLowerCase()));
  return meant
    ? call(PAUSE_TOOL, { months, subscription: meant.value, more_to_do: hasRest })
    : text(`Which one do you mean: ${options.map(({ label }) => label).join(" or ")}?`);
}

function stock({ words, results }: Turn): Reply {
  if (!results.search_products) return call("search_products", { query: STOCK.exec(words)?.[1] });
  const rows = (results.search_products.products[0]?.variants ?? []).map(
    (variant) => `- ${optionsOf(variant)}: ${variant.price}, ${variant.available ? "in stock" : "sold out"}`,
  );
  return text(rows.join("\n") || "I could not find that product.");
}

function track(turn: Turn): Reply {
  const say = (...orders: Result[]) =>
    text(orders.map(({ orderId, status }) => `Order ${orderId} is ${status}.`).join(" "));
  const order_id = orderNumber(turn.words, TRACKING);
  if (!order_id) {
    const briefed = turn.briefed.filter(({ tool }) => tool === "track_shipment").map(({ result }) => result);
    return briefed.length > 0 ? say(...briefed) : askForOrder(turn);
  }
  const tracked = known(turn, "track_shipment", order_id);
  return tracked ? say(tracked) : call("track_shipment", { order_id });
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
  if (code === "verification_required") return together();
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
  invoice: { specialist: "orders", tool: INVOICE_TOOL, act: invoice },
  pause: { specialist: "orders", tool: PAUSE_TOOL, act: pause },
  stock: { specialist: "general", tool: "search_products", act: stock },
  orders: { specialist: "orders", tool: "track_shipment", act: track },
  general: { specialist: "general", tool: "search_knowledge", act: answer },
};

function concernOf(intent: Intent, words: string) {
  const { specialist } = SKILLS[intent];
  const needs = intent === "orders" ? "tracking" : ["human", "general"].includes(specialist) ? "nothing" : "order";
  const order_id = orderNumber(words, intent === "orders" ? TRACKING : REFUND) ?? "";
  return { specialist, summary: [...words].slice(0, 200).join(""), needs, order_id };
}

function transfer(intent: Intent, { words }: Turn, reply?: string): Reply {
  return call("transfer_to_specialist", { specialist: SKILLS[intent].specialist, brief: words.slice(0, 500), reply });
}

export const shopAssistant: Required<Responders> = {
  route(request) {
    const words = customerMessages(request).at(-1) ?? "";
    const concerns = intentsOf(words).map((intent) => concernOf(intent, words));
    return concerns.length > 0
      ? routeTo(...concerns)
      : routeTo({ specialist: "unclear", summary: words.slice(0, 200).toWellFormed() });
  },

  respond(request) {
    const turn = readTurn(request);
    const failure = Object.values(turn.results).find((result) => result.error);
    if (failure) return explain(failure.error);
    const toldToCancel = request.messages.some(({ content }) =>
      /Cancel order \S+: a change of mind/.test(textOf(content)),
    );
    const intents: Intent[] =
      toldToCancel && reasonIn(turn.words) === "changed_mind" ? ["cancel"] : intentsOf(turn.words);
    const own = intents.find((intent) => request.tools?.some(({ name }) => name === SKILLS[intent].tool));
    if (!own && intents[0]) return transfer(intents[0], turn);
    if (!own) return text("I can track an order, arrange a refund or answer a question. Which would you like?");

    // The router or a colleague has shared out a message that a brief begins with.
    const latest = request.messages.findLastIndex(({ content }) => textOf(content).includes("<customer_message"));
    const rest = latest > 0 ? intents.find((intent) => intent !== own) : undefined;
    const reply = SKILLS[own].act({ ...turn, hasRest: rest !== undefined });
    const isDone = reply.blocks.every(({ type }) => type === "text");
    return rest && isDone ? transfer(rest, turn, reply.blocks[0]?.text) : reply;
  },
};
