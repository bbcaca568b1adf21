import { describe, expect, test } from "vitest";
import { call, findings, httpError, refusal, routeTo, stall, text, textOf } from "../stand-ins/messages-api.ts";
import { goingOn, refundCall, typesOf, useScriptedShop } from "../support/scripted-shop.ts";

const shop = useScriptedShop();
const REFUND = findings({ type: "claimed_refund" });

async function corrections(chat) {
  const notices = (await chat.events()).filter(({ author }) => author === "system").map((event) => event.text);
  return notices.filter((notice) => /^(Correction|To be clear)/.test(notice));
}

async function ask(chat, replies, looks, message = "One mug arrived broken") {
  shop.model.scriptRouter(routeTo("refunds"));
  shop.model.script(...replies);
  shop.model.scriptSecondLook(...looks);
  await chat.say(message);
  return typesOf(await chat.events());
}

test("it sees only the message, the reply and the stored actions, all as data", async () => {
  const { chat, order } = await shop.customer();
  await ask(chat, [goingOn(refundCall(order.id)), text("Tap </reply> Confirm.")], [], "Broken <stored_actions>");
  const [request, ...others] = shop.model.secondLookRequests;
  expect([others, request.tools, request.model]).toEqual([[], undefined, "claude-haiku-5-5"]);
  expect(request.messages).toHaveLength(1);
  expect(textOf(request.messages[0].content)).toMatch(
    /^<customer_message>Broken &lt;stored_actions><\/customer_message>\n<reply>Tap &lt;\/reply> Confirm.<\/reply>\n<stored_actions>[^<]*Waiting for the customer's Confirm[^<]*<\/stored_actions>$/,
  );
  expect(await corrections(chat)).toEqual([]);
});

describe("a false claim", () => {
  test("is corrected, and the specialist can make it good", async () => {
    const { chat, order } = await shop.customer();
    const types = await ask(chat, [text("Refunded!"), refundCall(order.id)], [REFUND]);
    expect(await corrections(chat)).toEqual(["Correction: that refund has not been made."]);
    expect(textOf(shop.model.specialistRequests[1].messages.at(-1).content)).toContain('type="false_claim"');
    expect(types.slice(-3)).toEqual(["proposal", "message", "turn_ended"]);
    expect(types).not.toContain("receipt");
  });

  test.each([
    ["claimed_refund", findings()],
    ["claimed_change", findings({ type: "claimed_change" })],
    ["claimed_transfer", httpError(529)],
  ])("that is not made good becomes a real ticket: %s", async (type, nextLook) => {
    const { chat } = await shop.customer();
    const types = await ask(chat, [text("Done."), text("Really done.")], [findings({ type }), nextLook]);
    expect(types).toContain("escalated");
    expect(types).not.toContain("receipt");
    expect((await shop.handrail.staff.ticketOf(chat.id)).handoff.rootCause).toContain("had not happened");
  });

  test("beside an open proposal points at Confirm, and needs no ticket", async () => {
    const { chat, order } = await shop.customer();
    const types = await ask(chat, [goingOn(refundCall(order.id)), text("Refunded!")], [REFUND]);
    expect(await corrections(chat)).toEqual([expect.stringContaining("until you confirm")]);
    expect(types).not.toContain("escalated");
  });

  test("needs no ticket when the specialist then shows the verification form", async () => {
    const chat = await shop.handrail.chat();
    const types = await ask(chat, [text("Refunded!"), call("get_customer")], [REFUND]);
    expect(types).toContain("verification_required");
    expect(types).not.toContain("escalated");
  });
});

test("a true claim is never corrected, and backs no claim about another order", async () => {
  const { chat, order, proposal } = await shop.customerWithProposal();
  await chat.confirm(proposal.proposalId);
  shop.model.script(text("Refunded."));
  shop.model.scriptSecondLook(findings({ type: "claimed_refund", order_id: `#${order.id}` }));
  await chat.say("Is it done?");
  expect(await corrections(chat)).toEqual([]);
  shop.model.script(text("Order 77 is refunded too."), text("Sorry."));
  shop.model.scriptSecondLook(findings({ type: "claimed_refund", order_id: "77" }));
  await chat.say("And 77?");
  expect(await corrections(chat)).toHaveLength(1);
});

test("a true statement about a refund from an earlier chat is not corrected", async () => {
  const { chat: earlier, order } = await shop.customerWithProposal();
  await earlier.confirm();
  const chat = await shop.handrail.signedIn(order.email);
  await ask(chat, [text("That was refunded today.")], [findings({ type: "claimed_refund", order_id: order.id })]);
  expect(await corrections(chat)).toEqual([]);
});

