import { expect, test } from "vitest";
import { call, routeTo, text } from "../../stand-ins/messages-api.ts";
import { succeeded, until } from "../../support/http.ts";
import { daysAgo } from "../../support/orders.ts";
import { goingOn, lastResults, useScriptedShop } from "../../support/scripted-shop.ts";

const usd = (minor: number) => ({ minor, currency: "USD" });
const shop = useScriptedShop({
  source: { actions: ["refund", "return", "credit"] },
  policy: {
    actions: { goodwill: "automatic" },
    storeCredit: { bonusPercent: 10 },
    goodwill: { lateDelivery: { afterDays: 2, amount: { USD: "5.00" } } },
    refunds: { perCustomer: { days: 30, amount: { USD: "24.00" } } },
  },
});

/** Gives the result of the last call. */
async function ask(chat, ...calls) {
  shop.model.route = () => routeTo("refunds");
  shop.model.script(...calls.map(goingOn), text("Here is what I found."));
  await chat.say("About my order");
  return lastResults(shop.model.specialistRequests.at(-1))[0];
}

const creditCall = ({ id }, reason, quantity = 1, line_id = "L1") =>
  call("issue_store_credit", { order_id: id, items: [{ line_id, quantity }], reason });

async function confirm(chat) {
  await chat.confirm();
  return chat.last("receipt");
}

async function receive(entryId, body?) {
  await succeeded(shop.handrail.staff.post(`/v1/returns/${entryId}/receive`, body));
}

const credits = () => shop.handrail.orderApi.credits().map(({ body }) => body.amount);

test("the card shows the bonus, and the code reaches the customer and nobody else", async () => {
  const { staff, mail } = shop.handrail;
  const { order, chat } = await shop.customer();
  expect(await ask(chat, creditCall(order, "damaged"))).toMatchObject({ includedBonus: "$2.00" });
  expect((await chat.last("proposal")).rows).toMatchObject({
    title: "Store credit",
    items: [{ amount: usd(2000) }, { text: "Bonus", amount: usd(200) }],
    total: { text: "You get in store credit", amount: usd(2200) },
  });

  const receipt = await confirm(chat);
  expect(receipt.rows).toMatchObject({ title: "Store credit issued", code: { value: "CODE-W1" } });
  const hasCode = (sent) => JSON.stringify(sent).includes("CODE-W1");
  const sent = await until(
    async () => mail.mails.find(hasCode),
    () => "the credit's mail",
  );
  expect(JSON.stringify(sent.to)).toContain(order.email);

  await ask(chat, call("lookup_order", { order_id: order.id }));
  const paths = [
    `/v1/conversations/${chat.id}/transcript`,
    "/v1/ledger",
    `/v1/ledger/${receipt.entryId}`,
    "/v1/export",
  ];
  const read = await Promise.all(paths.map((path) => succeeded(staff.get(path))));
  expect(read.map((body) => JSON.stringify(body).includes(receipt.entryId))).not.toContain(false);
  expect([...read, shop.model.requests, shop.handrail.output()].filter(hasCode)).toEqual([]);
});

test("under return_first the credit comes as the goods do, and the caps count its bonus from then on", async () => {
  const { order, chat } = await shop.customer();
  await ask(chat, creditCall(order, "changed_mind", 2));
  expect(await chat.last("proposal")).toMatchObject({
    kind: "return",
    amount: usd(4400),
    needsReview: false,
    rows: { title: "Return for store credit" },
  });
  const { entryId, rows } = await confirm(chat);
  expect([rows.total.text, credits()]).toEqual(["Store credit once the items arrive", []]);
  expect(JSON.stringify(rows)).not.toMatch(/refund/i);

  await receive(entryId, { lines: [{ id: "L1", quantity: 1 }] });
  await receive(entryId);
  expect([credits(), shop.handrail.orderApi.refunds()]).toEqual([["22.00", "22.00"], []]);
  await chat.waitFor("receipt", { where: ({ code }) => code === "CODE-W3" });

  // The two bonuses have left 20.00 of this customer's 24.00.
  const next = shop.addOrder({ email: order.email });
  expect(await ask(chat, creditCall(next, "damaged"))).toMatchObject({ needsReview: true });
  const refund = call("quote_refund", {
    order_id: next.id,
    items: [{ line_id: "L1", quantity: 1 }],
    reason: "damaged",
  });
  expect(await ask(chat, refund)).toMatchObject({ needsReview: false });
});

test("of two parcels that arrive at once, the one whose bonus passes a cap waits for staff", async () => {
  const lines = [{ id: "L1", name: "Sample lamp", quantity: 1, price: "150.00" }];
  const { order, chat } = await shop.customer({ lines });
  const returns = [];
  for (const bought of [order, shop.addOrder({ email: order.email, lines })]) {
    await ask(chat, creditCall(bought, "changed_mind"));
    returns.push((await confirm(chat)).entryId);
  }
  await Promise.all(returns.map((id) => receive(id)));
  expect(credits()).toEqual(["165.00"]);

  const ticket = await shop.handrail.staff.ticketOf(chat.id);
  expect(JSON.stringify(ticket.handoff)).toContain("to $30.00, over the limit of $24.00");
  await shop.handrail.staff.act(ticket.id, "approve");
  expect(credits()).toEqual(["165.00", "165.00"]);
});

test("goodwill is denied by the policy with no ground, and for a second time", async () => {
  const parcel = (expectedAt) => [{ status: "delivered", expectedAt, deliveredAt: daysAgo(3) }];
  const { order, chat } = await shop.customer({ shipments: parcel(daysAgo(6)) });
  const onTime = shop.addOrder({ email: order.email, shipments: parcel(daysAgo(3)) });
  const offer = ({ id }) => ask(chat, call("offer_goodwill", { order_id: id, amount: "50.00" }));
  expect((await offer(onTime)).error.code).toBe("policy_denied");

  await offer(order);
  expect(await confirm(chat)).toMatchObject({ kind: "goodwill", status: "succeeded", amount: usd(500) });
  expect((await offer(order)).error).toMatchObject({
    code: "policy_denied",
    message: expect.stringContaining("already had goodwill"),
  });
});

test("the model is told which remedies the policy or the source lacks", async () => {
  const { order, chat } = await shop.customer();
  const { notOffered } = await ask(chat, call("lookup_order", { order_id: order.id }));
  expect(notOffered).toContain("replace_items");
  expect(notOffered).not.toContain("issue_store_credit");
});
