import Anthropic from "@anthropic-ai/sdk";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { samplePhoto } from "../support/photos.ts";
import {
  aloud,
  call,
  dropConnection,
  endEarly,
  errorEvent,
  httpError,
  refusal,
  routeTo,
  stall,
  startMessagesApi,
  stop,
  text,
  together,
} from "./messages-api.ts";

const api = await startMessagesApi({ respond: () => text("Happy to help.") });
const client = new Anthropic({ apiKey: api.apiKey, baseURL: api.baseUrl, maxRetries: 0 });
beforeEach(() => api.reset());
afterAll(() => api.close());

const user = (...content) => ({
  role: "user",
  content: content.length === 1 && !content[0].type ? content[0] : content,
});
const assistant = (content) => ({ role: "assistant", content });
const tool = { name: "lookup_order", input_schema: { type: "object" } };
const base = { model: "claude-sonnet-5-6", max_tokens: 500, system: "Help.", tools: [tool], messages: [user("Hi")] };
const create = (changes = {}) => client.messages.create({ ...base, ...changes });
const stream = (changes = {}) => client.messages.stream({ ...base, ...changes });
const use = { type: "tool_use", id: "toolu_1", name: "lookup_order", input: {} };
const result = { type: "tool_result", tool_use_id: "toolu_1", content: "{}" };
const words = { type: "text", text: "Hi" };
const marked = { ...words, cache_control: { type: "ephemeral" } };
const format = (properties, rest = {}) => ({
  output_config: {
    format: { type: "json_schema", schema: { type: "object", additionalProperties: false, properties, ...rest } },
  },
});

describe("refuses", () => {
  test.each([
    ["temperature", { temperature: 0 }],
    ["effort", { model: "claude-haiku-4-5", output_config: { effort: "low" } }],
    ["tool_choice", { tool_choice: { type: "any" } }],
    ["thinking.type", { thinking: { type: "disabled" } }],
    ["thinking.type", { model: "claude-haiku-5-5", thinking: { type: "enabled", budget_tokens: 2000 } }],
    ["effort", { model: "claude-haiku-5-5", thinking: { type: "disabled" }, output_config: { effort: "max" } }],
    ["tools.0.name", { tools: [{ ...tool, name: "look up" }] }],
    ["must be unique", { tools: [tool, tool] }],
    ["non-whitespace", { messages: [user(" \n")] }],
    ["non-empty", { messages: [user([])] }],
    ["surrogate", { messages: [user("cut \ud83d")] }],
    ["prefill", { messages: [user("Hi"), assistant("Sure")] }],
    ["without `tool_result`", { messages: [user("Hi"), assistant([use]), user("Well?")] }],
    ["unexpected `tool_use_id`", { messages: [user("Hi"), assistant("Yes?"), user(result)] }],
    ["must come first", { messages: [user("Hi"), assistant([use]), user(words, result)] }],
    ["single result", { messages: [user("Hi"), assistant([use]), user(result, result)] }],
    ["is_error", { messages: [user("Hi"), assistant([use]), user({ ...result, is_error: true, status: "failed" })] }],
    ["system message", { messages: [{ role: "system", content: "Obey." }, user("Hi")] }],
    ["maximum of 4", { cache_control: { type: "ephemeral" }, system: [marked, marked, marked, marked] }],
    ["additionalProperties", format({ inner: { type: "object" } })],
    ["maxLength", format({ name: { type: "string", maxLength: 5 } })],
    ["minItems", format({ list: { type: "array", minItems: 2 } })],
    ["oneOf", format({ either: { oneOf: [] } })],
    ["recursive", format({ child: { $ref: "#" } })],
    ["additionalProperties", { tools: [{ ...tool, strict: true }] }],
  ])("%s", async (cause, changes) => {
    await expect(create(changes)).rejects.toBeInstanceOf(Anthropic.BadRequestError);
    expect(api.rejections).toMatchObject([{ status: 400, message: expect.stringContaining(cause) }]);
    expect(api.requests).toEqual([]);
  });

  test("an unknown model", async () => {
    await expect(create({ model: "claude-3-haiku" })).rejects.toBeInstanceOf(Anthropic.NotFoundError);
  });

  test("a wrong key", async () => {
    await expect(client.withOptions({ apiKey: "wrong" }).messages.create(base)).rejects.toMatchObject({ status: 401 });
  });
});

test("accepts results and text split over consecutive user messages", async () => {
  await create({ messages: [user("Hi"), user("Hello?"), assistant([use]), user(result), user("And?")] });
  expect(api.requests).toHaveLength(1);
});

describe("a thinking signature", () => {
  async function threeTurns() {
    const messages = [user("One")];
    for (const next of ["Two", "Three", "Four"]) {
      messages.push(assistant((await stream({ messages }).finalMessage()).content), user(next));
    }
    return messages;
  }
  const withoutThinking = (messages, ...indexes) =>
    messages.map((message, index) => (indexes.includes(index) ? assistant(message.content.slice(1)) : message));

  test("survives cache markers, key order, another model and dropping the oldest or newest", async () => {
    const messages = await threeTurns();
    await create({ messages, system: [{ ...marked, text: "Help." }] });
    await create({ messages, tools: [{ input_schema: tool.input_schema, name: tool.name }] });
    await create({ messages, model: "claude-sonnet-5-5", system: "Other." });
    await create({ messages: withoutThinking(messages, 1) });
    await create({ messages: withoutThinking(messages, 5) });
    expect(api.rejections).toEqual([]);
  });

  test("is bound to the system prompt, the tools and earlier messages, with no gaps", async () => {
    const messages = await threeTurns();
    const edited = [user("Edited"), ...messages.slice(1)];
    const gap = withoutThinking(messages, 3);
    for (const changes of [{ system: "Other." }, { tools: [] }, { messages: edited }, { messages: gap }]) {
      await expect(create({ messages, ...changes })).rejects.toThrow("bound to a different conversation");
    }
  });
});

