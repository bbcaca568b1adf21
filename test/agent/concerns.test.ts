import { describe, expect, it } from "vitest";
import { personRequest } from "../../server/conversation/handoff/person-request.ts";
import { call, refusal, routeTo, stall, text, textOf, together } from "../stand-ins/messages-api.ts";
import { ofType } from "../support/customer.ts";
import { lastResults, refundCall, typesOf, useScriptedShop } from "../support/scripted-shop.ts";

const shop = useScriptedShop();
const specialists = () =>
  shop.model.specialistRequests.map(({ system }) => /You are the "(\w+)"/.exec(textOf(system))[1]);
const lastHeard = () => textOf(shop.model.specialistRequests.at(-1).messages.at(-1).content);
const replies = (events) => ofType(events, "message").flatMap(({ author, text }) => (author === "agent" ? text : []));
const handoffOf = async (chat) => (await shop.handrail.staff.ticketOf(chat.id)).handoff;
const transfer = (specialist: string, reply?: string) =>
  call("transfer_to_specialist", { specialist, brief: "The other order", reply });
const escalation = (reason: string, root_cause: string) =>
  call("escalate_to_human", {
    reason,
    root_cause,
    recommended_action: { type: "investigate", summary: "Compare the payments." },
    order_id: null,
    items: null,
  });

async function chatWith(routes: Parameters<typeof routeTo>, ...script) {
  const { order, chat } = await shop.customer();
  shop.model.scriptRouter(routeTo(...routes));
  shop.model.script(...script.map((reply) => (typeof reply === "function" ? reply(order.id) : reply)));
  return { order, chat, events: await chat.say("I have some questions") };
}

describe("several concerns", () => {
  it.each(["confirm", "decline"])("a tap on %s calls nobody, though another specialist spoke last", async (tap) => {
    const { chat } = await chatWith(["refunds", "general"], refundCall, text("We do."));
    expect(ofType(await chat[tap](), "message")).toMatchObject([{ fixed: "outcome" }]);
    expect(specialists()).toEqual(["refunds", "general"]);
    shop.model.script(text("You are welcome."));
    await chat.say("Thank you very much for all of your help today");
    expect(JSON.stringify(shop.model.requests.at(-1).messages)).toContain('<server_notice type=\\"proposal_');
  });

  it("a follow-up's second concern reaches its specialist, and only the first of two transfers counts", async () => {
    const { chat } = await chatWith(["refunds"], text("Hello."));
    shop.model.script(
      together(transfer("orders", "Which mug?"), transfer("general", "Never said.")),
      text("It has shipped."),
    );
    expect(replies(await chat.say("Refund a mug, and where is my other order?"))).toHaveLength(2);
    shop.model.script(text("Noted."));
    await chat.say("the blue one");
    expect(specialists()).toEqual(["refunds", "refunds", "orders", "refunds"]);
  });

  it("an unclear one gets its question after the others' answers, and the router reads the reply", async () => {
    const { chat, events } = await chatWith(["unclear", "general"], text("We do."));
    expect(replies(events)).toEqual(["We do.", expect.stringContaining("did not follow")]);
    shop.model.scriptRouter(routeTo("orders"));
    shop.model.script(text("It has shipped."));
    await chat.say("my parcel");
    expect(specialists()).toEqual(["general", "orders"]);
  });

  const both = [
    { specialist: "refunds", summary: "A double charge" },
    { specialist: "orders", summary: "A parcel" },
  ];
  const doubleCharge = escalation("policy_gap", "The card was charged twice.");

  it("one's ticket leaves the other to answer, and does not take on the other's order", async () => {
    const lookUp = (order_id) => call("lookup_order", { order_id });
    const { chat, events } = await chatWith(both, doubleCharge, lookUp, text("It has arrived."));
    expect(replies(events)).toEqual(["It has arrived."]);
    expect(await handoffOf(chat)).toMatchObject({
      reason: "policy_gap",
      orderId: null,
      rootCause: "The card was charged twice.",
    });
  });

  it.each([
    ["the first fails", [refusal()], "sensitive"],
    ["the first meets a sensitive matter", [escalation("sensitive", "The kettle caught fire.")], "sensitive"],
  ])("both are on the ticket when %s", async (_what, script, reason) => {
    const { chat } = await chatWith(both, ...script);
    const openConcerns = expect.arrayContaining(["A double charge", "A parcel"]);
    expect(await handoffOf(chat)).toMatchObject({ reason, openConcerns });
  });

  it("each has a ticket when the second fails after the first was passed on", async () => {
    const { chat } = await chatWith(both, doubleCharge, refusal());
    const tickets = (await shop.handrail.staff.tickets()).filter(({ conversationId }) => conversationId === chat.id);
    expect(tickets.map(({ handoff }) => [handoff.reason, handoff.openConcerns]).sort()).toEqual([
      ["policy_gap", []],
      ["sensitive", ["A parcel"]],
    ]);
  });
});

