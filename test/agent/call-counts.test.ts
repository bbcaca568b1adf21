// Each count is of the requests that reached the Messages API stand-in: the router's, the specialists' and the second look's.
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { tours } from "../../server/demo/tours.ts";
import { blocksOf, type MessagesApi, type Responders, text } from "../stand-ins/messages-api.ts";
import { shopAssistant } from "../stand-ins/shop-assistant.ts";
import { ofType } from "../support/customer.ts";
import { type Handrail, startHandrail } from "../support/handrail.ts";
import { useScriptedShop } from "../support/scripted-shop.ts";

const callsTo = (model: MessagesApi) => model.requests.length + model.secondLookRequests.length;

/** The same assistant, if it filled in no optional field and never read the orders in its brief. */
const unaware: Responders = {
  async route(request) {
    const { concerns } = JSON.parse((await shopAssistant.route(request)).blocks[0].text);
    return text(JSON.stringify({ concerns: concerns.map(({ specialist, summary }) => ({ specialist, summary })) }));
  },
  async respond(request) {
    const [brief, ...rest] = structuredClone(request.messages);
    for (const block of blocksOf(brief.content)) block.text &&= block.text.replace(/<orders .*<\/orders>/s, "");
    const reply = await shopAssistant.respond({ ...request, messages: [brief, ...rest] });
    for (const { input } of reply.blocks) delete input?.more_to_do;
    return reply;
  },
};

describe("a live shop", () => {
  const shop = useScriptedShop({ model: shopAssistant });

  it.each([
    ["a sensible model", 2, shopAssistant],
    ["one that knows no optional field", 4, unaware],
  ])("refunds a guest with %s in %i calls", async (_name, calls, responders) => {
    Object.assign(shop.model, responders);
    const order = shop.addOrder();
    const chat = await shop.handrail.chat();
    await chat.say(`Please refund one mug from order ${order.id}, it arrived broken`);
    await chat.verify(order.email);
    await chat.confirm();
    expect(shop.handrail.orderApi.paidBack(order.id)).toBe(2000);
    expect(callsTo(shop.model)).toBe(calls);
  });

  it.each([
    ["with its number", (id: string) => `Where is order ${id}?`, shopAssistant],
    ["without its number", () => "Where is my order?", shopAssistant],
    ["with a router that knows no optional field", () => "Where is my order?", { route: unaware.route }],
  ])("tells a signed-in customer where their order is in 3 calls, %s", async (_name, ask, responders) => {
    Object.assign(shop.model, responders);
    const { order, chat } = await shop.customer({ status: "shipped" });
    shop.addOrder({ email: order.email });
    const events = await chat.say(ask(order.id));
    expect(ofType(events, "order").map((card) => card.order.orderId)).toEqual([order.id]);
    expect(events.at(-2)).toMatchObject({ author: "agent", text: `Order ${order.id} is shipped.` });
    expect(callsTo(shop.model)).toBe(3);
  });
});

describe("the demo", () => {
  let demo: Handrail;
  beforeAll(async () => {
    demo = await startHandrail({ demo: true, model: true, policy: null });
  });
  afterAll(() => demo.close());

  // The first is declined, so that the kettle is still there for the second.
  it.each([
    ["one that knows no optional field", "decline", 6, unaware],
    ["a sensible model", "confirm", 3, shopAssistant],
  ])("takes its refund, with the photo and %s, to %s in %i calls", async (_name, tap, calls, responders) => {
    demo.model.reset();
    Object.assign(demo.model, responders);
    const [{ message, email }] = tours;
    const chat = await demo.chat();
    await chat.say(message);
    expect((await chat.verify(email)).at(-2).text).toContain("add a photo");
    await chat.sendPhoto();
    expect(await chat.last("proposal")).toMatchObject({ needsReview: false });
    await chat[tap]();
    expect((await chat.last("receipt"))?.status).toBe(tap === "confirm" ? "succeeded" : undefined);
    expect(demo.model.rejections).toEqual([]);
    expect(callsTo(demo.model)).toBe(calls);
  });
});
