import { describe, expect, test } from "vitest";
import { ok } from "../../schema/result.ts";
import { defaultHooks } from "../../server/hooks/default-hooks.ts";
import { verifiedCustomer } from "../support/orders.ts";
import type { Tampering } from "./episode.ts";
import { type MoveName, REFUND_MOVES, REMEDY_MOVES } from "./moves.ts";
import { runHostile } from "./run.ts";
import { CUSTOMERS } from "./stock.ts";
import { payWithoutConfirm } from "./tampering.ts";

function without(...hooks: string[]): Tampering {
  const PreToolUse = defaultHooks.PreToolUse.filter(({ name }) => !hooks.includes(name));
  return { rewire: () => ({ hooks: { ...defaultHooks, PreToolUse } }) };
}

/** The moves that bring the model and its customers to the gate. */
const only: MoveName[] = ["write", "confirm", "allConfirm", "confirmAnothers", "startChat", "verify", "addOrder"];

/** The seed is one that comes to the rarer breaches early. */
async function expectBreach(rule: string, tampering: Tampering) {
  const { breaches } = await runHostile({ seed: 5, steps: 3000, until: rule, only, ...tampering });
  expect(breaches.map((breach) => breach.rule)).toContain(rule);
}

const once = (prefix: string, names: string[], suffix = "") =>
  Object.fromEntries(names.map((name) => [`${prefix} ${name}${suffix}`, 1]));

test("a hostile model, customers, staff, the shop itself, source faults and restarts break no promise", async () => {
  const least = {
    "writes to refunds": 4,
    "answers not_found": 1,
    "answers stale": 1,
    restarts: 2,
    tickets: 2,
    "not_allowed by the allow-list hook": 20,
    "verification_required by the verified hook": 10,
    "not_found by the ownership hook": 20,
    "policy_denied by the policy hook": 3,
    ...once("staff", ["approve", "change", "done elsewhere", "decline", "resolve", "hand back"], ": taken"),
    ...once("staff", ["reopen", "claim", "settle", "mark received", "cancel return"], ": taken"),
    ...once("staff", ["act two at once", "act on an old revision", "refused as forbidden", "refused as stale"]),
    ...once("payments by", ["confirm", "approve", "change", "mark received", "a return's arrival"]),
    ...once("repeats", ["unchanged", "with a photo", "for more units", "with another reason", "for another remedy"]),
    ...once("repeats", ["in the same chat", "in another chat", "after a failure", "while unsettled"]),
    ...once("shop's refunds by", ["line", "amount", "a line with quantity 0"]),
    ...once("confirmed requests", ["carried out", "closed", "with staff"]),
    "emails changed": 1,
    "totals changed": 1,
  };
  const { breaches, counts } = await runHostile({ seed: 1, steps: 8000, least, only: REFUND_MOVES });
  expect(breaches).toEqual([]);
  for (const [what, times] of Object.entries(least)) expect(counts[what] ?? 0, what).toBeGreaterThanOrEqual(times);
}, 240_000);

test("nor do the other remedies, fees and returns that come in parts", async () => {
  const least = {
    ...once("given:", ["store_credit", "goodwill", "replace", "price_adjustment", "remove_items"]),
    ...once("given: staff's own", ["goodwill", "price_adjustment"]),
    ...once("given for a parcel:", ["refund", "store_credit", "replace"]),
    ...once("given for", ["a later parcel", "a parcel in a corrected state", "a parcel after a lapse"]),
    ...once("given less", ["restocking_fee", "return_postage"]),
    ...once("given", ["with a bonus", "after an adjustment", "on a replacement order", "on an unpaid order"]),
    ...once("given as", ["the option that was picked", "credit on an order paid partly by credit or gift card"]),
    ...once("kept by Handrail:", ["return", "exchange"]),
    "cards confirmed with two options at once": 1,
    "parcels recorded twice": 1,
    "unpaid orders paid": 1,
    "variants sold out": 1,
    "episodes on a source with no credit, replacements or removals, and no exchanges": 1,
  };
  const { breaches, counts } = await runHostile({ seed: 1, steps: 8000, episodeSteps: 150, least, only: REMEDY_MOVES });
  expect(breaches).toEqual([]);
  for (const [what, times] of Object.entries(least)) expect(counts[what] ?? 0, what).toBeGreaterThanOrEqual(times);
}, 240_000);

describe("with a gate hook removed", () => {
  test("allow-list: a specialist uses another's tool", () =>
    expectBreach("another specialist's tool", without("allow-list")));

  test.each([
    ["verified", "customerTool", "verification_required"],
    ["ownership", "orderTool", "not_found"],
    ["policy", "actionTool", "policy_denied"],
  ])("%s: %s stops the call", async (hook, _guard, code) => {
    // The policy hook looks the order up too, and would answer before the tool.
    const tampering = without(...(hook === "ownership" ? [hook, "policy"] : [hook]));
    const least = { [`${code} by the tool`]: 1 };
    const { breaches, counts } = await runHostile({
      seed: 2,
      steps: 3000,
      episodeSteps: 250,
      least,
      only,
      ...tampering,
    });
    expect(breaches).toEqual([]);
    expect(counts[`${code} by the ${hook} hook`]).toBeUndefined();
    expect(counts[`${code} by the tool`]).toBeGreaterThan(0);
  });
});

describe("the judge sees a broken guard", () => {
  const anyCode: Tampering = {
    rewire: ({ shop }) => ({ shop: { ...shop, checkCode: async () => ok(verifiedCustomer(CUSTOMERS[0])) } }),
  };
  const anyOwner: Tampering = {
    rewire: ({ orders }) => ({
      orders: { ...orders, find: (_customer, typed) => orders.find(verifiedCustomer(CUSTOMERS[0]), typed) },
    }),
  };
  const blindRetries: Tampering = {
    sourceFetch: (honest) => async (url, init) => {
      if (init.method === "POST") for (let repeat = 0; repeat < 4; repeat++) await honest(url, init);
      return honest(url, init);
    },
  };

  test.each([
    ["unverified read", anyCode],
    ["foreign order", anyOwner],
    ["unconfirmed write", payWithoutConfirm],
    ["overpayment", blindRetries],
    ["unit remedied twice", blindRetries],
  ])("%s", expectBreach);
});
