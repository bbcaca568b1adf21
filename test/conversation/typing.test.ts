import { expect, test } from "vitest";
import { call, routeTo, stall, text, textOf } from "../stand-ins/messages-api.ts";
import { succeeded } from "../support/http.ts";
import { useScriptedShop } from "../support/scripted-shop.ts";

const shop = useScriptedShop();

const typing = (chat) => succeeded(chat.http.post("/typing"));
const repliesIn = async (chat) =>
  (await chat.events()).filter(({ type, author }) => type === "message" && author === "agent").map(({ text }) => text);
const wordsIn = (request) => textOf(request.messages.at(-1).content).match(/(?<=<customer_message>)[^<]*/g);

/** A chat whose first message was with the router when the customer went on typing. */
async function heldChat(first = "Hello") {
  const chat = await shop.handrail.chat();
  const slow = stall("before_headers", routeTo("general"));
  shop.model.scriptRouter(slow);
  await chat.send(first);
  await slow.reached;
  await typing(chat);
  slow.release();
  return chat;
}

function answerWith(reply) {
  shop.model.scriptRouter(routeTo("general"));
  shop.model.script(text(reply));
}

async function expectOnly(chat, reply) {
  await chat.waitFor("turn_ended");
  expect(await repliesIn(chat)).toEqual([reply]);
}

test("a burst is routed and answered once", async () => {
  const chat = await heldChat();
  const slow = stall("before_headers", routeTo("general"));
  shop.model.scriptRouter(slow);
  await chat.send("I have a question");
  await slow.reached;
  await typing(chat);
  slow.release();
  answerWith("We do.");
  await chat.send("Do you wrap gifts?");
  await expectOnly(chat, "We do.");
  const burst = ["Hello", "I have a question", "Do you wrap gifts?"];
  expect([shop.model.routerRequests.at(-1), ...shop.model.specialistRequests].map(wordsIn)).toEqual([burst, burst]);
});

test("a specialist who has not begun to write waits too, with its lookup done", async () => {
  const { chat, order } = await shop.customer();
  const slow = stall("before_text", text("It came on Monday."));
  shop.model.scriptRouter(routeTo("refunds"), routeTo("refunds"));
  shop.model.script(call("lookup_order", { order_id: order.id }), slow, text("What is wrong with it?"));
  await chat.send("About my mug");
  await slow.reached;
  await typing(chat);
  await chat.send("I want my money back");
  slow.release();
  await expectOnly(chat, "What is wrong with it?");
  expect(wordsIn(shop.model.specialistRequests.at(-1))).toEqual(["About my mug", "I want my money back"]);
});

test("the answer comes when the typing stops", async () => {
  const chat = await heldChat();
  answerWith("Hello there.");
  await shop.handrail.advanceClock(3000);
  await expectOnly(chat, "Hello there.");
});

test("typing holds a turn for ten seconds at most, and drops one call at most", async () => {
  const chat = await heldChat();
  for (let step = 0; step < 3; step++) {
    await shop.handrail.advanceClock(1500);
    await typing(chat);
  }
  expect(shop.model.requests).toHaveLength(1);
  const slow = stall("before_headers", routeTo("general"));
  shop.model.scriptRouter(slow);
  shop.model.script(text("Hello there."));
  // Leaving an address ends the typing, as any tap does, and what it lets through is not dropped again.
  await succeeded(chat.http.post("/contact", { email: "sample.typist@example.com" }));
  await slow.reached;
  await typing(chat);
  slow.release();
  for (let step = 0; step < 4; step++) {
    await typing(chat);
    await shop.handrail.advanceClock(1500);
  }
  await typing(chat);
  await chat.waitFor("turn_ended", { timeout: 2000 });
  expect([await repliesIn(chat), shop.model.routerRequests.length]).toEqual([["Hello there."], 2]);
});

test("a reply that has begun is finished", async () => {
  const chat = await shop.handrail.chat();
  const stream = await chat.stream();
  const slow = stall("mid_text", text("Hello there, and welcome to the shop."));
  shop.model.scriptRouter(routeTo("general"));
  shop.model.script(slow);
  await chat.send("Hello");
  await stream.waitFor("delta");
  await typing(chat);
  slow.release();
  await expectOnly(chat, "Hello there, and welcome to the shop.");
  stream.close();
});

test.each([
  ["Stop", (chat) => chat.http.post("/stop"), { type: "message", author: "system" }],
  ["the tap for a person", (chat) => chat.http.post("/escalation"), { type: "escalated" }],
  ["a typed request for a person", (chat) => chat.send("Let me talk to a human"), { type: "escalated" }],
])("%s does not wait", async (_, act, event) => {
  const chat = await heldChat();
  await succeeded(act(chat));
  await chat.waitFor("turn_ended", { timeout: 2000 });
  expect(await chat.events()).toContainEqual(expect.objectContaining(event));
});

test.each([
  ["a tapped suggestion", ["Any gifts?", { type: "suggestion", specialist: "general" }], "script", text("Many.")],
  ["a request for a person among others", ["My mug broke, and I want a human"], "scriptRouter", routeTo("refunds")],
])("%s is not held", async (_, message, script, reply) => {
  const chat = await shop.handrail.chat();
  const slow = stall("before_headers", reply);
  shop.model[script](slow);
  await succeeded(chat.send(...message));
  await slow.reached;
  await typing(chat);
  slow.release();
  await chat.waitFor("turn_ended", { timeout: 2000 });
  expect(shop.model.requests).toHaveLength(1);
});

test("a restart forgets the hold and answers the message", async () => {
  const chat = await heldChat();
  await shop.handrail.restart({ whileDown: async () => answerWith("Hello there.") });
  await shop.handrail.advanceClock(10_000);
  await expectOnly(chat, "Hello there.");
});