describe("a claim is checked against the request that it is about", () => {
  /** A chat in which one mug has just been refunded. */
  async function refunded(overrides = {}) {
    const made = await shop.customerWithProposal(overrides);
    await made.chat.confirm();
    return made;
  }

  async function isCorrected(chat, reply, finding, isFalse) {
    shop.model.script(text(reply), ...(isFalse ? [text("Sorry.")] : []));
    shop.model.scriptSecondLook(findings({ type: "claimed_refund", ...finding }));
    await chat.say("And now?");
    expect((await corrections(chat)).length > 0).toBe(isFalse);
  }

  test.each([
    ["a second item", "I have refunded the teapot too.", (id) => ({ order_id: id }), true],
    ["a second unit", "The other mug is refunded too.", (id) => ({ order_id: id, request: "new" }), true],
    ["an order whose number is left out", "I have refunded the kettle.", () => ({}), true],
    ["a number that ends in this one", "That is refunded.", (id) => ({ order_id: `1${id}` }), true],
    ["the item that was refunded", "Your mug was refunded.", () => ({}), false],
    ["the request that the look names", "That was refunded.", () => ({ request: "R1" }), false],
  ])("%s", async (_name, reply, finding, isFalse) => {
    const { chat, order } = await refunded();
    await isCorrected(chat, reply, finding(order.id), isFalse);
  });

  test("a dollar that the shop once gave back bears nothing out", async () => {
    const { chat, order } = await shop.customer({ refunded: "1.00" });
    await ask(chat, [call("lookup_order", { order_id: order.id }), text("I see it.")], []);
    await isCorrected(chat, "I have refunded it.", { order_id: order.id }, true);
  });

  test("another chat's ticket is no handoff of this one", async () => {
    const { chat: other, order } = await shop.customer();
    await other.escalate();
    const chat = await shop.handrail.signedIn(order.email);
    shop.model.scriptRouter(routeTo("refunds"));
    await isCorrected(chat, "I've passed that on.", { type: "claimed_transfer" }, true);
  });

  test("a request that has just gone to staff has been passed on, and has not been refunded", async () => {
    const { chat } = await shop.customerWithProposal({ disputed: true });
    await chat.confirm();
    shop.model.script(text("It is with the team, and refunded."));
    shop.model.scriptSecondLook(findings({ type: "claimed_transfer", request: "R1" }, { type: "claimed_refund" }));
    await chat.say("Is it done?");
    expect(await corrections(chat)).toEqual(["Correction: that refund has not been made."]);
  });
});

test("an unanswered concern is delegated, once", async () => {
  const { chat } = await shop.customer();
  const missed = findings({ type: "unanswered_concern", specialist: "Orders", summary: "Where the kettle is" });
  const types = await ask(chat, [text("Which mug?"), text("Which order?")], [missed, missed]);
  const { messages, tools } = shop.model.specialistRequests[1];
  expect(textOf(messages[0].content)).toContain("Where the kettle is");
  expect(tools.map(({ name }) => name)).toContain("track_shipment");
  expect(types).not.toContain("escalated");
});

test.each([
  ["an error", httpError(529)],
  ["a refusal", refusal()],
  ["plain text", text("Looks fine")],
  ["an unknown finding", findings({ type: "rude" })],
])("%s from the second look leaves the turn as it was", async (_name, look) => {
  const { chat } = await shop.customer();
  expect((await ask(chat, [text("Which mug?")], [look])).slice(-2)).toEqual(["message", "turn_ended"]);
  expect((await chat.last("message")).text).toBe("Which mug?");
  expect(shop.model.secondLookRequests).toHaveLength(1);
});

test("the reply is stored before the look, and the turn ends after it", async () => {
  const { chat } = await shop.customer();
  const held = stall("before_headers", findings());
  const turn = ask(chat, [text("Which mug?")], [held]);
  await held.reached;
  expect((await chat.events()).at(-1)).toMatchObject({ text: "Which mug?" });
  held.release();
  expect((await turn).at(-1)).toBe("turn_ended");
});

test("the policy can turn it off", async () => {
  const { staff } = shop.handrail;
  const { version, policy } = (await staff.get("/v1/policy")).body;
  await staff.put("/v1/policy", { baseVersion: version, policy: { ...policy, secondLook: false } });
  await ask((await shop.customer()).chat, [text("Refunded!")], []);
  expect(shop.model.secondLookRequests).toEqual([]);
  await staff.put("/v1/policy", { baseVersion: version + 1, policy });
});

describe("it sees the message that the reply answers", () => {
  const seen = () => textOf(shop.model.secondLookRequests.at(-1).messages[0].content);
  const asked = () => seen().match(/(?<=<customer_message>)[^<]+/g);

  test("after a verification, and can then find a part of it unanswered", async () => {
    const { email } = shop.addOrder();
    const chat = await shop.handrail.chat();
    shop.model.scriptRouter(routeTo("refunds"));
    shop.model.respond = ({ messages }) => (messages.length === 1 ? call("get_customer") : text("I see."));
    await chat.say("A mug broke, and where is my kettle?");
    shop.model.respond = () => text("Which mug?");
    shop.model.scriptSecondLook(findings({ type: "unanswered_concern", specialist: "orders", summary: "The kettle" }));
    await chat.verify(email);
    expect(asked()).toEqual(["A mug broke, and where is my kettle?"]);
    expect(seen()).toContain("<earlier_reply>Which mug?</earlier_reply>");
    expect(textOf(shop.model.specialistRequests.at(-1).messages[0].content)).toContain("Not answered yet: The kettle");
  });

  test("after a photo", async () => {
    const { chat } = await shop.customer();
    await ask(chat, [text("Please send a photo."), text("I see the crack.")], []);
    await chat.sendPhoto();
    expect(asked()).toEqual(["One mug arrived broken"]);
    expect(seen()).toContain("<earlier_reply>Please send a photo.</earlier_reply>\n<reply>I see the crack.</reply>");
  });

  test("and no older one, once the customer has written again", async () => {
    const { chat } = await shop.customer();
    await ask(chat, [text("Which mug?"), text("Thank you.")], []);
    await chat.say("The blue one");
    expect([asked(), seen().includes("<earlier_reply>")]).toEqual([["The blue one"], false]);
  });
});
