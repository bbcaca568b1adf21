import { afterAll, expect, test } from "vitest";
import { ofType } from "../support/customer.ts";
import { startHandrail } from "../support/handrail.ts";
import { shopAssistant } from "./shop-assistant.ts";

const handrail = await startHandrail({ demo: true, model: shopAssistant });
afterAll(async () => {
  await handrail.close();
  expect(handrail.model.rejections).toEqual([]);
});

async function verifiedChat(opening: string) {
  const chat = await handrail.chat();
  await chat.say(opening);
  await chat.verify("sample-a@example.com");
  return chat;
}

test("asks for the order and the reason, and transfers what is not its own", async () => {
  const chat = await verifiedChat("I need a refund");
  expect((await chat.last("message")).text).toContain("1006");
  await chat.say("1006");
  expect(ofType(await chat.say("I changed my mind"), "proposal")).toMatchObject([{ orderId: "1006", kind: "return" }]);
  expect(ofType(await chat.say("Where is order 1007?"), "order")).toMatchObject([{ order: { status: "paid" } }]);
  const late = await chat.say("Refund order 1005, it is broken");
  expect(ofType(late, "proposal")).toMatchObject([{ orderId: "1005", needsReview: true }]);
});

test("takes a change of mind about an unshipped order to cancelling", async () => {
  const chat = await verifiedChat("Refund order 1007, I changed my mind");
  expect(await chat.last("proposal")).toMatchObject({ orderId: "1007", kind: "cancel" });
});

test("serves two concerns in one message", async () => {
  const chat = await verifiedChat("Where is order 1002? Also refund 2 mugs from order 1001, they are cracked");
  expect((await chat.last("order")).order.orderId).toBe("1002");
  expect(await chat.last("proposal")).toMatchObject({ orderId: "1001", amount: { minor: 2800 } });
});
