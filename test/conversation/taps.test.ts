import Database from "better-sqlite3";
import { describe, expect, it } from "vitest";
import { say } from "../../server/texts/say.ts";
import { call, routeTo, stall, text } from "../stand-ins/messages-api.ts";
import { ofType } from "../support/customer.ts";
import { succeeded, until } from "../support/http.ts";
import { typesOf, useScriptedShop } from "../support/scripted-shop.ts";
import { shopFile } from "../support/shop-file.ts";

const shop = useScriptedShop();

function storedRow(sql: string, chatId: string) {
  const db = new Database(shopFile(shop.handrail.dataDir), { readonly: true });
  try {
    return db.prepare(sql).get(chatId);
  } finally {
    db.close();
  }
}

describe("Stop", () => {
  it("keeps the streamed text, counts the call, and lets the chat go on", async () => {
    const chat = await shop.handrail.chat();
    const whole = "We ship to many countries, and here is the very long list of every one of them.";
    const stream = await chat.stream();
    shop.model.scriptRouter(routeTo("general"));
    shop.model.script(stall("mid_text", text(whole)));
    await chat.send("Where do you ship?");
    const deltas = () => stream.frames.map(({ event }) => event).filter(({ type }) => type === "delta");
    await stream.waitFor("delta");
    expect((await chat.http.post("/stop")).status).toBe(202);
    await stream.waitFor("turn_ended");

    const kept = await chat.last("message");
    expect(kept).toMatchObject({ author: "agent", messageId: deltas()[0].messageId });
    expect(kept.text).toBe(
      deltas()
        .map((delta) => delta.text)
        .join("")
        .trim(),
    );
    expect(kept.text.length).toBeLessThan(whole.length);
    expect(typesOf(stream.frames.map(({ event }) => event))).not.toContain("retracted");
    stream.close();
    const usage = "select calls from model_usage where conversation_id = ? and agent = 'general'";
    expect(
      await until(
        async () => storedRow(usage, chat.id),
        () => "usage",
      ),
    ).toEqual({ calls: 1 });

    shop.model.scriptRouter(routeTo("general"));
    shop.model.script(text("Yes, we do."));
    expect(typesOf(await chat.say("Just Canada?"))).toEqual(["message", "message", "turn_ended"]);
    expect(JSON.stringify(shop.model.requests.at(-1))).toContain(kept.text);
  });

  it("never undoes a Confirm", async () => {
    const { chat, proposal } = await shop.customerWithProposal();
    const held = stall("before_headers", text("Yes, that one."));
    shop.model.script(held);
    await chat.send("Is this the right button?");
    await held.reached;
    await chat.http.post(`/proposals/${proposal.proposalId}/confirm`);
    await chat.http.post("/stop");
    expect(await chat.waitFor("receipt")).toMatchObject({ status: "succeeded" });
    expect(await chat.events()).toContainEqual(
      expect.objectContaining({ author: "system", text: expect.stringContaining("Stopped") }),
    );
  });

  it("leaves a queued chat alone", async () => {
    const chat = await shop.handrail.chat();
    const before = await chat.escalate();
    expect((await chat.http.post("/stop")).status).toBe(202);
    expect(await chat.events()).toEqual(before);
  });
});

