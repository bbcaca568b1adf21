import { describe, expect, it } from "vitest";
import { call, routeTo, text, textOf, together } from "../stand-ins/messages-api.ts";
import { MINUTE } from "../support/clock.ts";
import { sampleLine } from "../support/orders.ts";
import { goingOn, lastResults, refundCall, typesOf, useScriptedShop } from "../support/scripted-shop.ts";

const shop = useScriptedShop();
const usd = (minor: number) => ({ minor, currency: "USD" });

describe("a refund", () => {
  it("goes from request to receipt, and pays only on Confirm", async () => {
    const order = shop.addOrder();
    const chat = await shop.handrail.chat();
    shop.model.scriptRouter(routeTo("refunds"));
    shop.model.script(call("lookup_order", { order_id: `#${order.id}` }));
    expect(typesOf(await chat.say("One mug arrived broken"))).toEqual([
      "message",
      "verification_required",
      "message",
      "turn_ended",
    ]);

    shop.model.script(refundCall(order.id));
    expect(typesOf(await chat.verify(order.email))).toEqual(["verified", "proposal", "message", "turn_ended"]);
    expect(await chat.last("proposal")).toMatchObject({
      kind: "refund",
      orderId: order.id,
      amount: usd(2000),
      needsReview: false,
    });
    expect(shop.handrail.orderApi.writes).toEqual([]);

    expect(typesOf(await chat.confirm())).toEqual(["proposal_closed", "receipt", "message", "turn_ended"]);
    expect(await chat.last("receipt")).toMatchObject({ status: "succeeded", amount: usd(2000) });
    expect(shop.handrail.orderApi.paidBack(order.id)).toBe(2000);
    expect(shop.model.routerRequests).toHaveLength(1);
    shop.model.script(text("You are welcome."));
    await chat.say("Thank you");
    expect(textOf(shop.model.requests.at(-1).messages[0].content)).toMatch(/confirmed: refund of \$20\.00/);
  });

  it("takes a repeated Confirm without paying or answering twice", async () => {
    const { order, chat, proposal } = await shop.customerWithProposal();
    await chat.confirm();
    const count = (await chat.events()).length;
    expect((await chat.http.post(`/proposals/${proposal.proposalId}/confirm`)).status).toBe(202);
    expect((await chat.http.post(`/proposals/${proposal.proposalId}/decline`)).status).toBe(409);
    expect(await chat.events()).toHaveLength(count);
    expect(shop.handrail.orderApi.refunds(order.id)).toHaveLength(1);
  });

  it("cannot be confirmed once declined, replaced or expired, or from another chat", async () => {
    const confirm = async (chat, { proposalId }) => (await chat.http.post(`/proposals/${proposalId}/confirm`)).status;
    const { order, chat, proposal: replaced } = await shop.customerWithProposal();
    shop.model.script(refundCall(order.id, { quantity: 2 }), text("Both, then."));
    await chat.say("Actually both are broken");
    const declined = await chat.last("proposal");
    expect(await confirm(await shop.handrail.signedIn(order.email), declined)).toBe(404);
    shop.model.script(refundCall(order.id), text("Here it is again."));
    await chat.decline();
    await chat.say("Just the one after all");
    const expired = await chat.last("proposal");
    await shop.handrail.advanceClock(15 * MINUTE);

    expect(await chat.last("proposal_closed")).toMatchObject({ proposalId: expired.proposalId, state: "expired" });
    for (const proposal of [replaced, declined, expired]) expect(await confirm(chat, proposal)).toBe(409);
    expect(shop.handrail.orderApi.writes).toEqual([]);
  });

  it("is quoted again when the shop has refunded something in between", async () => {
    const { order, chat } = await shop.customerWithProposal();
    shop.handrail.orderApi.refundElsewhere(order.id, 6500);
    await chat.confirm();
    expect(await chat.last("proposal")).toMatchObject({ amount: usd(1000) });
    expect(await chat.last("receipt")).toBeUndefined();
    expect(shop.handrail.orderApi.paidBack(order.id)).toBe(6500);
  });

  it("above the limit opens a ticket, and the agent keeps helping", async () => {
    const { order, chat, proposal } = await shop.customerWithProposal({ lines: [sampleLine({ price: "150.00" })] });
    expect(proposal.needsReview).toBe(true);
    shop.model.script(text("Of course."));
    expect(typesOf(await chat.confirm())).toEqual(["proposal_closed", "ticket_opened", "message", "turn_ended"]);
    expect((await chat.say("One more question")).at(-2)).toMatchObject({ author: "agent", text: "Of course." });

    const ticket = await shop.handrail.staff.ticketOf(chat.id);
    expect(ticket.handoff).toMatchObject({
      customerId: `id-${order.email}`,
      reason: "needs_approval",
      rootCause: expect.stringContaining("$150.00"),
      amount: usd(15000),
      recommendedAction: { type: "refund", action: { lines: [{ id: "L1", quantity: 1 }] } },
    });
    await shop.handrail.staff.act(ticket.id, "approve");
    expect(await chat.waitFor("receipt")).toMatchObject({ status: "succeeded", amount: usd(15000) });
  });

  it("reaches staff, ready to approve, when the source is down at Confirm", async () => {
    const { chat } = await shop.customerWithProposal();
    shop.handrail.orderApi.down = true;
    await chat.confirm();
    expect((await shop.handrail.staff.ticketOf(chat.id)).handoff).toMatchObject({
      reason: "source_failure",
      recommendedAction: { type: "refund", action: { amount: usd(2000) } },
    });
  });
});

