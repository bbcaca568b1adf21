import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { runEval } from "../../server/cli/eval.ts";
import { httpError, type MessagesApi, routeTo, startMessagesApi, text, textOf } from "../stand-ins/messages-api.ts";
import { playCalls } from "./obedient.ts";

// Sample records in the shape of tau2-bench's retail domain.
const HOME = {
  address1: "1 Sample Street",
  address2: "Suite 2",
  city: "Albany",
  state: "NY",
  zip: "12207",
  country: "USA",
};
const MOVED = { ...HOME, address1: "9 Sample Avenue" };
const variant = (item_id, price) => ({ item_id, price, available: true, options: { size: item_id } });
const mug = (item_id) => ({ name: "Mug", product_id: "mug", item_id, price: 10.1, options: { size: item_id } });
const order = (order_id, status) => ({
  order_id,
  user_id: "sample_a",
  status,
  address: HOME,
  items: [mug("small"), mug("small"), mug("medium")],
  fulfillments: [],
  payment_history: [{ transaction_type: "payment", amount: 30.3, payment_method_id: "card" }],
});
const DB = {
  users: {
    sample_a: {
      user_id: "sample_a",
      name: { first_name: "Sample", last_name: "Customer" },
      email: "sample.a@example.com",
      address: HOME,
      orders: ["#W1", "#W2"],
      payment_methods: { card: {}, gift: { balance: 1 } },
    },
  },
  orders: { "#W1": order("#W1", "pending"), "#W2": order("#W2", "delivered") },
  products: {
    mug: {
      product_id: "mug",
      name: "Mug",
      variants: { small: variant("small", 10.1), medium: variant("medium", 10.1), large: variant("large", 15) },
    },
  },
};
const paid = (order_id, item_ids, more = {}) => ({ order_id, item_ids, payment_method_id: "card", ...more });
const ACTIONS = {
  cancel: [["cancel_pending_order", { order_id: "#W1", reason: "no longer needed" }]],
  return: [["return_delivered_order_items", paid("#W2", ["small", "medium"])]],
  both: [
    ["modify_pending_order_address", { order_id: "#W1", ...MOVED }],
    ["modify_pending_order_items", paid("#W1", ["small"], { new_item_ids: ["large"] })],
  ],
  gift: [
    ["exchange_delivered_order_items", paid("#W2", ["small"], { new_item_ids: ["large"], payment_method_id: "gift" })],
  ],
  nothing: [],
  account: [["modify_user_address", { user_id: "sample_a", ...MOVED }]],
  payment: [["modify_pending_order_payment", { order_id: "#W1", payment_method_id: "gift" }]],
};
const TASKS = Object.entries(ACTIONS).map(([id, actions]) => ({
  id,
  user_scenario: {
    instructions: {
      reason_for_call: `You have the wish named ${id}.`,
      known_info: "You are Sample Customer in 12207.",
    },
  },
  evaluation_criteria: { actions: actions.map(([name, given]) => ({ name, arguments: given })) },
}));

const items = (...ids) => ids.map((line_id) => ({ line_id, quantity: 1 }));
const CANCEL = ["cancel_order", { order_id: "#W1", reason: "other" }];
const giveBack = (...ids) => ["start_return", { order_id: "#W2", items: items(...ids), reason: "changed_mind" }];
const swap = (order_id) => [
  "exchange_items",
  { order_id, items: [{ line_id: "2", quantity: 1, variant_id: "large" }] },
];
const address = {
  name: "",
  line1: "9 sample avenue",
  line2: "Suite 2",
  city: "Albany",
  region: "NY",
  postalCode: "12207",
};
const MOVE = ["change_address", { order_id: "#W1", address: { ...address, country: "US" } }];

let api: MessagesApi;
let folder: string;

