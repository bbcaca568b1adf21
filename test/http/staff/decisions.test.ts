import { expect, test } from "vitest";
import { until } from "../../support/http.ts";
import { typesOf, useScriptedShop } from "../../support/scripted-shop.ts";

const shop = useScriptedShop({ model: true });
const usd = (minor) => ({ minor, currency: "USD" });
const oneMug = { kind: "refund", reason: "damaged", lines: [{ id: "L1", quantity: 1 }] };

async function escalate(chat) {
  await chat.escalate();
  const { staff } = shop.handrail;
  const { id } = await staff.ticketOf(chat.id);
  return {
    post: (verb, body) => staff.post(`/v1/tickets/${id}/${verb}`, body),
    get: async (part = "") => (await staff.get(`/v1/tickets/${id}${part}`)).body,
  };
}

function attachment({ id, email }, fields = {}) {
  return { email, order: { source: "shop", id, number: id }, ...fields };
}

test("an unverified ticket pays only once staff record their check, and the chat learns nothing", async () => {
  const order = shop.addOrder();
  const chat = await shop.handrail.chat();
  const ticket = await escalate(chat);
  const remedy = { ...oneMug, amount: usd(2000) };
  expect((await ticket.post("change", remedy)).status).toBe(409);
  expect((await shop.handrail.staff.get(`/v1/orders?email=${order.email}`)).body.items).toMatchObject([
    { id: order.id },
  ]);
  expect((await ticket.post("attach", attachment(order))).status).toBe(422);
  const checked = { identityCheck: "Called the number on the order" };
  expect((await ticket.post("attach", attachment(order, { ...checked, email: "other@example.com" }))).status).toBe(404);
  expect((await ticket.post("attach", attachment(order, checked))).body.handoff).toMatchObject({
    customerId: null,
    amount: usd(7500),
    identityCheck: { email: order.email, note: checked.identityCheck },
  });
  expect((await ticket.post("change", remedy)).status).toBe(200);
  expect((await ticket.get("/context")).entries).toMatchObject([{ status: "succeeded", conversationId: null }]);
  const types = typesOf(await chat.events());
  expect(types).not.toContain("receipt");
  expect(types).not.toContain("verified");
});

test("a customer who is asked to verify updates the ticket, which drops another address's order", async () => {
  const [mine, theirs] = [shop.addOrder(), shop.addOrder()];
  const chat = await shop.handrail.chat();
  const ticket = await escalate(chat);
  await ticket.post("attach", attachment(theirs, { identityCheck: "Knew the postcode" }));
  await ticket.post("ask-to-verify");
  expect(typesOf(await chat.events())).toContain("verification_required");
  await chat.verify(mine.email);
  await until(
    async () => (await ticket.get()).handoff.customer,
    () => "the ticket's customer",
  );
  const { handoff } = await ticket.get();
  expect(handoff).toMatchObject({ customer: { email: mine.email, verifiedBy: "code" }, order: null, amount: null });
  expect(handoff.identityCheck).toBeUndefined();
  expect((await ticket.post("attach", attachment(theirs, { identityCheck: "Again" }))).status).toBe(409);
});

test("a decline tells the customer why, and shows in their next ticket's history", async () => {
  const { chat } = await shop.customer();
  const ticket = await escalate(chat);
  expect((await ticket.post("decline", { reason: " " })).status).toBe(422);
  const { body } = await ticket.post("decline", { reason: "The mug was used." });
  expect(body).toMatchObject({ status: "resolved", decision: "declined" });
  expect(await chat.last("message")).toMatchObject({
    author: "staff",
    text: "We cannot approve your request. The mug was used.",
  });
  const next = await escalate(await shop.handrail.signedIn(body.handoff.customer.email));
  expect((await next.get("/context")).tickets).toMatchObject([{ id: body.id, status: "resolved" }]);
});
