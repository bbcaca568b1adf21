import { describe, expect, test } from "vitest";
import { routeTo } from "../../stand-ins/messages-api.ts";
import { ERP_TOKEN } from "../../stand-ins/own-actions.ts";
import { ADMIN_TOKEN } from "../../support/handrail.ts";
import { succeeded, until } from "../../support/http.ts";
import { useOwnShop, usualActions } from "../../support/own-shop.ts";
import { refundCall } from "../../support/scripted-shop.ts";
import { join } from "../../support/team.ts";

const shop = await useOwnShop({
  declare: (erp) => [
    ...usualActions(erp),
    erp.declare("pay_postage", { order: true, quoted: true, input: { slip: { type: "string" } }, distinct: ["slip"] }),
  ],
});
const { erp, handrail, staff, ask } = shop;
const PAUSE = "action__pause_subscription";
const TEA = { subscription: "sub_1", months: 2 };
const WRAP = "action__refund_gift_wrap";
const POINTS = "action__cash_points";
const usd = (minor: number) => ({ minor, currency: "USD" });
const quoting = (amount: unknown, currency = "USD") => {
  erp.answers.quote = () => ({ body: { amount, currency } });
};
const exported = async (path: string) =>
  (await fetch(handrail.url + path, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } })).text();

describe("an outcome that is not known", () => {
  test.each([["drop" as const], [{ status: 500 }], [{ body: { ok: true } }]])(
    "after %j goes to staff, and is never sent again",
    async (answer) => {
      erp.answers.run = () => answer;
      const { chat, email } = await shop.customer();
      await ask(chat, PAUSE, TEA);
      await chat.confirm();
      expect((await chat.last("receipt")).status).toBe("unknown");
      await handrail.advanceClock(6000);
      const { handoff } = await staff.ticketOf(chat.id);
      expect(handoff).toMatchObject({ reason: "source_failure", order: null, recommendedAction: { action: null } });
      expect(handoff.recommendedAction.summary).toContain("Look for it in the shop's system");
      expect((await ask(chat, PAUSE, TEA)).error.message).toContain("already under way.");
      await handrail.advanceClock(600_000);
      expect(erp.runs).toHaveLength(1);

      const [{ id }] = await shop.entriesOf(email);
      await succeeded(staff.post(`/v1/ledger/${id}/settle`, { status: "succeeded", note: "Seen in the ERP" }));
      await chat.waitFor("receipt", { where: ({ status }) => status === "succeeded" });
      expect((await staff.ticketOf(chat.id)).status).toBe("resolved");
    },
  );

  test("is asked for again under the same key where the shop knows a repeat", async () => {
    erp.answers.run = () => (erp.runs.length === 1 ? "drop" : { body: { id: "w-1", status: "succeeded" } });
    const { chat } = await shop.customer();
    await ask(chat, "action__register_warranty", { serial: "A-1" });
    await chat.confirm();
    await handrail.advanceClock(6000);
    await chat.waitFor("receipt", { where: ({ status }) => status === "succeeded" });
    expect(erp.runs).toEqual([erp.runs[0], erp.runs[0]]);
  });
});

test("a refusal reaches staff without the key, and their Approve sends it under a new one", async () => {
  erp.answers.run = () => ({ status: 422, body: { message: `Locked for ${ERP_TOKEN}` } });
  const { chat } = await shop.customer();
  await ask(chat, PAUSE, TEA);
  await chat.confirm();
  const ticket = await staff.ticketOf(chat.id);
  expect(ticket.handoff.rootCause).toBe(
    `The action "Pause subscription" failed. The shop's system refused (HTTP 422): Locked for [hidden].`,
  );
  erp.answers.run = () => ({ body: { id: 7, status: "succeeded" } });
  await staff.act(ticket.id, "approve");
  expect(new Set(erp.runs.map(({ key }) => key)).size).toBe(2);
  await chat.waitFor("receipt", { where: ({ status }) => status === "succeeded" });
});

test("staff can record it as done by hand, which sends nothing", async () => {
  await staff.changePolicy({ mode: "approve_all" });
  const { chat, email } = await shop.customer();
  await ask(chat, PAUSE, TEA);
  await chat.confirm();
  const { id } = await staff.ticketOf(chat.id);
  erp.answers.choices = () => ({ body: { subscription: [{ value: "sub_2" }] } });
  expect((await succeeded(staff.get(`/v1/tickets/${id}/context`))).outdated).toContain(
    '"Subscription" is no longer open',
  );
  expect((await staff.post(`/v1/tickets/${id}/approve`)).status).toBe(422);
  await staff.act(id, "done-elsewhere", { reference: "By phone" });
  expect(await shop.entriesOf(email)).toMatchObject([{ status: "succeeded", reference: "By phone" }]);
  expect(erp.runs).toEqual([]);
});

