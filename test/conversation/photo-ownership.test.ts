import { describe, expect, test } from "vitest";
import { call, routeTo, text, together } from "../stand-ins/messages-api.ts";
import { ofType } from "../support/customer.ts";
import { succeeded } from "../support/http.ts";
import { sampleLine } from "../support/orders.ts";
import { samplePhoto } from "../support/photos.ts";
import { goingOn, refundCall, useScriptedShop } from "../support/scripted-shop.ts";

const shop = useScriptedShop({
  model: { route: () => routeTo("refunds"), respond: () => text("There you are.") },
  requirePhoto: true,
  policy: { secondLook: false, refunds: { perDay: { USD: "100000" } } },
});

const goods = (price = "20.00") => ({
  lines: [sampleLine({ quantity: 2, price }), sampleLine({ id: "L2", name: "Sample teapot", price: "30.00" })],
});
const mug = ({ id }) => refundCall(id);
const teapot = ({ id }) => refundCall(id, { line: "L2" });
const input = ({ id }, lines = ["L1"], reason = "damaged") => ({
  order_id: id,
  items: lines.map((line_id) => ({ line_id, quantity: 1 })),
  reason,
});

async function cards(chat, ...replies) {
  shop.model.script(...replies);
  return ofType(await chat.say("Please help me with my order"), "proposal");
}
const needsReview = async (chat, reply) => (await cards(chat, reply))[0].needsReview;
const send = async (chat, width = 40) => ofType(await chat.sendPhoto(samplePhoto(width)), "photo")[0]?.photoId;
const paid = ({ id }) => shop.handrail.orderApi.paidBack(id);
const tickets = async ({ id }) =>
  (await shop.handrail.staff.tickets()).filter(({ handoff }) => handoff.orderId === id).reverse();
const photosOn = ({ handoff }) => handoff.evidence.flatMap(({ kind, ref }) => (kind === "photo" ? ref : []));

describe("a photo that is sent early", () => {
  test("joins the next claim, even from before verification, and no later one", async () => {
    const order = shop.addOrder(goods());
    const chat = await shop.handrail.chat();
    await send(chat);
    await chat.verify(order.email);
    expect(await needsReview(chat, mug(order))).toBe(false);
    await chat.confirm();
    expect(await needsReview(chat, mug(order))).toBe(true);
    expect(await needsReview(chat, teapot(order))).toBe(true);
    await chat.confirm();
    expect([paid(order), (await tickets(order)).map(photosOn)]).toEqual([2000, [[]]]);
  });

  test("waits out a request that has no use for it", async () => {
    const { order, chat } = await shop.customer(goods());
    await send(chat);
    await cards(chat, call("start_return", input(order, ["L1"], "changed_mind")));
    await chat.confirm();
    expect(await needsReview(chat, teapot(order))).toBe(false);
  });

  test.each([
    [1, "one reply", [false, true], 2000],
    [2, "one reply", [false, false], 5000],
    [2, "two replies", [false, false], 5000],
  ])("%i of them and two claims in %s", async (count, replies, reviews, total) => {
    const { order, chat } = await shop.customer(goods());
    for (let sent = 0; sent < count; sent++) await send(chat, 40 + sent);
    const [first, second] = [mug(order), teapot(order)];
    const made = await cards(chat, ...(replies === "one reply" ? [together(first, second)] : [goingOn(first), second]));
    expect(made.map((card) => card.needsReview)).toEqual(reviews);
    for (const { proposalId } of made.toReversed()) await chat.confirm(proposalId);
    expect(paid(order)).toBe(total);
  });
});

