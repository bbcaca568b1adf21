import { describe, expect, it } from "vitest";
import { call, routeTo, text, textOf } from "../stand-ins/messages-api.ts";
import { MINUTE } from "../support/clock.ts";
import { ofType } from "../support/customer.ts";
import { succeeded } from "../support/http.ts";
import { daysAgo, sampleLine } from "../support/orders.ts";
import { lastResults, refundCall, useScriptedShop } from "../support/scripted-shop.ts";

const shop = useScriptedShop();
const staff = () => shop.handrail.staff;
const lastRequest = () => shop.model.specialistRequests.at(-1);
const lastHeard = () => textOf(lastRequest().messages.at(-1).content);
const lastSpecialist = () => /You are the "(\w+)"/.exec(textOf(lastRequest().system))[1];
const transfer = (specialist: string) => call("transfer_to_specialist", { specialist, brief: "Another question" });

function say(chat, message, ...script) {
  shop.model.script(...script);
  return chat.say(message);
}
async function begin(specialist, overrides, act) {
  const { order, chat } = await shop.customer(overrides);
  shop.model.scriptRouter(routeTo(specialist));
  await say(chat, "Please see to my order", act(order.id));
  return { order, chat };
}
const cancel = (order_id) => call("cancel_order", { order_id, reason: "changed_mind" });

describe("the model is told", () => {
  it("why a request needs review, but never a limit, and where it stands as that changes", async () => {
    const { chat } = await begin("refunds", { lines: [sampleLine({ price: "180.00" })] }, refundCall);
    await chat.confirm();
    await say(chat, "Why does that need a person, and how long?", text("A person approves some requests."));
    expect(lastHeard()).toMatch(/Open ticket \d+ .* a person approve some requests/);
    expect(lastHeard()).toContain("It waits for staff, who may");
    expect(lastHeard()).not.toContain("Money goes back");
    expect(lastHeard()).toContain("No staff are online");
    expect(lastHeard()).toContain("is mailed to them");
    expect(JSON.stringify(lastRequest().messages)).not.toMatch(/limit|\$100/);

    await staff().act((await staff().ticketOf(chat.id)).id, "approve");
    await say(chat, "Is there any news about that now?", text("It has been paid."));
    expect(lastHeard()).toMatch(/It has been carried out.\nMoney goes back the way they paid/);
    expect(lastHeard()).not.toContain("It waits for staff");
  });

  it("of a card once, with why it needs review, and each time in one form", async () => {
    const { chat } = await begin("refunds", { lines: [sampleLine({ price: "180.00" })] }, refundCall);
    await say(chat, "Do you also sell gift cards in the shop?", transfer("general"), text("We do."));
    expect(lastHeard()).toMatch(
      /Waiting for the customer's Confirm: .* only sends it to staff\. The shop has a person/,
    );
    expect(lastHeard()).not.toContain("Checked, not carried out");
    expect(lastHeard()).toMatch(/delivered at \S+ \(\w+day, 3 days ago\)/);
  });

  it("that a quote has no card to confirm", async () => {
    const { order, chat } = await shop.customer();
    shop.model.scriptRouter(routeTo("refunds"));
    const quote = call("quote_refund", refundCall(order.id).blocks[0].input);
    await say(chat, "What would I get?", quote, text("$20.00."));
    await say(chat, "Do you also sell gift cards in the shop?", transfer("general"), text("We do."));
    expect(lastHeard()).toMatch(/Checked, not carried out: .* No card is open for it/);
  });

  it("that another address takes a new chat", async () => {
    const chat = await shop.handrail.signedIn("sample.without.orders@example.com");
    shop.model.scriptRouter(routeTo("orders"));
    await say(chat, "Where is my order?", text("I see none."));
    expect(lastHeard()).toContain("they must start a new chat");
  });

  it("nothing of a question from before verification lapsed", async () => {
    const { chat } = await shop.customer();
    shop.model.scriptRouter(routeTo({ specialist: "refunds", summary: "A private teapot" }, "general"));
    await say(chat, "Two things", text("Is it the private teapot?"), text("We do."));
    await shop.handrail.advanceClock(31 * MINUTE);
    shop.model.reset();
    shop.model.scriptRouter(routeTo("general"));
    await say(chat, "Do you ship to Canada?", text("We do."));
    await say(chat, "Thanks", text("You are welcome."));
    expect(JSON.stringify(shop.model.requests)).not.toContain("private teapot");
  });

  it("the reason that staff gave for declining", async () => {
    const { chat } = await begin("refunds", { lines: [sampleLine({ price: "180.00" })] }, refundCall);
    await chat.confirm();
    await say(chat, "How long will that take?", text("A while."));
    await staff().act((await staff().ticketOf(chat.id)).id, "decline", { reason: "The crack is from a fall." });
    await chat.waitFor("message", { where: ({ author }) => author === "staff" });
    await say(chat, "What do they mean by that?", text("That it was dropped."));
    expect(lastHeard()).toContain("The crack is from a fall.");
  });

  it("the usual wait", async () => {
    const tickets = [];
    for (let count = 0; count < 5; count++) {
      const chat = await shop.handrail.chat();
      await chat.escalate();
      tickets.push(await staff().ticketOf(chat.id));
    }
    await shop.handrail.advanceClock(150_000);
    for (const { id } of tickets) await staff().act(id, "reply", { text: "Hello" });
    await succeeded(staff().post("/v1/presence", {}));
    await begin("general", {}, () => text("Hello."));
    expect(lastHeard()).toContain("Staff usually reply within 3 minutes.");
  });

  it("no old status of an order that was cancelled, and nor are staff", async () => {
    const { order, chat } = await begin("orders", { status: "paid" }, cancel);
    await chat.confirm();
    await say(chat, "Do you also sell gift cards in the shop?", transfer("general"), text("We do."));
    expect(lastHeard()).toContain(`Order ${order.id}: status cancelled.`);
    expect(lastHeard()).not.toContain("status paid");
    await chat.escalate();
    const { evidence } = (await staff().ticketOf(chat.id)).handoff;
    expect(evidence.find(({ kind }) => kind === "order").text).toContain("status cancelled");
  });

  it("no old status of an order that another chat has changed", async () => {
    const { order, chat } = await shop.customer();
    shop.model.scriptRouter(routeTo("orders"));
    await say(chat, "What is in my order?", call("lookup_order", { order_id: order.id }), text("Mugs."));
    await shop.handrail.advanceClock(1000);
    const other = await shop.handrail.signedIn(order.email);
    shop.model.scriptRouter(routeTo("refunds"));
    await say(other, "A mug broke", refundCall(order.id));
    await other.confirm();
    await say(chat, "Do you also sell gift cards in the shop?", transfer("general"), text("We do."));
    expect(lastHeard()).toContain(`Order ${order.id} has changed since it was read`);
  });
});

