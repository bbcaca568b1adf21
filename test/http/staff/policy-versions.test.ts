import { afterAll, expect, test } from "vitest";
import { startHandrail } from "../../support/handrail.ts";
import { createTestShop } from "../../support/shop.ts";

const handrail = await startHandrail({ demo: true, policy: null });
afterAll(() => handrail.close());
const { staff } = handrail;
const { policy } = (await staff.get("/v1/policy")).body;
const withRefunds = (refunds) => ({ policy: { ...policy, refunds: { ...policy.refunds, ...refunds } } });

test("the demo's history stands under its own policy, and gives way to a shorter window", async () => {
  const same = (await staff.post("/v1/policy/backtest", { policy })).body;
  expect(same.cases).toBeGreaterThan(30);
  expect(same).toMatchObject({ changed: [], totals: { paid: [], tickets: 0 } });

  const { changed, totals } = (await staff.post("/v1/policy/backtest", withRefunds({ windowDays: 14 }))).body;
  expect(changed.length).toBeGreaterThan(5);
  expect(changed).toContainEqual(expect.objectContaining({ from: "refund", to: "review" }));
  expect(changed).toContainEqual(expect.objectContaining({ to: "deny", cause: "window" }));
  expect(totals.paid[0].minor).toBeLessThan(0);
});

test("an invalid policy is not backtested", async () => {
  const { status, body } = await staff.post("/v1/policy/backtest", withRefunds({ windowDays: "soon" }));
  expect([status, body.error.issues[0].path]).toEqual([422, "refunds.windowDays"]);
});

test("the history pages through versions, each of which can be read", async () => {
  await staff.put("/v1/policy", { baseVersion: 1, ...withRefunds({ windowDays: 7 }), note: "A week" });
  const { items, next } = (await staff.get("/v1/policy/versions?limit=1")).body;
  expect(items).toMatchObject([{ version: 2, note: "A week", author: expect.any(String) }]);
  expect((await staff.get(`/v1/policy/versions?cursor=${next}`)).body).toMatchObject({
    items: [{ version: 1 }],
    next: null,
  });
  expect((await staff.get("/v1/policy/versions/1")).body.policy).toEqual(policy);
  for (const missing of ["3", "0", "one"]) expect((await staff.get(`/v1/policy/versions/${missing}`)).status).toBe(404);
});

test("each editor has a draft of their own, kept as typed across a restart and another's publish", () => {
  const { shop, platform } = createTestShop();
  const [one, other] = ["one", "other"].map((id) => ({ id, name: id }));
  const typed = { tone: "😀".repeat(300_000), refunds: { windowDays: "soon" } };
  shop.policies.saveDraft({ baseVersion: 1, policy: typed }, one);
  shop.policies.saveDraft({ baseVersion: 1, policy }, other);
  shop.policies.publish({ baseVersion: 1, policy }, other);
  shop.policies.discardDraft(other);
  const { policies } = createTestShop({ platform }).shop;
  expect(policies.draft(one).draft).toMatchObject({ base: { version: 1 }, policy: typed });
  expect(policies.draft(other).draft).toBeNull();
});
