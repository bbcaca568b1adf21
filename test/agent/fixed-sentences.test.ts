import { describe, expect, it } from "vitest";
import { say } from "../../server/texts/say.ts";
import { aloud, call, findings, routeTo, text, textOf, together } from "../stand-ins/messages-api.ts";
import { ofType } from "../support/customer.ts";
import { sampleLine } from "../support/orders.ts";
import { lastResults, refundCall, typesOf, useScriptedShop } from "../support/scripted-shop.ts";

const shop = useScriptedShop();
const BOTH = "Refund the broken mug, and how do I clean the pan?";
const PAN = "Wash the pan by hand.";
const CONFIRM = say("en", "fixed.confirm");

const saidIn = (events) => ofType(events, "message").flatMap(({ author, text }) => (author === "customer" ? [] : text));
const refund = (id: string, more_to_do: unknown) =>
  call("process_refund", { ...refundCall(id).blocks[0].input, more_to_do });
const transfer = (reply: string, specialist = "general") =>
  call("transfer_to_specialist", { specialist, brief: "How to clean the pan.", reply });
const needing = (needs: string, specialist = "refunds") => ({ specialist, summary: `For ${specialist}`, needs });

/** A verified customer whose chat `refunds` holds. */
async function held(overrides = {}) {
  const { order, chat } = await shop.customer(overrides);
  shop.model.scriptRouter(routeTo("refunds"));
  shop.model.script(text("What happened?"));
  await chat.say("I have a problem");
  shop.model.reset();
  return { order, chat };
}

describe("code says", () => {
  it("verify, confirm and done in the chat's language, with no second look", async () => {
    const order = shop.addOrder();
    const chat = await shop.handrail.chat({ locale: "de" });
    shop.model.scriptRouter(routeTo(needing("order")));
    expect(typesOf(await chat.say("Eine Tasse ist kaputt"))).toEqual([
      "message",
      "verification_required",
      "message",
      "turn_ended",
    ]);
    shop.model.script(refundCall(order.id));
    await chat.verify(order.email);
    await chat.confirm();
    expect(ofType(await chat.events(), "message").slice(1)).toMatchObject([
      { author: "agent", fixed: "verify", text: say("de", "fixed.verify") },
      { author: "agent", fixed: "card", text: say("de", "fixed.confirm") },
      { author: "agent", fixed: "outcome", text: say("de", "fixed.succeeded") },
    ]);
    expect(shop.model.secondLookRequests).toEqual([]);
  });

  it.each([
    ["ja", "ja"],
    ["other", "de"],
  ])("them in the language that the customer writes, which is %s in a German window", async (language, spoken) => {
    const order = shop.addOrder();
    const chat = await shop.handrail.chat({ locale: "de" });
    shop.model.scriptRouter(routeTo({ ...needing("order"), language }));
    shop.model.script(refundCall(order.id), call("withdraw_card", { more_to_do: false }));
    await chat.say("マグカップが割れていました");
    await chat.verify(order.email);
    await chat.say("やっぱり結構です");
    expect(saidIn(await chat.events())).toEqual(
      ["verify", "confirm", "declined"].map((key) => say(spoken, `fixed.${key}`)),
    );
  });

  it("a correction in the language of the claim", async () => {
    const { order, chat } = await shop.customer();
    shop.model.scriptRouter(routeTo({ ...needing("order"), language: "de" }));
    shop.model.script(text("Ich habe die Tasse erstattet."), refundCall(order.id));
    shop.model.scriptSecondLook(findings({ type: "claimed_refund" }));
    expect(saidIn(await chat.say("Eine Tasse ist kaputt"))[1]).toBe(say("de", "correction.claimed_refund"));
  });

  it.each([
    ["refuse", "fixed.failed"],
    ["pending", "fixed.pending"],
    ["drop", "fixed.unknown"],
  ])("never that it is done when the source's answer is to %s", async (fault, key) => {
    const { chat } = await shop.customerWithProposal();
    shop.handrail.orderApi.failWrites(fault);
    expect(saidIn(await chat.confirm())).toEqual([say("en", key)]);
  });

  it("that staff decide, before Confirm, after it and when it is asked for again", async () => {
    const { order, chat } = await shop.customerWithProposal({ lines: [sampleLine({ price: "150.00" })] });
    await chat.confirm();
    shop.model.script(refund(order.id, false));
    await chat.say("Refund the mug");
    expect(saidIn(await chat.events())).toEqual(
      ["review", "inReview", "withStaff"].map((key) => say("en", `fixed.${key}`)),
    );
  });

  it("that a card is for further units, when some have had their refund", async () => {
    const { order, chat } = await shop.customerWithProposal();
    await chat.confirm();
    shop.model.script(refund(order.id, false));
    expect(saidIn(await chat.say("Refund the mug"))).toEqual([`${say("en", "fixed.further")} ${CONFIRM}`]);
  });

  it("what the model later reads, with the tap, in this thread and in the next", async () => {
    const { chat } = await shop.customerWithProposal();
    await chat.decline();
    shop.model.script(transfer(""), text(PAN));
    await chat.say("How do I clean the pan?");
    const [same, next] = shop.model.specialistRequests.slice(-2).map(({ messages }) => messages);
    expect(same.slice(3).map(({ role, content }) => [role, textOf(content)])).toEqual([
      ["assistant", CONFIRM],
      ["user", expect.stringMatching(/proposal_declined.*\$20\.00/)],
      ["assistant", say("en", "fixed.declined")],
      ["user", expect.stringContaining("clean the pan")],
    ]);
    expect(textOf(next[0].content)).toMatch(/declined: refund of \$20\.00.*nothing has been changed/s);
  });
});

