import { describe, expect, test } from "vitest";
import { call } from "../../stand-ins/messages-api.ts";
import { ofType } from "../../support/customer.ts";
import { succeeded } from "../../support/http.ts";
import { SUBSCRIPTIONS, useOwnShop } from "../../support/own-shop.ts";

const shop = await useOwnShop({ unnamed: ["register_warranty"] });
const { erp, handrail, staff, ask } = shop;
const PAUSE = "action__pause_subscription";
const WARRANTY = "action__register_warranty";
const TEA = { subscription: "sub_1", months: 2 };

test("the card shows every value, nothing is sent before Confirm, and two taps send once", async () => {
  const { chat, email } = await shop.customer();
  const smuggled = { customer: { email: "other@example.com" }, amount: 500, admin: true };
  expect(await ask(chat, PAUSE, { subscription: "sub_1", months: "2", ...smuggled })).toMatchObject({
    state: "awaiting_confirmation",
  });
  const card = await chat.last("proposal");
  expect(card).toMatchObject({ kind: "custom", actionId: "pause_subscription", orderId: null, amount: null });
  expect(card.rows.title).toBe("Pause subscription");
  expect(card.rows.items.map(({ text }) => text)).toEqual([
    "Pause Tea box for 2 months",
    "Subscription: Tea box (sub_1)",
    "Months: 2",
  ]);
  expect(erp.runs).toEqual([]);

  await Promise.all([1, 2].map(() => chat.http.post(`/proposals/${card.proposalId}/confirm`)));
  const receipt = await chat.waitFor("receipt");
  expect(receipt).toMatchObject({ actionId: "pause_subscription", rows: { title: "Pause subscription: done" } });
  const customer = { id: `id-${email}`, email };
  expect(erp.runs).toEqual([{ id: "pause_subscription", key: card.proposalId, customer, orderId: null, input: TEA }]);
  expect(await shop.entriesOf(email)).toMatchObject([
    { kind: "custom", actionId: "pause_subscription", orderId: null, status: "succeeded", reference: "job-1" },
  ]);
});

test("a stranger gets the form, and the shop is not even asked for choices", async () => {
  const chat = await handrail.chat();
  shop.model.script(call(PAUSE, TEA));
  const events = await chat.say("Pause my tea");
  expect(ofType(events, "verification_required")).toHaveLength(1);
  expect(ofType(events, "proposal")).toEqual([]);
  expect(erp.requests).toEqual([]);
});

test("another customer's order looks like a missing one, and one's own is named with its source", async () => {
  const [{ chat, order }, other] = [await shop.customer(), await shop.customer()];
  const missing = await ask(chat, "action__send_invoice", { order_id: "999" });
  expect(missing.error.code).toBe("not_found");
  expect(await ask(chat, "action__send_invoice", { order_id: other.order.id })).toEqual(missing);
  await ask(chat, "action__send_invoice", { order_id: `#${order.id}` });
  expect((await chat.last("proposal")).own.sentence).toBe(`Send the invoice for order ${order.id}`);
  await chat.confirm();
  expect(erp.runs).toMatchObject([{ orderId: order.id, source: "shop", input: {} }]);
});

test.each([
  [PAUSE, { ...TEA, months: 4 }, "months: Must be at most 3"],
  [PAUSE, { ...TEA, months: 1.5 }, "months: Must be a whole number"],
  [PAUSE, { subscription: "sub_1" }, "months: Is required"],
  [PAUSE, { ...TEA, subscription: "sub_of_another" }, "subscription: Must be one of this customer's choices"],
  [WARRANTY, { serial: { $ne: "" } }, "serial: Must be text"],
  [WARRANTY, { serial: "1".repeat(501) }, "serial: Must be at most 500 characters"],
])("%s refuses %j", async (tool, input, message) => {
  const { chat } = await shop.customer();
  expect((await ask(chat, tool, input)).error).toMatchObject({
    code: "invalid_input",
    message: expect.stringContaining(message),
  });
  expect(await chat.last("proposal")).toBeUndefined();
});

