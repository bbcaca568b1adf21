import { expect, test } from "vitest";
import { call } from "../../stand-ins/messages-api.ts";
import { ofType } from "../../support/customer.ts";
import { useOwnShop, usualActions } from "../../support/own-shop.ts";

const shop = await useOwnShop({
  declare: (erp) => [
    ...Array.from({ length: 194 }, (_, index) =>
      erp.declare(`service_${index}`, { input: { note: { type: "string" } } }),
    ),
    ...usualActions(erp),
    erp.declare("top_up", {
      input: { amount: { type: "integer", description: "Points" }, status: { type: "string" } },
    }),
  ],
});
const { ask, model, staff, erp } = shop;
const [orders, ...others] = shop.policy.specialists;
const holding = (isKept: (tool: string) => boolean) =>
  staff.changePolicy({ specialists: [{ ...orders, tools: orders.tools.filter(isKept) }, ...others] });

test("200 actions make no larger requests than 20", async () => {
  const sizes = async () => {
    await (await shop.customer()).chat.say("Hello");
    return [model.routerRequests, model.specialistRequests].map(
      (all) => JSON.stringify([all.at(-1).system, all.at(-1).tools]).length,
    );
  };
  const many = await sizes();
  expect(model.specialistRequests.at(-1).tools.filter(({ name }) => name.startsWith("action__"))).toEqual([]);
  await holding((tool) => !tool.startsWith("action__") || /service_1?\d$/.test(tool));
  expect(many).toEqual(await sizes());
});

test("a tool is found by its words, with its schema untouched, and called through the same hooks", async () => {
  const { chat } = await shop.customer();
  expect((await ask(chat, "find_shop_tool", { query: "pausing subscriptions" })).tools[0].name).toBe(
    "action__pause_subscription",
  );
  const [found] = (await ask(chat, "find_shop_tool", { query: "top up" })).tools;
  expect(JSON.parse(found.input).properties).toMatchObject({ amount: { type: "integer" }, status: { type: "string" } });

  await ask(chat, "use_shop_tool", { name: found.name, input: { amount: 5, status: "gold" } });
  await chat.confirm();
  expect(erp.runs).toMatchObject([{ id: "top_up", input: { amount: 5, status: "gold" } }]);
  const { trace } = (await staff.get(`/v1/conversations/${chat.id}/transcript`)).body;
  const { hooks } = trace.find(({ tool }) => tool === "action__top_up");
  expect(hooks.map(({ hook }) => hook)).toEqual(expect.arrayContaining(["allow-list", "verified"]));
});

test("with no word in common it gets every name", async () => {
  const { names } = await ask((await shop.customer()).chat, "find_shop_tool", { query: "Rechnung" });
  expect(names.split(" ")).toHaveLength(200);
});

test("the allow-list holds for what is found and for what is called", async () => {
  await holding((tool) => tool !== "action__cash_points");
  const { chat, order } = await shop.customer();
  expect(JSON.stringify(await ask(chat, "find_shop_tool", { query: "cash points" }))).not.toContain("cash_points");
  const refund = { order_id: order.id, items: [{ line_id: "L1", quantity: 1 }], reason: "damaged" };
  for (const [name, input] of [
    ["action__cash_points", {}],
    ["process_refund", refund],
  ] as const) {
    expect((await ask(chat, "use_shop_tool", { name, input })).error.code).toBe("not_allowed");
  }
  expect((await ask(chat, "use_shop_tool", { name: "use_shop_tool", input: {} })).error.code).toBe("invalid_input");
  expect(await chat.last("proposal")).toBeUndefined();
});

test("the gate holds for a stranger", async () => {
  model.script(call("use_shop_tool", { name: "action__cash_points", input: {} }));
  expect(ofType(await (await shop.handrail.chat()).say("My points"), "verification_required")).toHaveLength(1);
  expect(erp.requests).toEqual([]);
});