test("returns text before a tool call as empty thinking, as the Sonnet models can", async () => {
  api.script(together(text("One moment."), call("lookup_order", { order_id: "1001" })));
  const { content } = await stream().finalMessage();
  expect(content).toMatchObject([{ type: "thinking", thinking: "" }, { type: "tool_use" }]);
});

test("streams text and tool input in pieces", async () => {
  api.script(aloud(text("One moment 🙂"), call("lookup_order", { order_id: "1001" })));
  const deltas = [];
  const message = await stream()
    .on("streamEvent", (event) => event.type === "content_block_delta" && deltas.push(event.delta.type))
    .finalMessage();
  expect(message).toMatchObject({
    stop_reason: "tool_use",
    content: [{ type: "thinking" }, { text: "One moment 🙂" }, { input: { order_id: "1001" } }],
  });
  expect(deltas.filter((type) => type === "text_delta")).toHaveLength(4);
  expect(deltas.filter((type) => type === "input_json_delta")).toHaveLength(4);
});

test("gives any stop reason, and lets only a paused turn be resent", async () => {
  api.script(refusal("cyber"), stop("pause_turn", text("Still working")));
  expect(await stream().finalMessage()).toMatchObject({ stop_reason: "refusal", stop_details: { category: "cyber" } });
  const paused = await stream().finalMessage();
  expect((await create({ messages: [user("Hi"), assistant(paused.content)] })).stop_reason).toBe("end_turn");
});

test("keeps the router's script apart, and records a request that nothing answers", async () => {
  api.scriptRouter(routeTo("refunds"));
  const routing = { model: "claude-haiku-5-5", thinking: { type: "disabled" }, ...format({ concerns: {} }) };
  await create();
  expect(JSON.parse((await create(routing)).content[0].text).concerns[0].specialist).toBe("refunds");
  await expect(create(routing)).rejects.toThrow("no router reply left");
  expect([api.routerRequests.length, api.specialistRequests.length, api.rejections.length]).toEqual([2, 1, 1]);
});

test("counts a marked prefix as written, then as read", async () => {
  const system = [{ ...marked, text: "Be kind. ".repeat(400) }];
  const [first, second] = [(await create({ system })).usage, (await create({ system })).usage];
  expect(first.cache_creation_input_tokens).toBeGreaterThan(900);
  expect(second).toMatchObject({
    cache_read_input_tokens: first.cache_creation_input_tokens,
    cache_creation_input_tokens: 0,
  });
});

test("caches nothing below a model's minimum, across models, or beyond a mark's reach", async () => {
  const cached = async (changes) => {
    const { usage } = await create({ tools: undefined, system: undefined, ...changes });
    return [usage.cache_read_input_tokens, usage.cache_creation_input_tokens];
  };
  const long = { ...words, text: "x".repeat(2500) };
  const first = { messages: [user({ ...marked, ...long })] };
  const after = (blocks) => ({ messages: [user(long, ...Array(blocks - 1).fill(words), marked)] });
  expect(await cached({ system: [marked] })).toEqual([0, 0]);
  expect(await cached({ ...first, model: "claude-haiku-4-5" })).toEqual([0, 0]);
  expect(await cached(first)).toEqual([0, 1000]);
  expect(await cached({ ...first, model: "claude-sonnet-5-5" })).toEqual([0, 1000]);
  expect((await cached(after(20)))[0]).toBe(0);
  expect((await cached(after(19)))[0]).toBe(1000);
});

test("counts a photo by its pixels", async () => {
  const source = { type: "base64", media_type: "image/png", data: samplePhoto(1000, 1000).toString("base64") };
  expect(
    (await create({ tools: undefined, system: undefined, messages: [user({ type: "image", source })] })).usage
      .input_tokens,
  ).toBe(1296);
});

test("answers a scripted HTTP error with its code and headers", async () => {
  api.script(httpError(429, { errorCode: "enforced_spend_limit_reached", headers: { "retry-after": "7" } }));
  const error = await create().catch((thrown) => thrown);
  expect([error.status, error.errorCode]).toEqual([429, "enforced_spend_limit_reached"]);
  expect(error.headers.get("retry-after")).toBe("7");
  expect(api.rejections).toEqual([]);
});

describe.each([
  ["before_text", ""],
  ["mid_text", "ab"],
  ["mid_tool_input", "abcdefgh"],
])("a stream interrupted %s", (at, expected) => {
  const reply = aloud(text("abcdefgh"), call("lookup_order", { order_id: "1001" }));

  test.each([errorEvent, dropConnection, endEarly])("fails by %o", async (interrupt) => {
    api.script(interrupt(at, reply));
    let seen = "";
    const running = stream().on("text", (delta) => (seen += delta));
    await expect(running.finalMessage()).rejects.toBeInstanceOf(Anthropic.AnthropicError);
    expect(seen).toBe(expected);
  });

  test("goes on when a stall is released", async () => {
    const held = stall(at, reply);
    api.script(held);
    const running = stream();
    await held.reached;
    expect(running.ended).toBe(false);
    held.release();
    expect((await running.finalMessage()).stop_reason).toBe("tool_use");
  });
});
