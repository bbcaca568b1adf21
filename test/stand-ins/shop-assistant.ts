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

type Intent = "human" | "refunds" | "orders" | "general";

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

function refund(turn: Turn): Reply {
  const { words, results } = turn;
  const order_id = orderNumber(words, REFUND);
  if (!order_id) return askForOrder(turn);
  if (!results.lookup_order) return call("lookup_order", { order_id });
  if (results.process_refund) {
    return results.process_refund.needsReview
      ? text("This one needs a look from our team. Tap Confirm and I will send it to them.")
      : text("I am sorry about that. Please check the details and tap Confirm.");
  }
  const reason = reasonIn(words);
  if (!reason) return text("What went wrong with it?");
  const { lines } = results.lookup_order;
  const isNamed = ({ name }) => name.match(/\w{3,}/g)?.some((word) => new RegExp(`\\b${word}`, "i").test(words));
  const quantity = Number(/\b[1-9]\b/.exec(words)?.[0] ?? 1);
  return call("process_refund", {
    order_id,
    items: [{ line_id: (lines.find(isNamed) ?? lines[0]).id, quantity }],
    reason,
  });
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

const SKILLS: Record<Intent, { tool: string; act(turn: Turn): Reply }> = {
  human: { tool: "escalate_to_human", act: escalate },
  refunds: { tool: "process_refund", act: refund },
  orders: { tool: "track_shipment", act: track },
  general: { tool: "search_knowledge", act: answer },
};

export const shopAssistant: Required<Responders> = {
  route(request) {
    const words = customerMessages(request).at(-1) ?? "";
    const intents: string[] = intentsOf(words);
    const summary = [...words].slice(0, 200).join("");
    return routeTo(...(intents.length > 0 ? intents : ["unclear"]).map((specialist) => ({ specialist, summary })));
  },

  respond(request) {
    const turn = readTurn(request);
    const aboutProposal = NOTICE_REPLIES[turn.notice ?? ""];
    if (aboutProposal) return text(aboutProposal);
    const failure = Object.values(turn.results).find((result) => result.error);
    if (failure) return explain(failure.error);
    const intents = intentsOf(turn.words);
    const own = intents.find((intent) => request.tools?.some(({ name }) => name === SKILLS[intent].tool));
    if (own) return SKILLS[own].act(turn);
    if (intents[0]) return call("transfer_to_specialist", { specialist: intents[0], brief: turn.words.slice(0, 500) });
    return text("I can track an order, arrange a refund or answer a question. Which would you like?");
  },
};
