import { expect, it } from "vitest";
import { maskCardNumbers } from "../../server/normalize/card-numbers.ts";
import { routeTo, text } from "../stand-ins/messages-api.ts";
import { useScriptedShop } from "../support/scripted-shop.ts";

const shop = useScriptedShop();

it.each([
  ["4242424242424242", "•••• 4242"],
  ["Use 4111 1111 1111 1111, please", "Use •••• 1111, please"],
  ["5555-5555-5555-4444 12 28", "•••• 4444 12 28"],
  ["order 1001 3782 822463 10005", "order 1001 •••• 0005"],
  ["2223003122003222\n6011111111111117", "•••• 3222\n•••• 1117"],
  ["カードは４２４２４２４２４２４２４２４２です、注文１００１", "カードは•••• 4242です、注文１００１"],
  ["٤٢٤٢ ٤٢٤٢ ٤٢٤٢ ٤٢٤٢", "•••• 4242"],
])("masks %j", (typed, masked) => {
  expect(maskCardNumbers(typed)).toBe(masked);
});

it.each([
  "4242 4242 4242 4241",
  "9400 4242 4242 4242 4242 00",
  "1Z4242424242424242",
  "#4242424242424242",
  "+1 555 010 0199 on 2026-12-25",
])("leaves %j alone", (typed) => {
  expect(maskCardNumbers(typed)).toBe(typed);
});

it("keeps a card number from the log, the model, the trace and the ticket", async () => {
  const { chat } = await shop.customer();
  shop.model.scriptRouter(routeTo("general"));
  shop.model.script(text("Please never share a card number here."));
  await chat.say("Pay it back to 4111 1111 1111 1111", { type: "choices", value: "4111 1111 1111 1111" });
  await chat.escalate();
  const transcript = await shop.handrail.staff.get(`/v1/conversations/${chat.id}/transcript`);
  const kept = JSON.stringify([transcript.body, shop.model.requests, await shop.handrail.staff.ticketOf(chat.id)]);
  expect(kept).toContain("•••• 1111");
  expect(kept).not.toContain("4111 1111");
});
