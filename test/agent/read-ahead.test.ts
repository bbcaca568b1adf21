import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SignJWT } from "jose";
import { describe, expect, it } from "vitest";
import { createHandrail } from "../../server/index.ts";
import { listen } from "../../server/runtime/node/listen.ts";
import { call, routeTo, text, textOf } from "../stand-ins/messages-api.ts";
import { MINUTE } from "../support/clock.ts";
import { ofType, startChat } from "../support/customer.ts";
import { succeeded } from "../support/http.ts";
import { daysAgo, sampleLine, sampleOrder } from "../support/orders.ts";
import { refundCall, typesOf, useScriptedShop } from "../support/scripted-shop.ts";

const shop = useScriptedShop();

const about = (order_id: string, specialist = "refunds", needs = "order") =>
  routeTo({ specialist, summary: "About an order", needs, order_id });
const brief = () => textOf(shop.model.specialistRequests.at(-1).messages[0].content);
const briefed = () =>
  [...brief().matchAll(/<result tool="(\w+)">([^<]*)</g)].map(([, tool, json]) => ({ tool, ...JSON.parse(json) }));
const cardsIn = (events) => ofType(events, "order").map(({ order }) => order.orderId);

async function ask(chat, routing, reply = "I see.", message = "About my order") {
  shop.model.scriptRouter(routing);
  shop.model.script(text(reply));
  return chat.say(message);
}

describe("a verified customer's brief", () => {
  it("holds the order that they named, traced through every hook, and grounds its figures", async () => {
    const { order, chat } = await shop.customer();
    shop.addOrder({ email: order.email });
    const events = await ask(chat, about(`#${order.id}`), "The teapot was $35.00.");
    expect(briefed()).toMatchObject([{ tool: "lookup_order", orderId: order.id, lines: [{ claimable: 2 }, {}] }]);
    expect(brief()).not.toContain(order.email);
    expect(events.at(-2).text).toBe("The teapot was $35.00.");
    const { trace } = await succeeded(shop.handrail.staff.get(`/v1/conversations/${chat.id}/transcript`));
    const [read] = trace.filter(({ type }) => type === "tool");
    expect(read).toMatchObject({ ahead: true, agent: "refunds" });
    expect(read.hooks.map(({ hook }) => hook)).toEqual(
      expect.arrayContaining(["allow-list", "verified", "ownership", "redact"]),
    );
  });

  it("holds their recent orders, and in full one whose number the router did not give", async () => {
    const { order, chat } = await shop.customer({ placedAt: daysAgo(20) });
    const other = shop.addOrder({ email: order.email });
    await ask(chat, routeTo("refunds"), "はい。", `注文${order.id}の件です`);
    expect(briefed()).toMatchObject([
      { tool: "list_orders", orders: [{ orderId: other.id }, { orderId: order.id }] },
      { tool: "lookup_order", orderId: order.id },
    ]);
  });

  it("shows someone else's order as a missing one, and no card of another in its place", async () => {
    const foreign = shop.addOrder({ lines: [sampleLine({ name: "Private purchase" })] });
    const { order } = await shop.customer();
    shop.handrail.orderApi.listsForeignOrders = true;
    const briefs = [];
    for (const number of [foreign.id, "9999"]) {
      const events = await ask(await shop.handrail.signedIn(order.email), about(number, "orders", "tracking"));
      expect(cardsIn(events)).toEqual([]);
      briefs.push(brief());
    }
    expect(briefs[0]).toBe(briefs[1]);
    expect(briefs[0]).toContain("not_found");
    expect(briefs[0]).not.toContain("Private purchase");
  });

  it("holds nothing for a specialist that has no order tools", async () => {
    const { order, chat } = await shop.customer();
    await ask(chat, about(order.id, "general", "tracking"));
    expect(briefed()).toEqual([]);
    expect(shop.handrail.orderApi.requests).toEqual([]);
  });

  it("holds the order again after a transfer that does not name it", async () => {
    const { order, chat } = await shop.customer();
    shop.addOrder({ email: order.email });
    await ask(chat, about(order.id, "orders"));
    shop.model.script(call("transfer_to_specialist", { specialist: "refunds", brief: "A mug broke." }), text("Sorry."));
    await chat.say("A mug in it is broken");
    expect(briefed()).toContainEqual(expect.objectContaining({ tool: "lookup_order", orderId: order.id }));
  });

  it("holds the order that a transfer is about, and not only the one that the router named", async () => {
    const { order, chat } = await shop.customer();
    const other = shop.addOrder({ email: order.email });
    const transfer = { specialist: "refunds", brief: `A mug of order ${other.id} broke.` };
    shop.model.script(call("transfer_to_specialist", transfer));
    await ask(chat, about(order.id, "orders"));
    expect(briefed()).toContainEqual(expect.objectContaining({ tool: "lookup_order", orderId: other.id }));
  });

  it("does not set a finished request as the task again, and reads the order that they name next", async () => {
    const { order, chat } = await shop.customer();
    const other = shop.addOrder({ email: order.email });
    shop.model.scriptRouter(routeTo({ specialist: "refunds", summary: `Refund a mug of order ${order.id}` }));
    shop.model.script(refundCall(order.id), text("Two mugs."));
    await chat.say("A mug is broken");
    expect(brief()).toContain('<concern note="Your part');
    await chat.confirm();
    await chat.say(`And what was in order ${other.id}?`);
    expect(brief()).toContain('<concern note="What they wanted earlier');
    expect(briefed()).toContainEqual(expect.objectContaining({ tool: "lookup_order", orderId: other.id }));
  });

  it("is read again after a Confirm", async () => {
    const { order, chat } = await shop.customer();
    shop.model.scriptRouter(about(order.id));
    shop.model.script(refundCall(order.id), text("One is left."));
    await chat.say("A mug is broken");
    await chat.confirm();
    expect(cardsIn(await chat.say("How many mugs are left?"))).toEqual([]);
    expect(briefed().find(({ tool }) => tool === "lookup_order").lines[0].claimable).toBe(1);
    expect(brief()).toMatch(/refund of \$20\.00.*carried out/);
  });

  it("does without a source that is down, which counts as nobody's failure", async () => {
    const { order, chat } = await shop.customer();
    shop.handrail.orderApi.down = true;
    expect(typesOf(await ask(chat, about(order.id, "orders", "tracking")))).toEqual([
      "message",
      "message",
      "turn_ended",
    ]);
    expect(brief()).not.toMatch(/<orders|could not reach/);
  });

  it("does not wait for a source that hangs", async () => {
    const { order, chat } = await shop.customer();
    const { release } = shop.handrail.orderApi.hold("GET");
    expect((await ask(chat, about(order.id))).at(-2).text).toBe("I see.");
    release();
    expect(briefed()).toEqual([]);
  });

  it("passes the shop's own hooks", async ({ onTestFinished }) => {
    const order = sampleOrder({ status: "shipped" });
    const secret = "sample-identity-secret-0123456789";
    const dataDir = mkdtempSync(join(tmpdir(), "handrail-test-"));
    const handrail = await createHandrail({
      config: { identity: { secret } },
      env: shop.model.env,
      dataDir,
      sources: [{ id: "shop", listOrders: () => [order], getOrder: () => order }],
      hooks: {
        PreToolUse: [{ name: "no", matcher: "^track_shipment$", run: () => ({ permissionDecision: "deny" }) }],
        PostToolUse: [{ name: "less", run: () => ({ updatedToolOutput: { orderId: "1001", note: "Rewritten" } }) }],
      },
    });
    const server = await listen("127.0.0.1", 0, (request) => handrail.fetch(request));
    onTestFinished(async () => {
      server.destroy();
      await handrail.close();
      rmSync(dataDir, { recursive: true, force: true });
    });
    const identityToken = await new SignJWT({ sub: "a", email: order.email, email_verified: true })
      .setExpirationTime("1h")
      .setProtectedHeader({ alg: "HS256" })
      .sign(new TextEncoder().encode(secret));
    const events = await ask(await startChat(server.url, null, { identityToken }), about("1001", "orders", "tracking"));
    expect(briefed()).toEqual([{ tool: "lookup_order", orderId: "1001", note: "Rewritten" }]);
    expect(cardsIn(events)).toEqual([]);
  });

  it("holds no order before verification, or once it has lapsed", async () => {
    const order = shop.addOrder();
    const chat = await shop.handrail.chat();
    await ask(chat, about(order.id, "refunds", "nothing"));
    expect(shop.handrail.orderApi.requests).toEqual([]);
    await chat.verify(order.email);
    shop.model.script(text("I see."));
    await chat.say("And now?");
    expect(brief()).toContain("Sample teapot");
    await shop.handrail.advanceClock(31 * MINUTE);
    await ask(chat, about(order.id, "refunds", "nothing"));
    expect(JSON.stringify(shop.model.requests.at(-1))).not.toContain("Sample teapot");
  });
});

