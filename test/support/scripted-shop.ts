import { afterAll, afterEach, beforeAll, expect } from "vitest";
import type { RawOrder } from "../../schema/domain/raw-order.ts";
import { blocksOf, call, type MessagesRequest, type Reply, routeTo, textOf } from "../stand-ins/messages-api.ts";
import { type Handrail, type HandrailOptions, startHandrail } from "./handrail.ts";
import { sampleOrder } from "./orders.ts";

/**
 * One server and one scripted model for a whole test file. Each test takes a customer of its own, so that caps and
 * claims never carry over, and fails if the model stand-in refused a request or a scripted reply was left unused.
 */
export function useScriptedShop(options: HandrailOptions = {}) {
  let handrail: Handrail;
  let customers = 0;

  beforeAll(async () => {
    handrail = await startHandrail({ model: true, ...options });
  });
  afterAll(() => handrail.close());
  afterEach(() => {
    const { rejections, unused } = handrail.model;
    handrail.model.reset();
    handrail.orderApi.reset();
    expect(rejections.map(({ message }) => message)).toEqual([]);
    expect(unused).toBe(0);
  });

  /** A new customer with one order: see `sampleOrder`. */
  function addOrder(overrides: Partial<RawOrder> = {}) {
    customers += 1;
    const own = { id: String(2000 + customers), email: `sample.${customers}@example.com` };
    const order = sampleOrder({ ...own, ...overrides }, handrail.now());
    handrail.orderApi.orders.push(order);
    return order;
  }

  async function customer(overrides: Partial<RawOrder> = {}) {
    const order = addOrder(overrides);
    return { order, chat: await handrail.signedIn(order.email) };
  }

  /** A verified customer who has a proposal to refund one mug in front of them. */
  async function customerWithProposal(overrides: Partial<RawOrder> = {}) {
    const { order, chat } = await customer(overrides);
    handrail.model.scriptRouter(routeTo("refunds"));
    handrail.model.script(refundCall(order.id));
    await chat.say("One mug arrived broken");
    return { order, chat, proposal: await chat.last("proposal") };
  }

  return {
    get handrail() {
      return handrail;
    },
    get model() {
      return handrail.model;
    },
    addOrder,
    customer,
    customerWithProposal,
  };
}

export function refundCall(orderId: string, { line = "L1", quantity = 1, reason = "damaged" } = {}) {
  return call("process_refund", { order_id: orderId, items: [{ line_id: line, quantity }], reason });
}

/** The same calls, saying that more was asked. The model is then called again after a card or the form, with their results. */
export function goingOn(reply: Reply): Reply {
  const blocks = reply.blocks.map((block) =>
    block.type === "tool_use" ? { ...block, input: { ...(block.input as object), more_to_do: true } } : block,
  );
  return { ...reply, blocks };
}

/** The parsed tool results in a request's last message. */
export function lastResults(request: MessagesRequest) {
  return blocksOf(request.messages.at(-1).content)
    .filter((block) => block.type === "tool_result")
    .map((block) => JSON.parse(textOf(block.content as string)));
}

export function typesOf(events: { type: string }[]) {
  return events.map(({ type }) => type);
}
