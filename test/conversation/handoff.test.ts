import { describe, expect, it } from "vitest";
import { call, routeTo, stall, text, textOf } from "../stand-ins/messages-api.ts";
import { until } from "../support/http.ts";
import { sampleLine } from "../support/orders.ts";
import { lastResults, refundCall, typesOf, useScriptedShop } from "../support/scripted-shop.ts";

const shop = useScriptedShop();
const usd = (minor: number) => ({ minor, currency: "USD" });
const handoffOf = async (chat) => (await shop.handrail.staff.ticketOf(chat.id)).handoff;

const escalation = (input: object) =>
  call("escalate_to_human", {
    reason: "policy_gap",
    root_cause: "The teapot's lid scalded the customer's hand when it fell off.",
    recommended_action: { type: "refund", summary: "Refund the teapot and report the lid to the supplier." },
    order_id: null,
    items: null,
    ...input,
  });
const vague = (input: object = {}) => escalation({ root_cause: "…", ...input });

describe("a specialist's handoff", () => {
  it("carries its diagnosis, and code's figures for the lines in dispute", async () => {
    const { order, chat } = await shop.customer();
    shop.model.scriptRouter(routeTo("refunds"));
    shop.model.script(escalation({ order_id: order.id, items: [{ line_id: "L2", quantity: 1 }], amount: 99999 }));
    expect(typesOf(await chat.say("The teapot burnt me"))).toEqual(["message", "ticket_opened", "turn_ended"]);
    expect(await handoffOf(chat)).toMatchObject({
      customerId: `id-${order.email}`,
      orderId: order.id,
      rootCause: expect.stringContaining("scalded"),
      amount: usd(3500),
      recommendedAction: { type: "refund", action: null },
    });
  });

  it("values the whole order when no lines are named", async () => {
    const { order, chat } = await shop.customer();
    shop.model.scriptRouter(routeTo("refunds"));
    shop.model.script(
      escalation({
        order_id: order.id,
        recommended_action: { type: "investigate", summary: "Ask the carrier for proof of delivery." },
      }),
    );
    await chat.say("It never came");
    expect(await handoffOf(chat)).toMatchObject({ amount: usd(7500), recommendedAction: { action: null } });
  });

  it("names no customer and no order before verification", async () => {
    const order = shop.addOrder();
    const chat = await shop.handrail.chat();
    shop.model.scriptRouter(routeTo("refunds"));
    shop.model.script(escalation({ order_id: order.id }));
    await chat.say("The teapot burnt me");
    expect(await handoffOf(chat)).toMatchObject({
      customerId: null,
      orderId: null,
      amount: null,
      recommendedAction: { action: null },
    });
  });

  it("goes back once when it is vague", async () => {
    const { chat } = await shop.customer();
    shop.model.scriptRouter(routeTo("refunds"));
    shop.model.script(vague(), escalation({}));
    await chat.say("The teapot burnt me");
    expect(lastResults(shop.model.requests.at(-1))[0].error).toMatchObject({
      code: "invalid_input",
      message: expect.stringContaining("root_cause"),
    });
    expect((await handoffOf(chat)).rootCause).toContain("scalded");
  });

  it.each([
    ["is vague again", vague()],
    ["does not try again", text("Someone will help you.")],
  ])("is written by code when the specialist %s", async (_what, second) => {
    const { chat } = await shop.customer();
    shop.model.scriptRouter(routeTo("refunds"));
    shop.model.script(vague(), second);
    await chat.say("The teapot burnt me");
    const { rootCause } = await handoffOf(chat);
    expect(rootCause).toContain("The teapot burnt me");
    expect(rootCause).not.toContain("…");
  });
});

describe("the button for a person", () => {
  it("works in an empty chat, and opens one ticket however often it is tapped", async () => {
    const chat = await shop.handrail.chat();
    await chat.escalate();
    await chat.escalate();
    const tickets = (await shop.handrail.staff.tickets()).filter(({ conversationId }) => conversationId === chat.id);
    expect(tickets).toMatchObject([
      { handoff: { customerId: null, reason: "customer_request", recommendedAction: { type: "reply" } } },
    ]);
  });

  it("gives the source's customer id to a customer who verified by code", async () => {
    const order = shop.addOrder({ customerId: "C-77" });
    const chat = await shop.handrail.chat();
    await chat.verify(order.email);
    await chat.escalate();
    expect((await handoffOf(chat)).customerId).toBe("C-77");
  });

  it("tells staff of a refusal, with the amount, and recommends no payment", async () => {
    const { order, chat } = await shop.customer({ lines: [sampleLine({ tags: ["final-sale"] })] });
    shop.model.scriptRouter(routeTo("refunds"));
    shop.model.script(refundCall(order.id, { reason: "changed_mind" }), text("That was final sale."));
    await chat.say("Refund the mug");
    await chat.escalate();
    expect(await handoffOf(chat)).toMatchObject({
      rootCause: expect.stringContaining("Final sale"),
      amount: usd(2000),
      recommendedAction: { type: "deny", action: null },
    });
  });

  it("does not wait for a stalled model, whose half-written reply is withdrawn", async () => {
    const { chat } = await shop.customer();
    const stream = await chat.stream();
    const stalled = stall("mid_text", text("Let me think about this for a long while."));
    shop.model.scriptRouter(routeTo("general"));
    shop.model.script(stalled);
    await chat.send("Hello?");
    const { messageId } = await stream.waitFor("delta");
    expect(typesOf(await chat.escalate())).toEqual(["escalated", "turn_ended"]);
    expect(await stream.waitFor("retracted")).toMatchObject({ messageId });
    stalled.release();
    stream.close();
  });

  it("silences the agent until the customer withdraws", async () => {
    const { chat } = await shop.customer();
    await chat.escalate();
    expect(typesOf(await chat.say("Anyone there?"))).toEqual(["message", "turn_ended"]);
    expect(shop.model.requests).toEqual([]);

    await chat.http.delete("/escalation");
    await until(
      async () => (await shop.handrail.staff.ticketOf(chat.id)).status === "resolved",
      () => "the ticket to close",
    );
    shop.model.scriptRouter(routeTo("general"));
    shop.model.script(text("We ship worldwide."));
    await chat.say("Do you ship abroad?");
    const brief = textOf(shop.model.requests.at(-1).messages[0].content);
    expect(brief).toContain("it is yours again");
    expect(brief.match(/<customer_message>.*/g)).toEqual(["<customer_message>Do you ship abroad?</customer_message>"]);
  });
});

it("gives the chat to staff on their first reply, and closes its proposals", async () => {
  const { chat, proposal } = await shop.customerWithProposal();
  await chat.escalate();
  const ticket = await shop.handrail.staff.ticketOf(chat.id);
  await shop.handrail.staff.act(ticket.id, "reply", { text: "I will take it from here." });
  expect(await chat.last("message")).toMatchObject({ author: "staff", text: "I will take it from here." });
  expect((await chat.http.post(`/proposals/${proposal.proposalId}/confirm`)).status).toBe(409);

  await shop.handrail.staff.act(ticket.id, "handback");
  await chat.waitFor("mode_changed", { where: ({ mode }) => mode === "agent" });
  shop.model.scriptRouter(routeTo("general"));
  shop.model.script(text("Hello again."));
  expect((await chat.say("Thanks")).at(-2)).toMatchObject({ author: "agent" });
});
