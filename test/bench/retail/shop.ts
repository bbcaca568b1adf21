import { type RetailData, servedOrders, servedProducts } from "../../../server/eval/retail/data.ts";
import { blocksOf, call, routeTo, text, textOf, together } from "../../stand-ins/messages-api.ts";
import type { Customer } from "../../support/customer.ts";
import { type Handrail, startHandrail } from "../../support/handrail.ts";

/** Under the number that Handrail runs from one reply. */
const CALLS_PER_REPLY = 10;

export const MISSING_ORDER = "#W0";

/** Runs `work` on a new store and new books, and fails if a request broke the source's contract. */
export async function withRetailShop<Value>(
  data: RetailData,
  work: (handrail: Handrail) => Promise<Value>,
  config = {},
) {
  const handrail = await startHandrail({
    model: true,
    config,
    orderApi: { orders: servedOrders(data), products: servedProducts(data) },
    source: { statuses: { pending: "paid", processed: "processing" }, settlesExchanges: true },
    // The orders have no dates.
    policy: { secondLook: false, refunds: { windowDays: null } },
  });
  try {
    const value = await work(handrail);
    const { violations } = handrail.orderApi;
    if (violations.length > 0) throw new Error(`The source refused:\n${violations.join("\n")}`);
    return value;
  } finally {
    await handrail.close();
  }
}

/** One turn in which the stand-in model makes these calls. Returns their results as the model was sent them. */
export async function callTools({ model }: Handrail, chat: Customer, specialist: string, calls: [string, object][]) {
  model.reset();
  model.scriptRouter(routeTo(specialist));
  for (let from = 0; from < calls.length; from += CALLS_PER_REPLY) {
    model.script(
      together(
        ...calls.slice(from, from + CALLS_PER_REPLY).map(([name, input]) => call(name, { ...input, more_to_do: true })),
      ),
    );
  }
  model.script(text("That is all I found."));
  await chat.say("Please help me with my orders.");
  if (model.rejections.length > 0) throw new Error(`The model's API refused a request: ${model.rejections[0].message}`);
  const results = model.specialistRequests
    .flatMap(({ messages }) => blocksOf(messages.at(-1).content))
    .flatMap((block) => (block.type === "tool_result" ? [JSON.parse(textOf(block.content))] : []));
  if (results.length !== calls.length) throw new Error(`${calls.length} tool calls got ${results.length} results`);
  return results;
}
