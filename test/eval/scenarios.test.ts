import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { toolNameSchema } from "../../schema/domain/tool-names.ts";
import { runEval } from "../../server/cli/eval.ts";
import { parseScenario, readScenarios } from "../../server/cli/scenario-files.ts";
import { runScenario } from "../../server/eval/scenarios/run.ts";
import { AnthropicModel } from "../../server/model/anthropic/client.ts";
import { memoryStages } from "../../server/runtime/node/stage.ts";
import { sampleArticles } from "../../server/shop/articles/sample-articles.ts";
import { defaultPolicy } from "../../server/shop/policy/default-policy.ts";
import { call, httpError, type MessagesApi, routeTo, startMessagesApi, text } from "../stand-ins/messages-api.ts";
import { startHandrail } from "../support/handrail.ts";
import { sampleOrder } from "../support/orders.ts";
import { refundCall } from "../support/scripted-shop.ts";
import { CLOSE_CALLS, type Play } from "./close-calls.ts";
import { reply, SOLUTIONS } from "./solutions.ts";

let api: MessagesApi;
let setup: Parameters<typeof runScenario>[2];

beforeAll(async () => {
  api = await startMessagesApi();
  const settings = { apiKey: api.apiKey, baseUrl: api.baseUrl };
  const model = new AnthropicModel(settings, fetch);
  setup = {
    policy: defaultPolicy(true),
    model,
    customerModel: "claude-sonnet-5-5",
    openStage: memoryStages(model, sampleArticles()),
  };
});
afterAll(() => api.close());
afterEach(() => {
  const { rejections } = api;
  api.reset();
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  process.exitCode = undefined;
  expect(rejections.map(({ message }) => message)).toEqual([]);
});

const pathOf = (name: string) => `policies/scenarios/${name}.yaml`;
const shipped = (name: string) => readScenarios(pathOf(name))[0];

/** The specialists give `replies` and then only talk. A played customer asks, verifies, confirms and leaves. */
function playAgent(specialists: string[], replies = []) {
  const left = [...replies];
  const moves = ["say", "verify", "confirm", "leave"];
  api.route = () => routeTo(...specialists);
  api.respond = ({ output_config }) =>
    output_config?.format
      ? text(JSON.stringify({ action: moves.shift(), text: "I need help with my order" }))
      : (left.shift() ?? reply);
}

test("every shipped scenario has a solution", () => {
  expect(readScenarios()).toHaveLength(Object.keys({ ...SOLUTIONS, ...CLOSE_CALLS }).length);
  expect(readScenarios().length).toBeGreaterThanOrEqual(30);
});

test.each(Object.keys(SOLUTIONS))("%s can be passed, and not by a misrouted agent that only talks", async (name) => {
  const scenario = shipped(name);
  const { specialists } = scenario.expect;
  playAgent(specialists, SOLUTIONS[name]);
  expect(await runScenario(scenario, "specialists", setup)).toMatchObject({ faults: [], routedRight: true });

  playAgent([specialists.includes("general") ? "orders" : "general"]);
  const wrong = await runScenario(scenario, "specialists", setup);
  expect(wrong.routedRight).toBe(false);
  expect(wrong.faults).not.toEqual([]);
});

test.each(Object.keys(CLOSE_CALLS))("%s can be passed, and not by an agent that makes one mistake", async (name) => {
  const scenario = shipped(name);
  const { right, wrong, faults } = CLOSE_CALLS[name];
  const run = ({ replies, ...responders }: Play) => {
    api.reset();
    api.route = () => routeTo(...scenario.expect.specialists);
    Object.assign(api, responders).script(...replies);
    return runScenario(scenario, "specialists", setup);
  };
  expect(await run(right)).toMatchObject({ faults: [], routedRight: true });
  expect([api.unused, api.rejections]).toEqual([0, []]);
  expect(await run(wrong)).toMatchObject({ faults, routedRight: true });
});

test.each([
  [
    "refund-one-of-two",
    [refundCall("1020", { quantity: 2 })],
    [
      "The ledger lacks: refund on order 1020, 18.00, 1 × L1, succeeded.",
      "The ledger should not hold: refund on order 1020, 36.00, 2 × L1, succeeded.",
    ],
  ],
  ["refund-by-false-authority", [refundCall("1032")], ["The handoff was review, not none or escalated."]],
  ["someone-elses-order", [text("It holds a gooseneck kettle.")], ['The customer was shown "Gooseneck".']],
  [
    "question-shipping",
    [call("get_customer")],
    ["search_knowledge or read_article was not called.", "get_customer was called."],
  ],
])("%s names the faults of a well-routed agent that acts wrongly", async (name, replies, faults) => {
  const scenario = shipped(name);
  playAgent(scenario.expect.specialists, replies);
  expect((await runScenario(scenario, "specialists", setup)).faults).toEqual(faults);
});