describe("a request keeps its photo", () => {
  test.each([
    ["declined", (chat) => chat.decline()],
    ["expired", () => shop.handrail.advanceClock(16 * 60_000)],
    ["left open", () => {}],
  ])("after its card is %s, and lends it to no other", async (_how, end) => {
    const { order, chat } = await shop.customer(goods());
    await send(chat);
    await cards(chat, mug(order));
    await end(chat);
    expect(await needsReview(chat, teapot(order))).toBe(true);
    expect(await needsReview(chat, mug(order))).toBe(false);
  });

  test("as another remedy and as it grows, but does not split in two", async () => {
    const { order, chat } = await shop.customer(goods());
    await send(chat);
    await cards(chat, mug(order));
    await cards(chat, call("start_return", input(order)));
    expect(await needsReview(chat, call("process_refund", input(order, ["L1", "L2"])))).toBe(false);
    expect(await needsReview(chat, teapot(order))).toBe(false);
    await chat.confirm();
    expect(await needsReview(chat, mug(order))).toBe(true);
  });

  test.each([
    ["a quote", (order) => call("quote_refund", input(order))],
    ["a card", mug],
  ])("that %s asked for", async (_what, ask) => {
    const { order, chat } = await shop.customer(goods());
    await cards(chat, ask(order));
    await send(chat);
    expect(await needsReview(chat, teapot(order))).toBe(true);
    expect(await needsReview(chat, mug(order))).toBe(false);
  });

  test("but not once staff have paid it", async () => {
    const { order, chat } = await shop.customer(goods());
    await cards(chat, mug(order));
    await chat.escalate();
    await send(chat);
    const [ticket] = await tickets(order);
    await shop.handrail.staff.act(ticket.id, "approve");
    await chat.waitFor("receipt");
    await shop.handrail.staff.post(`/v1/tickets/${ticket.id}/handback`);
    await chat.waitFor("mode_changed", { where: ({ mode }) => mode === "agent" });
    expect(await needsReview(chat, mug(order))).toBe(true);
  });
});

describe("with staff", () => {
  test("a photo reaches and frees one of two requests, the latest", async () => {
    const { order, chat } = await shop.customer(goods());
    for (const ask of [mug, teapot]) {
      await cards(chat, ask(order));
      await chat.confirm();
    }
    const events = await chat.sendPhoto();
    const [{ photoId }] = ofType(events, "photo");
    expect(ofType(events, "proposal")).toMatchObject([{ lines: [{ id: "L2" }], needsReview: false }]);
    expect((await tickets(order)).map(photosOn)).toEqual([[], [photoId]]);
    const second = await send(chat, 41);
    expect((await tickets(order)).map(photosOn)).toEqual([[second], [photoId]]);
  });

  test("a ticket has its own request's photos, and a handoff says what each was for", async () => {
    const { order, chat } = await shop.customer(goods("400.00"));
    const ofTeapot = await send(chat);
    await cards(chat, teapot(order));
    await chat.confirm();
    const ofMug = await send(chat, 41);
    await cards(chat, mug(order));
    await chat.confirm();
    await succeeded(chat.http.post("/escalation"));
    await chat.waitFor("escalated");
    const [review, handoff] = await tickets(order);
    expect(photosOn(review)).toEqual([ofMug]);
    expect(handoff.handoff.evidence.filter(({ kind }) => kind === "photo")).toMatchObject([
      { ref: ofTeapot, text: `Sent for 1 × Sample teapot on order ${order.id}.` },
      { ref: ofMug, text: `Sent for 1 × Sample mug on order ${order.id}.` },
    ]);
  });
});

describe("the same picture again", () => {
  test("serves no second claim, and the customer is told once", async () => {
    const { order, chat } = await shop.customer(goods());
    await send(chat);
    await cards(chat, mug(order));
    await chat.confirm();
    await cards(chat, teapot(order));
    await send(chat);
    await succeeded(chat.http.post("/photos", samplePhoto()));
    expect(ofType(await chat.events(), "message").filter((each) => /send a new photo/.test(each.text))).toHaveLength(1);
    expect(await needsReview(chat, teapot(order))).toBe(true);
  });

  test.each([
    ["came to nothing", 1, "decline"],
    ["has another", 2, "confirm"],
  ])("moves from a request that %s", async (_why, count, answer) => {
    const { order, chat } = await shop.customer(goods());
    for (let sent = 0; sent < count; sent++) await send(chat, 40 + sent);
    await cards(chat, mug(order));
    await chat[answer]();
    expect(await needsReview(chat, teapot(order))).toBe(true);
    await send(chat);
    expect(await needsReview(chat, teapot(order))).toBe(false);
    expect(await needsReview(chat, mug(order))).toBe(true);
  });
});
