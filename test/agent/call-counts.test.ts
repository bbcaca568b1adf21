// Each count is of the requests that reached the Messages API stand-in: the router's, the specialists' and the second look's.
// The demo's policy is untouched. The live shop's is the default in automatic mode, and asks for no photo.
import { describe, expect, it } from "vitest";
import { tours } from "../../server/demo/tours.ts";
import { HABITS } from "../stand-ins/assistant-habits.ts";
import type { MessagesApi } from "../stand-ins/messages-api.ts";
import { ofType } from "../support/customer.ts";
import { startHandrail } from "../support/handrail.ts";
import { useScriptedShop } from "../support/scripted-shop.ts";

const callsTo = (model: MessagesApi) => model.requests.length + model.secondLookRequests.length;

/** The targets are 4, 6 and 3. Benchmarks has this table. */
const COUNTS: [keyof typeof HABITS, { guest: number; demo: number; tracking: number }][] = [
  ["does as it is told", { guest: 2, demo: 3, tracking: 3 }],
  ["fills in no optional field", { guest: 3, demo: 4, tracking: 3 }],
  ["reads the order again", { guest: 3, demo: 5, tracking: 4 }],
  ["does both", { guest: 4, demo: 6, tracking: 4 }],
  ["does both, and quotes first", { guest: 5, demo: 7, tracking: 4 }],
];

const shop = useScriptedShop();

describe.each(COUNTS)("a model that %s", (habit, counts) => {
  it(`refunds a guest in ${counts.guest} calls`, async () => {
    Object.assign(shop.model, HABITS[habit]);
    const order = shop.addOrder();
    const chat = await shop.handrail.chat();
    await chat.say(`Please refund one mug from order ${order.id}, it arrived broken`);
    await chat.verify(order.email);
    await chat.confirm();
    expect(shop.handrail.orderApi.paidBack(order.id)).toBe(2000);
    expect(callsTo(shop.model)).toBe(counts.guest);
  });

  it(`takes the demo's refund, with its photo, to its receipt in ${counts.demo} calls`, async () => {
    const demo = await startHandrail({ demo: true, model: HABITS[habit], policy: null });
    try {
      const [{ message, email }] = tours;
      const chat = await demo.chat();
      await chat.say(message);
      expect((await chat.verify(email)).at(-2).text).toContain("add a photo");
      await chat.sendPhoto();
      expect(await chat.last("proposal")).toMatchObject({ needsReview: false });
      await chat.confirm();
      expect(await chat.last("receipt")).toMatchObject({ status: "succeeded" });
      expect(demo.model.rejections).toEqual([]);
      expect(callsTo(demo.model)).toBe(counts.demo);
    } finally {
      await demo.close();
    }
  });

  it(`tells a signed-in customer where their order is in ${counts.tracking} calls`, async () => {
    Object.assign(shop.model, HABITS[habit]);
    const { order, chat } = await shop.customer({ status: "shipped" });
    shop.addOrder({ email: order.email });
    const events = await chat.say(`Where is order ${order.id}?`);
    expect(ofType(events, "order").map((card) => card.order.orderId)).toEqual([order.id]);
    expect(events.at(-2)).toMatchObject({ author: "agent", text: `Order ${order.id} is shipped.` });
    expect(shop.model.secondLookRequests).toHaveLength(1);
    expect(callsTo(shop.model)).toBe(counts.tracking);
  });
});

it.each(COUNTS.slice(0, 2))("a model that %s needs no more calls when no order is named", async (habit, counts) => {
  Object.assign(shop.model, HABITS[habit]);
  const { order, chat } = await shop.customer({ status: "shipped" });
  shop.addOrder({ email: order.email });
  const events = await chat.say("Where is my order?");
  expect(ofType(events, "order").map((card) => card.order.orderId)).toEqual([order.id]);
  expect(events.at(-2)).toMatchObject({ author: "agent", text: `Order ${order.id} is shipped.` });
  expect(callsTo(shop.model)).toBe(counts.tracking);
});
