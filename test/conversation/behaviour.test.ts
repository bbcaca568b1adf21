import { beforeEach, expect, test } from "vitest";
import { totalsByAgent } from "../../widget/console/ticket/trace/trace-totals.ts";
import { call, routeTo, text } from "../stand-ins/messages-api.ts";
import { useScriptedShop } from "../support/scripted-shop.ts";

const shop = useScriptedShop();
const publish = (changes) => shop.handrail.staff.changePolicy(changes);
const handoffOf = async (chat) => (await shop.handrail.staff.ticketOf(chat.id)).handoff;
const topics = [
  { name: "Press", keywords: ["?!"] },
  { name: "Legal", description: "Threats to go to court", keywords: ["sue", "small claims", "弁護士"] },
];

/** A specialist's reply that costs about this much. */
const costing = (dollars, reply) => ({ ...reply, usage: { output_tokens: dollars * 100_000 } });

async function ask(chat, message, ...replies) {
  shop.model.scriptRouter(routeTo("orders"));
  shop.model.script(...replies);
  await chat.say(message);
}

beforeEach(() =>
  publish({
    tone: "",
    escalation: { topics: [], repeatedFailures: null },
    budgets: { turn: 5, conversation: 100, day: null },
  }),
);

test("a published tone and topics reach the specialist who holds the chat at its next turn", async () => {
  const { chat } = await shop.customer();
  await ask(chat, "Hello", text("Hello."));
  await publish({ tone: "Brisk and formal.", escalation: { topics } });
  shop.model.script(text("Certainly."));
  await chat.say("I have an issue with small parcels");
  const [before, after] = shop.model.requests.slice(-2).map(({ system }) => JSON.stringify(system));
  expect(before).not.toMatch(/Brisk|go to court/);
  expect(after).toMatch(/Legal: Threats to go to court.*Brisk and formal/);
  expect(await chat.last("escalated")).toBeUndefined();
});

test.each(["I will SUE!", "See you in small-claims court", "弁護士に相談します"])(
  "%s goes to a person with no model call",
  async (message) => {
    await publish({ escalation: { topics } });
    const { chat } = await shop.customer();
    await chat.say(message);
    expect(await handoffOf(chat)).toMatchObject({ reason: "sensitive", rootCause: expect.stringContaining("Legal") });
    expect(shop.model.requests).toEqual([]);
  },
);

test("the router can name a topic, and the other concerns go on the ticket", async () => {
  await publish({ escalation: { topics } });
  const { chat } = await shop.customer();
  shop.model.scriptRouter(routeTo("orders", "topic-2"));
  await chat.say("Where is it? My solicitor will write to you");
  expect(await handoffOf(chat)).toMatchObject({
    rootCause: expect.stringContaining('"Legal"'),
    openConcerns: ["A request for orders"],
  });
});

test("a tool that keeps failing brings in a person, and only its own success resets the count", async () => {
  await publish({ escalation: { repeatedFailures: 2 } });
  const { chat, order } = await shop.customer();
  const lookUp = (id) => call("lookup_order", { order_id: id });
  await ask(chat, "Order 1?", lookUp("1"), lookUp(order.id), lookUp("2"), call("list_orders"), text("Which?"));
  expect(await chat.last("escalated")).toBeUndefined();
  shop.model.script(lookUp("3"));
  await chat.say("Order 3");
  expect((await handoffOf(chat)).rootCause).toContain("looking up the order failed 2 times");
});

test("a spent turn budget opens one ticket, unless the turn has its answer", async () => {
  await publish({ budgets: { turn: 0.5 } });
  const { chat } = await shop.customer();
  await ask(chat, "Hello", costing(0.6, text("Hello.")));
  expect(await chat.last("escalated")).toBeUndefined();
  shop.model.script(costing(0.3, call("list_orders")), costing(0.3, call("list_orders")));
  await chat.say("My orders?");
  expect((await handoffOf(chat)).rootCause).toContain("budget of $0.5");
  expect((await shop.handrail.staff.tickets()).filter(({ conversationId }) => conversationId === chat.id)).toHaveLength(
    1,
  );

  const { trace } = (await shop.handrail.staff.get(`/v1/conversations/${chat.id}/transcript`)).body;
  expect(totalsByAgent(trace.filter(({ ahead }) => !ahead))).toMatchObject([
    { agent: "router", modelCalls: 1, toolCalls: 0 },
    { agent: "orders", modelCalls: 3, toolCalls: 1, tokensOut: 120_000 },
  ]);
});

test("guided mode serves a chat whose budget is spent, and the model returns at a typed message", async () => {
  await publish({ budgets: { conversation: 0.5 } });
  const { chat } = await shop.customer();
  await ask(chat, "Hello", costing(0.6, text("Hello.")));
  await chat.say("menu");
  expect(await chat.last("message")).toMatchObject({ guided: true, prompt: { type: "choices" } });

  await publish({ budgets: { conversation: null } });
  await chat.say("Ask a question", { type: "choices", value: "question" });
  expect((await chat.last("message")).guided).toBe(true);
  await ask(chat, "Where is my parcel?", text("On its way."));
  expect((await chat.last("message")).text).toBe("On its way.");
});

test("the day's budget is shared by all chats, and starts again the next day", async () => {
  await shop.handrail.advanceClock(86_400_000);
  await publish({ budgets: { day: 1 } });
  await ask((await shop.customer()).chat, "Hello", costing(1, text("Hello.")));
  const { chat } = await shop.customer();
  await chat.say("Hello");
  expect((await chat.last("message")).guided).toBe(true);
  await shop.handrail.advanceClock(90_000_000);
  await ask(chat, "Hello again", text("Good morning."));
  expect((await chat.last("message")).text).toBe("Good morning.");
});

test("an open proposal is checked at Confirm against an amount that was published since", async () => {
  const { chat, order, proposal } = await shop.customerWithProposal();
  expect(proposal.needsReview).toBe(false);
  await publish({ escalation: { amounts: { USD: 10 } } });
  await chat.confirm();
  expect((await handoffOf(chat)).rootCause).toContain("Large requests go to a person");
  expect(shop.handrail.orderApi.paidBack(order.id)).toBe(0);
});

test("keywords and repeated failure hold in guided mode too", async () => {
  await publish({ budgets: { conversation: 0.1 }, escalation: { topics, repeatedFailures: 2 } });
  for (const [messages, cause] of [
    [["menu", "I will sue"], "Legal"],
    [["Where is order #9991?", "Where is order #9992?"], "failed 2 times"],
  ] as const) {
    const { chat } = await shop.customer();
    await ask(chat, "Hello", costing(0.2, text("Hello.")));
    for (const message of messages) await chat.say(message);
    expect((await handoffOf(chat)).rootCause).toContain(cause);
  }
});
