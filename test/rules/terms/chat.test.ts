// An ordinary shop's returns policy, from the customer's words to the order system.
import { afterAll, describe, expect, test } from "vitest";
import { say } from "../../../server/texts/say.ts";
import { customersOf, labels, reply } from "../../guided/customers.ts";
import { call, routeTo, text } from "../../stand-ins/messages-api.ts";
import { ofType } from "../../support/customer.ts";
import { startHandrail } from "../../support/handrail.ts";
import { daysAgo, sampleLine } from "../../support/orders.ts";
import { goingOn, lastResults, useScriptedShop } from "../../support/scripted-shop.ts";
import { SHIPPED } from "./cases.ts";

const day = (ago) => daysAgo(ago).slice(0, 10);
const refunds = {
  autoApproveUpTo: { EUR: "49,90" },
  perCustomer: { days: 30, amount: { EUR: "200" } },
  perDay: { EUR: "2000" },
  rules: [
    ...SHIPPED,
    { name: "Electronics", when: { tags: ["electronics"] }, windowDays: 14 },
    { name: "Holidays", when: { placedBetween: { from: day(90), to: day(50) } }, windowUntil: day(-10) },
    { name: "Opened", when: { tags: ["electronics"], conditions: ["opened", "used"] }, restockingFee: "15 %" },
    { name: "Postage", returnPostage: { EUR: "4,90" } },
    { name: "Earrings", when: { skus: ["EAR-1"] }, restockingFee: "100%" },
  ],
};
const radio = sampleLine({ name: "Sample radio", price: "80.00", quantity: 2, tags: ["electronics"] });
const aged = (days) => ({ placedAt: daysAgo(days + 3), shippedAt: daysAgo(days + 2), deliveredAt: daysAgo(days) });
const euros = (minor) => ({ minor, currency: "EUR" });