describe("a request for a person", () => {
  it.each([
    ["Human, please!", "alone"],
    ["Hi, can I speak to someone please?", "alone"],
    ["I’d like to talk to a real person", "alone"],
    ["My mug broke and I want a manager", "among"],
    ["I don't need a person", null],
    ["No need to talk to a human", null],
    ["If that fails, get me a person", null],
    ["Are you a real person?", null],
    ["I need a person to sign for the parcel", null],
    ["I want to talk to someone at the carrier", null],
    ["Manager", null],
    ["Ich möchte bitte mit einem Mitarbeiter sprechen.", "alone"],
    ["Meine Tasse ist kaputt und ich will mit einem Menschen sprechen", "among"],
    ["Ich möchte nicht mit einem Mitarbeiter sprechen", null],
    ["Wenn das nicht geht, verbinden Sie mich mit einem Mitarbeiter", null],
    ["担当者と話したいです。", "alone"],
    ["マグカップが割れていました。オペレーターにつないでください。", "among"],
    ["担当者と話したいわけではありません", null],
    ["だめなら、担当者と話したいです", null],
    ["Quiero hablar con una persona, por favor", "alone"],
    ["Je voudrais parler à un conseiller", "alone"],
    ["Quero falar com um atendente", "alone"],
    ["请转人工", "alone"],
    ["أريد التحدث مع موظف", "alone"],
  ])("%s: %s", (message, kind) => expect(personRequest(message)).toBe(kind));

  it("waits for no stalled specialist, and keeps what else was said", async () => {
    const { chat } = await chatWith(["general"], text("Hello."));
    const slow = stall("before_text", text("Too late."));
    shop.model.script(slow);
    await chat.send("Do you ship abroad?");
    await slow.reached;
    const message = "My mug broke. Let me talk to a human";
    expect(typesOf(await chat.say(message))).toContain("escalated");
    slow.release();
    expect(await handoffOf(chat)).toMatchObject({
      reason: "customer_request",
      openConcerns: expect.arrayContaining([message]),
    });
  });

  it.each(["handback", "resolve"])("needs no model, and after %s the agent answers anew", async (ending) => {
    const { chat } = await shop.customer();
    const { staff } = shop.handrail;
    await chat.say("I want a human");
    expect(shop.model.requests).toEqual([]);
    const { id } = await staff.ticketOf(chat.id);
    await chat.send("My mug broke");
    await staff.act(id, "reply", { text: "A new one is on its way." });
    const { seq } = await chat.waitFor("mode_changed");
    await staff.act(id, ending);
    await chat.waitFor("mode_changed", { after: seq });

    shop.model.scriptRouter(routeTo("general"));
    shop.model.script(text("We do."));
    expect(replies(await chat.say("Do you ship abroad?"))).toEqual(["We do."]);
    expect(lastHeard()).toContain("it is yours again");
    expect(lastHeard().match(/(?<=<customer_message>)[^<]+/g)).toEqual(["Do you ship abroad?"]);
    expect((await staff.tickets()).filter(({ conversationId }) => conversationId === chat.id)).toHaveLength(1);
  });
});

describe.each(["The customer is getting very angry.", "Der Kunde wird sehr wütend.", "お客様がとても怒っています。"])(
  "a handoff with nothing tried and no order: %s",
  (cause) => {
    const moody = escalation("no_progress", cause);

    it("is sent back, and the specialist can help instead", async () => {
      const { events } = await chatWith(["general"], moody, text("Sorry about that. Which order is it?"));
      expect(lastResults(shop.model.specialistRequests[1])[0].error.message).toContain("are no ground");
      expect(typesOf(events)).not.toContain("ticket_opened");
    });

    it("is sent back only once", async () => {
      expect(typesOf((await chatWith(["general"], moody, moody)).events)).toContain("ticket_opened");
    });
  },
);

it("three messages during a slow tool call wait for it, arrive in order and make one proposal", async () => {
  const { order, chat } = await chatWith(["refunds"], text("Hello."));
  const { seq } = await chat.last("turn_ended");
  const slow = shop.handrail.orderApi.hold("GET");
  shop.model.script(refundCall(order.id), text("Tap Confirm."), text("Got all three."));
  await chat.send("A mug broke");
  await slow.arrived;
  for (const message of ["one", "two", "three"]) await chat.send(message);
  expect(specialists()).toHaveLength(2);
  slow.release();
  await chat.waitFor("turn_ended", { after: seq });
  expect(lastHeard().match(/(?<=<customer_message>)\w+/g)).toEqual(["one", "two", "three"]);
  expect(ofType(await chat.events(), "proposal")).toHaveLength(1);
});
