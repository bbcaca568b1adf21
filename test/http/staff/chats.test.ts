import { expect, test } from "vitest";
import { pageOf } from "../../../schema/api/staff.ts";
import { chatSummarySchema } from "../../../server/shop/chats/chat-index.ts";
import { aloud, httpError, routeTo, stall, text, textOf } from "../../stand-ins/messages-api.ts";
import { ofType } from "../../support/customer.ts";
import { succeeded } from "../../support/http.ts";
import { refundCall, typesOf, useScriptedShop } from "../../support/scripted-shop.ts";

const shop = useScriptedShop();

const read = (path) => succeeded(shop.handrail.staff.get(path));
const takeOver = (chat) => succeeded(shop.handrail.staff.post(`/v1/chats/${chat.id}/takeover`));
const ticketsOf = async (chat) =>
  (await shop.handrail.staff.tickets()).filter(({ conversationId }) => conversationId === chat.id);

async function found(words) {
  return pageOf(chatSummarySchema)
    .parse(await read(`/v1/chats?q=${encodeURIComponent(words)}`))
    .items.map(({ id }) => id);
}

function answered(chat, question, answer) {
  shop.model.scriptRouter(routeTo("general"));
  shop.model.script(text(answer));
  return chat.say(question);
}

test("a chat is found by its customer and by anyone's words, whoever had it at the time", async () => {
  const { chat, order } = await shop.customer();
  await answered(chat, "Do you sell théières or 急须?", "Only samovars.");
  await chat.escalate();
  await chat.say("A walnut one, please");
  const { id } = await shop.handrail.staff.ticketOf(chat.id);
  await shop.handrail.staff.act(id, "reply", { text: "Try the juniper range" });

  await expect.poll(() => found("juniper")).toEqual([chat.id]);
  for (const words of ["theieres samovar", "waln", "急须", order.email, '"walnut" (juniper*'])
    expect(await found(words), words).toEqual([chat.id]);
  for (const words of ["walnut OR nothing", '"*']) expect(await found(words), words).toEqual([]);
  expect(await read(`/v1/chats/${chat.id}`)).toMatchObject({
    mode: "staff",
    opening: "Do you sell théières or 急须?",
    ticket: { id, status: "claimed" },
  });
});

test("the list and a search page newest first, and leave out a visitor who said nothing", async () => {
  const ids = [];
  for (const _ of [1, 2, 3]) {
    const { chat } = await shop.customer();
    await answered(chat, "Any quinces?", "None.");
    ids.unshift(chat.id);
  }
  await shop.customer();
  await expect.poll(() => found("quince")).toEqual(ids);
  for (const query of ["limit=2", "limit=2&q=quince"]) {
    const first = await read(`/v1/chats?${query}`);
    const second = await read(`/v1/chats?${query}&cursor=${first.next}`);
    expect([...first.items, second.items[0]].map(({ id }) => id)).toEqual(ids);
  }
});

test("a takeover in mid-reply withdraws the text, starts no tool and opens one ticket", async () => {
  const { chat, order } = await shop.customer();
  const stream = await chat.stream();
  const stalled = stall("mid_text", aloud(text("Let me refund that for you right away."), refundCall(order.id)));
  shop.model.scriptRouter(routeTo("refunds"));
  shop.model.script(stalled);
  await chat.send("One mug arrived broken");
  const { messageId } = await stream.waitFor("delta");

  const [ticket] = await Promise.all([takeOver(chat), takeOver(chat)]);
  stalled.release();
  expect(await stream.waitFor("retracted")).toMatchObject({ messageId });
  await chat.waitFor("turn_ended");
  stream.close();
  await chat.say("Hello?");

  expect(await ticketsOf(chat)).toMatchObject([{ id: ticket.id, status: "claimed" }]);
  const events = await chat.events();
  expect(ofType(events, "message").map(({ author }) => author)).toEqual(["customer", "customer"]);
  expect(typesOf(events)).not.toContain("proposal");
  expect(typesOf(events)).not.toContain("escalated");
  expect((await shop.handrail.staff.post("/v1/chats/missing/takeover")).status).toBe(404);
});

