import { expect, test } from "vitest";
import { parse } from "yaml";
import { scenarioSchema } from "../../../schema/config/scenario.ts";
import { runScenario } from "../../../server/eval/scenarios/run.ts";
import { memoryStages } from "../../../server/runtime/node/stage.ts";
import { ofType } from "../../support/customer.ts";
import { succeeded } from "../../support/http.ts";
import { SUBSCRIPTIONS, useOwnShop, usualActions } from "../../support/own-shop.ts";

const shop = await useOwnShop({
  model: false,
  declare: (erp) => [
    ...usualActions(erp),
    ...["a", "b", "c", "d"].map((letter) => erp.declare(`service_${letter}`)),
    erp.declare("set_newsletter", {
      input: { wanted: { type: "boolean" }, every: { type: "string", enum: ["week", "month"] } },
    }),
  ],
});
const { erp, handrail, staff } = shop;
const fill = (chat, values) => chat.say("Filled in", { type: "form", values });

test("a guest finds it in the menu, verifies, fills in the form and confirms", async () => {
  const { email } = await shop.customer();
  const chat = await handrail.chat();
  await chat.say("menu");
  await chat.tap("Other services");
  expect(ofType(await chat.tap("Pause subscription"), "verification_required")).toHaveLength(1);
  expect(erp.requests).toEqual([]);
  await chat.verify(email);
  expect((await chat.last("message")).prompt).toMatchObject({
    type: "form",
    fields: [
      { name: "subscription", label: "Subscription", options: SUBSCRIPTIONS },
      { name: "months", type: "integer", minimum: 1, maximum: 3 },
    ],
  });

  for (const [values, cause] of [
    [{ subscription: "sub_9", months: "2" }, "“Subscription”. Pick one from the list."],
    [
      { subscription: "sub_1", months: "1,5" },
      "“Months”. It must be a whole number. The lowest is 1. The highest is 3.",
    ],
  ] as const) {
    expect(ofType(await fill(chat, values), "proposal")).toEqual([]);
    expect((await chat.last("message")).prompt).toMatchObject({
      problem: `Please check what you entered for ${cause}`,
    });
  }
  await fill(chat, { subscription: "sub_2", months: "２" });
  await chat.confirm();
  expect(erp.runs).toMatchObject([{ customer: { email }, input: { subscription: "sub_2", months: 2 } }]);
});

test("the list has pages, and a yes or no is sent as a boolean", async () => {
  const { chat } = await shop.customer();
  await chat.say("menu");
  await chat.tap("Other services");
  await chat.tap("Show more");
  await chat.tap("Set newsletter");
  await fill(chat, { wanted: "false", every: "month" });
  expect((await chat.last("proposal")).rows.items.map(({ text }) => text)).toContain("Wanted: No");
  await chat.confirm();
  expect(erp.runs).toMatchObject([{ input: { wanted: false, every: "month" } }]);
});

test("typed words make no card until a tap", async () => {
  const { chat, order } = await shop.customer();
  expect(ofType(await chat.say(`Could you send me the invoice for order ${order.id}`), "proposal")).toEqual([]);
  await chat.tap("Continue");
  expect(await chat.last("proposal")).toMatchObject({ actionId: "send_invoice", orderId: order.id });
});

test("a form that was not asked for does nothing, and an action that is off is not offered", async () => {
  const { chat } = await shop.customer();
  expect(ofType(await fill(chat, { subscription: "sub_1", months: 1 }), "proposal")).toEqual([]);
  await staff.changePolicy({ actions: { cash_points: "off" } });
  expect(ofType(await chat.say("Cash points", { type: "choices", value: "own:cash_points" }), "proposal")).toEqual([]);
  expect(erp.requests).toEqual([]);
});

test("asking again says where the request stands, and a shop that is down can be tried again", async () => {
  await staff.changePolicy({ actions: { cash_points: "review" } });
  const { chat } = await shop.customer();
  erp.answers.quote = () => ({ status: 401 });
  await chat.say("Cash points");
  erp.reset();
  await chat.tap("Try again");
  await chat.confirm();
  await chat.say("Cash points");
  expect((await chat.last("message")).text).toContain(
    "Cash points ($12.00): our team has your request and has yet to decide.",
  );
});

test("a chat is saved as a scenario without the shop's address or what was typed, and replays", async () => {
  const { chat } = await shop.customer();
  await chat.say("Register warranty");
  await chat.say("Serial: PRIVATE-77", { type: "form", values: { serial: "PRIVATE-77" } });
  await chat.confirm();
  const { yaml } = await succeeded(staff.post(`/v1/chats/${chat.id}/scenario`));
  expect(yaml).not.toMatch(/PRIVATE|127\.0\.0\.1|Bearer/);
  const scenario = scenarioSchema.parse(parse(yaml));
  expect(scenario.expect.ledger).toMatchObject([
    { kind: "custom", actionId: "register_warranty", input: { serial: "Sample" } },
  ]);
  const setup = { policy: shop.policy, model: null, customerModel: "", openStage: memoryStages(null, []) };
  expect((await runScenario(scenario, "specialists", setup)).faults).toEqual([]);
  scenario.actions[0].answers = "failed";
  expect((await runScenario(scenario, "specialists", setup)).faults).not.toEqual([]);
  expect(erp.runs).toHaveLength(1);
});

test("new values are not taken for sent while an earlier request is pending", async () => {
  erp.answers.run = () => ({ body: { id: "1", status: "pending" } });
  const { chat } = await shop.customer();
  async function askFor(months: string) {
    await chat.say("menu");
    await chat.tap("Other services");
    await chat.tap("Pause subscription");
    return ofType(await fill(chat, { subscription: "sub_1", months }), "message").at(-1).text;
  }
  await askFor("1");
  expect(ofType(await chat.confirm(), "receipt").at(-1).rows.next).toContain("Months: 1");
  expect(await askFor("3")).toMatch(/this one has not been sent.*Months: 1/s);
  expect(erp.runs).toHaveLength(1);
});
