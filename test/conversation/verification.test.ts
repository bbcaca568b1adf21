import { describe, expect, it } from "vitest";
import { findTypedCode } from "../../server/conversation/identity/typed-code.ts";
import { call, routeTo, text } from "../stand-ins/messages-api.ts";
import { DAY, MINUTE } from "../support/clock.ts";
import { goingOn, lastResults, typesOf, useScriptedShop } from "../support/scripted-shop.ts";

const shop = useScriptedShop();

async function chatAwaitingCode() {
  const order = shop.addOrder();
  const chat = await shop.handrail.chat();
  shop.model.scriptRouter(routeTo("orders"));
  shop.model.script(call("list_orders"));
  await chat.say("Where is my order?");
  await chat.http.post("/verification", { email: order.email });
  return { order, chat, code: await shop.handrail.nextCode(order.email) };
}

describe("a code typed into the chat box", () => {
  it("verifies, and reaches neither the model nor the log, even when pasted again", async () => {
    const { chat, code } = await chatAwaitingCode();
    shop.model.script(text("Thank you."), text("You are already verified."));
    expect(typesOf(await chat.say(`My code is ${code}`))).toEqual(["message", "verified", "message", "turn_ended"]);
    await chat.say(`${code}, did you get it?`);
    expect(JSON.stringify([shop.model.requests, await chat.events()])).not.toContain(code);
  });

  it("is answered by the server when it is wrong", async () => {
    const { chat, code } = await chatAwaitingCode();
    const calls = shop.model.requests.length;
    const events = await chat.say(code === "111111" ? "222 222" : "111 111");
    expect(events).toMatchObject([
      { text: "••••••" },
      { author: "system", text: expect.stringContaining("did not match") },
      {},
    ]);
    expect(shop.model.requests).toHaveLength(calls);
  });

  it.each([
    ["482913", "482913", false],
    [" 482 913.", "482913", false],
    ["here's the code: 482-913", "482913", false],
    ["コードは４８２９１３です", "482913", false],
    ["Mein Code ist 482913", "482913", false],
    ["コードは４８２９１３です。返品したいです", "482913", true],
    ["482913 and refund the mug too", "482913", true],
    ["482913105577", "482913105577", false],
    ["4829 1310 5577", "482913105577", false],
    ["482913 105577", "482913105577", false],
    ["411111111111 1111", "411111111111", true],
    ["4111 1111 1111 1111 and 482913", "482913", true],
    ["code for order 1001 is 482913", "482913", true],
  ])("is found in %j", (typed, code, hasOtherContent) => {
    expect(findTypedCode(typed, () => true)).toMatchObject({ code, hasOtherContent });
  });

  it.each([
    "order #482913",
    "№482913",
    "W482913",
    "4829130",
    "$482913",
    "555-482-9130",
    "1.482913",
    "4111 1111 1111 1111",
    "3782 822463 10005",
    "#482913105577",
  ])("is not found in %j", (typed) => expect(findTypedCode(typed, () => true)).toBeNull());
});

describe("verification", () => {
  it("lapses after 30 idle minutes, and takes order data out of the model's reach", async () => {
    const { order, chat } = await shop.customer();
    shop.model.scriptRouter(routeTo("orders"), routeTo("orders"));
    shop.model.script(call("lookup_order", { order_id: order.id }), text("It held a Sample teapot."));
    await chat.say("What did I order?");
    await shop.handrail.advanceClock(30 * MINUTE);
    expect(await chat.last("verification_lapsed")).toBeDefined();

    const before = shop.model.requests.length;
    shop.model.script(goingOn(call("list_orders")), text("I will look once you have."));
    await chat.say("And when did it come?");
    expect(lastResults(shop.model.requests.at(-1))[0].error.code).toBe("verification_required");
    expect(JSON.stringify(shop.model.requests.slice(before).map(({ messages }) => messages))).not.toMatch(
      new RegExp(`teapot|\\b${order.id}\\b`),
    );
    expect(await chat.last("verification_required")).toMatchObject({ email: null });
  });

  it("once lapsed hides the chat and its photos, until the same customer verifies again", async () => {
    const { order, chat } = await shop.customerWithProposal();
    shop.model.script(text("Thank you for the photo."));
    await chat.sendPhoto();
    await chat.confirm();
    const [past, { photoId }] = [await chat.events(), await chat.last("photo")];
    await shop.handrail.advanceClock(30 * MINUTE);

    const stream = await chat.stream();
    await stream.waitFor("verification_lapsed");
    stream.close();
    const shown = await chat.events();
    expect(stream.frames.map(({ event }) => event)).toEqual(shown);
    expect(new Set(typesOf(shown))).toEqual(new Set(["hidden", "turn_ended", "verification_lapsed"]));
    expect(new Set(shown.flatMap(Object.keys))).toEqual(new Set(["seq", "at", "type"]));
    expect((await chat.http.get(`/photos/${photoId}`)).status).toBe(404);

    const { email } = shop.addOrder();
    await chat.http.post("/verification", { email });
    await chat.http.post("/verification/code", { code: await shop.handrail.nextCode(email) });
    expect((await chat.last("order")) ?? (await chat.last("receipt"))).toBeUndefined();

    await chat.verify(order.email);
    expect((await chat.events()).slice(0, past.length)).toEqual(past);
    expect((await chat.http.get(`/photos/${photoId}`)).status).toBe(200);
  });

  it("never moves a conversation to a second customer", async () => {
    const { chat } = await shop.customer();
    const other = shop.addOrder();
    await chat.http.post("/verification", { email: other.email });
    const byCode = await chat.http.post("/verification/code", { code: await shop.handrail.nextCode(other.email) });
    expect(byCode).toMatchObject({ status: 400, body: { error: { code: "different_customer" } } });

    const stream = await chat.stream();
    const byToken = await chat.http.post("/identity", {
      identityToken: await shop.handrail.identityToken(other.email),
    });
    expect(byToken.status).toBe(409);
    expect((await chat.http.get("/events")).status).toBe(401);
    await stream.ended;
  });

  it("only fills in the form from a token whose address is not verified", async () => {
    const { email } = shop.addOrder();
    const chat = await shop.handrail.chat({
      identityToken: await shop.handrail.identityToken(email, { email_verified: false }),
    });
    shop.model.scriptRouter(routeTo("orders"));
    shop.model.script(call("list_orders"));
    await chat.say("Where is my order?");
    expect(await chat.last("verification_required")).toMatchObject({ email });
    expect(shop.handrail.orderApi.requests).toEqual([]);
  });
});

it("ends a token on sign-out, and after seven idle days", async () => {
  const [signedOut, idle] = [await shop.handrail.chat(), await shop.handrail.chat()];
  expect((await signedOut.http.delete("/token")).status).toBe(204);
  expect((await signedOut.send("Hello")).status).toBe(401);
  await shop.handrail.advanceClock(7 * DAY - MINUTE);
  expect((await idle.http.get("/events")).status).toBe(200);
  await shop.handrail.advanceClock(MINUTE);
  expect((await idle.http.get("/events")).status).toBe(401);
});