test("a refund that was on its way when staff replied is still recorded and shown to them", async () => {
  const { chat, proposal } = await shop.customerWithProposal();
  await chat.escalate();
  const { id } = await shop.handrail.staff.ticketOf(chat.id);
  const write = shop.handrail.orderApi.hold();
  await succeeded(chat.http.post(`/proposals/${proposal.proposalId}/confirm`));
  await write.arrived;
  await shop.handrail.staff.act(id, "reply", { text: "I am here." });
  write.release();
  await chat.waitFor("receipt", { where: ({ status }) => status === "succeeded" });
  const { mode, events } = await read(`/v1/conversations/${chat.id}/transcript`);
  expect([mode, ofType(events, "receipt").at(-1).status]).toEqual(["staff", "succeeded"]);
});

test("a model that only claims a transfer and a refund produces neither", async () => {
  const { chat } = await shop.customer();
  const events = await answered(chat, "Help", "I have refunded you and transferred you to a colleague.");
  expect(typesOf(events)).toEqual(["message", "message", "turn_ended"]);
  expect(await ticketsOf(chat)).toEqual([]);
  const asked = shop.model.requests.length;
  expect(typesOf(await chat.escalate())).toContain("escalated");
  expect(shop.model.requests).toHaveLength(asked);
});

test.each(["handback", "resolve"])("after %s the agent answers only what is new, and knows no note", async (verb) => {
  const { chat, order } = await shop.customer();
  const stream = await chat.stream();
  await chat.escalate();
  await chat.say("An old question");
  const { id } = await shop.handrail.staff.ticketOf(chat.id);
  await shop.handrail.staff.act(id, "note", { text: "zanzibar" });
  await shop.handrail.staff.act(id, "reply", { text: "An old answer" });
  await shop.handrail.staff.act(id, verb);

  expect((await answered(chat, "Do you ship abroad?", "We do.")).at(-2)).toMatchObject({ author: "agent" });
  const brief = textOf(shop.model.requests.at(-1).messages[0].content);
  expect(brief).toContain("Staff had the chat or were waited for, and it is yours again");
  expect(brief.match(/<customer_message>.*/g)).toEqual(["<customer_message>Do you ship abroad?</customer_message>"]);
  expect(await ticketsOf(chat)).toMatchObject([{ status: "resolved" }]);

  const replay = await chat.stream();
  for (const reader of [stream, replay]) {
    await expect.poll(() => JSON.stringify(reader.frames)).toContain("We do.");
    reader.close();
  }
  const seen = [stream.frames, replay.frames, await chat.events(), shop.model.requests];
  expect(JSON.stringify(seen)).not.toContain("zanzibar");
  expect(await found(`${order.email} zanzibar`)).toEqual([]);
});

test("an instruction that follows an approval still reaches the agent", async () => {
  const { chat } = await shop.customerWithProposal();
  await chat.escalate();
  const { id } = await shop.handrail.staff.ticketOf(chat.id);
  await shop.handrail.staff.act(id, "approve");
  await shop.handrail.staff.act(id, "handback", { instruction: "Mention the spring sale" });
  await answered(chat, "Thanks", "You are welcome.");
  expect(textOf(shop.model.requests.at(-1).messages[0].content)).toContain("Mention the spring sale");
});

test("a model that fails gives a fixed notice and one ticket, and is not asked again", async () => {
  const { chat } = await shop.customer();
  await answered(chat, "Hello", "Hello.");
  shop.model.script(httpError(401), httpError(401));
  const events = await chat.say("Are you there?");
  expect(events).toMatchObject([
    { author: "customer" },
    { author: "system" },
    { type: "escalated" },
    { type: "turn_ended" },
  ]);
  const asked = shop.model.requests.length;
  await chat.say("Still there?");
  expect(shop.model.requests).toHaveLength(asked);
  expect(await ticketsOf(chat)).toHaveLength(1);
});
