import { describe, expect, onTestFinished, test, vi } from "vitest";
import { ticketDetailSchema } from "../../../schema/api/staff.ts";
import { startOrderApi } from "../../stand-ins/order-api.ts";
import { MINUTE } from "../../support/clock.ts";
import { sampleOrder, verifiedCustomer } from "../../support/orders.ts";
import { sampleHandoff } from "../../support/shop.ts";
import { createStaffApp } from "./staff-app.ts";

function setUp(config = {}) {
  const app = createStaffApp(config);
  const open = (id, fields = {}) =>
    app.shop.api.openTicket({ id, conversationId: `chat-${id}`, handoff: sampleHandoff(fields) });
  return { ...app, open, updates: () => app.chats.received.map(({ update }) => update) };
}

test("the list pages through every status, newest first, and filters", async () => {
  const { admin, open } = setUp();
  for (const id of ["a", "b", "c"]) await open(id);
  await admin("POST /v1/tickets/b/resolve");
  const list = async (query) => (await admin(`GET /v1/tickets?${query}`)).body;
  const first = await list("limit=2");
  expect(first.items).toMatchObject([{ id: "c" }, { id: "b", status: "resolved" }]);
  expect(await list(`limit=2&cursor=${first.next}`)).toMatchObject({ items: [{ id: "a" }], next: null });
  expect((await list("status=open,claimed")).items).toMatchObject([{ id: "c" }, { id: "a" }]);
  expect((await list("status=closed")).error.message).toMatch(/^status/);
});

test("of 20 claims one wins, and nobody else may work the ticket without taking it over", async () => {
  const { admin, open, setUpOwner, updates } = setUp();
  const { owner } = await setUpOwner();
  await open("t");
  const claims = await Promise.all(Array.from({ length: 20 }, () => owner("POST /v1/tickets/t/claim")));
  expect(claims.map(({ status }) => status).sort()).toEqual([200, ...Array(19).fill(409)]);
  for (const verb of ["claim", "reply", "approve", "resolve", "handback"]) {
    const { status, body } = await admin(`POST /v1/tickets/t/${verb}`, { text: "Hello" });
    expect([status, body.error.message]).toEqual([409, "Sample Owner has claimed this ticket."]);
  }
  expect(updates()).toEqual([]);
  await admin("POST /v1/tickets/t/takeover");
  const { body } = await admin("POST /v1/tickets/t/reply", { text: "Hello" });
  expect(ticketDetailSchema.parse(body).activity.map(({ type }) => type)).toEqual(["claimed", "taken_over", "replied"]);
});

test("a reply is in the chat before its 200, a hand-back releases the chat, and a note never gets there", async () => {
  const { admin, open, updates } = setUp();
  await open("t");
  expect((await admin("POST /v1/tickets/t/note", { text: "Private" })).body.status).toBe("open");
  expect((await admin("POST /v1/tickets/t/reply", { text: " " })).status).toBe(422);
  expect(await admin("POST /v1/tickets/t/reply", { text: "Hello" })).toMatchObject({
    status: 200,
    body: { status: "claimed" },
  });
  expect(updates()).toEqual([{ type: "staff_reply", ticketId: "t", staffName: "Support team", text: "Hello" }]);
  expect((await admin("POST /v1/tickets/t/handback", { instruction: "Offer tracking" })).body.status).toBe("resolved");
  expect(updates().slice(1)).toEqual([
    { type: "released", ticketId: "t", instruction: "Offer tracking", handedBack: true },
  ]);
  for (const verb of ["claim", "resolve", "handback"])
    expect((await admin(`POST /v1/tickets/t/${verb}`)).status).toBe(409);
  expect((await admin("POST /v1/tickets/t/reply", { text: "One more thing" })).body.status).toBe("claimed");
});

test("a reply to an unreachable chat is kept, and a withdrawal behind it still frees the chat", async () => {
  const { admin, open, updates, chats, shop, pass } = setUp();
  await open("t");
  chats.down = true;
  expect((await admin("POST /v1/tickets/t/reply", { text: "Hello" })).status).toBe(202);
  await shop.api.withdrawTicket("t");
  await shop.api.withdrawTicket("t");
  chats.down = false;
  await pass(MINUTE);
  await vi.waitFor(() => expect(updates().map(({ type }) => type)).toEqual(["staff_reply", "released"]));
});

describe("approving", () => {
  async function withRefundTicket() {
    const source = await startOrderApi({ orders: [sampleOrder()] });
    onTestFinished(() => source.close());
    const app = setUp({ sources: [source.config()] });
    const { id, ...customer } = verifiedCustomer();
    const { order } = (await app.orders.find(verifiedCustomer(), "1001")).value;
    const quote = await app.shop.api.quote(order, {
      kind: "refund",
      lines: [{ id: "L2", quantity: 1 }],
      reason: "damaged",
    });
    await app.open("t", {
      customerId: id,
      customer,
      recommendedAction: { type: "refund", summary: "Refund", action: quote.value },
    });
    return { ...app, source, approve: () => app.admin("POST /v1/tickets/t/approve") };
  }

  test("pays once, sends the receipt and releases the chat", async () => {
    const { admin, approve, source, updates } = await withRefundTicket();
    const replies = await Promise.all([approve(), approve(), approve()]);
    expect([...replies, await approve()].map(({ status }) => status)).toEqual([200, 409, 409, 409]);
    expect(source.refunds()).toMatchObject([{ minor: 3500 }]);
    expect(updates().slice(-2)).toMatchObject([
      { type: "receipt", entry: { status: "succeeded" } },
      { type: "released" },
    ]);
    expect(replies[0].body.status).toBe("resolved");
    expect((await admin("GET /v1/ledger")).body.items).toMatchObject([
      { id: replies[0].body.entryId, orderId: "1001" },
    ]);
    expect((await admin("POST /v1/tickets/t/handback")).status).toBe(200);
    await admin("POST /v1/tickets/t/reply", { text: "Reopened" });
    expect((await approve()).status).toBe(409);
  });

  test("is refused with no action, or once the quote has changed", async () => {
    const { admin, approve, open, source } = await withRefundTicket();
    await open("plain");
    expect((await admin("POST /v1/tickets/plain/approve")).status).toBe(409);
    source.refundElsewhere("1001", 500);
    expect(await approve()).toMatchObject({ status: 409, body: { error: { code: "stale" } } });
    expect(source.paidBack()).toBe(500);
    expect((await admin("GET /v1/tickets/t")).body.status).toBe("open");
  });

  test("can be tried again after an outage, and reports a refusal", async () => {
    const { admin, approve, source } = await withRefundTicket();
    source.down = true;
    expect((await approve()).status).toBe(503);
    source.down = false;
    source.failWrites("refuse");
    expect((await approve()).body.error.message).toMatch(/source refused/);
    expect((await admin("GET /v1/tickets")).body.items).toMatchObject([
      { status: "open" },
      { id: "t", status: "claimed" },
    ]);
  });
});