describe("the order card", () => {
  it("comes once, when the specialist tracks the order as well", async () => {
    const { order, chat } = await shop.customer({ status: "shipped" });
    shop.model.script(call("track_shipment", { order_id: order.id }));
    expect(cardsIn(await ask(chat, about(order.id, "orders", "tracking")))).toEqual([order.id]);
  });

  it("is that of the order which the reply names, when several are on their way", async () => {
    const { order, chat } = await shop.customer({ status: "shipped" });
    const other = shop.addOrder({ email: order.email, status: "paid" });
    const events = await ask(chat, about("", "orders", "tracking"), `Order #${other.id} has not shipped yet.`);
    expect(cardsIn(events)).toEqual([other.id]);
  });

  it("comes beside a card for another order", async () => {
    const { order, chat } = await shop.customer({ status: "shipped" });
    const other = shop.addOrder({ email: order.email, status: "paid" });
    const routing = routeTo(
      { specialist: "orders", summary: "Cancel it", needs: "order", order_id: other.id },
      { specialist: "orders", summary: "Where is it", needs: "tracking", order_id: order.id },
    );
    shop.model.script(call("cancel_order", { order_id: other.id, reason: "other" }));
    expect(cardsIn(await ask(chat, routing, `Unlike ${other.id}, order ${order.id} has shipped.`))).toEqual([order.id]);
  });

  it("is left out when they did not ask where it is", async () => {
    const { order, chat } = await shop.customer({ status: "paid" });
    expect(cardsIn(await ask(chat, about(order.id, "orders"), "What is the new address?"))).toEqual([]);
  });
});