describe("money", () => {
  test("comes from the quote, stands on the card and is sent as confirmed", async () => {
    const { chat, email } = await shop.customer();
    await ask(chat, POINTS, { amount: "999.00" });
    expect((await chat.last("proposal")).rows.total).toEqual({ text: "Amount", amount: usd(1200) });
    await chat.confirm();
    expect(erp.runs).toMatchObject([{ amount: "12.00", currency: "USD", input: {} }]);
    expect(await shop.entriesOf(email)).toMatchObject([{ amount: usd(1200), refunded: usd(1200) }]);
  });

  test("that has changed by Confirm needs a new Confirm, and by Approve is refused", async () => {
    const { chat } = await shop.customer();
    await ask(chat, POINTS);
    quoting("150.00");
    await chat.confirm();
    expect(await chat.last("proposal")).toMatchObject({ amount: usd(15_000), needsReview: true });
    await chat.confirm();
    const ticket = await staff.ticketOf(chat.id);
    expect(ticket.handoff.amount).toEqual(usd(15_000));
    quoting("160.00");
    expect((await staff.post(`/v1/tickets/${ticket.id}/approve`)).body.error.message).toContain("$160.00");
    expect(erp.runs).toEqual([]);
  });

  test.each([["-5.00"], ["12.345"], ["lots"], [undefined]])(
    "that reads %j is no quote, so staff get the request",
    async (amount) => {
      quoting(amount);
      const { chat } = await shop.customer();
      expect((await ask(chat, POINTS)).state).toBe("handed_to_staff");
      const { handoff } = await staff.ticketOf(chat.id);
      expect(handoff.rootCause).toContain(
        `the action "Cash points". The shop's quote was negative or had no readable amount`,
      );
      expect(handoff.recommendedAction.action).toBeNull();
    },
  );

  const OFTEN = { maxPerCustomer: { cash_points: { count: 9, days: 30 } } };

  test.each([
    ["on an account within 30 days", POINTS, {}, "2 times in its period"],
    [
      "on one order, whatever the cap",
      WRAP,
      { refund_gift_wrap: { count: 9, days: 1 } },
      "already paid out on this order",
    ],
    ["on one order, whatever is typed", "action__pay_postage", {}, "already paid out on this order"],
  ])("is paid a second time %s only by staff", async (_where, tool, maxPerCustomer, cause) => {
    await staff.changePolicy({ maxPerCustomer });
    const { chat, order } = await shop.customer();
    for (const needsReview of [false, true]) {
      expect(await ask(chat, tool, { order_id: order.id, slip: needsReview ? "sn 1" : "SN1" })).toMatchObject({
        needsReview,
      });
      await chat.confirm();
    }
    expect((await staff.ticketOf(chat.id)).handoff.rootCause).toContain(cause);
    expect(erp.runs).toHaveLength(1);
  });

  test("is paid out in the backtest, under its action's title", async () => {
    const { chat } = await shop.customer();
    const policy = { ...shop.policy, actions: { ...shop.policy.actions, cash_points: "off" } };
    const backtest = () => succeeded(staff.post("/v1/policy/backtest", { policy }));
    const [before = usd(0)] = (await backtest()).totals.paid;
    await ask(chat, POINTS);
    await chat.confirm();
    const { totals, changed } = await backtest();
    expect(totals.paid).toEqual([usd(before.minor - 1200)]);
    expect(changed.at(-1)).toMatchObject({ title: "Cash points", from: "refund", to: "deny" });
  });

  test("counts toward the customer's cap, together with refunds", async () => {
    await staff.changePolicy({ ...OFTEN, refunds: { perCustomer: { days: 30, amount: { USD: "50.00" } } } });
    const { chat, order } = await shop.customer();
    quoting("20.00");
    for (const _time of [1, 2]) {
      expect((await ask(chat, POINTS)).needsReview).toBe(false);
      await chat.confirm();
    }
    expect((await ask(chat, POINTS)).needsReview).toBe(true);
    shop.model.scriptRouter(routeTo("refunds"));
    shop.model.script(refundCall(order.id));
    const other = await handrail.signedIn(order.email);
    await other.say("A mug broke");
    expect(await other.last("proposal")).toMatchObject({ kind: "refund", needsReview: true });
  });

  test("on an account does not add up against the limit for one order", async () => {
    await staff.changePolicy({ ...OFTEN, refunds: { autoApproveUpTo: { USD: "15.00" } } });
    const { chat } = await shop.customer();
    await ask(chat, POINTS);
    await chat.confirm();
    expect((await ask(chat, POINTS)).needsReview).toBe(false);
  });

  test("in a currency that has no limit goes to staff", async () => {
    quoting(500, "xaf");
    expect((await ask((await shop.customer()).chat, POINTS)).needsReview).toBe(true);
  });

  test("is held to the approver's limit", async () => {
    quoting("150.00");
    const { chat } = await shop.customer();
    await ask(chat, POINTS);
    await chat.confirm();
    const { id, revision } = await staff.ticketOf(chat.id);
    const agent = await join(handrail, "agent", { approvalLimit: { USD: "100.00" } });
    for (const [verb, body] of [
      ["approve", {}],
      ["done-elsewhere", { reference: "x" }],
    ] as const) {
      expect((await agent.post(`/v1/tickets/${id}/${verb}`, { revision, ...body })).status).toBe(403);
    }
    expect(erp.runs).toEqual([]);
  });

  test("on an order is never more than is still paid, and a later refund is that much less", async () => {
    const { chat, order } = await shop.customer();
    quoting("75.01");
    expect((await ask(chat, WRAP, { order_id: order.id })).error.message).toContain("more than is still paid");
    quoting("60.00");
    await ask(chat, WRAP, { order_id: order.id });
    await chat.confirm();
    expect((await ask(chat, WRAP, { order_id: order.id })).error.code).toBe("not_allowed");
    shop.model.scriptRouter(routeTo("refunds"));
    shop.model.script(refundCall(order.id, { line: "L2" }));
    const other = await handrail.signedIn(order.email);
    await other.say("The teapot broke");
    expect(await other.last("proposal")).toMatchObject({ kind: "refund", amount: usd(1500) });
  });

  test("on an order keeps a cancellation from paying all of it back as well", async () => {
    const { chat, order } = await shop.customer({ status: "paid" });
    await ask(chat, WRAP, { order_id: order.id });
    await chat.confirm();
    expect((await ask(chat, "cancel_order", { order_id: order.id, reason: "changed_mind" })).error.code).toBe(
      "not_allowed",
    );
  });

  test("that is not moved leaves the order's refund and cancellation as they were", async () => {
    const { chat, order } = await shop.customer({ status: "paid" });
    await ask(chat, "action__send_invoice", { order_id: order.id });
    await chat.confirm();
    await ask(chat, "cancel_order", { order_id: order.id, reason: "changed_mind" });
    expect(await chat.last("proposal")).toMatchObject({ kind: "cancel", amount: usd(7500), needsReview: false });
  });
});

