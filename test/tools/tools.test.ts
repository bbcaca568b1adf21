import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { isRead, toolDefinitions } from "../../server/tools/registry.ts";
import { CUSTOMER_A, CUSTOMER_B, daysAgo, sampleLine, sampleOrder, verifiedCustomer } from "../support/orders.ts";
import { startTools } from "../support/tools.ts";

const NOW = Date.parse("2026-11-20T15:00:00Z");
const older = Array.from({ length: 30 }, (_, i) =>
  sampleOrder({ id: `${500 + i}`, placedAt: daysAgo(60 + i, NOW) }, NOW),
);
const tools = await startTools(NOW, [
  {
    orders: [
      sampleOrder({}, NOW),
      sampleOrder({ id: "1002", lines: [sampleLine({ id: "7" })] }, NOW),
      sampleOrder({ id: "1003", lines: [sampleLine({ price: "about 20" })], total: "20.00" }, NOW),
      sampleOrder({ id: "1004" }, NOW),
      sampleOrder({ id: "2001", email: CUSTOMER_B }, NOW),
      ...older,
    ],
  },
  { config: { id: "outlet" }, orders: [sampleOrder({ id: "1004" }, NOW)] },
]);
const { call, apis, context } = tools;
afterAll(tools.close);
beforeEach(() => {
  for (const api of apis) api.reset();
});

const refund = { order_id: "#1001", items: [{ line_id: "L1", quantity: 1 }], reason: "damaged" };

describe("definitions", () => {
  const { policy } = context;
  const [orders, refunds] = policy.specialists;

  test("hold only the specialist's tools, whatever their order in the policy", () => {
    const definitions = toolDefinitions(orders, policy);
    expect(definitions.map(({ name }) => name).sort()).toEqual(
      [...orders.tools, "read_article", "report_unanswered", "withdraw_card"].sort(),
    );
    expect(toolDefinitions({ ...orders, tools: orders.tools.toReversed() }, policy)).toEqual(definitions);
  });

  test("require every field but those that page and the goods' state, and offer no amount", () => {
    for (const { input_schema } of toolDefinitions(refunds, policy)) {
      expect(input_schema.required ?? []).toEqual(
        Object.keys(input_schema.properties).filter(
          (name) =>
            ![
              "condition",
              "search",
              "page",
              "from_line",
              "card",
              "ticket",
              "chargeback",
              "more_to_do",
              "reply",
            ].includes(name),
        ),
      );
      expect(input_schema.properties).not.toHaveProperty("amount");
    }
  });

  test("offer a transfer to the other specialists only", async () => {
    const transfer = (all) => toolDefinitions(refunds, all).find(({ name }) => name === "transfer_to_specialist");
    expect(transfer(policy).input_schema.properties).toMatchObject({ specialist: { enum: ["orders", "general"] } });
    expect(transfer({ ...policy, specialists: [refunds] })).toBeUndefined();
    const send = (specialist) => call("transfer_to_specialist", { specialist, brief: "Where is 1001?" });
    expect((await send("refunds")).output.error.code).toBe("invalid_input");
    expect((await send("Orders")).effects).toEqual([
      { type: "transfer", specialist: "orders", brief: "Where is 1001?" },
    ]);
  });

  test("count as reads only the calls that propose and end nothing", () => {
    expect(
      ["lookup_order", "process_refund", "escalate_to_human", "nope"].map((name) => isRead(name, new Map())),
    ).toEqual([true, false, false, false]);
  });
});

test("get_customer shows a stranger the form, without an error", async () => {
  const stranger = await call("get_customer", { email: CUSTOMER_B }, { customer: null });
  expect(stranger).toMatchObject({
    isError: false,
    output: { verified: false },
    effects: [{ type: "require_verification" }],
  });
  expect((await call("get_customer")).output).toMatchObject({ verified: true, email: CUSTOMER_A });
});

describe("orders", () => {
  test("come as a short page with the total, and older ones stay in reach", async () => {
    const { output } = await call("list_orders");
    expect([output.orders.length, output.totalOrders]).toEqual([10, 35]);
    expect((await call("lookup_order", { order_id: 529 })).output.orderId).toBe("529");
  });

  test("are never said to be none while a source is down", async () => {
    apis[1].down = true;
    const [some, none] = await Promise.all([
      call("list_orders"),
      call("list_orders", {}, { customer: verifiedCustomer("sample.c@example.com") }),
    ]);
    expect(some.output.complete).toBe(false);
    expect(some.output.warnings[0]).toContain('"outlet" did not answer');
    expect(none.output.error).toMatchObject({ code: "source_unavailable", retryable: true });
  });

  test("with one number in two sources are told apart by source", async () => {
    const { error } = (await call("lookup_order", { order_id: "1004" })).output;
    expect(error).toMatchObject({ code: "ambiguous_order", message: expect.stringContaining("outlet:1004") });
    expect((await call("lookup_order", { order_id: "outlet:1004" })).output.source).toBe("outlet");
  });

  test("show what earlier refunds have left", async () => {
    apis[0].refundElsewhere("1001", 2000, [{ id: "L1", quantity: 1 }]);
    expect((await call("lookup_order", { order_id: "1001" })).output).toMatchObject({
      remaining: { minor: 5500 },
      refunds: [{ status: "succeeded", amount: { text: "$20.00" } }],
      lines: [
        { id: "L1", claimable: 1 },
        { id: "L2", claimable: 1 },
      ],
    });
  });
});

