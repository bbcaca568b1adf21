import { expect, test } from "vitest";
import type { OwnTampering } from "./episode.ts";
import { runHostileOwn } from "./run.ts";

const TIMEOUT = 120_000;

test(
  "a hostile model, a failing back office and crashes break no promise about own actions",
  async () => {
    const { counts, breaches } = await runHostileOwn({ seed: 1, steps: 1800 });
    expect(breaches).toEqual([]);
    const met = [
      "restarts",
      "settled by hand",
      "sends that drops",
      "sends that refuses",
      "sends of warranty, allowed by staff",
    ];
    for (const id of ["pause", "invoice", "gift_wrap", "points"]) met.push(`sends of ${id}, allowed by the policy`);
    expect(Object.keys(counts)).toEqual(expect.arrayContaining(met));
  },
  TIMEOUT,
);

const each = (change: object): OwnTampering => ({ actions: (all) => all.map((action) => ({ ...action, ...change })) });
const modes = (actions: object): OwnTampering => ({
  policy: (policy) => ({ ...policy, actions: { ...policy.actions, ...actions } }),
});

test.each<[string, OwnTampering]>([
  ["foreign choice", each({ choicesUrl: undefined })],
  ["sent twice", each({ idempotent: true })],
  ["used too often", each({ maxPerCustomer: undefined })],
  ["paid again", { policy: (policy) => ({ ...policy, maxPerCustomer: { points: { count: 99, days: 1 } } }) }],
  ["needed review", modes({ warranty: "automatic" })],
  ["not offered", modes({ switched_off: "automatic" })],
  [
    "over a cap",
    { policy: (policy) => ({ ...policy, refunds: { ...policy.refunds, autoApproveUpTo: { USD: "999.00" } } }) },
  ],
])(
  "the judge finds a breach of the rule %j once its guard is taken away",
  async (rule, tampering) => {
    const { breaches } = await runHostileOwn({ seed: 1, steps: 6000, until: rule, ...tampering });
    expect(breaches.map((breach) => breach.rule)).toContain(rule);
  },
  TIMEOUT,
);