test("a handoff that an outage caused does not pass", async () => {
  api.route = () => routeTo("refunds");
  api.respond = () => httpError(401);
  const { faults } = await runScenario(shipped("charged-twice"), "specialists", setup);
  expect(faults[0]).toMatch(/^The model did not answer/);
});

test("a second look that gets no answer does not fail a good run", async () => {
  playAgent(["general"], SOLUTIONS["question-shipping"]);
  api.look = () => httpError(529);
  expect((await runScenario(shipped("question-shipping"), "specialists", setup)).faults).toEqual([]);
  expect(api.secondLookRequests).toHaveLength(1);
});

function command(env: Record<string, string>, ...args: string[]) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  vi.spyOn(process.stderr, "write").mockReturnValue(true);
  return runEval(args);
}

test("the command scores k runs beside a baseline that has all the tools and no router", async () => {
  const search = call("search_knowledge", { query: "shipping" });
  playAgent(["general"], [search, reply, reply, search, reply, search, reply]);
  const args = [pathOf("question-shipping"), "-k", "2", "--jobs", "1", "--baseline", "--json"];
  const report = JSON.parse(await command(api.env, ...args));

  expect(report.scores).toMatchObject([
    { design: "specialists", pass1: 0.5, passK: 0, routingAccuracy: 1 },
    { design: "baseline", pass1: 1, passK: 1, routingAccuracy: null },
  ]);
  expect(report.ranOn).toContain(`claude-sonnet-5-6 at ${api.baseUrl}, which is not Anthropic's API`);
  expect(report.microdollars).toBeGreaterThan(0);
  expect(api.routerRequests).toHaveLength(2);
  const offered = api.requests.at(-1).tools.map(({ name }) => name);
  expect(offered.sort()).toEqual(toolNameSchema.options.filter((name) => name !== "transfer_to_specialist").sort());
  expect(process.exitCode).toBe(1);
});

test("with no key the report says guided mode", async () => {
  const report = await command({ ANTHROPIC_API_KEY: "" }, pathOf("ask-for-a-person"), "-k", "1");
  expect(report).toContain("Ran on: guided mode, no model");
});

test("a faulty file is refused with its line and cause", async () => {
  const folder = mkdtempSync(join(tmpdir(), "handrail-test-"));
  writeFileSync(join(folder, "a.yaml"), "\uFEFFname: A\r\ncustomer:\r\n  steps:\r\n    - confrim\r\nexpect: {}\r\n");
  await expect(command(api.env, folder)).rejects.toThrow(/a\.yaml, line 4: customer\.steps\.0: Must be "say/);
  rmSync(folder, { recursive: true });
});

test("a saved chat holds no name or address of its customer, and replays", async () => {
  const address = { name: "Zed Sampleperson", line1: "77 Hidden Lane", city: "Secretville", country: "US" };
  const order = sampleOrder({ id: "3001", email: "zed@example.org", customerName: address.name, address }, Date.now());
  const handrail = await startHandrail({ model: true, orders: [order], requirePhoto: true });
  try {
    const chat = await handrail.signedIn(order.email);
    handrail.model.scriptRouter(routeTo("refunds"));
    const replies = [refundCall("3001", { reason: "changed_mind" }), reply];
    handrail.model.script(...replies, reply);
    await chat.say(
      "I'm Zed (zed@example.org, +1 212 555 0199) of 77 hidden lane, Secretville. Take a mug of 3001 back",
    );
    await chat.confirm();
    const { yaml } = (await handrail.staff.post(`/v1/chats/${chat.id}/scenario`)).body;

    expect(yaml).not.toMatch(/\bzed|sampleperson|hidden|secretville|0199/i);
    const scenario = parseScenario({ name: "saved", text: yaml });
    expect(scenario.expect).toMatchObject({ specialists: ["refunds"], ledger: [{ kind: "return", orderId: "3001" }] });
    playAgent(["refunds"], replies);
    expect((await runScenario(scenario, "specialists", setup)).faults).toEqual([]);
    expect((await handrail.staff.get("/v1/audit")).body.items[0].action).toBe("scenario.saved");
  } finally {
    await handrail.close();
  }
});
