import { expect, test } from "vitest";
import { toolDefinitions } from "../../server/tools/registry.ts";
import { call, routeTo } from "../stand-ins/messages-api.ts";
import { startHandrail } from "../support/handrail.ts";
import { daysAgo, sampleLine, sampleOrder } from "../support/orders.ts";
import { lastResults, refundCall, useScriptedShop } from "../support/scripted-shop.ts";
import { startTools } from "../support/tools.ts";

const shop = useScriptedShop();
const BOUND = 40_000;

function manyLines(count: number, padding = "") {
  const name = (n: number) => (n === 250 ? "Crème jug" : `Sample part ${n}`) + padding;
  return Array.from({ length: count }, (_, n) => sampleLine({ id: `L${n + 1}`, name: name(n + 1), price: "3.00" }));
}

test("the agent finds line 250 of 300, quotes it and refunds it", async () => {
  const { chat, order } = await shop.customer({ lines: manyLines(300) });
  const asked = { order_id: order.id, items: [{ line_id: "L250", quantity: 1 }], reason: "damaged" };
  shop.model.scriptRouter(routeTo("refunds"));
  shop.model.script(
    call("lookup_order", { order_id: order.id }),
    call("lookup_order", { order_id: order.id, search: "CREME" }),
    call("quote_refund", asked),
    refundCall(order.id, { line: "L250" }),
  );
  await chat.say("The jug arrived broken");
  const [first, found, quote] = shop.model.requests.flatMap(lastResults);
  expect(first.warnings.join()).toContain("This order has 300 lines");
  expect(found.lines).toMatchObject([{ id: "L250", position: 250, claimable: 1 }]);
  expect(quote).toMatchObject({ state: "quoted", amount: "$3.00" });
  await chat.confirm();
  expect(shop.handrail.orderApi.paidBack(order.id)).toBe(300);
});

test("guided mode offers line 250 of 300, and refunds it", async ({ onTestFinished }) => {
  const order = sampleOrder({ lines: manyLines(300) });
  const handrail = await startHandrail({ orders: [order] });
  onTestFinished(handrail.close);
  const chat = await handrail.signedIn(order.email);
  await chat.say("I want a refund");
  expect((await chat.last("message")).prompt.lines).toHaveLength(300);
  await chat.pick({ L250: 1 });
  await chat.tap("Damaged or faulty");
  expect(await chat.last("proposal")).toMatchObject({ lines: [{ id: "L250" }], amount: { minor: 300 } });
});

test.for(["", " x".repeat(400)])("paging reaches every line, each result bounded (%#)", async (padding, context) => {
  const tools = await startTools(Date.now(), [{ orders: [sampleOrder({ lines: manyLines(300, padding) })] }]);
  context.onTestFinished(async () => void (await tools.close()));
  const seen: number[] = [];
  while (seen.length < 300) {
    const { output } = await tools.call("lookup_order", {
      order_id: "1001",
      from_line: String((seen.at(-1) ?? 0) + 1),
    });
    expect(JSON.stringify(output).length).toBeLessThan(BOUND);
    expect(output.lines).not.toEqual([]);
    seen.push(...output.lines.map(({ position }) => position));
  }
  expect(seen).toEqual(Array.from({ length: 300 }, (_, n) => n + 1));
});

test("any of 500 orders is reached, even behind ten very long ones, and the new inputs are optional", async (context) => {
  const orders = Array.from({ length: 500 }, (_, n) =>
    sampleOrder({
      id: String(5000 + n),
      placedAt: daysAgo(n + 7),
      ...(n < 10 && { lines: manyLines(300, " x".repeat(90)) }),
    }),
  );
  orders[470].lines[0].name = "Sample sundial";
  const tools = await startTools(Date.now(), [{ orders }]);
  context.onTestFinished(async () => void (await tools.close()));
  const listed = async (input: object) => (await tools.call("list_orders", input)).output.orders;

  expect((await listed({})).map(({ moreItems }) => moreItems)).toEqual(Array(10).fill(290));
  expect((await listed({ search: "jug" }))[0].items[0]).toContain("Crème jug");
  expect((await listed({ page: "50" })).at(-1).orderId).toBe("5499");
  expect(await listed({ search: "sundial" })).toMatchObject([{ orderId: "5470" }]);
  expect((await tools.call("lookup_order", { order_id: "5499" })).output.orderId).toBe("5499");

  const { policy } = tools.context;
  const reader = { ...policy.specialists[0], tools: ["list_orders", "lookup_order"] };
  expect(toolDefinitions(reader, policy).map(({ input_schema }) => input_schema.required)).toEqual([
    undefined,
    ["order_id"],
  ]);
});