describe("suggested replies", () => {
  async function suggestedAfterLookup(specialist: string, overrides = {}, reply = "Here it is.") {
    const { order, chat } = await shop.customer(overrides);
    shop.model.scriptRouter(routeTo(specialist));
    shop.model.script(call("lookup_order", { order_id: order.id }), text(reply));
    const [ended] = ofType(await chat.say("About my order"), "turn_ended");
    return ended.suggestions?.map((suggestion) => suggestion.text.replace(order.id, "N"));
  }
  const unshipped = { status: "paid", shippedAt: null, deliveredAt: null };

  it("follow the specialist's tools and the order", async () => {
    expect(await suggestedAfterLookup("orders", unshipped)).toEqual(["Change the delivery address", "Cancel order #N"]);
    expect(await suggestedAfterLookup("refunds", unshipped)).toBeUndefined();
    expect(await suggestedAfterLookup("refunds")).toContain("Return an item");
    expect(await suggestedAfterLookup("refunds", { deliveredAt: "2020-01-01T00:00:00Z" })).toBeUndefined();
  });

  it("offer a return of an untracked parcel once it is due, and not years later", async () => {
    const sent = (days) => ({
      status: "shipped",
      shippedAt: new Date(Date.now() - days * 86_400_000).toISOString(),
      deliveredAt: null,
      shipments: [],
    });
    expect(await suggestedAfterLookup("refunds", sent(10))).toContain("Return an item");
    expect(await suggestedAfterLookup("refunds", sent(730))).toBeUndefined();
  });

  it("follow a rule's own window, be it longer or shorter than the policy's", async () => {
    const { staff } = shop.handrail;
    const { refunds } = (await succeeded(staff.get("/v1/policy"))).policy;
    const delivered = (days) => ({
      deliveredAt: new Date(Date.now() - days * 86_400_000).toISOString(),
      shipments: [],
    });
    const withWindow = (windowDays) =>
      staff.changePolicy({ refunds: { rules: [{ ...refunds.rules.at(-1), when: {}, windowDays }] } });
    await withWindow(90);
    expect(await suggestedAfterLookup("refunds", delivered(60))).toContain("Return an item");
    await withWindow(7);
    expect(await suggestedAfterLookup("refunds", delivered(10))).toBeUndefined();
    await staff.changePolicy({ refunds });
  });

  it("leave out what the policy has switched off", async () => {
    await shop.handrail.staff.changePolicy({ actions: { cancel: "off" } });
    expect(await suggestedAfterLookup("orders", unshipped)).toEqual(["Change the delivery address"]);
    await shop.handrail.staff.changePolicy({ actions: { cancel: "automatic" } });
  });

  it("stay away from an open question or proposal", async () => {
    expect(await suggestedAfterLookup("refunds", {}, "Which item is it?")).toBeUndefined();
    const { chat } = await shop.customerWithProposal();
    expect((await chat.last("turn_ended")).suggestions).toBeUndefined();
  });

  it("do not offer again what has just been done", async () => {
    const { order, chat } = await shop.customer(unshipped);
    shop.model.scriptRouter(routeTo("orders"));
    shop.model.script(call("cancel_order", { order_id: order.id, reason: "changed_mind" }));
    await chat.say("Cancel it");
    const events = await chat.confirm();
    expect(typesOf(events)).toContain("receipt");
    expect(ofType(events, "turn_ended")[0].suggestions).toBeUndefined();
  });

  it.each([
    ["Where is my order?", undefined, 1],
    ["Return an item", "refunds", 1],
    ["Return an item", "retired", 2],
  ])("%s for %s takes %i model calls", async (words, specialist, calls) => {
    const chat = await shop.handrail.chat();
    if (calls === 2) shop.model.scriptRouter(routeTo("refunds"));
    shop.model.script(text("Gladly."));
    await chat.say(words, { type: "suggestion", specialist });
    expect(shop.model.requests).toHaveLength(calls);
    expect((await chat.last("message")).text).toBe("Gladly.");
  });

  it.each(["en", "de", "ja"])("a starter in %s and its follow-up take one model call each", async (locale) => {
    for (const starter of ["track", "refund", "returns"] as const) {
      const chat = await shop.handrail.chat({ locale });
      const before = shop.model.requests.length;
      shop.model.script(text("Gladly."), text("Of course."));
      await chat.say(say(locale, `policy.starter.${starter}`), { type: "suggestion" });
      expect(shop.model.requests).toHaveLength(before + 1);
      await chat.say("One more thing");
      expect(shop.model.requests).toHaveLength(before + 2);
    }
  });
});

it("stores a rating, and the latest reaches the conversation index", async () => {
  const chat = await shop.handrail.chat();
  expect((await chat.http.post("/rating", { score: 6 })).status).toBe(422);
  for (const score of [2, 5]) await succeeded(chat.http.post("/rating", { score }));
  expect(await chat.last("rated")).toMatchObject({ score: 5 });
  const indexed = async () => storedRow("select rating from conversation_index where id = ?", chat.id);
  await expect.poll(indexed).toEqual({ rating: 5 });
});

it.each([
  ["gift", "gift"],
  ["lost_mailbox", "mailbox"],
])("hands over a customer who cannot verify: %s", async (cannotVerify, word) => {
  const chat = await shop.handrail.chat();
  await succeeded(chat.http.post("/escalation", { cannotVerify }));
  expect((await shop.handrail.staff.ticketOf(chat.id)).handoff).toMatchObject({
    reason: "verification_failed",
    customerId: null,
    rootCause: expect.stringContaining(word),
  });
});

it("moves a chat up the queue, and says when a closed shop opens", async () => {
  const { staff } = shop.handrail;
  const [first, second] = [await shop.handrail.chat(), await shop.handrail.chat()];
  const status = (chat) => succeeded(chat.http.get("/queue"));
  expect(await status(first)).toMatchObject({ place: null, open: true, opensAt: null });
  await first.escalate();
  await second.escalate();
  const { place } = await status(first);
  expect((await status(second)).place).toBe(place + 1);
  await staff.act((await staff.ticketOf(first.id)).id, "claim");
  expect([(await status(first)).place, (await status(second)).place]).toEqual([null, place]);

  const day = (offset: number) => new Date(shop.handrail.now() + offset * 86_400_000).toISOString().slice(0, 10);
  await staff.changePolicy({ timezone: "UTC", hours: { holidays: [day(0), day(1)] } });
  expect(await status(second)).toMatchObject({ place, open: false, opensAt: `${day(2)}T00:00:00.000Z` });
});