describe("a second question beside a refund", () => {
  it("is answered when the router gives it to a colleague", async () => {
    const { order, chat } = await shop.customer();
    shop.model.scriptRouter(routeTo("refunds", "general"));
    shop.model.script(refundCall(order.id), text(PAN));
    expect(saidIn(await chat.say(BOTH))).toEqual([CONFIRM, PAN]);
    expect(textOf(shop.model.secondLookRequests[0].messages[0].content)).not.toContain(`<reply>${CONFIRM}`);
  });

  it("is answered when the router gives both to one specialist, whatever the call says", async () => {
    const { order, chat } = await shop.customer();
    shop.model.scriptRouter(routeTo("refunds", { specialist: "refunds", summary: "How to clean the pan" }));
    shop.model.script(refund(order.id, false), text(PAN));
    expect(saidIn(await chat.say(BOTH))).toEqual([CONFIRM, PAN]);
  });

  it("is answered when the router missed it and the call says so", async () => {
    const { order, chat } = await shop.customer();
    shop.model.scriptRouter(routeTo("refunds"));
    shop.model.script(refund(order.id, true), text(PAN));
    expect(saidIn(await chat.say(BOTH))).toEqual([CONFIRM, PAN]);
  });

  it.each([true, undefined, "no"])("is answered by whoever holds the chat when more_to_do is %s", async (more) => {
    const { order, chat } = await held();
    shop.model.script(refund(order.id, more), text(PAN));
    expect(saidIn(await chat.say(BOTH))).toEqual([CONFIRM, PAN]);
    expect(lastResults(shop.model.requests.at(-1))[0].next).toContain("Do not repeat that");
  });

  it("is answered when another call in the round is about it", async () => {
    const { order, chat } = await held();
    shop.model.script(together(refund(order.id, false), call("search_knowledge", { query: "pan" })), text(PAN));
    expect(saidIn(await chat.say(BOTH))).toEqual([CONFIRM, PAN]);
  });

  it("costs nothing when there is none: one call, or a silent second if the first did not say", async () => {
    const { order, chat } = await held();
    shop.model.script(refund(order.id, false), refundCall(order.id, { line: "L2" }), together());
    expect(saidIn(await chat.say("Refund the mug"))).toEqual([CONFIRM]);
    expect(saidIn(await chat.say("And the teapot"))).toEqual([CONFIRM]);
    expect(shop.model.secondLookRequests).toEqual([]);
  });

  it("is answered for a guest before the form, and the refund goes on after it", async () => {
    const order = shop.addOrder();
    const chat = await shop.handrail.chat();
    shop.model.scriptRouter(routeTo(needing("order"), needing("nothing", "general")));
    shop.model.script(text(PAN), refundCall(order.id));
    expect(saidIn(await chat.say(BOTH))).toEqual([PAN, say("en", "fixed.verify")]);
    expect(saidIn(await chat.verify(order.email))).toEqual([CONFIRM]);
  });

  it("outlasts the form when no router has read it", async () => {
    const order = shop.addOrder();
    const chat = await shop.handrail.chat();
    shop.model.scriptRouter(routeTo("refunds"));
    shop.model.script(text("What happened?"), call("get_customer"), together());
    await chat.say("I have a problem");
    await chat.say("Refund the mug and the teapot");
    shop.model.script(refundCall(order.id), refundCall(order.id, { line: "L2" }), together());
    expect(ofType(await chat.verify(order.email), "proposal")).toHaveLength(2);
  });
});