describe("choices", () => {
  test("are listed when the model gives none, and a single one is filled in", async () => {
    const { chat } = await shop.customer();
    expect(await ask(chat, PAUSE, { months: 1 })).toMatchObject({
      state: "needs_choice",
      choices: [{ input: "subscription", options: SUBSCRIPTIONS }],
    });
    erp.answers.choices = () => ({ body: { subscription: [SUBSCRIPTIONS[1]] } });
    await ask(chat, PAUSE, { months: 1 });
    expect((await chat.last("proposal")).own.sentence).toBe("Pause Coffee beans for 1 months");
  });

  test.each([
    [{ body: {} }, "not_allowed"],
    [{ body: { subscription: [] } }, "not_allowed"],
    [{ body: { subscription: null } }, "not_allowed"],
    [{ body: { subscriptions: SUBSCRIPTIONS } }, "not_allowed"],
    [{ body: { subscription: "sub_1" } }, "source_unavailable"],
    [{ status: 401 }, "source_unavailable"],
  ])("that come as %j let no value of the model's pass", async (answer, code) => {
    erp.answers.choices = () => answer;
    const { chat } = await shop.customer();
    expect((await ask(chat, PAUSE, TEA)).error.code).toBe(code);
  });

  test("are read again at Confirm", async () => {
    const { chat } = await shop.customer();
    await ask(chat, PAUSE, TEA);
    erp.answers.choices = () => ({ body: { subscription: [SUBSCRIPTIONS[1]] } });
    const events = await chat.confirm();
    expect(ofType(events, "proposal_closed").at(-1).state).toBe("stale");
    expect(ofType(events, "message")[0].text).toContain("this is no longer possible");
    expect(erp.runs).toEqual([]);
  });
});

test("a card in a second chat sends nothing once the first is confirmed", async () => {
  const { chat, email } = await shop.customer();
  const second = await handrail.signedIn(email);
  await ask(chat, PAUSE, TEA);
  await ask(second, PAUSE, { ...TEA, months: 3 });
  const cards = await Promise.all([chat, second].map((each) => each.last("proposal")));
  await Promise.all([chat, second].map((each, at) => each.http.post(`/proposals/${cards[at].proposalId}/confirm`)));
  const stale = async () =>
    [...(await chat.events()), ...(await second.events())].some((event) => "state" in event && event.state === "stale");
  await expect.poll(stale).toBe(true);
  await expect.poll(() => erp.runs.length).toBe(1);
  expect(await shop.entriesOf(email)).toHaveLength(1);
});