test("the playground asks for choices and a quote, and sends nothing", async () => {
  const { email } = await shop.customer();
  const { id } = await succeeded(staff.post("/v1/playground", { email }));
  const latest = (type: string) =>
    until(
      async () => (await succeeded(staff.get(`/v1/playground/${id}`))).events.findLast((event) => event.type === type),
      () => type,
    );
  shop.model.script({ blocks: [{ type: "tool_use", name: PAUSE, input: TEA }] });
  await succeeded(staff.post(`/v1/playground/${id}/messages`, { id: crypto.randomUUID(), text: "Pause my tea" }));
  const { proposalId } = await latest("proposal");
  await succeeded(staff.post(`/v1/playground/${id}/proposals/${proposalId}`, { answer: "confirm" }));
  expect(await latest("receipt")).toMatchObject({ actionId: "pause_subscription", status: "succeeded" });
  expect(erp.runs).toEqual([]);
  expect(await shop.entriesOf(email)).toEqual([]);
});

test("the report and the CSV name it, and an erasure takes its values and its account away", async () => {
  const { chat, email } = await shop.customer();
  await ask(chat, "action__register_warranty", { serial: "=SECRET-SERIAL" });
  await chat.confirm();
  const { ownActions } = await succeeded(staff.get("/v1/reports"));
  expect(ownActions).toContainEqual(
    expect.objectContaining({ actionId: "register_warranty", title: "Register warranty", failed: 0 }),
  );
  expect(await exported(`/v1/ledger.csv?q=${email}`)).toContain('register_warranty,"Serial: =SECRET-SERIAL"');

  await expect.poll(async () => (await staff.post(`/v1/customers/${email}/erase`)).status).toBe(200);
  const ledger = await exported("/v1/ledger?limit=200");
  expect(ledger).toContain("Register warranty");
  expect(ledger).not.toMatch(new RegExp(`SECRET-SERIAL|${email}`));

  // The cap must still know them.
  await staff.changePolicy({ maxPerCustomer: { register_warranty: { count: 1, days: 30 } } });
  expect((await ask(await handrail.signedIn(email), "action__register_warranty", { serial: "B" })).needsReview).toBe(
    true,
  );
});
