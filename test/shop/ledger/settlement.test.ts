import { expect, test } from "vitest";
import { refundOf } from "../../rules/samples.ts";
import { DAY, HOUR, MINUTE } from "../../support/clock.ts";
import { openLedger, rawOrder, sharedOrderApi, staff } from "./harness.ts";

const plain = await sharedOrderApi();
const keyed = await sharedOrderApi({ idempotent: true, listsRefunds: false });

test("a refusal frees the units and opens a ticket that can send it again", async () => {
  const ledger = openLedger(plain);
  plain.failWrites("refuse");
  expect((await ledger.run({ b: 1 })).entry.status).toBe("failed");
  expect(await ledger.told()).toEqual(["failed", "ticket_opened"]);
  const [ticket] = ledger.tickets();
  expect(ticket.handoff).toMatchObject({ customerId: "c1", reason: "source_failure", amount: { minor: 4000 } });
  expect(ticket.handoff.rootCause).toContain("The shop declined this");
  expect((await ledger.shop.ledger.approvals.execute(ticket, staff)).value.status).toBe("succeeded");
});

const address = {
  name: "Sample",
  line1: "1 Road",
  line2: "",
  city: "Town",
  region: "",
  postalCode: "1",
  country: "US",
};

test.each([
  [refundOf({ b: 1 }), "delivered"],
  [refundOf({ b: 1 }, "return"), "delivered"],
  [{ kind: "cancel", reason: "other" }, "paid"],
  [{ kind: "change_address", address }, "paid"],
])("a lost reply to $kind is settled by reading, with no second write", async (request, status) => {
  const ledger = openLedger(plain, [rawOrder("1", { status, address: { country: "US" } })]);
  plain.failWrites("pay_then_drop");
  await ledger.run(request);
  await ledger.pass(MINUTE);
  expect(await ledger.told()).toEqual(["unknown", "succeeded"]);
  await ledger.pass(200 * DAY);
  expect([ledger.posts().length, ledger.shop.ledger.settlement.nextDue()]).toEqual([1, null]);
});

test("a Shop that stopped during the call finds the payment as it starts", async () => {
  const stopped = openLedger(plain);
  const source = stopped.orders.source("shop");
  const write = source.write.bind(source);
  await new Promise((paid) => {
    source.write = (...args) =>
      write(...args)
        .then(paid)
        .then(() => new Promise(() => {}));
    stopped.run({ b: 1 });
  });
  stopped.shop.close();
  const ledger = openLedger(plain, plain.orders, stopped.platform);
  await ledger.pass(0);
  expect([await ledger.told(), plain.paidBack()]).toEqual([["succeeded"], 4000]);
});

test("without keys nothing is resent: the claim holds and becomes one ticket", async () => {
  const ledger = openLedger(plain);
  plain.failWrites("error");
  await ledger.run({ b: 1 });
  await ledger.pass(MINUTE);
  expect(ledger.tickets()).toEqual([]);
  for (const wait of [5 * MINUTE, HOUR, DAY, 30 * DAY]) await ledger.pass(wait);
  expect(ledger.tickets()).toMatchObject([{ handoff: { recommendedAction: { type: "investigate", action: null } } }]);
  expect([ledger.posts().length, ledger.statuses()]).toEqual([1, ["unknown"]]);
  expect(ledger.shop.ledger.settlement.nextDue()).toBeNull();
  await expect(ledger.propose({ b: 1 })).rejects.toThrow("not_allowed");
});

test.each(["drop", "pay_then_drop"])("with keys a %s is resent under the same key and paid once", async (fault) => {
  const ledger = openLedger(keyed);
  keyed.lagReads();
  keyed.failWrites(fault, { status: 401 });
  await ledger.run({ b: 1 });
  await ledger.pass(MINUTE);
  expect(ledger.statuses()).toEqual(["unknown"]);
  await ledger.pass(MINUTE);
  expect([ledger.statuses(), keyed.paidBack()]).toEqual([["succeeded"], 4000]);
  expect(new Set(ledger.posts().map(({ body }) => body.key)).size).toBe(1);
});

test.each([
  ["the key may have expired", DAY, 0],
  ["the shop has refunded by hand", MINUTE, 10500],
])("nothing is resent once %s", async (_, wait, byHand) => {
  const ledger = openLedger(keyed);
  keyed.failWrites("drop");
  await ledger.run({ b: 1 });
  keyed.refundElsewhere("1", byHand);
  await ledger.pass(wait);
  expect(ledger.posts()).toHaveLength(1);
});

test.each([
  [{ status: "succeeded" }, ["succeeded"]],
  [{ status: "failed" }, ["failed", "ticket_opened"]],
  [{ status: "succeeded", minor: 0 }, ["unknown", "ticket_opened"]],
  [{}, []],
])("a pending refund that a day later reads %o tells the customer %o", async (change, told) => {
  const ledger = openLedger(plain);
  plain.failWrites("pending");
  await ledger.run({ b: 1 });
  await ledger.pass(MINUTE);
  Object.assign(plain.writes[0], change);
  await ledger.pass(DAY);
  expect(await ledger.told()).toEqual(["pending", ...told]);
});
