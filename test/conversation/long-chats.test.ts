import { describe, expect, it } from "vitest";
import { call, routeTo, text } from "../stand-ins/messages-api.ts";
import { useScriptedShop } from "../support/scripted-shop.ts";

const MINUTE = 60_000;
const shop = useScriptedShop({
  now: "2026-03-10T12:00:00Z",
  policy: { timezone: "UTC" },
  config: { limits: { messagesPerMinute: 1000, conversationsPerIpPerHour: 1000, codesPerIpPerHour: 1000 } },
});

const lastRequest = () => shop.model.specialistRequests.at(-1);
const lastSent = () => JSON.stringify(lastRequest().messages);

function answerAlways() {
  shop.model.route = () => routeTo("refunds");
  shop.model.respond = () => text("Noted.");
}

describe("a long chat", () => {
  it("levels off over 200 short turns, and still holds the first turn's order, amount and promise", async () => {
    const { order, chat } = await shop.customer();
    const claim = `I was charged $83.17 for order ${order.id}.`;
    const promise = "We will email you a label by Friday.";
    answerAlways();
    shop.model.script(call("lookup_order", { order_id: order.id }), text(`I see. ${promise}`));
    let after = (await chat.say(`Hello. ${claim}`)).at(-1).seq;
    for (let turn = 2; turn <= 200; turn++) {
      await chat.send(`Thought ${turn}`);
      after = (await chat.waitFor("turn_ended", { after })).seq;
    }

    const sizes = shop.model.specialistRequests.map((request) => JSON.stringify(request).length);
    expect(sizes).toHaveLength(201);
    expect(Math.max(...sizes.slice(150))).toBeLessThan(Math.max(...sizes.slice(0, 50)) * 1.02);
    for (const kept of [claim, promise, `Order ${order.id}: status`, "Thought 200"]) expect(lastSent()).toContain(kept);
    expect(lastSent()).not.toContain("Thought 100");
    expect(shop.model.routerRequests).toHaveLength(1);
  }, 120_000);

  it("only appends to a thread until it is large, then starts one with no old thinking", async () => {
    const { chat } = await shop.customer();
    answerAlways();
    for (let turn = 1; turn <= 11; turn++) await chat.say(`Part ${turn}: ${"and so on ".repeat(380)}`);

    const threads = shop.model.specialistRequests.map(({ messages }) => messages);
    const renewal = threads.findLastIndex((messages) => messages.length === 1);
    expect(renewal).toBeGreaterThan(5);
    expect(JSON.stringify(threads[renewal - 1])).toContain('"thinking"');
    const unmarked = (messages) =>
      JSON.stringify(messages, (key, value) => (key === "cache_control" ? undefined : value));
    expect(unmarked(threads[renewal - 1].slice(0, -2))).toBe(unmarked(threads[renewal - 2]));
    expect(JSON.stringify(threads[renewal]).split(`Part ${renewal + 1}:`)).toHaveLength(2);
  });

  it("can still repeat an amount that the customer gave in an earlier thread", async () => {
    const { chat } = await shop.customer();
    answerAlways();
    await chat.say("I paid $83.17.");
    for (let turn = 2; turn <= 20; turn++) await chat.say("Hmm");
    shop.model.script(text("You paid $83.17."));
    await chat.say("How much was it?");
    expect(lastSent()).toContain("customer: I paid $83.17.");
    expect((await chat.last("message")).text).toBe("You paid $83.17.");
  });

  it("survives a policy edit and a change of date, with the new date as today", async () => {
    const chat = await shop.handrail.chat();
    answerAlways();
    await chat.say("Hello");
    await shop.handrail.staff.changePolicy({ tone: "Cheerful." });
    await chat.say("One more thing");
    expect(lastRequest().messages).toHaveLength(1);
    expect(lastSent()).toContain("Today is 2026-03-10");
    await shop.handrail.advanceClock(13 * 60 * MINUTE);
    await chat.say("Good morning");
    expect(lastSent()).toContain("Today is 2026-03-11");
    expect(lastSent()).not.toContain("Today is 2026-03-10");
  });
});

describe("a return visit", () => {
  async function customerWithHistory() {
    const { order, chat, proposal } = await shop.customerWithProposal();
    await chat.confirm(proposal.proposalId);
    shop.model.script(
      call("escalate_to_human", {
        more_to_do: false,
        reason: "policy_gap",
        root_cause: "A rival sells the mug for less, and no article covers price matching. For staff's eyes only.",
        order_id: order.id,
        recommended_action: {
          type: "investigate",
          summary: "Decide whether to match the rival's price. For staff's eyes only.",
        },
      }),
    );
    await chat.say("Do you price match?");
    answerAlways();
    return order;
  }

  it("starts with the customer's own tickets and refunds, until verification lapses", async () => {
    const order = await customerWithHistory();
    const chat = await shop.handrail.signedIn(order.email);
    await chat.say("Any news on my $83.17?");
    expect(lastSent()).toMatch(new RegExp(`Open ticket \\d+ about order ${order.id}`));
    expect(lastSent()).toMatch(
      new RegExp(`refund of \\$[\\d.]+ for 1 × .* on order ${order.id}.*It has been carried out`),
    );
    expect(lastSent()).not.toContain("eyes only");

    await (await shop.customer()).chat.say("Any news?");
    expect(lastSent()).not.toContain("customer_history");

    await shop.handrail.advanceClock(31 * MINUTE);
    await chat.say("Still there?");
    expect(lastSent()).not.toMatch(/customer_history|83\.17/);
  });

  it("gets them on verifying mid-chat", async () => {
    const order = await customerWithHistory();
    const chat = await shop.handrail.chat();
    shop.model.script(call("lookup_order", { order_id: order.id }));
    await chat.say("Any news?");
    expect(lastSent()).not.toContain("customer_history");
    await chat.verify(order.email);
    expect(lastSent()).toContain("Open ticket");
    expect(lastSent()).toContain("now verified");
  });
});
