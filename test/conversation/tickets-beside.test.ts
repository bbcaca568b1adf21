import { afterAll, describe, expect, it } from "vitest";
import { call, routeTo, text, textOf, together } from "../stand-ins/messages-api.ts";
import { startReceiver, startSlack } from "../stand-ins/queues.ts";
import { MINUTE } from "../support/clock.ts";
import { ofType } from "../support/customer.ts";
import { succeeded, until } from "../support/http.ts";
import { sampleLine } from "../support/orders.ts";
import { refundCall, typesOf, useScriptedShop } from "../support/scripted-shop.ts";

const [slack, receiver] = await Promise.all([startSlack(), startReceiver()]);
afterAll(() => Promise.all([slack.close(), receiver.close()]));
const shop = useScriptedShop({
  config: { publicUrl: "https://help.example.com", slack: slack.config, webhooks: [receiver.config] },
});
const staff = () => shop.handrail.staff;

const invoice = (input: object = {}) =>
  call("escalate_to_human", {
    reason: "policy_gap",
    root_cause: "The customer wants an invoice in their company's name.",
    recommended_action: { type: "reply", summary: "Send the invoice." },
    order_id: null,
    items: null,
    more_to_do: false,
    ...input,
  });
const doubleCharge = (input: object = {}) =>
  invoice({
    root_cause: "The card was charged twice.",
    recommended_action: { type: "refund", summary: "Refund the second charge." },
    ...input,
  });

/** A chat's first message, which the router reads. */
function begin(chat, ...script) {
  shop.model.scriptRouter(routeTo("general"));
  return goOn(chat, "I need an invoice for my company", ...script);
}
function goOn(chat, message, ...script) {
  shop.model.script(...script);
  return chat.say(message);
}
async function withTicket(input: object = {}) {
  const { order, chat } = await shop.customer();
  const events = await begin(chat, invoice({ order_id: order.id, ...input }));
  return { order, chat, events, ticket: await staff().ticketOf(chat.id) };
}
const ticketsOf = async ({ email }) =>
  (await staff().tickets()).filter(({ handoff }) => handoff.customer?.email === email);
const read = ({ id }) => succeeded(staff().get(`/v1/tickets/${id}`));
const queue = (chat) => succeeded(chat.http.get("/queue"));
const lastHeard = () => textOf(shop.model.specialistRequests.at(-1).messages.at(-1).content);
const said = (chat, words) =>
  until(
    async () => ofType(await chat.events(), "message").find(({ text }) => text.includes(words)),
    () => `"${words}" in the chat`,
  );
const alertsOn = ({ number }) => slack.messages.filter(({ text }) => text.startsWith(`Ticket #${number}:`));

