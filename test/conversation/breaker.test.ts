import { afterEach, expect, test } from "vitest";
import { call, httpError, refusal, routeTo, text } from "../stand-ins/messages-api.ts";
import { until } from "../support/http.ts";
import { useScriptedShop } from "../support/scripted-shop.ts";

const shop = useScriptedShop();
const PAUSE = 31_000;
/** Its long Retry-After skips the waits between retries. */
const overloaded = httpError(529, { headers: { "retry-after": "60" } });
const status = async () => (await shop.handrail.staff.get("/v1/model-status")).body;
const degraded = async () => (await status()).degraded;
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

const refused = (message, errorCode?) => httpError(400, { message, errorCode });
const opened = () => until(degraded, () => "the breaker to open");

test.each([
  ["bad_key", 1, httpError(401)],
  ["bad_key", 1, httpError(403)],
  ["billing", 1, refused("Your credit balance is too low")],
  ["account", 1, refused("Contact support", "organization_on_hold")],
  ["account", 1, refused("This organization has been disabled")],
  ["unknown_model", 3, httpError(404)],
  ["bad_request", 3, refused("tools.3.custom.input_schema: JSON schema is invalid")],
])("staff are told the cause %s after %i failed chats", async (fault, chats, error) => {
  await failChats(chats, error);
  expect(await opened()).toBe(fault);
  expect((await status()).cause).toContain(error.error.message);
});

test.each(["Could not process image", "messages.0.content.0: your credit balance is too low"])(
  "what one chat may have caused does not open it: %s",
  async (message) => {
    await failChats(3, refused(message));
    expect(await degraded()).toBeNull();
  },
);

test("any other refusal of the router's plain request does", async () => {
  for (let n = 0; n < 3; n++) {
    shop.model.scriptRouter(refused("A new rule"), refused("A new rule"));
    await (await shop.customer()).chat.say("Hello");
  }
  expect(await opened()).toBe("bad_request");
});

test("a key with no workspace opens it at once and says so, until the workspace is named", async () => {
  shop.model.workspaceId = "wrkspc_sample";
  await (await shop.customer()).chat.say("Hello");
  expect(await opened()).toBe("workspace");
  expect((await status()).cause).toContain("must include the anthropic-workspace-id header");
  await expectGuided((await shop.customer()).chat, "Hello");
  expect(shop.model.rejections.splice(0)).toHaveLength(2);

  await shop.handrail.restart({ variables: { ANTHROPIC_WORKSPACE_ID: "wrkspc_sample" } });
  await shop.handrail.advanceClock(PAUSE);
  expect((await (await chatThatMeets(text("Here."))).last("message")).text).toBe("Here.");
  shop.model.workspaceId = undefined;
  await shop.handrail.restart({ variables: { ANTHROPIC_WORKSPACE_ID: "" } });
});

test("chats in a refused region get guided mode and no ticket, while the rest keep the model", async () => {
  shop.model.refusesRegion = true;
  const chats = await Promise.all([1, 2, 3, 4].map(async () => (await shop.customer()).chat));
  for (const chat of chats) await expectGuided(chat, "Hello");
  shop.model.refusesRegion = false;
  expect((await (await chatThatMeets(text("Here."))).last("message")).text).toBe("Here.");
  await expectGuided(chats[0], "Hello again");
  expect(await ticketsOf(chats[0])).toEqual([]);
  expect(await status()).toMatchObject({
    degraded: null,
    regionRefused: true,
    cause: "the API answered 403 forbidden: Request not allowed",
  });

  await shop.handrail.advanceClock(31 * 60_000);
  expect(await status()).toMatchObject({ regionRefused: false, cause: null });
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