describe("a photo", () => {
  it("goes to the specialist who asked for it, though another spoke last", async () => {
    const { chat } = await shop.customer();
    shop.model.scriptRouter(routeTo("refunds", "general"));
    await say(chat, "Two things", text("写真をお送りください。"), text("We do. Anything else?"));
    shop.model.script(text("I see the crack."));
    await chat.sendPhoto();
    expect(lastSpecialist()).toBe("refunds");
    expect(JSON.stringify(lastRequest().messages)).toContain('"type":"image"');
  });
});

describe("never mind", () => {
  const withdraw = (input = {}) => call("withdraw_card", { more_to_do: false, ...input });

  it("withdraws the open card, which can then not be confirmed", async () => {
    const { order, chat } = await begin("refunds", {}, refundCall);
    const { proposalId } = await chat.last("proposal");
    const events = await say(chat, "Ach, lassen Sie es doch lieber sein", withdraw());
    expect(ofType(events, "proposal_closed")).toMatchObject([{ proposalId, state: "declined" }]);
    expect(ofType(events, "message").at(-1).text).toMatch(/nothing/i);
    expect((await chat.http.post(`/proposals/${proposalId}/confirm`)).status).toBe(409);
    expect(shop.handrail.orderApi.paidBack(order.id)).toBe(0);
  });

  it.each(["We ship to Canada.", "We do. Anything else?"])("is no answer to a colleague's earlier %j", async (said) => {
    const { order, chat } = await shop.customer();
    shop.model.scriptRouter(routeTo("general", "refunds"), routeTo("unclear"));
    await say(chat, "Two things", text(said), refundCall(order.id));
    await say(chat, "Never mind", withdraw());
    expect(lastSpecialist()).toBe("refunds");
  });

  it("must say which of two cards", async () => {
    const { order, chat } = await begin("refunds", {}, refundCall);
    await say(chat, "The teapot is broken too", refundCall(order.id, { line: "L2" }), text("Here it is."));
    const { proposalId } = await chat.last("proposal");
    const events = await say(chat, "Never mind the teapot", withdraw(), withdraw({ card: 2 }));
    expect(lastResults(lastRequest())[0].error.message).toMatch(/1: .*mug; 2: .*teapot/);
    expect(ofType(events, "proposal_closed")).toMatchObject([{ proposalId }]);
  });

  it("takes nothing back once it is confirmed", async () => {
    const { chat } = await begin("refunds", {}, refundCall);
    await chat.confirm();
    const events = await say(chat, "Never mind", withdraw(), text("It has been paid already."));
    expect(lastResults(lastRequest())[0].error).toMatchObject({
      code: "not_allowed",
      message: expect.stringContaining("escalate_to_human"),
    });
    expect(ofType(events, "proposal_closed")).toEqual([]);
  });
});

describe("a lost parcel", () => {
  const lost = () => ({
    status: "shipped",
    shipments: [
      {
        carrier: "Sample Post",
        trackingNumber: "SP123456789",
        status: "in_transit",
        events: [
          { at: daysAgo(4), description: "Left the depot", location: "Leeds" },
          { at: daysAgo(5), description: "Picked up", location: "York" },
        ],
      },
    ],
  });
  const parcel = {
    kind: "shipment",
    ref: "SP123456789",
    text: expect.stringMatching(
      /^Sample Post, tracking number SP123456789: .* Last scan: Left the depot, Leeds, \d{4}-/,
    ),
  };

  it("is on the ticket of its refund, whose root cause is plain", async () => {
    const { order, chat } = await begin("refunds", lost(), (id) => refundCall(id, { reason: "not_received" }));
    await chat.confirm();
    const { handoff } = await staff().ticketOf(chat.id);
    expect(handoff.evidence).toContainEqual(parcel);
    expect(handoff.rootCause).toBe(
      `The customer wants a refund of $20.00 for 1 × Sample mug on order ${order.id}. They say that the parcel never ` +
        "arrived. The order is shipped, and the policy has no rule for such a claim, so staff decide.",
    );
  });

  it("is on a specialist's handoff", async () => {
    const { chat } = await begin("orders", lost(), (order_id) =>
      call("escalate_to_human", {
        reason: "policy_gap",
        root_cause: "The parcel has not moved for four days.",
        recommended_action: { type: "investigate", summary: "Ask the carrier." },
        order_id,
      }),
    );
    expect((await staff().ticketOf(chat.id)).handoff.evidence).toContainEqual(parcel);
  });
});