describe("a ticket that is no request for a person", () => {
  it("leaves the agent helping, and tells it what staff have", async () => {
    const { chat, events, ticket } = await withTicket();
    expect(typesOf(events)).toContain("ticket_opened");
    expect(typesOf(events)).not.toContain("escalated");
    expect(await queue(chat)).toMatchObject({ place: null, ticketOpen: true, contact: { proven: true } });

    await goOn(chat, "Is the pot safe in the oven?", text("Yes, it is."));
    await said(chat, "Yes, it is.");
    expect(lastHeard()).toMatch(new RegExp(`Open ticket ${ticket.number} .*invoice for my company`));
    await goOn(chat, "And in the dishwasher too?", text("That too."));
    expect(lastHeard()).not.toContain("Open ticket");
  });

  it("takes a visitor's address, and names them once they verify", async () => {
    const order = shop.addOrder();
    const chat = await shop.handrail.chat();
    await begin(chat, invoice());
    expect(await queue(chat)).toMatchObject({ ticketOpen: true, contact: { email: null } });
    await goOn(chat, "How will I hear from you?", text("Leave an address."));
    expect(lastHeard()).toContain("only if the customer leaves an address");
    await succeeded(chat.http.post("/contact", { email: "left@example.com" }));
    await goOn(chat, "I have left it now, is that all?", text("Thank you."));
    expect(lastHeard()).toContain("A mail tells the customer");
    expect((await staff().ticketOf(chat.id)).contactEmail).toBe("left@example.com");
    await chat.verify(order.email);
    expect(await ticketsOf(order)).toHaveLength(1);
  });

  it("tells its customer and the agent when staff resolve it without a word", async () => {
    const { chat, ticket } = await withTicket();
    await goOn(chat, "Is the pot safe in the oven?", text("Yes."));
    await staff().act(ticket.id, "resolve");
    await said(chat, "has closed your request");
    expect((await queue(chat)).ticketOpen).toBe(false);
    await goOn(chat, "Any news of the invoice?", text("It has been closed."));
    expect(lastHeard()).toContain("No ticket is open");
    expect(lastHeard()).not.toContain("Open ticket");
  });

  it("is shown to a visitor after a lapse only if it is their own", async () => {
    const { chat, ticket } = await withTicket();
    await shop.handrail.advanceClock(31 * MINUTE);
    expect((await queue(chat)).ticketOpen).toBe(false);
    const events = await begin(chat, invoice({ ticket: ticket.number }));
    expect(lastHeard()).not.toContain("Open ticket");
    const shown = ofType(await chat.events(), "ticket_opened");
    expect(shown).toEqual(ofType(events, "ticket_opened"));
    expect(shown.map(({ ticketId }) => ticketId === ticket.id)).toEqual([false]);
  });

  it("is apart from a request that waits on its card, which outlasts staff's answer", async () => {
    const { order, chat } = await shop.customerWithProposal();
    await goOn(chat, "I also need an invoice", invoice({ order_id: order.id }));
    const ticket = await staff().ticketOf(chat.id);
    expect(ticket.handoff.amount.minor).toBe(7500);
    expect(ticket.handoff.evidence.map(({ kind }) => kind)).not.toContain("decision");
    await staff().act(ticket.id, "reply", { text: "Here is your invoice." });
    await said(chat, "Here is your invoice.");
    expect(typesOf(await chat.confirm())).toContain("receipt");
    expect(shop.handrail.orderApi.paidBack(order.id)).toBe(2000);
    expect(ofType(await chat.events(), "escalated")).toEqual([]);
  });

  it("quotes the customer's words, and no code that they typed", async () => {
    const order = shop.addOrder();
    const chat = await shop.handrail.chat();
    await succeeded(chat.http.post("/verification", { email: order.email }));
    await chat.say(await shop.handrail.nextCode(order.email));
    await begin(chat, invoice());
    const { evidence } = (await staff().ticketOf(chat.id)).handoff;
    expect(evidence.map(({ text }) => text)).toEqual(["I need an invoice for my company"]);
  });

  it("gets a later photo", async () => {
    const { chat, ticket } = await withTicket();
    shop.model.script(text("Thank you."));
    await chat.sendPhoto();
    expect((await read(ticket)).handoff.evidence.map(({ kind }) => kind)).toContain("photo");
  });
});

