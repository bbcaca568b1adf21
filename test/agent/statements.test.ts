import { expect, it } from "vitest";
import { keepPromises, keepStatements } from "../../server/conversation/context/statements.ts";

function keptOf(messages) {
  return messages
    .reduce((kept, [author, text], seq) => keepStatements(kept, { seq, author, text }), [])
    .map(({ text }) => text);
}

it.each([
  ["customer", "I paid $5."],
  ["customer", "Es waren 1.299,00 € für die Lampe."],
  ["customer", "It cost 40 dollars."],
  ["customer", "Pagué 40 pesos."],
  ["customer", "I paid ٤٠ دولار."],
  ["agent", "That is 15% off."],
  ["customer", "It is order no. 1001."],
  ["customer", "Mine is #77."],
  ["customer", "See AB-12."],
  ["agent", "You'll hear from us."],
  ["agent", "Vous recevrez un e-mail."],
  ["agent", "Le enviaremos una etiqueta."],
  ["agent", "Wir melden uns bei Ihnen."],
  ["agent", "Oddzwonimy do Pani jutro."],
  ["staff", "Keep the mug, on us."],
])("keeps the %s's %j word for word", (author, sentence) => {
  expect(keptOf([[author, `${sentence} Thanks for 2 things.`]])[0]).toBe(sentence);
});

it("keeps no small talk", () => {
  expect(
    keptOf([
      ["customer", "I will wait. I have 2 mugs."],
      ["agent", "Thank you."],
    ]),
  ).toEqual([]);
});

it("finds a figure at the end of an endless sentence", () => {
  expect(keptOf([["customer", `${"and so on ".repeat(300)}for 39,90 €`]])).toEqual([
    expect.stringContaining("39,90 €"),
  ]);
});

it("stays bounded in a flood of figures, keeping the first, the latest and the promises", () => {
  const flood = (from) =>
    Array.from({ length: 150 }, (_, n) => [
      ["customer", `What about order ${from + n}?`],
      ["agent", `Order ${from + n} is on its way.`],
    ]).flat();
  const kept = keptOf([
    ...flood(1000),
    ["agent", "We will call you."],
    ["staff", "The next is on us."],
    ...flood(2000),
  ]);
  expect(kept.join("").length).toBeLessThan(4100);
  expect(kept).toEqual(
    expect.arrayContaining([
      "What about order 1000?",
      "We will call you.",
      "The next is on us.",
      "What about order 2149?",
    ]),
  );
});

it.each([
  ["English", "We will call you.", (n) => `I have noted point ${n} of your list.`],
  ["German", "Wir rufen Sie zurück.", (n) => `Punkt ${n} Ihrer Liste ist notiert.`],
  ["Japanese", "明日お電話で連絡する予定です。", (n) => `リストの項目${n}を記録しました。`],
])("keeps a promise in %s through a long chat, with no second look", (_language, promise, filler) => {
  const talk = (from) => Array.from({ length: 150 }, (_, n) => ["agent", filler(from + n)]);
  expect(keptOf([...talk(0), ["agent", promise], ...talk(200)])).toContain(promise);
});

it("keeps the promise that the second look quoted above all new figures, and never a quote that was not said", () => {
  const reply = (seq, text) => ({ seq, author: "agent", text });
  const flood = (kept, from) =>
    Array.from({ length: 150 }, (_, n) => reply(from + n, `We will send order ${from + n}.`)).reduce(
      keepStatements,
      kept,
    );
  const promised = keepPromises(flood([], 1000), reply(1500, "Sorry. We will send."), ["we will send", "It is free."]);
  const texts = (kept) => kept.map(({ text }) => text);
  expect(texts(flood(promised, 2000))).toContain("We will send.");
  expect(texts(promised)).not.toContain("It is free.");
  expect(texts(flood(keepStatements(flood([], 1000), reply(1500, "We will send.")), 2000))).not.toContain(
    "We will send.",
  );
});
