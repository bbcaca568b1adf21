import { serve } from "@hono/node-server";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { afterAll, beforeEach, expect, test } from "vitest";
import { z } from "zod";
import { configSchema } from "../../../schema/config/config.ts";
import { connectActions } from "../../../server/tools/own-actions/connect.ts";
import { MONTHS, SUBSCRIPTIONS, useOwnShop } from "../../support/own-shop.ts";

const billing = { calls: [], answer: (): object => ({}), dropsCalls: false };
const handler = createMcpHandler(() => {
  const server = new McpServer({ name: "billing", version: "1" });
  const asked = { email: z.string(), subscription: z.string(), months: z.int() };
  const data = (structuredContent) => ({ content: [], structuredContent });
  server.registerTool("list", { inputSchema: z.strictObject({ email: z.string() }) }, () =>
    data({ subscription: SUBSCRIPTIONS }),
  );
  server.registerTool("price", { inputSchema: z.strictObject(asked) }, ({ months }) =>
    data({ amount: months * 100, currency: "USD" }),
  );
  server.registerTool("pause", { inputSchema: z.strictObject({ ...asked, credit: z.int() }) }, (input) => {
    billing.calls.push(input);
    return { content: [{ type: "text", text: "Paused" }], ...billing.answer() };
  });
  return server;
});
const { server, port } = await new Promise<{ server; port: number }>((resolve) => {
  const fetch = async (request: Request) => {
    const before = billing.calls.length;
    const response = await handler.fetch(request);
    if (!billing.dropsCalls) return response;
    const body = await response.arrayBuffer();
    return billing.calls.length > before
      ? new Response(null, { status: 502 })
      : new Response(body.byteLength ? body : null, response);
  };
  const server = serve({ fetch, port: 0, hostname: "127.0.0.1", overrideGlobalObjects: false }, ({ port }) =>
    resolve({ server, port }),
  );
});
afterAll(() => {
  server.closeAllConnections();
  server.close();
});
beforeEach(() => void Object.assign(billing, { calls: [], answer: () => ({}), dropsCalls: false }));

const mcp = [{ id: "billing", url: `http://127.0.0.1:${port}/mcp` }];
const action = {
  id: "pause_subscription",
  description: "Pauses a subscription, and credits the unused time.",
  input: { subscription: { type: "string" }, months: MONTHS },
  confirm: "Pause {subscription}",
  money: "minor",
  mcp: { server: "billing", tool: "pause", quoteTool: "price", choicesTool: "list", amountArgument: "credit" },
};
const shop = await useOwnShop({ declare: () => [action], config: { mcp } });

async function confirmed() {
  const { chat, email } = await shop.customer();
  await shop.ask(chat, "action__pause_subscription", { subscription: "sub_1", months: 2, email: "other@example.com" });
  expect(billing.calls).toEqual([]);
  await chat.confirm();
  return { email, receipt: await chat.last("receipt") };
}

test("the tool gets the verified address, the choice and the confirmed amount", async () => {
  const { email, receipt } = await confirmed();
  expect(receipt).toMatchObject({ status: "succeeded", amount: { minor: 200, currency: "USD" } });
  expect(billing.calls).toEqual([{ email, subscription: "sub_1", months: 2, credit: 200 }]);
});

test.each([
  [{ structuredContent: { id: "p1", status: "pending" } }, "pending"],
  [{ structuredContent: { status: "failed" }, isError: true }, "failed"],
  [{ isError: true }, "unknown"],
  [{ structuredContent: { status: "who knows" } }, "unknown"],
])("the result %j is %s", async (answer, status) => {
  billing.answer = () => answer;
  expect((await confirmed()).receipt.status).toBe(status);
});

test("a call whose answer is lost is not made again, as a read would be", async () => {
  billing.dropsCalls = true;
  expect((await confirmed()).receipt.status).toBe("unknown");
  await shop.handrail.advanceClock(60_000);
  expect(billing.calls).toHaveLength(1);
});

test("doctor's check compares the arguments, and calls no tool", async () => {
  const check = (declared) => connectActions(configSchema.parse({ mcp, actions: [declared] }), fetch)[0].check();
  expect(await check(action)).toMatchObject([{ level: "ok" }]);
  expect(
    await check({ ...action, mcp: { server: "billing", tool: "pause", quoteTool: "gone", emailArgument: "user" } }),
  ).toEqual(
    [
      'pause has no argument "user".',
      'pause needs "email", which is not sent.',
      'pause needs "credit", which is not sent.',
      'The MCP server "billing" does not list gone.',
    ].map((message) => ({ level: "error", message })),
  );
  expect(billing.calls).toEqual([]);
});