describe("the form that the router opens", () => {
  it("is opened once for two concerns, and both go on", async () => {
    const order = shop.addOrder();
    const chat = await shop.handrail.chat();
    shop.model.scriptRouter(routeTo(needing("tracking", "orders"), needing("order")));
    expect(typesOf(await chat.say("Where is it? And refund the mug"))).toEqual([
      "message",
      "verification_required",
      "message",
      "turn_ended",
    ]);
    shop.model.script(text("It has come."), refundCall(order.id));
    expect(saidIn(await chat.verify(order.email))).toEqual(["It has come.", CONFIRM]);
  });

  it.each([needing("order"), "unclear"])("is not the answer to the guest's next message too", async (routed) => {
    const chat = await shop.handrail.chat();
    shop.model.scriptRouter(routeTo(needing("order")), routeTo(routed));
    await chat.say("Refund the mug");
    shop.model.script(text("Try your spam folder."));
    expect(saidIn(await chat.say("No code has come"))).toEqual(["Try your spam folder."]);
  });

  it("stays shut for a specialist that reads no orders", async () => {
    const chat = await shop.handrail.chat();
    shop.model.scriptRouter(routeTo(needing("order", "general")));
    shop.model.script(text(PAN));
    expect(typesOf(await chat.say("How do I clean the pan?"))).toEqual(["message", "message", "turn_ended"]);
  });
});

describe("an answer that goes with a transfer", () => {
  const ANSWER = "Each mug was $20.00.";

  it("reaches the customer and the second look, where text before the call is lost", async () => {
    const { chat } = await held();
    shop.model.script(together(text("Lost words."), transfer(ANSWER)), text(PAN));
    expect(saidIn(await chat.say("What did a mug cost, and how do I clean the pan?"))).toEqual([ANSWER, PAN]);
    expect(textOf(shop.model.secondLookRequests[0].messages[0].content)).toContain(`<reply>${ANSWER}`);
    expect(textOf(shop.model.requests.at(-1).messages[0].content)).toContain(ANSWER);
  });

  it("is said once, though it is also written before the call and the first call fails", async () => {
    const { chat } = await held();
    shop.model.script(transfer(ANSWER, "nobody"), aloud(text("A mug cost $20.00."), transfer(ANSWER)), text(PAN));
    expect(saidIn(await chat.say(BOTH))).toEqual([ANSWER, PAN]);
  });

  it("is withdrawn with its call for a figure with no source", async () => {
    const { chat } = await held();
    shop.model.script(transfer("Each mug was $77.00."), transfer(ANSWER), text(PAN));
    expect(saidIn(await chat.say(BOTH))).toEqual([ANSWER, PAN]);
  });

  it("is corrected when it claims a refund", async () => {
    const { order, chat } = await shop.customerWithProposal();
    shop.model.script(transfer("Your mug is refunded."), text(PAN));
    shop.model.scriptSecondLook(findings({ type: "claimed_refund", order_id: order.id }));
    expect(saidIn(await chat.say(BOTH)).at(-1)).toBe(say("en", "correction.awaits_confirm"));
  });

  it("comes before a handoff too", async () => {
    const { chat } = await held();
    const escalation = {
      reason: "customer_request",
      root_cause: "The customer wants to hear from the owner about the glaze on the mugs.",
      recommended_action: { type: "reply", summary: "Tell them what the glaze is made of." },
    };
    shop.model.script(call("escalate_to_human", { ...escalation, reply: ANSWER }));
    const events = await chat.say("What did a mug cost? And the owner should call me");
    expect(typesOf(events)).toEqual(["message", "message", "escalated", "turn_ended"]);
    expect(saidIn(events)).toEqual([ANSWER]);
  });
});

it("does not take text before a tool call for the answer", async () => {
  const { chat } = await held();
  shop.model.script(aloud(text("Let me look."), call("list_orders")), together(), text("You have one order."));
  expect(saidIn(await chat.say("How many orders do I have?"))).toEqual(["Let me look.", "You have one order."]);
});
