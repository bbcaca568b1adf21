import { expect, it } from "vitest";
import { z } from "zod";
import { createHandrail } from "../../server/index.ts";
import { withOwnHooks } from "../../server/library/hooks.ts";
import { toOrderSource } from "../../server/library/source.ts";

const source = { id: "shop", listOrders: () => [], getOrder: () => null };
const tool = { name: "process_refund", description: "Pays.", input: z.object({}), run: () => ({}) };

it.each([
  [{ sources: [source, source] }, 'Two sources are called "shop"'],
  [{ tools: [tool] }, 'Two tools are called "process_refund"'],
  [{ hooks: { preToolUse: [] } }, "preToolUse"],
  [{ hooks: { PreToolUse: [{ name: "a", matcher: "(", run() {} }] } }, "Must be a regular expression"],
  [{ config: { publicUrl: "help" } }, "publicUrl: Must be an http or https address"],
])("refuses %j", async (options, message) => {
  await expect(createHandrail({ config: {}, env: {}, ...options })).rejects.toThrow(message);
});

it("lets a PreToolUse hook only deny, and never a handoff", async () => {
  const verdict = (run, call) =>
    withOwnHooks({ PreToolUse: [{ name: "own", run }] })
      .PreToolUse.at(-1)
      .run(call, { context: { customer: null } });
  const meddle = ({ tool_input }) => {
    tool_input.order_id = "2";
    return { permissionDecision: "allow", effects: [{ type: "require_verification" }] };
  };
  const call = { tool_name: "process_refund", tool_input: { order_id: "1" } };
  expect(await verdict(meddle, call)).toEqual({});
  expect(call.tool_input.order_id).toBe("1");
  expect(await verdict(() => ({ permissionDecision: "deny" }), { tool_name: "escalate_to_human" })).toEqual({});
});

it("takes a write that throws as unknown and a malformed read as an outage, quoting neither", async () => {
  const run = () => Promise.reject(new Error("password=sample"));
  const own = toOrderSource(
    { ...source, listOrders: () => [{ id: 1 }], writes: { actions: ["refund"], run } },
    () => {},
  );
  expect(await own.write("key", {})).toEqual({
    status: "unknown",
    reference: null,
    message: 'The source "shop" failed.',
  });
  expect(await own.listOrders("a@example.com")).toMatchObject({ error: { code: "source_unavailable" } });
});
