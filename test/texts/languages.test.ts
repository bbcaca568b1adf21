import { afterAll, expect, test } from "vitest";
import { codeMail } from "../../server/shop/identity/code-mail.ts";
import { defaultPolicy } from "../../server/shop/policy/default-policy.ts";
import { translateDefault } from "../../server/texts/policy-wording.ts";
import { languages, say } from "../../server/texts/say.ts";
import { ofType } from "../support/customer.ts";
import { startHandrail } from "../support/handrail.ts";
import { sampleLine, sampleOrder } from "../support/orders.ts";
import { placeholders } from "../support/placeholders.ts";

const handrail = await startHandrail();
afterAll(handrail.close);

const TRANSLATED = Object.keys(languages).filter((lang) => lang !== "en");
const reply = (events) => ofType(events, "message").findLast(({ author }) => author === "agent");

async function customer(locale: string, id: string, line: object = {}) {
  const email = `sample.${id}@example.com`;
  handrail.orderApi.orders.push(sampleOrder({ id, email, lines: [sampleLine(line)] }));
  return { email, chat: await handrail.chat({ locale }) };
}

test.each(TRANSLATED)("%s has every text, with the same placeholders", (lang) => {
  expect(placeholders(languages[lang])).toEqual(placeholders(languages.en));
});

test("a region uses its language, and any other locale gets English", () => {
  expect(say("pt-BR", "guided.menu")).toBe("O que você quer fazer?");
  for (const locale of ["ko", "", "constructor"]) expect(say(locale, "guided.menu")).toBe("What would you like to do?");
});

test("the default policy's wording is translated, and a shop's own is not", () => {
  const { widget, refunds } = defaultPolicy(true);
  const worded = refunds.rules.flatMap(({ name, explanation }) => (explanation ? [name, explanation] : []));
  for (const text of [...widget.starters, ...worded]) expect(translateDefault("de", text)).not.toBe(text);
  expect(translateDefault("de", "Do you gift wrap?")).toBe("Do you gift wrap?");
});

test("the widget's starters come in the locale that it asks for", async () => {
  const starters = async (query) => (await (await fetch(`${handrail.url}/v1/widget${query}`)).json()).starters;
  expect(await starters("?locale=de-AT")).toContain("Wo ist meine Bestellung?");
  expect(await starters("")).toContain("Where is my order?");
});

test("a code mail names its language and direction, and keeps the code whole", () => {
  const { text, html } = codeMail("ar-EG", "Sample", "012345", 10);
  expect(text.split("\n")).toContain("012345");
  expect(html).toContain('lang="ar" dir="rtl"');
  expect(codeMail("he", "Sample", "012345", 10).html).toContain('lang="en" dir="ltr"');
});

test.each([
  ["ar", "7001", "\u2068#7001\u2069"],
  ["ja", "7002", "ご注文 #7002"],
])("a guided refund in %s, from the starter to the money", async (locale, id, orderAsShown) => {
  const { email, chat } = await customer(locale, id);
  await chat.say(say(locale, "policy.starter.refund"));
  const asked = reply(await chat.verify(email));
  expect(asked.text).toContain(orderAsShown);
  const [{ label, value }] = asked.prompt.choices;
  await chat.say(label, { type: "choices", value });
  await chat.confirm();
  expect(handrail.orderApi.paidBack(id)).toBe(2000);

  const events = await chat.events();
  const texts = [...ofType(events, "message").map(({ text }) => text), ofType(events, "proposal")[0].explanation];
  expect(texts.join(" ").replaceAll("Sample mug", "")).not.toMatch(/[a-z]{3}/i);
});

test.each(TRANSLATED)("typed labels lead to a refusal that is all in %s", async (lang) => {
  const { email, chat } = await customer(lang, `800${TRANSLATED.indexOf(lang)}`, { tags: ["final-sale"] });
  await chat.say(say(lang, "guided.option.refund"));
  await chat.verify(email);
  const { text } = reply(await chat.say(say(lang, "guided.reason.changed_mind")));
  expect(text).toContain(say(lang, "policy.finalSale.explanation"));
  expect(text).not.toContain("Final sale");
});

test("cards come in each reader's language, or else the chat's, and are stored in none", async () => {
  const { email, chat } = await customer("de", "7003");
  const readers = [undefined, "ko", "fr-CA", "ko-KR, es;q=0.8, en;q=0.5"].map(
    (asked) => asked && { "accept-language": asked },
  );
  const streams = await Promise.all(readers.map((headers) => chat.stream(0, headers)));
  await chat.say(say("de", "policy.starter.refund"));
  const [{ label, value }] = reply(await chat.verify(email)).prompt.choices;
  await chat.say(label, { type: "choices", value });
  await chat.confirm();

  for (const [index, lang] of ["de", "de", "fr", "es"].entries()) {
    const { items } = (await chat.http.get("/events", readers[index])).body;
    const cards = [...ofType(items, "proposal"), ...ofType(items, "receipt")];
    expect(cards.map(({ rows }) => rows.title)).toEqual([
      say(lang, "proposal.refund"),
      say(lang, "receipt.refund.succeeded"),
    ]);
    for (const stream of [streams[index], await chat.stream(0, readers[index])]) {
      expect([await stream.waitFor("proposal"), await stream.waitFor("receipt")]).toEqual(cards);
      stream.close();
    }
  }
  const { events } = (await handrail.staff.get(`/v1/conversations/${chat.id}/transcript`)).body;
  expect(ofType(events, "proposal")[0]).not.toHaveProperty("rows");
});
