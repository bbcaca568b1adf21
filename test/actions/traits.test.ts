import { afterEach, expect, test } from "vitest";
import { remedyRequestSchema } from "../../schema/api/ticket-decisions.ts";
import { toolNameSchema } from "../../schema/domain/tool-names.ts";
import { BEHAVIOURS } from "../../server/actions/behaviours.ts";
import { BUILT_IN_KINDS, TRAITS } from "../../server/actions/traits.ts";
import { findTool } from "../../server/tools/registry.ts";
import { openLedger, rawOrder, sharedOrderApi } from "../shop/ledger/harness.ts";

const api = await sharedOrderApi();
const declared = { ...TRAITS };
afterEach(() => void Object.assign(TRAITS, declared));

test("a kind names a tool exactly when it describes one, and every built-in name is a tool", () => {
  expect(BUILT_IN_KINDS.filter((kind) => (TRAITS[kind].tool === null) !== (BEHAVIOURS[kind].tool === null))).toEqual(
    [],
  );
  expect(toolNameSchema.options.filter((name) => !findTool(name, new Map()))).toEqual([]);
});

test("the console offers staff exactly the remedies that the server takes", () => {
  const asked = { lines: [{ id: "a", quantity: 1 }], reason: "other" };
  const taken = BUILT_IN_KINDS.filter((kind) => remedyRequestSchema.safeParse({ ...asked, kind }).success);
  expect(BUILT_IN_KINDS.filter((kind) => TRAITS[kind].words.remedy)).toEqual(taken);
});

const cancel = { kind: "cancel", reason: "other" };
const swap = { kind: "exchange", lines: [{ id: "a", quantity: 2, variantId: "blue" }] };
const variant = (id) => ({ id, options: { colour: id }, price: "30.00", available: true });

test.each([
  { ask: cancel, counts: "amount", perDay: "200.00", total: "$210.00" },
  { ask: swap, counts: "units", perDay: "100.00", total: "$120.00" },
])("the caps hold and count any kind that says so, by its $counts", async ({ ask, counts, perDay, total }) => {
  const unshipped = { status: "paid", deliveredAt: undefined };
  const ledger = openLedger(api, [rawOrder("1", unshipped), rawOrder("2", unshipped)]);
  api.products = [{ id: "mug", name: "Mug", currency: "USD", variants: [variant("red"), variant("blue")] }];
  ledger.setPolicy({
    refunds: { autoApproveUpTo: { USD: "150.00" }, perCustomer: { days: 30, amount: {} }, perDay: { USD: perDay } },
  });
  TRAITS[ask.kind] = { ...TRAITS[ask.kind], capped: true, counts };

  expect(await ledger.run(ask)).toMatchObject({ type: "entered" });
  const { decision } = await ledger.propose(ask, { id: "2" });
  expect(decision).toMatchObject({ outcome: "review", cause: "daily_limit", detail: expect.stringContaining(total) });

  Object.assign(TRAITS, declared);
  expect((await ledger.propose(ask, { id: "2" })).decision.cause).not.toBe("daily_limit");
});
