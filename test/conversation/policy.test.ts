import { expect, test } from "vitest";
import { call, routeTo, text } from "../stand-ins/messages-api.ts";
import { refundCall, useScriptedShop } from "../support/scripted-shop.ts";

const shop = useScriptedShop();

async function ask(chat, ...calls) {
  shop.model.scriptRouter(routeTo("refunds"));
  shop.model.script(...calls);
  await chat.say("I would like a refund");
}

test("a flag sends requests to staff until it is removed, and only staff can see it", async () => {
  const { staff, http, orderApi } = shop.handrail;
  const order = shop.addOrder();
  const path = `/v1/customers/${encodeURIComponent(order.email.toUpperCase())}`;
  expect((await http.post(`${path}/flag`, { note: "Many claims" })).status).toBe(401);
  expect((await staff.post(`${path}/flag`, { note: " " })).status).toBe(422);
  expect((await staff.get("/v1/customers/nobody/flag")).status).toBe(422);
  expect((await staff.post(`${path}/flag`, { note: "Many claims" })).body.flag.note).toBe("Many claims");

  const chat = await shop.handrail.signedIn(order.email);
  await ask(chat, refundCall(order.id));
  await chat.confirm();
  expect(JSON.stringify((await staff.ticketOf(chat.id)).handoff.evidence)).toContain("flagged");
  expect(orderApi.refunds()).toEqual([]);
  shop.model.script(call("transfer_to_specialist", { specialist: "orders", brief: "Tracking" }), text("Delivered."));
  await chat.say("And where is it?");
  expect(JSON.stringify([await chat.events(), shop.model.requests])).not.toMatch(/flagged|Many claims/);

  expect((await staff.post(`${path}/unflag`, { note: "Cleared" })).body).toEqual({ flag: null });
  const later = await shop.handrail.signedIn(order.email);
  await ask(later, refundCall(order.id));
  expect((await later.last("proposal")).needsReview).toBe(false);
  expect((await staff.get("/v1/audit")).body.items).toMatchObject([
    { action: "customer.unflagged", subject: order.email, details: { note: "Cleared" } },
    { action: "customer.flagged" },
    { action: "policy.published" },
  ]);
});

test("a customer refused in a quote can reach a person, and a new reason in a new chat needs review", async () => {
  const rules = [
    { name: "No", when: { reasons: ["other"] }, then: "deny" },
    { name: "All", then: "refund" },
  ];
  await shop.handrail.staff.changePolicy({ refunds: { rules } });
  const { order, chat } = await shop.customer();
  const input = { order_id: order.id, items: [{ line_id: "L1", quantity: 1 }], reason: "other" };
  await ask(chat, call("quote_refund", input), text("That is not possible."));
  await chat.escalate();
  expect((await shop.handrail.staff.ticketOf(chat.id)).handoff.recommendedAction.type).toBe("deny");

  const second = await shop.handrail.signedIn(order.email);
  await ask(second, refundCall(order.id));
  expect((await second.last("proposal")).needsReview).toBe(true);
});

test("the proposal shows how a refund is split among the payments", async () => {
  const payments = [
    { method: "gift_card", amount: "60.00" },
    { method: "card", amount: "15.00" },
  ];
  const { proposal } = await shop.customerWithProposal({ payments });
  expect(proposal.payments).toMatchObject([
    { method: "card", amount: { minor: 1500 } },
    { method: "gift_card", amount: { minor: 500 } },
  ]);
});

test.each([
  ["answer_only", "ticket_opened", 0],
  ["approve_all", "ticket_opened", 0],
  ["automatic", "receipt", 2000],
])("in %s a refund ends in %s", async (mode, event, paid) => {
  await shop.handrail.staff.changePolicy({ mode });
  const { order, chat } = await shop.customer();
  const proposes = mode !== "answer_only";
  await ask(chat, refundCall(order.id));
  if (proposes) await chat.confirm();
  expect(await chat.last(event)).toBeDefined();
  expect(shop.handrail.orderApi.paidBack(order.id)).toBe(paid);
});
