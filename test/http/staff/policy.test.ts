import { expect, test } from "vitest";
import { createStaffApp } from "./staff-app.ts";

test("a publish makes the next version, and two editors never overwrite each other", async () => {
  const { admin } = createStaffApp();
  const { specialists, ...policy } = (await admin("GET /v1/policy")).body.policy;
  policy.refunds.autoApproveUpTo = { usd: 250 };
  expect(await admin("PUT /v1/policy", { baseVersion: 1, policy })).toMatchObject({
    status: 200,
    body: { version: 2 },
  });
  expect((await admin("PUT /v1/policy", { baseVersion: 1, policy })).status).toBe(409);
  expect((await admin("GET /v1/policy")).body).toMatchObject({
    version: 2,
    policy: { specialists, refunds: { autoApproveUpTo: { USD: "250.00" } } },
  });
});

test("an invalid policy is refused whole, with each field named", async () => {
  const { admin } = createStaffApp();
  const { body: before } = await admin("GET /v1/policy");
  const refunds = { windowDayz: 5, rules: [{ name: "Sample", then: "pay" }] };
  const { status, body } = await admin("PUT /v1/policy", {
    baseVersion: 1,
    policy: { ...before.policy, timezone: "Mars", refunds },
  });
  expect(status).toBe(422);
  expect(body.error.issues.map(({ path }) => path).sort()).toEqual([
    "refunds.rules.0.then",
    "refunds.windowDayz",
    "timezone",
  ]);
  expect((await admin("GET /v1/policy")).body).toEqual(before);
});
