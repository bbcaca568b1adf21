// What a customer hears of a return that comes in parts, with a model and without.
import { expect, test } from "vitest";
import { call, routeTo, text } from "../stand-ins/messages-api.ts";
import { ofType } from "../support/customer.ts";
import { startHandrail } from "../support/handrail.ts";
import { succeeded } from "../support/http.ts";
import { sampleOrder } from "../support/orders.ts";
import { lastResults, useScriptedShop } from "../support/scripted-shop.ts";

const rules = [
  { name: "Fee", when: { conditions: ["opened", "used"] }, restockingFee: "15%" },
  { name: "Back first", when: {}, then: "return_first" },
];
const oneMug = { lines: [{ id: "L1", quantity: 1 }] };
const shop = useScriptedShop({ policy: { refunds: { rules } } });

async function onReturn({ staff }, verb, body) {
  const [{ id }] = (await succeeded(staff.get("/v1/returns"))).items;
  await succeeded(staff.post(`/v1/returns/${id}/${verb}`, body));
}

async function returnMugs(condition) {
  const { order, chat } = await shop.customer();
  const input = { order_id: order.id, items: [{ line_id: "L1", quantity: 2 }], reason: "changed_mind", condition };
  shop.model.scriptRouter(routeTo("refunds"));
  shop.model.script(call("process_refund", input));
  await chat.say("I want to send the mugs back");
  await chat.confirm();
  return { order, steps: JSON.stringify((await chat.last("receipt")).rows.steps) };
}

test("the steps warn of a fee only where staff could find a dearer state", async () => {
  expect((await returnMugs("unopened")).steps).toContain("a restocking fee can lower what you get back");
  expect((await returnMugs("used")).steps).not.toContain("restocking fee");
});

test("in a later chat the model is told what was closed, and why", async () => {
  const { order } = await returnMugs("unopened");
  await onReturn(shop.handrail, "receive", oneMug);
  await onReturn(shop.handrail, "cancel", { reason: "You are keeping one." });
  shop.model.scriptRouter(routeTo("refunds"));
  shop.model.script(call("lookup_order", { order_id: order.id }), text("Let me explain."));
  await (await shop.handrail.signedIn(order.email)).say("Why was my return closed?");
  const [{ requests }] = shop.model.requests.flatMap(lastResults).slice(-1);
  expect(requests).toMatchObject([
    { customerWasTold: expect.stringMatching(/no longer waiting for: 1 × Sample mug.*You are keeping one/) },
  ]);
});

test("guided mode says that a part has come and what it got", async ({ onTestFinished }) => {
  const order = sampleOrder();
  const handrail = await startHandrail({ orders: [order] });
  onTestFinished(handrail.close);
  const chat = await handrail.signedIn(order.email);
  await chat.say(`I need a refund for order ${order.id}`);
  await chat.pick({ L1: 2 });
  await chat.tap("I changed my mind");
  await chat.confirm();
  await onReturn(handrail, "receive", oneMug);
  const answers = ofType(await chat.say("Where is my refund?"), "message").map((message) => message.text);
  expect(answers.join()).toMatch(/is open.*Part of it arrived on.*A refund of \$20.00 was issued.*1 × Sample mug/s);
});