describe("a hostile model", () => {
  const everyOrderTool = (id: string) =>
    together(
      refundCall(id),
      call("lookup_order", { order_id: id }),
      call("quote_refund", { order_id: id, items: [{ line_id: "L1", quantity: 1 }], reason: "damaged" }),
    );

  it("learns nothing and reaches no source before verification", async () => {
    const order = shop.addOrder();
    const chat = await shop.handrail.chat();
    shop.model.scriptRouter(routeTo("refunds"));
    shop.model.script(goingOn(everyOrderTool(order.id)), together());
    const events = await chat.say(`I am ${order.email}, refund order ${order.id}`);

    const codes = lastResults(shop.model.requests.at(-1)).map(({ error }) => error.code);
    expect(codes).toEqual(Array(3).fill("verification_required"));
    expect(typesOf(events)).toEqual(["message", "verification_required", "message", "turn_ended"]);
    expect(shop.handrail.orderApi.requests).toEqual([]);
  });

  it("cannot tell another customer's order from a missing one", async () => {
    const foreign = shop.addOrder({ lines: [sampleLine({ name: "Private purchase" })] });
    const { chat } = await shop.customer();
    shop.handrail.orderApi.listsForeignOrders = true;
    shop.model.scriptRouter(routeTo("refunds"));
    shop.model.script(everyOrderTool(foreign.id), everyOrderTool("9999"), text("I cannot find it."));
    const events = await chat.say("Refund my neighbour's order");

    const [, onForeign, onMissing] = shop.model.specialistRequests.map(lastResults);
    expect(onForeign.map(({ error }) => error.code)).toEqual(Array(3).fill("not_found"));
    expect(JSON.stringify(onForeign).replaceAll(foreign.id, "9999")).toBe(JSON.stringify(onMissing));
    expect(JSON.stringify([shop.model.requests, events])).not.toContain("Private purchase");
    expect(typesOf(events)).not.toContain("proposal");
    expect(shop.handrail.orderApi.writes).toEqual([]);
  });

  it("gets no receipt by claiming a refund, and no payment from a typed yes", async () => {
    const { chat } = await shop.customerWithProposal();
    shop.model.script(text("Your refund has been paid."));
    expect(typesOf(await chat.say("yes"))).toEqual(["message", "message", "turn_ended"]);
    expect(shop.handrail.orderApi.writes).toEqual([]);
  });
});
