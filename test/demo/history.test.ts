import { expect, test } from "vitest";
import { shopAssistant } from "../stand-ins/shop-assistant.ts";
import { startHandrail } from "../support/handrail.ts";

test("the demo starts with history, once, and its open tickets can be read and approved", async ({
  onTestFinished,
}) => {
  const handrail = await startHandrail({ demo: true });
  onTestFinished(handrail.close);
  const { staff } = handrail;
  const report = (await staff.get("/v1/reports")).body;
  for (const outcome of ["resolved", "abandoned", "escalated", "reopened"])
    expect(report.chats[outcome]).toBeGreaterThan(0);
  expect(report.days.at(-1).refunds).toEqual([]);

  for (const list of ["ledger", "returns", "saved-replies", "deliveries", "audit", "chats", "mail/set-aside"]) {
    expect((await staff.get(`/v1/${list}`)).body.items.length, list).toBeGreaterThan(0);
  }

  // The Returns page adds up parcels, and would say "No refund" of a refunded return that has none.
  const refunded = (await staff.get("/v1/returns")).body.items.filter(({ returnState }) => returnState === "refunded");
  expect(refunded.length).toBeGreaterThan(0);
  for (const entry of refunded) {
    expect(entry).toMatchObject({
      refunded: entry.amount,
      arrivals: [{ amount: entry.amount, end: "paid_by_source" }],
    });
  }

  const open = (await staff.tickets()).filter(({ status }) => status === "open");
  expect(open).toHaveLength(3);
  const mailed = open.find(({ mail }) => mail);
  const [mail] = (await staff.get(`/v1/conversations/${mailed.conversationId}/mail`)).body.items;
  expect(mail).toMatchObject({ subject: expect.stringMatching(/^Sample/), proof: "passed", attachments: [{}] });
  await staff.act(mailed.id, "reply", { text: "They are $11.00 each." });
  await expect
    .poll(async () => (await handrail.http.get("/demo/inbox")).body.items[0])
    .toMatchObject({ to: mail.from.address, subject: `Re: ${mail.subject}`, code: null });

  for (const { id, conversationId, handoff } of open.filter((ticket) => ticket !== mailed)) {
    const { body } = await staff.get(`/v1/conversations/${conversationId}/transcript`);
    expect(body).toMatchObject({
      mode: "queued",
      events: expect.arrayContaining([expect.objectContaining({ author: "customer" })]),
    });
    if (handoff.recommendedAction.action) await staff.act(id, "approve");
  }
  await handrail.restart();
  const after = (await staff.get("/v1/reports")).body;
  expect(after.chats).toEqual(report.chats);
  expect(after.refunds[0].staff - report.refunds[0].staff).toBe(4200 + 14_800);
});

test("a live shop has no samples, and its report counts what approve_all held back", async ({ onTestFinished }) => {
  const order = {
    id: "1001",
    email: "a@example.com",
    status: "delivered",
    deliveredAt: new Date().toISOString(),
    currency: "USD",
    total: "10.00",
    lines: [{ id: "l", name: "Mug", quantity: 1, price: "10.00" }],
  };
  const handrail = await startHandrail({ orders: [order], model: shopAssistant, policy: { mode: "approve_all" } });
  onTestFinished(handrail.close);
  expect(await handrail.staff.tickets()).toEqual([]);
  expect((await handrail.staff.get("/v1/conversations/sample-mug-1/transcript")).status).toBe(404);

  await (await handrail.signedIn(order.email)).say("The mug in order #1001 arrived broken. Please refund it.");
  await expect
    .poll(async () => (await handrail.staff.get("/v1/reports?days=2")).body.reviews)
    .toEqual({ total: 1, wouldBeAutomatic: 1 });
});