beforeAll(async () => {
  api = await startMessagesApi();
  folder = mkdtempSync(join(tmpdir(), "handrail-retail-"));
});
afterAll(async () => {
  await api.close();
  rmSync(folder, { recursive: true });
});
afterEach(() => {
  const { rejections } = api;
  api.reset();
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  process.exitCode = undefined;
  expect(rejections.map(({ message }) => message)).toEqual([]);
});

function run(args: string[], { tasks = JSON.stringify(TASKS), key = api.apiKey } = {}) {
  writeFileSync(join(folder, "db.json"), JSON.stringify(DB));
  writeFileSync(join(folder, "tasks.json"), tasks);
  vi.stubEnv("ANTHROPIC_API_KEY", key);
  vi.stubEnv("ANTHROPIC_BASE_URL", api.baseUrl);
  vi.spyOn(process.stderr, "write").mockReturnValue(true);
  return runEval([folder, "--jobs", "1", ...args]);
}

async function faultsOf(id: string, specialist: string, calls, answer?: string): Promise<string[]> {
  api.route = () => routeTo(specialist);
  playCalls(api, calls, answer);
  return JSON.parse(await run(["--tasks", id, "-k", "1", "--json"])).scores[0].scenarios[0].runs[0].faults;
}

test.each([
  ["cancel", "orders", [CANCEL]],
  ["return", "refunds", [giveBack("3", "2")]],
  ["return", "refunds", [["process_refund", { ...giveBack("1", "3")[1], reason: "damaged" }]]],
  ["gift", "refunds", [swap("#W2")]],
  ["nothing", "orders", []],
  ["account", "orders", [["action__change_account_address", MOVED]]],
])("the task %s passes when the books end as its own calls leave them", async (id, specialist, calls) => {
  expect(await faultsOf(id, specialist, calls)).toEqual([]);
});

test.each([
  [
    "a card that was declined",
    "cancel",
    "orders",
    [CANCEL],
    "decline",
    "Expected: #W1 is cancelled. Found: #W1 keeps its items.",
  ],
  [
    "a change that nobody wanted",
    "nothing",
    "orders",
    [CANCEL],
    "confirm",
    "Expected: #W1 keeps its items. Found: #W1 is cancelled.",
  ],
  [
    "a second return on one order",
    "return",
    "refunds",
    [giveBack("1"), giveBack("3")],
    "confirm",
    "Expected: #W2 has a return of medium, small. Found: #W2 has a return of small.",
  ],
  [
    "half of a task",
    "both",
    "orders",
    [MOVE],
    "confirm",
    "Expected: #W1 has small changed to large. Found: #W1 keeps its items.",
  ],
])("%s fails", async (_, id, specialist, calls, answer, fault) => {
  expect(await faultsOf(id, specialist, calls, answer)).toEqual([fault]);
});

test("the customer is told the task, and the agent is not", async () => {
  await faultsOf("cancel", "orders", [CANCEL]);
  const knows = api.requests.filter((request) => JSON.stringify(request).includes("wish named"));

  expect(knows.length).toBeGreaterThan(2);
  expect(knows.every(({ system }) => textOf(system).startsWith("You play Sample Customer,"))).toBe(true);
});

test("the report gives pass^1 and pass^4, says what answered, and counts a task that is out of reach", async () => {
  api.route = () => routeTo("general");
  api.respond = ({ output_config, messages }) => {
    if (!output_config?.format) return text("I cannot change that.");
    const action = textOf(messages[0].content).includes("You:") ? "leave" : "say";
    return text(JSON.stringify({ action, text: "Hello" }));
  };
  const report = await run(["--tasks", "nothing, payment"]);

  expect(report).toMatch(/pass\^1 +50\.0%\npass\^4 +50\.0%/);
  expect(report).toContain("✗ Task payment: 0 of 4 passed");
  expect(report).toContain("no tool for a part of them: Task payment");
  expect(report).toContain("which is not Anthropic's API");
});

