import { afterAll, expect, test } from "vitest";
import { call, routeTo } from "../stand-ins/messages-api.ts";
import { type Customer, ofType } from "../support/customer.ts";
import { startHandrail } from "../support/handrail.ts";
import { sampleOrder } from "../support/orders.ts";
import { customersOf, mug, reply } from "./customers.ts";

const handrail = await startHandrail();
afterAll(handrail.close);
const customer = customersOf(handrail);

/** What the agent says of its own accord after `act`. */
async function saidAfter(chat: Customer, act: () => Promise<unknown>) {
  const after = (await chat.events()).at(-1).seq;
  await act();
  return chat.waitFor("message", { after, where: ({ author }) => author === "agent" });
}
const leaveQueue = (chat: Customer) => saidAfter(chat, () => chat.http.delete("/escalation"));

test.each([
  ["a tap", (chat) => chat.escalate()],
  ["words", (chat) => chat.say("Let me talk to a human")],
])("a request outlasts a stay in the queue that began with %s", async (_how, askForPerson) => {
  const { email, ids } = await customer([{}, {}]);
  const chat = await handrail.chat();
  await chat.say(`Refund order ${ids[1]}`);
  await askForPerson(chat);
  await leaveQueue(chat);
  expect(reply(await chat.verify(email)).text).toContain(`Which items from order #${ids[1]}`);

  await chat.pick({ L1: 1 });
  await askForPerson(chat);
  expect((await leaveQueue(chat)).text).toBe("What is the reason?");
});

test("a hand-back shows the menu, and not a request that staff have dealt with", async () => {
  const { chat } = await customer([{}]);
  await chat.say("Get a refund");
  const [{ ticketId }] = ofType(await chat.escalate(), "escalated");
  await handrail.staff.act(ticketId, "reply", { text: "All sorted." });
  expect((await saidAfter(chat, () => handrail.staff.act(ticketId, "resolve"))).text).toBe(
    "What would you like to do?",
  );
  expect(ofType(await chat.tap("Track an order"), "order")).toHaveLength(1);
});

test("the buttons come back after staff's decline", async () => {
  const { chat } = await customer([{ lines: [mug()] }]);
  await chat.say("Get a refund");
  await chat.tap("Something else");
  await chat.confirm();
  const { id } = await handrail.staff.ticketOf(chat.id);
  const said = await saidAfter(chat, () => handrail.staff.act(id, "decline", { reason: "It was used." }));
  expect(said.prompt.choices).toContainEqual({ value: "refund_status", label: "Where is my refund?" });
});

test("a model too takes up what waited for verification, and is not asked to return what never came", async ({
  onTestFinished,
}) => {
  const order = sampleOrder();
  const shop = await startHandrail({ model: true, orders: [order] });
  onTestFinished(shop.close);
  const chat = await shop.chat();
  shop.model.scriptRouter(routeTo("refunds"));
  shop.model.script(call("get_customer", {}));
  await chat.say("My mug never came");
  await chat.escalate();
  await chat.http.delete("/escalation");

  const input = { order_id: "1001", items: [{ line_id: "L1", quantity: 1 }], reason: "not_received" };
  shop.model.script(call("start_return", input), call("process_refund", input));
  expect(ofType(await chat.verify(order.email), "proposal")).toMatchObject([{ kind: "refund" }]);
});
