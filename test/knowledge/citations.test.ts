import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { SourceTagFilter } from "../../server/conversation/checks/source-tags.ts";
import { call, routeTo, text, together } from "../stand-ins/messages-api.ts";
import { ofType } from "../support/customer.ts";
import { succeeded } from "../support/http.ts";
import { lastResults, useScriptedShop } from "../support/scripted-shop.ts";

const shop = useScriptedShop();
const ARTICLES = {
  "Pan care": "Wash a cast iron pan by hand, dry it and rub it with oil.",
  "Pan warranty": "Each cast iron pan has a warranty of 25 years against cracks.",
  "Pan sizes": "A cast iron pan comes in small, medium and large.",
};
const search = call("search_knowledge", { query: "cast iron pan" });

beforeAll(async () => {
  for (const [title, body] of Object.entries(ARTICLES)) {
    await succeeded(shop.handrail.staff.post("/v1/articles", { title, body }));
  }
});

async function ask(chat, ...replies) {
  shop.model.script(...replies);
  const reply = ofType(await chat.say("About my pan"), "message").at(-1);
  return { text: reply.text, cited: reply.citations?.map(({ id }) => id) ?? [] };
}

async function newChat() {
  shop.model.scriptRouter(routeTo("general"));
  return shop.handrail.chat();
}

test.each([
  ['Nur von Hand. <source id="pan-care"/>', "Nur von Hand.", ["pan-care"]],
  ["手洗いです。<source id='pan-care'>\n<source id=pan-sizes />", "手洗いです。", ["pan-care", "pan-sizes"]],
  ["Wash a cast iron pan by hand. <source/>", "Wash a cast iron pan by hand.", []],
  ['By hand. <source id="https://example.net/1234567890"/>', "By hand.", []],
])("the reply's tags decide, and are never shown: %j", async (written, shown, cited) => {
  expect(await ask(await newChat(), search, text(written))).toEqual({ text: shown, cited });
});

test.each([
  ["Please wash your cast iron pan by hand and dry it well.", ["pan-care"]],
  ["Wash it by hand. It has a warranty against cracks.", ["pan-care", "pan-warranty"]],
  ["Die Garantie gilt 25 Jahre.", ["pan-warranty"]],
  ["保証は25年です。", ["pan-warranty"]],
  ["Sorry, I do not have that information.", []],
])("with no tag, only what the reply draws on is cited: %s", async (reply, cited) => {
  expect((await ask(await newChat(), search, text(reply))).cited).toEqual(cited);
  expect(lastResults(shop.model.specialistRequests[1])[0].articles).toHaveLength(3);
});

test("with no tag and no word in common, the article that was opened is cited, and not those searched", async () => {
  const read = call("read_article", { id: "pan-care", part: null });
  expect((await ask(await newChat(), search, together(read), text("Nur spülen."))).cited).toEqual(["pan-care"]);
});

test("a follow-up can cite an article of an earlier turn", async () => {
  const chat = await newChat();
  await ask(chat, search, text("By hand."));
  expect((await ask(chat, text('Three. <source id="pan-sizes"/>'))).cited).toEqual(["pan-sizes"]);
});

test("no part of a tag is streamed, however the reply is cut", () => {
  const reply = 'It is <5 kg. <source id="a"/> And <so> on.<source id="b-1"/>';
  const property = fc.property(fc.integer({ min: 1, max: 20 }), (size) => {
    const filter = new SourceTagFilter();
    const deltas = reply.match(new RegExp(`.{1,${size}}`, "g"));
    expect(
      deltas
        .map((delta) => filter.push(delta))
        .join("")
        .replace(/ +/g, " "),
    ).toBe("It is <5 kg. And <so> on.");
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
