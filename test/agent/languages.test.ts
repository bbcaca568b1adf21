import { describe, expect, it } from "vitest";
import { call, findings, routeTo, text, textOf, together } from "../stand-ins/messages-api.ts";
import { ofType } from "../support/customer.ts";
import { typesOf, useScriptedShop } from "../support/scripted-shop.ts";

const shop = useScriptedShop();
const specialists = () =>
  shop.model.specialistRequests.map(({ system }) => /You are the "(\w+)"/.exec(textOf(system))[1]);
const lastHeard = () => textOf(shop.model.specialistRequests.at(-1).messages.at(-1).content);

const CHATS = {
  English: {
    question: "Which mug is it?",
    request: "Please tell me which mug it is.",
    statement: "We ship to Canada.",
    pleasantry: "We ship to Canada. Anything else?",
    answer: "the blue one",
    newQuestion: "And to Mexico?",
    promise: "We will call you tomorrow.",
    person: "I want to talk to a human",
    wrong: ["It has shipped. You get 777 dollars.", "It has shipped."],
  },
  German: {
    question: "Welche Tasse ist es?",
    request: "Bitte nennen Sie mir die Tasse.",
    statement: "Wir liefern nach Kanada.",
    pleasantry: "Wir liefern nach Kanada. Sonst noch etwas?",
    answer: "Es ist die blaue",
    newQuestion: "Und nach Mexiko?",
    promise: "Wir rufen Sie morgen an.",
    person: "Ich möchte mit einem Menschen sprechen",
    wrong: ["Sie ist unterwegs. Sie erhalten 777 Dollar.", "Sie ist unterwegs."],
  },
  Japanese: {
    question: "どのマグカップですか？",
    request: "どのマグカップか教えてください。",
    statement: "カナダにも発送しています。",
    pleasantry: "カナダにも発送しています。ほかにご質問はありますか？",
    answer: "青いほうのマグカップです",
    newQuestion: "メキシコにも送れますか？",
    promise: "明日お電話いたします。",
    person: "人間と話したいです",
    wrong: ["発送済みです。777ドルを返金します。", "発送済みです。"],
  },
};

async function chatWith(routes: string[], ...replies: string[]) {
  const { chat } = await shop.customer();
  shop.model.scriptRouter(routeTo(...routes));
  shop.model.script(...replies.map(text));
  return { chat, events: await chat.say("…") };
}

describe.each(Object.entries(CHATS))("in %s", (_language, words) => {
  it("a short answer goes to the only one who asked, though another spoke last, with no router", async () => {
    const { chat } = await chatWith(["refunds", "general"], words.question, words.statement);
    shop.model.script(text("OK"));
    await chat.say(words.answer);
    expect(specialists()).toEqual(["refunds", "general", "refunds"]);
    expect(lastHeard()).toContain(`<customer_message>${words.answer}</customer_message>`);
  });

  it.each([
    ["two have asked", words.question, words.pleasantry],
    ["one has asked with no question mark", words.request, words.statement],
  ])("the router says who gets it when %s", async (_when, first, second) => {
    const { chat } = await chatWith(["refunds", "general"], first, second);
    shop.model.scriptRouter(routeTo("refunds"));
    shop.model.script(text("OK"));
    await chat.say(words.answer);
    expect(textOf(shop.model.routerRequests[1].messages[0].content)).toContain(`refunds: ${first}\ngeneral: `);
    expect(specialists()).toEqual(["refunds", "general", "refunds"]);
    expect(lastHeard()).toContain(`<customer_message>${words.answer}</customer_message>`);
  });

  it("a new question stays with the holder, and a colleague's question stays open behind it", async () => {
    const { chat } = await chatWith(["refunds", "general"], words.question, words.statement);
    shop.model.scriptRouter(routeTo("refunds"));
    shop.model.script(text(words.statement), text("OK"), text("OK"));
    for (const message of [words.newQuestion, words.answer, words.answer]) await chat.say(message);
    expect(specialists().slice(2)).toEqual(["general", "refunds", "refunds"]);
  });

  it("an answer that the router cannot place goes to who spoke last", async () => {
    const { chat } = await chatWith(["refunds", "general"], words.question, words.pleasantry);
    shop.model.scriptRouter(routeTo("unclear"));
    shop.model.script(text("OK"));
    await chat.say(words.answer);
    expect(specialists().at(-1)).toBe("general");
  });

  it("a chat with one specialist needs the router once", async () => {
    const { chat } = await chatWith(["refunds"], words.request);
    shop.model.script(text(words.question), text("OK"));
    for (const message of [words.answer, words.answer]) await chat.say(message);
    expect(shop.model.routerRequests).toHaveLength(1);
  });

  it("a promise that the second look quotes reaches a later brief", async () => {
    shop.model.scriptSecondLook(text(JSON.stringify({ findings: [], promises: [words.promise] })), findings());
    const { chat } = await chatWith(["refunds"], words.promise);
    for (let turn = 0; turn < 9; turn += 1) {
      shop.model.script(text("OK"));
      await chat.say("…");
    }
    shop.model.script(
      together(call("transfer_to_specialist", { specialist: "orders", brief: "A parcel" })),
      text("OK"),
    );
    await chat.say("…");
    expect(/<said_earlier[^>]*>([^<]*)/.exec(lastHeard())[1].trim()).toBe(`agent: ${words.promise}`);
  });

  it("a plain request for a person needs no model", async () => {
    const { chat } = await shop.customer();
    expect(typesOf(await chat.say(words.person))).toContain("escalated");
    expect(shop.model.requests).toEqual([]);
  });

  it("a second miss drops the figure", async () => {
    const [wrong, rest] = words.wrong;
    const { events } = await chatWith(["refunds"], wrong, wrong);
    expect(ofType(events, "message").at(-1).text.split("\n\n")[0]).toBe(rest);
    expect(typesOf(events)).not.toContain("escalated");
  });
});
