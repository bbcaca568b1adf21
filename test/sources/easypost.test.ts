import { afterAll, expect, test } from "vitest";
import { EasyPost } from "../../server/sources/easypost/easypost.ts";
import { startEasyPost } from "../stand-ins/easypost.ts";
import { call, routeTo, text } from "../stand-ins/messages-api.ts";
import { createClock, MINUTE } from "../support/clock.ts";
import { daysAgo } from "../support/orders.ts";
import { lastResults, useScriptedShop } from "../support/scripted-shop.ts";

const easyPost = await startEasyPost();
const shop = useScriptedShop({ config: { tracking: easyPost.config } });
afterAll(easyPost.close);

const parcel = (trackingNumber, carrier = "USPS") => ({
  status: "shipped",
  shipments: [{ trackingNumber, carrier, status: "in_transit" }],
});

async function ask(chat, ...calls) {
  shop.model.scriptRouter(routeTo("orders"));
  shop.model.script(...calls, text("Here you are."));
  await chat.say("Where is my order?");
  return lastResults(shop.model.requests.at(-1))[0];
}

async function track(number, carrier?) {
  const { order, chat } = await shop.customer(parcel(number, carrier));
  return ask(chat, call("track_shipment", { order_id: order.id }));
}

test("the carrier's delivery overrules the shop and dates the order", async () => {
  const arrival = daysAgo(2);
  easyPost.setScans("A", [
    ["in_transit", daysAgo(5)],
    ["delivered", arrival],
  ]);
  const result = await track("A");
  const shown = expect.toSatisfy((time) => Math.abs(Date.parse(time.split(" ")[0]) - Date.parse(arrival)) < 60_000);
  expect(result).toMatchObject({
    status: "delivered",
    deliveredAt: shown,
    conflicts: [expect.stringContaining("carrier")],
  });
  expect(result.shipments[0].events[0]).toMatchObject({ at: shown, location: "Sampleton, CA" });
});

test("an estimate stays its day, and a carrier's odd name is left to detection", async () => {
  const day = daysAgo(-2).slice(0, 10);
  easyPost.setScans("B", [["out_for_delivery", daysAgo(0)]], { est_delivery_date: `${day}T00:00:00Z` });
  expect((await track("B", "US Post")).shipments[0]).toMatchObject({
    status: "out_for_delivery",
    expectedAt: expect.stringContaining(`${day} (`),
  });
});

test("a recycled number's old delivery does not count", async () => {
  easyPost.setScans("C", [["delivered", daysAgo(200)]]);
  expect(await track("C")).toMatchObject({
    status: "shipped",
    deliveredAt: null,
    warnings: [expect.stringContaining("another parcel")],
  });
  easyPost.setScans(
    "D",
    [
      ["delivered", daysAgo(200)],
      ["in_transit", daysAgo(1)],
    ],
    { status: "delivered" },
  );
  expect((await track("D")).shipments[0]).toMatchObject({
    status: "in_transit",
    events: [{ description: "in_transit" }],
  });
});

test("a parcel delivered back to the shop has not reached the customer", async () => {
  easyPost.setScans("E", [
    ["return_to_sender", daysAgo(3)],
    ["delivered", daysAgo(1)],
  ]);
  expect(await track("E")).toMatchObject({
    status: "shipped",
    deliveredAt: null,
    shipments: [{ status: "returning" }],
  });
});

test("EasyPost's own reason goes to the log, less the key", async () => {
  const lines = [];
  easyPost.failNext(402);
  await new EasyPost(easyPost.config, fetch, Date.now, (...line) => lines.push(line)).track("F", "USPS");
  expect(lines).toEqual([
    ["warn", "A parcel could not be tracked", { cause: "EasyPost answered HTTP 402: Refused for the key [hidden]." }],
  ]);
});

test("a failure leaves the shop's details, with a warning and without the key", async () => {
  easyPost.failNext(403);
  const result = await track("F");
  expect(result).toMatchObject({
    shipments: [{ status: "in_transit" }],
    warnings: [expect.stringContaining("The carrier could not be asked.")],
  });
  expect(JSON.stringify(result)).not.toContain(easyPost.config.apiKey);
});

test("a list and someone else's order cost nothing", async () => {
  const before = easyPost.requests.length;
  const other = shop.addOrder(parcel("G"));
  const { chat } = await shop.customer(parcel("H"));
  shop.model.scriptRouter(
    routeTo({ specialist: "orders", summary: "A parcel", needs: "tracking", order_id: other.id }),
  );
  shop.model.script(call("list_orders"), call("track_shipment", { order_id: other.id }), text("I cannot find it."));
  await chat.say(`Where is order ${other.id}?`);
  expect(lastResults(shop.model.requests.at(-1))[0].error.code).toBe("not_found");
  expect(easyPost.requests).toHaveLength(before);
});

test("a tracker is created once, then read by its id, past a throttle", async () => {
  const clock = createClock();
  const client = new EasyPost(easyPost.config, fetch, clock.now);
  easyPost.setScans("I", [["in_transit", daysAgo(1)]]);
  await Promise.all([client.track("I", "USPS"), client.track("I", "USPS")]);
  easyPost.setScans("I", [["delivered", daysAgo(0)]]);
  expect((await client.track("I", "USPS")).value.status).toBe("in_transit");
  clock.advance(MINUTE);
  easyPost.failNext(429);
  expect((await client.track("I", "USPS")).value.status).toBe("delivered");
  expect(easyPost.created.filter((number) => number === "I")).toHaveLength(1);
});
