import { expect, test } from "vitest";
import { refundOf } from "../../rules/samples.ts";
import { openLedger, sharedOrderApi, staff } from "./harness.ts";

const api = await sharedOrderApi();
const usd = (minor) => ({ minor, currency: "USD" });
const mugs = (quantity, minor, kind = "refund") => ({
  kind,
  reason: "damaged",
  lines: [{ id: "a", quantity }],
  amount: minor === null ? null : usd(minor),
});

async function setUp() {
  const ledger = openLedger(api);
  const ticket = async (units = { a: 1 }) => ledger.ticketFor(await ledger.propose(units)).id;
  return { ledger, ticket, decisions: ledger.shop.decisions };
}

test("a lowered refund is paid once, and what was withheld does not go back with the next unit", async () => {
  const { ledger, ticket, decisions } = await setUp();
  const id = await ticket();
  for (const minor of [3001, 0, -1, null]) {
    expect((await decisions.approve(id, staff, { remedy: mugs(1, minor) })).error.code).toBe("invalid_input");
  }
  const tries = await Promise.all([1, 2, 3].map(() => decisions.approve(id, staff, { remedy: mugs(1, 1000) })));
  expect(tries.filter(({ ok }) => ok)).toMatchObject([{ value: { decision: "changed", status: "resolved" } }]);
  expect(ledger.posts()).toMatchObject([{ body: { amount: "10.00" } }]);
  expect((await ledger.propose({ a: 1 })).action.amount).toEqual(usd(3000));
});

test("a member's limit counts what staff already approved on the order, in its currency", async () => {
  const { ledger, ticket, decisions } = await setUp();
  const limited = { ...staff, approvalLimit: { USD: "60.00" } };
  expect((await decisions.approve(await ticket(), limited)).value.decision).toBe("followed");
  const lamp = await ticket({ b: 1 });
  expect((await decisions.approve(lamp, limited)).error).toMatchObject({
    code: "forbidden",
    message: expect.stringContaining("$70.00"),
  });
  expect((await decisions.approve(lamp, limited, { reference: "Cash" })).error.code).toBe("forbidden");
  expect((await decisions.approve(lamp, { ...staff, approvalLimit: { EUR: "900" } })).error.code).toBe("forbidden");
  expect((await decisions.approve(await ticket(), limited)).ok).toBe(true);
  expect(ledger.posts()).toHaveLength(2);
});

test("a replacement done elsewhere claims its units and sends the source nothing", async () => {
  const { ledger, ticket, decisions } = await setUp();
  const [id, rival] = [await ticket(), await ticket()];
  const remedy = mugs(2, null, "replace");
  expect((await decisions.approve(id, staff, { remedy })).error.message).toContain("by hand");
  expect((await decisions.approve(id, staff, { remedy, reference: "Parcel 7" })).ok).toBe(true);
  expect(ledger.shop.ledger.list({ limit: 9 }).items).toMatchObject([
    { kind: "replace", status: "succeeded", reference: "Parcel 7" },
  ]);
  expect((await decisions.approve(rival, staff)).error.code).toBe("conflict");
  expect(ledger.posts()).toEqual([]);
  expect(JSON.stringify(ledger.chats.received.filter(({ update }) => update.type === "released"))).not.toContain(
    "Parcel",
  );
  expect(ledger.shop.audit.list({ limit: 1 }).items[0].action).toBe("ticket.done_elsewhere");
});

test("an approval pays nothing when the customer amends the request while the order is being read", async () => {
  const { ledger, decisions } = await setUp();
  const { id } = ledger.ticketFor(await ledger.propose({ a: 1 }));
  const amendment = await ledger.propose({ a: 2 });
  const read = api.hold("GET");
  const approving = decisions.approve(id, staff);
  await read.arrived;
  expect(ledger.ticketFor(amendment).id).toBe(id);
  read.release();
  expect([(await approving).error.code, ledger.posts()]).toEqual(["stale", []]);
});

test("a check that is under way does not pay for a return whose refund staff decline meanwhile", async () => {
  const { ledger, decisions } = await setUp();
  const { entry } = await ledger.run(refundOf({ b: 1 }, "return"));
  ledger.setPolicy({ mode: "approve_all" });
  await ledger.shop.returns.receive(entry.id, staff);
  ledger.setPolicy({ mode: "automatic" });
  const read = api.hold("GET");
  const checking = ledger.pass(60_000);
  await read.arrived;
  await decisions.decline(ledger.tickets()[0].id, staff, "It came back used.");
  read.release();
  await checking;
  expect([api.paidBack(), ledger.tickets().map(({ status }) => status)]).toEqual([0, ["resolved"]]);
});

test("a return that a member approved counts toward their limit after the source has reported it received", async () => {
  const { ledger, ticket, decisions } = await setUp();
  const limited = { ...staff, approvalLimit: { USD: "50.00" } };
  await decisions.approve(ledger.ticketFor(await ledger.propose(refundOf({ b: 1 }, "return"))).id, limited);
  const [{ id, key, lines }] = api.writes;
  api.orders[0].returns = [{ id, key, status: "received", lines }];
  await ledger.pass(60_000);
  expect(ledger.shop.ledger.list({ limit: 1 }).items).toMatchObject([{ kind: "refund", approvedBy: staff.name }]);
  expect((await decisions.approve(await ticket(), limited)).error.code).toBe("forbidden");
});

test("a ticket whose approval was cut off by a crash is not offered for the next try", async () => {
  const { ledger, decisions } = await setUp();
  const first = ledger.ticketFor(await ledger.propose({ a: 1 }));
  api.failWrites("refuse", "refuse");
  // The entry is stored, and the ticket's own record of it is not.
  await ledger.shop.ledger.approvals.execute(first, staff);
  for (const _ of [1, 2]) await decisions.approve(ledger.tickets()[0].id, staff);
  expect(api.paidBack()).toBe(3000);
});
