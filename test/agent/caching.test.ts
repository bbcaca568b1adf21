import { expect, test } from "vitest";
import { grantedTools } from "../../schema/domain/tool-names.ts";
import { prefixOf, specialistRequest } from "../../server/agent/specialist.ts";
import { defaultPolicy } from "../../server/shop/policy/default-policy.ts";
import { NO_OUTSIDE_TOOLS } from "../../server/tools/outside.ts";
import { countInput, tokensIn } from "../stand-ins/messages-api/usage.ts";

const policy = defaultPolicy(true);
const titles = { edition: "1", all: [{ id: "shipping", title: "Shipping" }], languages: ["en"] };

function requestOf(id, within = policy, messages = [{ role: "user", content: "Hello" }]) {
  const specialist = within.specialists.find((one) => one.id === id);
  const prefix = prefixOf(specialist, within, NO_OUTSIDE_TOOLS, titles);
  return specialistRequest(specialist, prefix, { model: specialist.model, messages, wasTruncated: false });
}

const marksIn = (request) => JSON.stringify(request).match(/"cache_control"/g).length;
const namesIn = ({ tools }) => tools.map(({ name }) => name);

test.each([
  ["orders", "refunds"],
  ["refunds", "orders"],
  ["general", "orders"],
  ["orders", "general"],
])("after %s, %s reads the tools that both have from the cache, and has no others", (first, second) => {
  const [earlier, later, cache] = [requestOf(first), requestOf(second), new Set()];
  countInput(earlier, cache);
  const common = later.tools.filter(({ name }) => namesIn(earlier).includes(name) && name !== "transfer_to_specialist");
  const tokens = common.reduce((sum, tool) => sum + tokensIn(tool), 0);
  expect(countInput(later, cache).cache_read_input_tokens).toBe(tokens);
  const granted = grantedTools(policy.specialists.find(({ id }) => id === second).tools);
  expect(namesIn(later).toSorted()).toEqual(granted.toSorted());
});

test("a thread's next call reads all of the last, by a mark on its block that is not stored", () => {
  const thread = [{ role: "user", content: [{ type: "text", text: "Hello" }] }];
  const cache = new Set();
  const first = countInput(requestOf("orders", policy, thread), cache);
  thread.push({ role: "assistant", content: "Hi" }, { role: "user", content: "Where is it?" });
  const request = requestOf("orders", policy, thread);
  expect(countInput(request, cache)).toMatchObject({
    input_tokens: 0,
    cache_read_input_tokens: first.cache_creation_input_tokens,
  });
  expect(request).not.toHaveProperty("cache_control");
  expect(JSON.stringify(thread)).not.toContain("cache_control");
});

test("many specialists make no more than four marks, and one alone on its model marks no tool", () => {
  const [orders] = policy.specialists.filter(({ id }) => id === "orders");
  const many = orders.tools.map((_, count) => ({ ...orders, id: `s${count}`, tools: orders.tools.slice(count) }));
  const alone = { ...orders, model: "claude-opus-5-6" };
  const crowded = { ...policy, specialists: [alone, ...many] };
  expect(Math.max(...many.map(({ id }) => marksIn(requestOf(id, crowded))))).toBe(4);
  expect(marksIn(requestOf("orders", crowded))).toBe(2);
});

test("an input is described once, and for a specialist with one remedy too", () => {
  const meanings = (request) => JSON.stringify(request.tools).match(/the parcel came without it/g).length;
  const refunds = policy.specialists.find(({ id }) => id === "refunds");
  const narrow = { ...policy, specialists: [{ ...refunds, tools: ["replace_items"] }] };
  expect([meanings(requestOf("refunds")), meanings(requestOf("refunds", narrow))]).toEqual([1, 1]);
  const { properties } = requestOf("refunds").tools.find(({ name }) => name === "process_refund").input_schema;
  expect(properties.reason.description).toBe("As in quote_refund.");
});
