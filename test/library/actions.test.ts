import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { serve } from "@hono/node-server";
import { SignJWT } from "jose";
import { expect, onTestFinished, test } from "vitest";
import { createHandrail } from "../../server/index.ts";
import { startChat } from "../support/customer.ts";
import { ADMIN_TOKEN, IDENTITY_SECRET } from "../support/handrail.ts";
import { CUSTOMER_A } from "../support/orders.ts";
import { staffClient } from "../support/staff.ts";

const declared = { id: "cash_points", description: "Pays out points.", confirm: "Pay out my points" };

test.each([
  [[{ ...declared, run: "later" }], "actions.0.run: Must be a function"],
  [[{ ...declared, id: "refund", run() {} }], "actions.0.id: Is the name of something built in"],
  [[1, 2].map(() => ({ ...declared, run() {} })), 'Two actions are called "cash_points"'],
])("refuses %j", async (actions, message) => {
  await expect(createHandrail({ config: {}, env: {}, actions })).rejects.toThrow(message);
});

test("an action in code gets its choices, its quote and one call, and a throw is an unknown outcome", async () => {
  const calls = [];
  const dataDir = mkdtempSync(join(tmpdir(), "handrail-library-"));
  const handrail = await createHandrail({
    config: { identity: { secret: IDENTITY_SECRET } },
    env: { HANDRAIL_ADMIN_TOKEN: ADMIN_TOKEN },
    dataDir,
    actions: [
      {
        ...declared,
        input: { wallet: { type: "string" } },
        choices: ({ customer }) => ({ wallet: [{ value: "w1", label: `Wallet of ${customer.id}` }, { value: "w2" }] }),
        maxPerCustomer: { count: 2, days: 1 },
        quote: () => ({ amount: 4.5, currency: "USD" }),
        run(call) {
          calls.push(call);
          if (call.input.wallet === "w2") throw new Error("password=sample");
          return { status: "succeeded", id: 7 };
        },
      },
    ],
  });
  const { server, port } = await new Promise<{ server; port: number }>((resolve) => {
    const options = { fetch: handrail.fetch, port: 0, hostname: "127.0.0.1", overrideGlobalObjects: false };
    const server = serve(options, ({ port }) => resolve({ server, port }));
  });
  onTestFinished(async () => {
    server.closeAllConnections();
    server.close();
    await handrail.close();
    rmSync(dataDir, { recursive: true });
  });
  const url = `http://127.0.0.1:${port}`;
  const staff = staffClient(url, ADMIN_TOKEN);
  const { specialists } = (await staff.get("/v1/policy")).body.policy;
  specialists[0].tools.push("action__cash_points");
  await staff.changePolicy({ mode: "automatic", specialists, actions: { cash_points: "automatic" } });
  const identityToken = await new SignJWT({ sub: "c1", email: CUSTOMER_A, email_verified: true })
    .setProtectedHeader({ alg: "HS256" })
    .setExpirationTime("1h")
    .sign(new TextEncoder().encode(IDENTITY_SECRET));
  const chat = await startChat(url, null, { identityToken });

  for (const wallet of ["w1", "w2"]) {
    await chat.say("Cash points");
    await chat.say(wallet, { type: "form", values: { wallet } });
    await chat.confirm();
  }
  const asker = { key: expect.any(String), customer: { id: "c1", email: CUSTOMER_A }, orderId: null, source: null };
  expect(calls).toEqual(
    ["w1", "w2"].map((wallet) => ({ ...asker, input: { wallet }, amount: "4.50", currency: "USD" })),
  );
  expect(await staff.ledger()).toMatchObject([{ status: "unknown" }, { status: "succeeded", reference: "7" }]);
});
