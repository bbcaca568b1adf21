import { describe, expect, it } from "vitest";
import {
  call,
  errorEvent,
  httpError,
  refusal,
  routeTo,
  stall,
  stop,
  text,
  together,
} from "../stand-ins/messages-api.ts";
import { ofType } from "../support/customer.ts";
import { lastResults, refundCall, typesOf, useScriptedShop } from "../support/scripted-shop.ts";

const shop = useScriptedShop();

/** One turn with the refunds specialist, whose replies may name the customer's order. */
async function turn(replies: (orderId: string) => Parameters<typeof shop.model.script>) {
  const { order, chat } = await shop.customer();
  shop.model.scriptRouter(routeTo("refunds"));
  shop.model.script(...replies(order.id));
  const events = await chat.say("One mug arrived broken");
  const said = ofType(events, "message").filter(({ author }) => author === "agent");
  return { chat, events, said: said.map(({ text }) => text), requests: shop.model.specialistRequests };
}

const GAVE_UP = ["message", "message", "escalated", "turn_ended"];

describe("stop reasons", () => {
  it.each(["end_turn", "stop_sequence"])("%s ends the turn", async (reason) => {
    expect((await turn(() => [stop(reason, text("Which order?"))])).said).toEqual(["Which order?"]);
  });

  it("end_turn runs no call that came with it, and leaves a thread that can go on", async () => {
    const { chat, events } = await turn((id) => [
      stop("end_turn", together(text("Done."), refundCall(id))),
      text("Yes."),
    ]);
    expect(typesOf(events)).toEqual(["message", "message", "turn_ended"]);
    await chat.say("Really?");
  });

  it("pause_turn goes on", async () => {
    const { said } = await turn(() => [stop("pause_turn", text("One moment.")), text("Which order?")]);
    expect(said).toEqual(["One moment.", "Which order?"]);
  });

  it("max_tokens runs nothing, and is tried again with more room", async () => {
    const { events, said, requests } = await turn((id) => [
      stop("max_tokens", together(text("Half a"), refundCall(id))),
      text("Whole."),
    ]);
    expect(said).toEqual(["Whole."]);
    expect(typesOf(events)).not.toContain("proposal");
    expect(requests[1].max_tokens).toBeGreaterThan(requests[0].max_tokens);
  });

  it("a full context moves to a new thread", async () => {
    const { said, requests } = await turn(() => [
      call("list_orders"),
      stop("model_context_window_exceeded"),
      text("Here."),
    ]);
    expect(said).toEqual(["Here."]);
    expect(requests.map(({ messages }) => messages.length)).toEqual([1, 3, 1]);
  });

  it.each(["max_tokens", "schema_enforcement_failed", "model_context_window_exceeded"])(
    "%s twice opens a ticket",
    async (reason) => {
      const { events } = await turn((id) => [stop(reason, refundCall(id)), stop(reason, refundCall(id))]);
      expect(typesOf(events)).toEqual(GAVE_UP);
    },
  );

  it.each([["a_new_reason"], [null]])("%s runs nothing and opens a ticket", async (reason) => {
    expect(typesOf((await turn((id) => [stop(reason, refundCall(id))])).events)).toEqual(GAVE_UP);
  });

  it("a refusal is discarded, and goes to a person as sensitive", async () => {
    const { chat, events, said } = await turn((id) => [refusal(null, together(text("I will"), refundCall(id)))]);
    expect([typesOf(events), said]).toEqual([GAVE_UP, []]);
    expect((await shop.handrail.staff.ticketOf(chat.id)).handoff.reason).toBe("sensitive");
  });
});

describe("the loop", () => {
  it("answers every call in order, unknown ones and another specialist's too", async () => {
    const { requests } = await turn((id) => [
      together(
        call("lookup_order", { order_id: id }),
        call("drop_tables"),
        call("track_shipment", { order_id: id }),
        call("list_orders"),
      ),
      text("There."),
    ]);
    const codes = lastResults(requests[1]).map(({ error }) => error?.code);
    expect(codes).toEqual([undefined, "not_allowed", "not_allowed", undefined]);
  });

  it("shows no blank reply, and does not leave the customer unanswered", async () => {
    expect((await turn(() => [text(" \n"), together(text(""), call("list_orders")), text("Here.")])).said).toEqual([
      "Here.",
    ]);
    expect(typesOf((await turn(() => [together(), together()])).events)).toEqual(GAVE_UP);
  });

  it("stops at 16 model calls", async () => {
    const { chat, events } = await turn(() =>
      Array.from({ length: 15 }, (_, n) => call("search_knowledge", { query: `try ${n}` })),
    );
    expect(typesOf(events)).toEqual(GAVE_UP);
    expect((await shop.handrail.staff.ticketOf(chat.id)).handoff.rootCause).toContain("16 model calls");
  });

  it("streams a reply under the id that it is stored with, and withdraws one that broke off", async () => {
    const { chat } = await shop.customer();
    const stream = await chat.stream();
    shop.model.scriptRouter(routeTo("general"));
    shop.model.script(errorEvent("mid_text", text("This one breaks off in the middle.")), text("This one is whole."));
    await chat.say("Hello");
    await stream.waitFor("turn_ended");
    stream.close();
    const live = stream.frames.map(({ event }) => event);
    const { messageId } = await chat.last("message");
    const deltas = live.filter(({ type }) => type === "delta");
    expect(
      deltas
        .filter((delta) => delta.messageId === messageId)
        .map(({ text }) => text)
        .join(""),
    ).toBe("This one is whole.");
    expect(live.filter(({ type }) => type === "retracted")).toEqual([
      { type: "retracted", messageId: deltas[0].messageId },
    ]);
  });

  it("gives a reader who joins in mid-reply the whole of it", async () => {
    const { chat } = await shop.customer();
    const slow = stall("mid_text", text("This one had begun before you came."));
    const early = await chat.stream();
    shop.model.scriptRouter(routeTo("general"));
    shop.model.script(slow);
    await chat.send("Hello");
    await early.waitFor("delta");
    const late = await chat.stream();
    slow.release();
    await late.waitFor("turn_ended");
    for (const stream of [early, late]) stream.close();
    const deltas = late.frames.filter(({ event }) => event.type === "delta");
    expect(deltas.map(({ event }) => event.text).join("")).toBe("This one had begun before you came.");
  });

  it("falls back to another model on a new thread, and then to a person", async () => {
    const { events, requests } = await turn(() => [call("list_orders"), httpError(404), httpError(404)]);
    expect(requests.map(({ model, messages }) => [model, messages.length])).toEqual([
      ["claude-sonnet-5-6", 1],
      ["claude-sonnet-5-6", 3],
      ["claude-sonnet-5-5", 1],
    ]);
    expect(typesOf(events)).toEqual(GAVE_UP);
  });

  it("finishes a turn after a restart, with no new message", async () => {
    const { chat } = await shop.customer();
    const stalled = stall("mid_text", text("This one is cut off by the restart."));
    shop.model.scriptRouter(routeTo("orders"));
    shop.model.script(call("list_orders"), stalled, text("You have one order."));
    await chat.send("What have I ordered?");
    await stalled.reached;
    const reads = shop.handrail.orderApi.requests.length;
    await shop.handrail.restart();
    await chat.waitFor("turn_ended");
    expect(ofType(await chat.events(), "message").map(({ text }) => text)).toEqual([
      "What have I ordered?",
      "You have one order.",
    ]);
    expect(shop.handrail.orderApi.requests).toHaveLength(reads);
  });
});
