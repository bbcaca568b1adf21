import { expect, test } from "vitest";
import { findRepeats } from "../../server/conversation/turn/repeats.ts";
import { call, httpError, routeTo, text } from "../stand-ins/messages-api.ts";
import { lastResults, useScriptedShop } from "../support/scripted-shop.ts";

const shop = useScriptedShop();
const list = call("list_orders");
const errors = () => shop.model.specialistRequests.flatMap(lastResults).map(({ error }) => error?.message);

async function turn(...replies) {
  const { chat } = await shop.customer();
  shop.model.scriptRouter(routeTo("orders"));
  shop.model.script(...replies);
  await chat.say("My orders?");
  return chat;
}

test("a repeated call is refused, and may be made again in the next turn", async () => {
  const chat = await turn(list, list, text("One order."));
  shop.model.script(list, text("Still one."));
  await chat.say("And now?");
  expect(errors()).toEqual([undefined, expect.stringContaining("already made"), undefined]);
});

test("repeating it after being told is a handoff", async () => {
  const chat = await turn(list, list, list);
  expect((await shop.handrail.staff.ticketOf(chat.id)).handoff.rootCause).toContain(
    "kept listing the customer's orders over and over",
  );
});

test("the fallback model may make a call whose result it has not seen", async () => {
  await turn(list, httpError(404), list, text("One order."));
  expect(errors()).toEqual([undefined, undefined]);
});

test("a retryable failure allows one retry, whatever the order of the keys", () => {
  const use = (id, input) => ({ type: "tool_use" as const, id, name: "lookup_order", input });
  const content = JSON.stringify({ error: { message: "Down", retryable: true } });
  const failed = (id) => [
    { role: "assistant", content: [use(id, { a: 1, b: 2 })] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: id, is_error: true, content }] },
  ];
  const open = [use("again", { b: 2, a: 1 }), use("other", { a: 2, b: 2 })];
  const after = (earlier) => findRepeats([...earlier, { role: "assistant", content: open }], open).ids;
  expect(after(failed("1"))).toEqual([]);
  expect(after([...failed("1"), ...failed("2")])).toEqual(["again"]);
});