describe("with a model", () => {
  const shop = useScriptedShop({ policy: { refunds } });

  async function customer(fields) {
    const { order, chat } = await shop.customer({ currency: "EUR", ...fields });
    shop.model.scriptRouter(routeTo("refunds"));
    async function ask(input = {}, tool = "process_refund", inChat = chat) {
      const asked = { order_id: order.id, items: [{ line_id: "L1", quantity: 1 }], reason: "changed_mind", ...input };
      const results = [];
      shop.model.script(goingOn(call(tool, asked)), (request) => {
        results.push(...lastResults(request));
        return text("Here is what I found.");
      });
      await inChat.say("I would like my money back");
      return results[0];
    }
    return { order, chat, ask, confirm: chat.confirm };
  }

  test.each([
    ["a mug on day 28", aged(28), {}, { kind: "return", needsReview: false }],
    ["a mug on day 33", aged(33), {}, { error: { code: "policy_denied" } }],
    ["a holiday order on day 60", aged(60), {}, { kind: "return", needsReview: false }],
    ["a radio on day 16", { ...aged(16), lines: [radio] }, {}, { error: { code: "policy_denied" } }],
    ["a sealed radio", { lines: [radio] }, { condition: "Unopened" }, { amount: "€75.10" }],
    ["a broken radio", { lines: [radio] }, { reason: "damaged", condition: null }, { amount: "€80.00" }],
    ["a SKU that is worth nothing back", { lines: [sampleLine({ sku: "ear-1" })] }, {}, { amount: "€0.00" }],
  ])("%s", async (_, fields, input, expected) => {
    expect(await (await customer(fields)).ask(input)).toMatchObject(expected);
  });

  test("the state is asked for, the card lists what comes off, and the rest is paid on arrival", async () => {
    const { order, chat, ask, confirm } = await customer({ lines: [radio] });
    expect((await ask()).error.code).toBe("condition_required");
    const quote = await ask({ condition: "opened" }, "quote_refund");
    expect(quote).toMatchObject({
      amount: "€63.10",
      deductions: [
        { type: "restocking_fee", amount: "€12.00" },
        { type: "return_postage", amount: "€4.90" },
      ],
    });
    await ask({ condition: "opened" });
    const proposal = await chat.last("proposal");
    expect(proposal.amount).toEqual(euros(6310));
    expect(proposal.rows.items.map(({ text, amount }) => [text, amount.minor])).toEqual([
      ["1 × Sample radio", 8000],
      ["Restocking fee", -1200],
      ["Return postage", -490],
    ]);
    expect(JSON.stringify([quote, proposal])).not.toContain('"fees"');

    await confirm();
    const { orderApi, staff } = shop.handrail;
    const entry = (await staff.get("/v1/returns")).body.items.find(({ orderId }) => orderId === order.id);
    await staff.post(`/v1/returns/${entry.id}/receive`);
    expect(orderApi.paidBack()).toBe(6310);

    // The other radio is its own request, and what was kept of the first does not come back with it.
    expect(await ask({ condition: "unopened" })).toMatchObject({ amount: "€75.10", needsReview: false });
  });

  test("a state that is changed after the fee was shown reaches staff, who read why", async () => {
    const { chat, ask, confirm } = await customer({ lines: [radio] });
    await ask({ condition: "opened" }, "quote_refund");
    expect(await ask({ condition: "unopened" })).toMatchObject({ needsReview: true });
    await confirm();
    const ticket = await shop.handrail.staff.ticketOf(chat.id);
    expect(ticket.handoff.rootCause).toContain("first declared the goods as opened, and now as unopened");
    expect(ticket.handoff.recommendedAction.summary).toContain("return postage of €4.90");
    await shop.handrail.staff.act(ticket.id, "approve");
    expect(await chat.waitFor("receipt")).toMatchObject({ kind: "return", amount: euros(7510) });
  });

  const cheap = { ...radio, price: "20.00" };

  test("a reason that is changed in another chat after the fee was shown reaches staff", async () => {
    const { order, ask } = await customer({ lines: [cheap] });
    await ask({ condition: "opened" });
    const second = await shop.handrail.signedIn(order.email);
    shop.model.scriptRouter(routeTo("refunds"));
    expect(await ask({ reason: "damaged" }, "start_return", second)).toMatchObject({ needsReview: true });
    await second.confirm();
    const ticket = await shop.handrail.staff.ticketOf(second.id);
    expect(ticket.handoff.rootCause).toContain(
      "first said that they changed their mind, and now says that the goods are damaged",
    );
    expect(shop.handrail.orderApi.writes).toEqual([]);
  });

  test.each([
    ["receive", false],
    ["cancel", true],
  ])("once staff %s a return that bore a fee, a claim of damage needs them: %s", async (ending, needsReview) => {
    const { order, ask, confirm } = await customer({ lines: [cheap] });
    await ask({ condition: "opened" }, "quote_refund");
    await ask({ condition: "opened" }, "start_return");
    await confirm();
    const { staff } = shop.handrail;
    const entry = (await staff.get("/v1/returns")).body.items.find(({ orderId }) => orderId === order.id);
    await staff.post(`/v1/returns/${entry.id}/${ending}`);
    expect(await ask({ reason: "damaged" }, "start_return")).toMatchObject({ needsReview });
  });
});

describe("in guided mode", async () => {
  const handrail = await startHandrail({ policy: { refunds } });
  afterAll(handrail.close);
  const customer = customersOf(handrail);

  async function changeMind(line) {
    const { chat } = await customer([{ currency: "EUR", lines: [{ ...line, quantity: 1 }] }]);
    await chat.say("Get a refund");
    return { chat, events: await chat.tap(say("en", "guided.reason.changed_mind")) };
  }

  test("the state is asked for where a fee turns on it", async () => {
    const { chat, events } = await changeMind(radio);
    expect(reply(events).text).toBe("What state are the items in?");
    expect(labels(events)).toEqual(expect.arrayContaining(["Unopened", "Opened, but not used", "Used"]));
    expect(ofType(await chat.tap("Used"), "proposal")).toMatchObject([{ kind: "return", amount: euros(6310) }]);
  });

  test("and nowhere else", async () => {
    expect(ofType((await changeMind(sampleLine())).events, "proposal")).toMatchObject([{ amount: euros(1510) }]);
  });
});