describe("refunds", () => {
  test("are proposed at code's amount, and nothing is written", async () => {
    const run = await call("process_refund", { ...refund, amount: 9999 });
    expect(run.output).toMatchObject({ state: "awaiting_confirmation", amount: { minor: 2000 }, needsReview: true });
    expect(run.output.next).toMatch(/^Nothing has happened yet.*sends it to staff/);
    expect(run.effect("propose")).toMatchObject({ assessment: { action: { amount: { minor: 2000 } } } });
    expect(apis[0].writes).toEqual([]);
  });

  test("take numeric ids, and a quote proposes nothing", async () => {
    const run = await call("quote_refund", { order_id: 1002, items: [{ line_id: 7, quantity: 1 }], reason: "Damaged" });
    expect(run.output).toMatchObject({ state: "quoted", amount: { text: "$20.00" } });
    expect(run.effect("propose")).toBeUndefined();
  });

  test("say so when they become a return", async () => {
    const run = await call("process_refund", { ...refund, reason: "changed_mind" });
    expect([run.output.kind, run.effect("propose").remarks]).toEqual(["return", ["fixed.returnFirst"]]);
  });

  test.each([
    [{ items: [{ line_id: "L1", quantity: -1 }] }, "items.0.quantity"],
    [{ items: [{ line_id: "L9", quantity: 1 }] }, 'no line "L9"'],
    [{ reason: undefined }, "reason"],
  ])("name the fault in %j", async (change, fault) => {
    const { error } = (await call("process_refund", { ...refund, ...change })).output;
    expect(error).toMatchObject({ code: "invalid_input", message: expect.stringContaining(fault) });
  });

  test.each([
    ["an amount is unreadable", "1003", "automatic"],
    ["the policy is answer_only", "1001", "answer_only"],
  ] as const)("go to a person when %s", async (_why, order_id, mode) => {
    const run = await call("process_refund", { ...refund, order_id }, { policy: { ...context.policy, mode } });
    expect(run.effect("propose")).toBeUndefined();
    expect(run.effect("refer")).toMatchObject({
      escalation: { reason: "needs_approval", order: { number: order_id }, lines: [{ id: "L1", quantity: 1 }] },
    });
  });
});

test("search_knowledge cites what it finds, and says when it finds nothing", async () => {
  tools.articles.save({ id: "care", title: "Teapot care", url: null, body: "Wash the teapot by hand." });
  const found = await call("search_knowledge", { query: "wash teapot" }, { customer: null });
  expect(found.effect("cite")).toEqual({ type: "cite", citations: [{ id: "care", title: "Teapot care", url: null }] });
  expect((await call("search_knowledge", { query: "zeppelin" })).output.next).toContain("No article matches");
});

describe("escalate_to_human", () => {
  const handoff = {
    reason: "policy_gap",
    root_cause: "Charged twice",
    recommended_action: { type: "refund", summary: "Refund the second charge" },
    items: refund.items,
  };

  test("attaches only the verified customer's own order, and does not tell", async () => {
    const own = await call("escalate_to_human", { ...handoff, order_id: "1001" });
    expect(own.effect("refer")).toMatchObject({ escalation: { order: { number: "1001" }, lines: [{ id: "L1" }] } });
    for (const run of [
      await call("escalate_to_human", handoff),
      await call("escalate_to_human", { ...handoff, order_id: "2001" }),
      await call("escalate_to_human", { ...handoff, order_id: "1001" }, { customer: null }),
    ]) {
      expect(run.output).toEqual(own.output);
      expect(run.effects).toMatchObject([{ type: "refer", escalation: { order: null, lines: null } }]);
    }
  });

  test.each([
    [{ root_cause: "..." }, "root_cause", { rootCause: null }],
    [{ root_cause: undefined }, "root_cause", { rootCause: null }],
    [{ recommended_action: undefined }, "recommended_action", { rootCause: "Charged twice", recommendation: null }],
    [
      { recommended_action: { type: "refund", summary: " " } },
      "summary",
      { recommendation: { type: "refund", summary: null } },
    ],
  ])("sends %j back once, then takes it", async (change, named, escalation) => {
    const first = await call("escalate_to_human", { ...handoff, ...change });
    expect(first.output.error).toMatchObject({ code: "invalid_input", message: expect.stringContaining(named) });
    expect(first.effects).toMatchObject([{ type: "handoff_returned", escalation }]);
    const second = await call("escalate_to_human", { ...handoff, ...change }, { handoffReturned: true });
    expect(second.effects).toMatchObject([{ type: "refer", escalation }]);
  });

  test.each(["Lid cracked", "Paket nie angekommen", "二重に請求された"])(
    "takes the short diagnosis %s",
    async (root_cause) => {
      const run = await call("escalate_to_human", { ...handoff, root_cause });
      expect(run.effects).toMatchObject([{ type: "refer", escalation: { rootCause: root_cause } }]);
    },
  );

  test.each(["customer_request", "sensitive"])("gives staff the whole chat for %s", async (reason) => {
    expect((await call("escalate_to_human", { ...handoff, reason })).effects).toMatchObject([{ type: "escalate" }]);
  });
});