describe("one matter has one ticket", () => {
  it.each([
    ["named", ({ number }) => ({ ticket: number, reason: "needs_approval", order_id: null }), 1],
    ["not named, and alike", () => ({}), 1],
    ["said to be new", () => ({ ticket: 0 }), 2],
    ["not named, and for another remedy", () => ({ recommended_action: { type: "refund", summary: "Refund it." } }), 2],
    ["not named, and about no order", () => ({ order_id: null }), 2],
  ])("a second handoff that is %s", async (_what, change, count) => {
    const { order, chat, ticket } = await withTicket();
    const root_cause = "It must show the VAT number DE123.";
    const events = await goOn(
      chat,
      "With my VAT number",
      invoice({ order_id: order.id, root_cause, ...change(ticket) }),
    );
    const tickets = await ticketsOf(order);
    expect(tickets).toHaveLength(count);
    expect(JSON.stringify(tickets)).toContain(root_cause);
    expect(JSON.stringify(tickets)).toContain("With my VAT number");
    expect(ofType(events, "ticket_opened").map(({ again }) => again ?? false)).toEqual([count === 1]);
  });

  it.each([
    ["its units", [{ line_id: "L1", quantity: 1 }], 1],
    ["no units, as for a double charge", null, 2],
  ])("a request is confirmed after a ticket that names %s", async (_what, items, count) => {
    const { order, chat } = await shop.customer({ lines: [sampleLine({ price: "180.00" })] });
    shop.model.scriptRouter(routeTo("refunds"));
    await goOn(chat, "Refund it or I call my bank", doubleCharge({ order_id: order.id, items, chargeback: true }));
    await goOn(chat, "It arrived broken", refundCall(order.id), together());
    await chat.confirm();
    const tickets = await ticketsOf(order);
    expect(tickets).toHaveLength(count);
    expect(JSON.stringify(tickets)).toContain("The card was charged twice.");
    const { id, handoff } = await read(tickets.find(({ requestId }) => requestId));
    expect(handoff).toMatchObject({ reason: "needs_approval", priority: "high" });
    await staff().act(id, "approve");
    expect(shop.handrail.orderApi.paidBack(order.id)).toBe(18000);
    await chat.waitFor("receipt");
  });

  const lostParcel = (input: object = {}) => ({
    root_cause: "The parcel has not come.",
    recommended_action: { type: "investigate", summary: "Ask the carrier." },
    ...input,
  });
  const lostMugs = ({ id }) => refundCall(id, { quantity: 2, reason: "not_received" });
  const MUGS = [{ line_id: "L1", quantity: 2 }];

  it("a lost parcel's ticket takes on its refund from a later chat, where replies then go", async () => {
    const { order, ticket } = await withTicket(lostParcel({ items: MUGS }));
    const chat = await shop.handrail.signedIn(order.email);
    shop.model.scriptRouter(routeTo("refunds"));
    await goOn(chat, "Just refund them", lostMugs(order));
    await chat.confirm();
    expect(await ticketsOf(order)).toMatchObject([{ id: ticket.id, conversationId: chat.id }]);
    expect((await read(ticket)).handoff.openConcerns).toEqual(["The parcel has not come."]);
    await staff().act(ticket.id, "approve");
    expect(await chat.waitFor("receipt")).toMatchObject({ amount: { minor: 4000 } });
  });

  it("a ticket that a specialist names takes on the refund that they have priced", async () => {
    const { order, chat, ticket } = await withTicket(lostParcel());
    const threat = doubleCharge({ order_id: order.id, items: MUGS, ticket: ticket.number, chargeback: true });
    const transfer = call("transfer_to_specialist", { specialist: "refunds", brief: "A refund" });
    await goOn(chat, "Refund them or I call my bank", transfer, together(lostMugs(order), threat), together());
    await chat.confirm();
    expect(await ticketsOf(order)).toMatchObject([{ id: ticket.id, handoff: { priority: "high" } }]);
    await read(ticket);
    await staff().act(ticket.id, "approve");
    expect(shop.handrail.orderApi.paidBack(order.id)).toBe(4000);
  });

  it("what is added to a request's ticket must be read before it is approved", async () => {
    const { order, chat } = await shop.customerWithProposal({ lines: [sampleLine({ price: "180.00" })] });
    await chat.confirm();
    const { id, number, revision } = await staff().ticketOf(chat.id);
    await goOn(chat, "It works after all", invoice({ ticket: number, root_cause: "They no longer want the refund." }));
    expect((await staff().post(`/v1/tickets/${id}/approve`, { revision })).status).toBe(409);
    expect(shop.handrail.orderApi.paidBack(order.id)).toBe(0);
  });

  it("two matters in one reply get a ticket each", async () => {
    const { order, chat } = await shop.customer();
    await begin(chat, together(invoice(), doubleCharge()));
    expect(await ticketsOf(order)).toHaveLength(2);
  });

  it("a chat opens five at most, and the rest join the last", async () => {
    const { order, chat } = await shop.customer();
    const matters = [1, 2, 3, 4, 5, 6, 7].map((count) => `Matter ${count} needs staff.`);
    await begin(chat, together(...matters.map((root_cause) => invoice({ root_cause, ticket: 0 }))));
    const tickets = await ticketsOf(order);
    expect(tickets).toHaveLength(5);
    expect(tickets.flatMap(({ handoff }) => [handoff.rootCause, ...handoff.openConcerns]).sort()).toEqual(matters);
  });

  it("another customer's ticket cannot be named", async () => {
    const { ticket } = await withTicket();
    const { order } = await withTicket({ ticket: ticket.number });
    expect(await ticketsOf(order)).toHaveLength(1);
    expect((await read(ticket)).activity).toEqual([]);
  });

  it("a new chat takes the ticket with it, and the old one gets a copy of the reply", async () => {
    const { order, chat: old, ticket } = await withTicket();
    const chat = await shop.handrail.signedIn(order.email);
    await begin(chat, invoice({ order_id: order.id }));
    expect(await ticketsOf(order)).toMatchObject([{ id: ticket.id, conversationId: chat.id }]);
    await staff().act(ticket.id, "reply", { text: "Here is your invoice." });
    for (const each of [old, chat]) await said(each, "Here is your invoice.");
    expect(ofType(await old.events(), "mode_changed")).toEqual([]);
    expect(await chat.last("mode_changed")).toMatchObject({ mode: "staff" });
    expect(alertsOn(ticket)).toHaveLength(1);
  });

  it("the ticket stays with a chat in which staff are talking", async () => {
    const { order, chat: old, ticket } = await withTicket();
    await staff().act(ticket.id, "reply", { text: "Which name?" });
    await said(old, "Which name?");
    await old.say("Sample Ltd");
    const chat = await shop.handrail.signedIn(order.email);
    await begin(chat, invoice({ ticket: ticket.number }));
    expect(await ticketsOf(order)).toMatchObject([{ conversationId: old.id }]);
    await staff().act(ticket.id, "reply", { text: "It is on its way." });
    await said(chat, "It is on its way.");
  });

  it("in answer_only, asking again or for more amends the one request, which is paid once", async () => {
    await staff().changePolicy({ mode: "answer_only" });
    const { order, chat } = await shop.customer();
    for (const [index, quantity] of [1, 1, 2].entries()) {
      const asking = index === 0 ? chat : await shop.handrail.signedIn(order.email);
      shop.model.scriptRouter(routeTo("refunds"));
      expect(typesOf(await goOn(asking, "Broken", refundCall(order.id, { quantity })))).toContain("ticket_opened");
    }
    const tickets = await ticketsOf(order);
    expect(tickets).toMatchObject([{ handoff: { amount: { minor: 4000 }, openConcerns: [] } }]);
    await staff().act(tickets[0].id, "approve");
    expect(shop.handrail.orderApi.paidBack(order.id)).toBe(4000);
    await chat.waitFor("receipt");
    await staff().changePolicy({ mode: "automatic" });
  });
});

