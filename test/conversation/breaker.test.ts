import { afterEach, expect, test } from "vitest";
import { call, httpError, refusal, routeTo, text } from "../stand-ins/messages-api.ts";
import { useScriptedShop } from "../support/scripted-shop.ts";

const shop = useScriptedShop();
const PAUSE = 31_000;
/** Its long Retry-After skips the waits between retries. */
const overloaded = httpError(529, { headers: { "retry-after": "60" } });
const degraded = async () => (await shop.handrail.staff.get("/v1/model-status")).body.degraded;
const ticketsOf = async (chat) =>
  (await shop.handrail.staff.tickets()).filter(({ conversationId }) => conversationId === chat.id);

async function chatThatMeets(...replies) {
  const { chat } = await shop.customer();
  shop.model.scriptRouter(routeTo("orders"));
  shop.model.script(...replies);
  await chat.say("Hello");
  return chat;
}

async function failChats(count, error = overloaded) {
  for (let n = 0; n < count; n++) await chatThatMeets(error, error);
}

async function expectGuided(chat, ...message) {
  const before = shop.model.requests.length;
  await chat.say(...message);
  expect((await chat.last("message")).guided).toBe(true);
  expect(shop.model.requests).toHaveLength(before);
}

afterEach(async () => {
  await shop.handrail.staff.changePolicy({ budgets: { turn: 2, day: null } });
  await shop.handrail.advanceClock(PAUSE);
  await chatThatMeets(text("Back."));
  expect(await degraded()).toBeNull();
});

test("with the model down, a chat gets a notice and one ticket, and is not sent back to it", async () => {
  const chat = await chatThatMeets(overloaded, overloaded);
  expect((await chat.last("message")).author).toBe("system");
  const requests = shop.model.requests.length;
  await chat.send("Anyone there?");
  expect(await ticketsOf(chat)).toHaveLength(1);

  await shop.handrail.staff.post(`/v1/tickets/${(await ticketsOf(chat))[0].id}/handback`, {});
  await chat.waitFor("mode_changed");
  await expectGuided(chat, "Hello again");
  expect(shop.model.requests).toHaveLength(requests);
  expect(await degraded()).toBeNull();
});

test("three failed chats open the breaker, a restart keeps it open, and a trial closes it", async () => {
  await failChats(3);
  await shop.handrail.restart();
  const { chat } = await shop.customer();
  await expectGuided(chat, "Hello");
  expect(await degraded()).toBe("outage");

  await shop.handrail.advanceClock(PAUSE);
  await failChats(1);
  await expectGuided(chat, "menu");

  await shop.handrail.advanceClock(PAUSE);
  // A tap on the menu does not use up the trial.
  await expectGuided(chat, "Ask a question", { type: "choices", value: "question" });
  await chatThatMeets(text("I am back."));
  shop.model.scriptRouter(routeTo("orders"));
  shop.model.script(text("On its way."));
  await chat.say("Where is my parcel?");
  expect((await chat.last("message")).text).toBe("On its way.");
});

test.each([
  ["bad_key", httpError(401)],
  ["billing", httpError(400, { message: "Your credit balance is too low" })],
  ["unknown_model", httpError(404)],
  [null, httpError(400)],
])("staff are told the cause: %s", async (cause, error) => {
  await failChats(3, error);
  expect(await degraded()).toBe(cause);
});

test("refusals, failures that the fallback absorbs and failures with an answer between do not open it", async () => {
  await failChats(2);
  await chatThatMeets(refusal());
  await chatThatMeets(overloaded, text("The fallback answers."));
  await failChats(2);
  expect(await degraded()).toBeNull();
});

test("a spent turn budget ends in a notice and one ticket, and a spent day in the menu", async () => {
  await shop.handrail.staff.changePolicy({ budgets: { turn: 0.5, day: 0.9 } });
  const chat = await chatThatMeets({ ...call("list_orders"), usage: { output_tokens: 100_000 } });
  expect((await chat.last("message")).author).toBe("system");
  await chat.send("Anyone there?");
  await expectGuided((await shop.customer()).chat, "Hello");
  expect(await ticketsOf(chat)).toHaveLength(1);
  expect(shop.model.specialistRequests).toHaveLength(1);
  expect(await degraded()).toBe("day_budget");
});
