// Process starts are slow, so one kill meets a chat at every step of a turn that uses two tools.

import { afterAll, beforeAll, expect, it } from "vitest";
import { say } from "../../server/texts/say.ts";
import { blocksOf, call, type Point, type Reply, routeTo, stall, text, textOf } from "../stand-ins/messages-api.ts";
import { shopAssistant } from "../stand-ins/shop-assistant.ts";
import { type Customer, ofType } from "../support/customer.ts";
import { type Handrail, startHandrail } from "../support/handrail.ts";
import { succeeded, until } from "../support/http.ts";
import { sampleOrder } from "../support/orders.ts";
import { onWorkerd } from "../support/runtimes.ts";
import { goingOn, refundCall } from "../support/scripted-shop.ts";

const ANSWER = "I am sorry about that.";

let handrail: Handrail;
const chats = new Map<string, { chat: Customer; orderId: string }>();

const lookUp = (orderId: string) => call("lookup_order", { order_id: orderId });

function holdReply(earlier: Reply[], at: Point, reply: Reply) {
  const held = stall(at, reply);
  handrail.model.script(...earlier, held);
  return held.reached;
}

function holdTool(earlier: Reply[], reply: Reply) {
  return new Promise((resolve) => {
    handrail.model.script(...earlier, () => {
      resolve(handrail.orderApi.hold("GET").arrived);
      return reply;
    });
  });
}

/** Each resolves once the turn is held there. Those that hold a source call come last, as such a call times out. */
const STEPS: Record<string, (orderId: string) => Promise<unknown>> = {
  "while the router thinks": () => {
    const held = stall("before_headers", routeTo("refunds"));
    handrail.model.scriptRouter(held);
    return held.reached;
  },
  "in the first call's input": (id) => holdReply([], "mid_tool_input", lookUp(id)),
  "with the first result stored": (id) => holdReply([lookUp(id)], "before_headers", refundCall(id)),
  "with the second call sent but not its stop reason": (id) => holdReply([lookUp(id)], "before_stop", refundCall(id)),
  "with the second result stored": (id) =>
    holdReply([lookUp(id), goingOn(refundCall(id))], "before_headers", text(ANSWER)),
  "in the answer": (id) => holdReply([lookUp(id), goingOn(refundCall(id))], "mid_text", text(ANSWER)),
  "in the first tool": (id) => holdTool([], lookUp(id)),
  "in the second tool": (id) => holdTool([lookUp(id)], goingOn(refundCall(id))),
};

async function open(name: string) {
  const orderId = String(4000 + chats.size);
  const order = sampleOrder({ id: orderId, email: `sample.${orderId}@example.com` });
  handrail.orderApi.orders.push(order);
  const chat = await handrail.signedIn(order.email);
  chats.set(name, { chat, orderId });
  return { chat, orderId, request: `Refund one broken mug from order ${orderId}` };
}

function lastRequestAbout(orderId: string) {
  return handrail.model.specialistRequests.findLast(({ messages }) =>
    textOf(messages[0].content).includes(`order ${orderId}`),
  );
}

beforeAll(async () => {
  handrail = await startHandrail({
    runtime: onWorkerd ? "workerd" : "process",
    model: shopAssistant,
    policy: { secondLook: false },
  });
  const paying = await open("paying");
  const [{ proposalId }] = ofType(await paying.chat.say(paying.request), "proposal");

  for (const [name, hold] of Object.entries(STEPS)) {
    const { chat, orderId, request } = await open(name);
    await Promise.all([hold(orderId), chat.send(request)]);
  }
  handrail.orderApi.failWrites("pay_then_hang");
  await succeeded(paying.chat.http.post(`/proposals/${proposalId}/confirm`));
  await until(
    () => handrail.orderApi.paidBack(paying.orderId),
    () => "the payment",
  );
  const orderIds = Object.keys(STEPS).map((name) => chats.get(name).orderId);
  const atKill = orderIds.map(lastRequestAbout);
  // It goes on as the script began: it reads the order, proposes, and then has a word to add.
  handrail.model.respond = ({ messages }) => {
    const [, orderId] = /from order (\d+)/.exec(textOf(messages[0].content));
    return [lookUp(orderId), goingOn(refundCall(orderId)), text(ANSWER)][(messages.length - 1) / 2];
  };
  await handrail.restart({ kill: true });
  // No request reaches a chat until each has called the model again, so only wake-ups can have resumed them.
  const haveResumed = () => orderIds.every((orderId, index) => lastRequestAbout(orderId) !== atKill[index]);
  await until(haveResumed, () => "every chat to resume", 30_000);
});

afterAll(() => handrail?.close());

it.each(Object.keys(STEPS))("a turn killed %s is finished unaided, with each tool run once", async (name) => {
  const { chat, orderId } = chats.get(name);
  await chat.waitFor("turn_ended");
  const events = await chat.events();
  expect(ofType(events, "message").flatMap(({ author, text }) => (author === "customer" ? [] : text))).toEqual([
    say("en", "fixed.confirm"),
    ANSWER,
  ]);
  expect(ofType(events, "proposal")).toHaveLength(1);

  const blocks = lastRequestAbout(orderId).messages.flatMap(({ content }) => blocksOf(content));
  const calls = blocks.filter((block) => block.type === "tool_use");
  const results = blocks.filter((block) => block.type === "tool_result");
  expect(calls.map(({ name }) => name)).toEqual(["lookup_order", "process_refund"]);
  expect(results.map((result) => [result.tool_use_id, result.is_error])).toEqual(
    calls.map(({ id }) => [id, undefined]),
  );
  expect(handrail.model.rejections).toEqual([]);
});

it("tells the customer what the ledger holds of a refund that the kill interrupted", async () => {
  const { chat, orderId } = chats.get("paying");
  const { seq, status } = await chat.waitFor("receipt");
  await chat.waitFor("turn_ended", { after: seq });
  // The source's books may or may not have been read by then.
  expect(["succeeded", "unknown"]).toContain(status);
  expect((await chat.last("message")).text).toBe(say("en", `fixed.${status}`));
  expect(handrail.orderApi.refunds(orderId)).toHaveLength(1);
});