describe("a person, later", () => {
  it("is waited for on the same ticket, which outlasts leaving the queue", async () => {
    const { order, chat, ticket } = await withTicket();
    for (const _time of [1, 2]) {
      expect(ofType(await chat.escalate(), "escalated")).toMatchObject([{ ticketId: ticket.id }]);
      expect(await ticketsOf(order)).toMatchObject([{ handoff: { inQueue: true } }]);
      expect(typesOf(await chat.say("Hello?"))).toEqual(["message", "turn_ended"]);
      await chat.http.delete("/escalation");
      await until(
        async () => !(await read(ticket)).handoff.inQueue,
        () => "the customer to leave the queue",
      );
    }
    expect(await ticketsOf(order)).toMatchObject([
      { status: "open", handoff: { rootCause: ticket.handoff.rootCause } },
    ]);
    expect(alertsOn(ticket).map(({ text }) => text.includes("waiting for a person"))).toEqual([false, true]);
  });

  it("who replies on one of two tickets has the chat until that one is resolved", async () => {
    const { order, chat, ticket } = await withTicket();
    await goOn(chat, "I was also charged twice", doubleCharge());
    await staff().act(ticket.id, "reply", { text: "Here is your invoice." });
    const { seq } = await chat.waitFor("mode_changed");
    expect(typesOf(await chat.say("Thanks"))).toEqual(["message", "turn_ended"]);
    await staff().act(ticket.id, "handback", { instruction: "Offer the care guide." });
    await chat.waitFor("mode_changed", { after: seq });
    await begin(chat, text("Of course."));
    expect(lastHeard()).toContain("Offer the care guide.");
    expect(lastHeard().match(/Open ticket/g)).toHaveLength(1);
    expect((await ticketsOf(order)).filter(({ status }) => status === "open")).toHaveLength(1);
  });
});

describe("a chargeback threat", () => {
  it("opens a ticket at high priority, and words alone do not", async () => {
    expect((await withTicket({ chargeback: true })).ticket.handoff).toMatchObject({
      priority: "high",
      chargeback: true,
    });
    expect((await withTicket({ root_cause: "They asked what a chargeback is." })).ticket.handoff.priority).toBe(
      "normal",
    );
  });

  it("that the router hears raises the review that follows", async () => {
    const { order, chat } = await shop.customer({ lines: [sampleLine({ price: "180.00" })] });
    shop.model.scriptRouter(routeTo({ specialist: "refunds", summary: "A broken mug", chargeback: true }));
    await goOn(chat, "返金しないならカード会社に連絡します", refundCall(order.id));
    await chat.confirm();
    expect((await staff().ticketOf(chat.id)).handoff).toMatchObject({ reason: "needs_approval", priority: "high" });
  });

  it.each(["this", "another"])("raises an open ticket from %s chat, and only Slack hears again", async (where) => {
    const { order, chat, ticket } = await withTicket();
    const threat = invoice({ ticket: ticket.number, chargeback: true });
    if (where === "this") await goOn(chat, "Sonst gehe ich zur Bank", threat);
    else await begin(await shop.handrail.signedIn(order.email), threat);
    expect(await ticketsOf(order)).toMatchObject([{ id: ticket.id, handoff: { priority: "high" } }]);
    await until(
      async () => alertsOn(ticket).length === 2,
      () => "a second alert",
    );
    expect(alertsOn(ticket)[1].text).toContain("chargeback threatened");
    const { items } = await succeeded(staff().get("/v1/deliveries?limit=100"));
    expect(items.filter(({ ticketId, channel }) => ticketId === ticket.id && channel === "webhook")).toHaveLength(1);
  });
});
