import { expect, test } from "vitest";
import { declaredSchema } from "../../../schema/config/own-actions.ts";
import { fail, ok } from "../../../schema/result.ts";
import { readValue } from "../../../server/actions/custom/values.ts";
import { ownAction } from "../../../server/tools/own-actions/transport.ts";
import { withWarnings } from "../../../server/tools/own-actions/warnings.ts";

test.each([
  ["number", "1,5", 1.5],
  ["number", "1.250,75", 1250.75],
  ["number", " ٢٫٥ ", 2.5],
  ["number", "-0.125", -0.125],
  ["number", "0,250", 0.25],
  ["number", "1,500", undefined],
  ["integer", "1 500", 1500],
  ["integer", "1,5", undefined],
  ["string", "Acme Ltd\u200b", "Acme Ltd"],
  ["string", "AB\u202e12\u0000", "AB12"],
  ["string", "two \r\n\u2028lines", "two lines"],
  ["string", "می\u200cخواهم", "می\u200cخواهم"],
  ["string", "\u200b", undefined],
] as const)("a %s typed as %j is %j", (type, typed, value) => {
  const read = readValue({ type }, typed);
  expect(read.ok ? read.value : undefined).toBe(value);
});

test.each([
  ["a wrong name, no currency and no outcome", ok({ plans: [] }), "unknown", ["choices", "quote", "run"]],
  ["an outage", fail("source_unavailable", "is down"), "succeeded", ["choices", "quote"]],
  ["a no to this customer", fail("not_allowed", "refused"), "succeeded", []],
] as const)("the log on %s", async (_what, reply, status, calls) => {
  const input = { plan: { type: "string" } };
  const declared = declaredSchema.parse({ id: "pause", description: "Pauses", confirm: "Pause", input });
  const logged = [];
  const action = withWarnings(
    ownAction(declared, {
      choices: async () => reply,
      quote: async () => reply,
      send: async () => ({ status, reference: null, message: null }),
      check: async () => [],
    }),
    (_level, _message, fields) => logged.push(fields),
  );
  const call = { customer: { id: "1", email: "sample.a@example.com" }, order: null, input: {} };
  await action.choices(call);
  await action.quote(call);
  await action.send("key", call, null);
  expect(logged).toMatchObject(calls.map((name) => ({ actionId: "pause", call: name })));
});
