import { describe, expect, it } from "vitest";
import { say } from "../../server/texts/say.ts";
import {
  aloud,
  dropConnection,
  endEarly,
  errorEvent,
  refusal,
  routeTo,
  stall,
  stop,
  text,
} from "../stand-ins/messages-api.ts";
import { MINUTE } from "../support/clock.ts";
import { ofType } from "../support/customer.ts";
import { goingOn, refundCall, typesOf, useScriptedShop } from "../support/scripted-shop.ts";

const shop = useScriptedShop();

const REQUEST = "One mug arrived broken";
const GAVE_UP = ["message", "message", "escalated", "turn_ended"];

const saidIn = (events) => ofType(events, "message").flatMap(({ author, text }) => (author === "agent" ? text : []));
const doomed = (orderId: string) => aloud(text("These words never reach their end."), refundCall(orderId));

describe("a customer who leaves", () => {
  it("finds the answer on their return", async () => {
    const { chat } = await shop.customer();
    const slow = stall("mid_text", text("This was finished while you were away."));
    shop.model.scriptRouter(routeTo("refunds"));
    shop.model.script(slow);
    const page = await chat.stream();
    await chat.send(REQUEST);
    await page.waitFor("delta");
    page.close();
    // A round trip, by which the server has seen the connection close.
    await chat.events();
    slow.release();
    await chat.waitFor("turn_ended");

    const reopened = await chat.stream();
    await reopened.waitFor("turn_ended");
    reopened.close();
    expect(saidIn(reopened.frames.map(({ event }) => event))).toEqual(["This was finished while you were away."]);
  });
});

describe("a server that stays down past the turn's deadline", () => {
  it("tells the customer and opens a ticket, with no new message", async () => {
    const { chat } = await shop.customer();
    const slow = stall("mid_text", text("This one is cut off by the restart."));
    shop.model.scriptRouter(routeTo("refunds"));
    shop.model.script(slow);
    await chat.send(REQUEST);
    await slow.reached;
    await shop.handrail.restart({ whileDown: () => shop.handrail.advanceClock(3 * MINUTE) });
    await chat.waitFor("turn_ended");
    expect(typesOf(await chat.events()).slice(-4)).toEqual(GAVE_UP);
    expect((await shop.handrail.staff.ticketOf(chat.id)).handoff.rootCause).toContain("120 seconds");
  });
});

describe("the router's stop reasons", () => {
  it.each(["max_tokens", "schema_enforcement_failed", "model_context_window_exceeded"])(
    "%s is not acted on, and is tried again",
    async (reason) => {
      const { chat } = await shop.customer();
      shop.model.scriptRouter(stop(reason, routeTo("human")), routeTo("refunds"));
      shop.model.script(text("Which order?"));
      expect(saidIn(await chat.say(REQUEST))).toEqual(["Which order?"]);
    },
  );

  it.each([
    ["refusal", refusal(null, routeTo("refunds"))],
    ["an unknown one", stop("a_new_reason", routeTo("refunds"))],
  ])("%s starts no specialist and opens a ticket", async (_name, reply) => {
    const { chat } = await shop.customer();
    shop.model.scriptRouter(reply);
    expect(typesOf(await chat.say(REQUEST))).toEqual(GAVE_UP);
  });
});

describe("a stream that fails after its 200", () => {
  it.each([
    ["an overload", "before_text", errorEvent],
    ["an overload", "mid_text", errorEvent],
    ["an overload", "mid_tool_input", errorEvent],
    ["a dropped connection", "mid_tool_input", dropConnection],
    ["an early end", "mid_text", endEarly],
    ["an early end", "before_stop", endEarly],
  ] as const)("by %s at %s is withdrawn, and its tool runs once", async (_name, at, interrupt) => {
    const { chat, order } = await shop.customer();
    const page = await chat.stream();
    shop.model.scriptRouter(routeTo("refunds"));
    shop.model.script(interrupt(at, doomed(order.id)), goingOn(refundCall(order.id)), text("I am sorry."));
    const events = await chat.say(REQUEST);
    await page.waitFor("turn_ended");
    page.close();

    expect(saidIn(events)).toEqual([say("en", "fixed.confirm"), "I am sorry."]);
    expect(ofType(events, "proposal")).toHaveLength(1);
    const [first, retry] = shop.model.specialistRequests;
    expect(retry.messages).toEqual(first.messages);
    const live = page.frames.map(({ event }) => event);
    const withdrawn = live.filter(({ type }) => type === "retracted").map(({ messageId }) => messageId);
    const standing = live.filter(({ type, messageId }) => type === "delta" && !withdrawn.includes(messageId));
    expect(standing.map(({ text }) => text).join("")).toBe("I am sorry.");
  });

  it("every time gets three tries on each model, and then a ticket", async () => {
    const { chat, order } = await shop.customer();
    shop.model.scriptRouter(routeTo("refunds"));
    shop.model.respond = () => errorEvent("mid_tool_input", doomed(order.id));
    const events = await chat.say(REQUEST);
    expect([typesOf(events), saidIn(events)]).toEqual([GAVE_UP, []]);
    const models = shop.model.specialistRequests.map(({ model }) => model);
    expect(models).toEqual([...Array(3).fill("claude-sonnet-5-6"), ...Array(3).fill("claude-sonnet-5-5")]);
  });
});