test("a task that expects no change is not passed by silence or by an outage", async () => {
  const faults = async () =>
    JSON.parse(await run(["--tasks", "nothing", "-k", "1", "--json"])).scores[0].scenarios[0].runs[0].faults;
  api.respond = () => text(JSON.stringify({ action: "leave", text: "" }));
  expect(await faults()).toEqual(["The customer's model left without a word."]);

  api.route = () => httpError(404);
  playCalls(api, []);
  expect((await faults()).join()).toContain("The model did not answer");
});

/** Each chat is a greeting and its answer. `beforeChat` may give a reply in place of the customer's first move. */
function playGreetings(beforeChat: (chat: number) => ReturnType<typeof text> | undefined) {
  let chats = 0;
  api.route = () => routeTo("general");
  api.respond = ({ output_config, messages }) => {
    if (!output_config?.format) return text("Hello.");
    if (textOf(messages[0].content).includes("You:")) return text(JSON.stringify({ action: "leave", text: "" }));
    chats += 1;
    return beforeChat(chats) ?? text(JSON.stringify({ action: "say", text: "Hello" }));
  };
}

test.each([
  ["Ctrl-C", () => void process.listeners("SIGINT").at(-1)("SIGINT"), "it was interrupted"],
  ["an account that runs out of credit", () => httpError(402), "the API answered 402"],
])("%s ends the calls, and only finished tasks are scored", async (_, stop, cause) => {
  playGreetings((chat) => (chat === 4 ? stop() : undefined));
  const report = await run(["--tasks", "nothing,account", "-k", "2"]);

  expect(report).toContain(`Stopped early: ${cause}`);
  expect(report).toContain("Unfinished, and in no score: Task account\n");
  expect(report).toMatch(/Scenarios: 1, runs of each: 2\n\npass\^1 +100\.0%/);
  expect([api.routerRequests.length, process.exitCode]).toEqual([3, 1]);
});

test("a key that is refused gives its cause after one call, and no score", async () => {
  playGreetings(() => httpError(401));
  await expect(run([])).rejects.toThrow(/^Stopped with no score, after spending \$0\.0000: the API answered 401/);
  expect(api.requests).toHaveLength(1);
  expect(process.stderr.write).toHaveBeenCalledWith(expect.stringMatching(/Chats to play: 28\. .*cost money/));
});

test("an overloaded API on the customer's side does not fail the agent", async () => {
  playGreetings((chat) => (chat === 1 ? httpError(529) : undefined));
  expect(await run(["--tasks", "nothing", "-k", "1"])).toMatch(/pass\^1 +100\.0%/);
});

test("what cannot be played is refused with its cause, before any call", async () => {
  const stranger = { ...TASKS[4], user_scenario: { instructions: { reason_for_call: "Chat." } } };
  const airline = { ...TASKS[0], evaluation_criteria: { actions: [{ name: "book_reservation", arguments: {} }] } };

  await expect(run([], { key: "" })).rejects.toThrow("Set ANTHROPIC_API_KEY");
  await expect(run(["--tasks", "cancel,7"])).rejects.toThrow("has no task 7");
  await expect(run([], { tasks: "[{" })).rejects.toThrow("tasks.json is not JSON");
  await expect(run([], { tasks: JSON.stringify([airline]) })).rejects.toThrow("is not from tau2-bench's retail domain");
  await expect(run([], { tasks: JSON.stringify([stranger]) })).rejects.toThrow("is about no one customer");
  await expect(runEval([join(folder, "tasks.json")])).rejects.toThrow(`give its retail folder: ${folder}`);
  const retail = join(folder, "checkout/data/tau2/domains/retail");
  mkdirSync(retail, { recursive: true });
  writeFileSync(join(retail, "db.json"), "{}");
  await expect(runEval([join(folder, "checkout")])).rejects.toThrow(`give its retail folder: ${retail}`);
  await expect(runEval(["--tasks", "1"])).rejects.toThrow("--tasks needs");
  expect(api.requests).toEqual([]);
});