describe("the policy", () => {
  test("reviews an action that it does not name, on one ticket however often it is asked for", async () => {
    const { chat, email } = await shop.customer();
    await ask(chat, WARRANTY, { serial: "A-1" });
    expect((await chat.last("proposal")).needsReview).toBe(true);
    await chat.confirm();
    const ticket = await staff.ticketOf(chat.id);
    expect(ticket.handoff).toMatchObject({
      order: null,
      orderId: null,
      rootCause:
        'The customer wants the action "Register warranty" (Serial: A-1). The policy leaves this kind of action to staff.',
      recommendedAction: { type: "custom", action: { actionId: "register_warranty" } },
    });
    expect((await ask(await handrail.signedIn(email), WARRANTY, { serial: "A-1" })).state).toBe("with_staff");
    expect(erp.runs).toEqual([]);

    const { revision } = await succeeded(staff.get(`/v1/tickets/${ticket.id}`));
    await Promise.all([1, 2].map(() => staff.post(`/v1/tickets/${ticket.id}/approve`, { revision })));
    expect(erp.runs).toMatchObject([{ input: { serial: "A-1" }, customer: { email } }]);
    expect((await chat.waitFor("receipt")).status).toBe("succeeded");
  });

  test("keeps requests for different things apart, and amends one for the same thing", async () => {
    await staff.changePolicy({ actions: { pause_subscription: "review" } });
    const { chat } = await shop.customer();
    const confirmed = async (input) => {
      await ask(chat, PAUSE, input);
      await chat.confirm();
    };
    await confirmed(TEA);
    const first = await staff.ticketOf(chat.id);
    await confirmed({ subscription: "sub_2", months: 1 });
    await confirmed({ ...TEA, months: 3 });
    expect(
      ofType(await chat.events(), "message")
        .map(({ text }) => text)
        .join(),
    ).toContain("takes the place of your earlier");
    const tickets = (await staff.tickets()).filter(({ conversationId }) => conversationId === chat.id);
    expect(tickets).toHaveLength(2);
    expect((await staff.post(`/v1/tickets/${first.id}/approve`, { revision: first.revision })).status).toBe(409);
    for (const { id, revision } of tickets) await staff.act(id, "approve", { revision });
    expect(erp.runs.map(({ input }) => input)).toEqual([
      { subscription: "sub_2", months: 1 },
      { ...TEA, months: 3 },
    ]);
  });

  test("tells the customer of a decline without speaking of an order", async () => {
    const { chat } = await shop.customer();
    await ask(chat, WARRANTY, { serial: "A-1" });
    await chat.confirm();
    await staff.act((await staff.ticketOf(chat.id)).id, "decline", { reason: "Too old" });
    await chat.waitFor("message", { where: ({ text }) => text.includes("Too old") });
    const texts = ofType(await chat.events(), "message").map(({ text }) => text);
    expect(texts).toContain("Register warranty: this request has been closed without being carried out.");
  });

  test("refuses one that is off, also when it is turned off under an open card", async () => {
    const { chat } = await shop.customer();
    await ask(chat, PAUSE, TEA);
    await staff.changePolicy({ actions: { pause_subscription: "off" } });
    await chat.confirm();
    erp.requests.length = 0;
    expect((await ask(chat, PAUSE, TEA)).error.code).toBe("policy_denied");
    expect([...erp.runs, ...erp.requests]).toEqual([]);
  });

  test("sends a use beyond the cap to staff, and forgets uses as its period passes", async () => {
    await staff.changePolicy({ maxPerCustomer: { pause_subscription: { count: 2, days: 1 } } });
    const { email } = await shop.customer();
    const use = async () => {
      const chat = await handrail.signedIn(email);
      const { needsReview } = await ask(chat, PAUSE, TEA);
      if (!needsReview) await chat.confirm();
      return needsReview;
    };
    expect([await use(), await use(), await use()]).toEqual([false, false, true]);
    await handrail.advanceClock(25 * 3_600_000);
    expect(await use()).toBe(false);
  });

  test("holds it for staff in approve_all, and hands it over with its values in answer_only", async () => {
    const { chat } = await shop.customer();
    await staff.changePolicy({ mode: "approve_all" });
    expect((await ask(chat, PAUSE, TEA)).needsReview).toBe(true);
    await staff.changePolicy({ mode: "answer_only" });
    expect((await ask(chat, PAUSE, { ...TEA, months: 3 })).state).toBe("handed_to_staff");
    const { id, handoff } = await staff.ticketOf(chat.id);
    expect(handoff.rootCause).toContain("Months: 3");
    await staff.act(id, "approve");
    expect(erp.runs).toMatchObject([{ input: { months: 3 } }]);
  });

  test.each([
    [{ actions: { pause_subscriptoin: "off" } }, "actions.pause_subscriptoin"],
    [{ actions: { cancle: "off" } }, "actions.cancle"],
    [{ maxPerCustomer: { refund: { count: 1, days: 1 } } }, "maxPerCustomer.refund"],
  ])("refuses the unknown name in %j", async (change, path) => {
    await expect(staff.changePolicy(change)).rejects.toThrow(path);
  });

  test("is backtested on it", async () => {
    const { chat } = await shop.customer();
    await ask(chat, "action__cash_points");
    await chat.confirm();
    const policy = { ...shop.policy, actions: { ...shop.policy.actions, cash_points: "off" } };
    const { changed } = await succeeded(staff.post("/v1/policy/backtest", { policy }));
    expect(changed).toMatchObject([{ kind: "custom", conversationId: chat.id, from: "refund", to: "deny" }]);
  });
});

test("a specialist that does not list it cannot call it", async () => {
  const { chat } = await shop.customer();
  const [orders, ...others] = shop.policy.specialists;
  await staff.changePolicy({
    specialists: [{ ...orders, tools: orders.tools.filter((tool) => tool !== PAUSE) }, ...others],
  });
  expect((await ask(chat, PAUSE, TEA)).error.code).toBe("not_allowed");
  expect(erp.requests).toEqual([]);
});

test("the router is told which specialist has it", async () => {
  await (await shop.customer()).chat.say("Pause my tea");
  expect(JSON.stringify(shop.model.routerRequests[0].system)).toContain(
    "It also handles: pause subscription, send invoice",
  );
});
