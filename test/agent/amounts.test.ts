import { describe, expect, it } from "vitest";
import { removeFigures } from "../../server/conversation/checks/figure-removal.ts";
import { findFigures } from "../../server/conversation/checks/figures/figures.ts";
import { languages } from "../../server/texts/say.ts";
import { checkerFor, orderResult, productsResult, usd } from "../support/amounts.ts";

describe("arithmetic", () => {
  const order = orderResult([
    [14800, 1],
    [1800, 2],
    [6400, 1],
  ]);
  const check = checkerFor(productsResult([[14800, 17800]]), order, "Shipping is free from $275.");

  it.each([
    "The larger one is $178.00, which is $30.00 more.",
    "It is $30.00 more, at $178.00.",
    "The larger pot costs $30 more.",
    "Der große Topf kostet 30,00 $ mehr.",
    "大きい鍋は30ドル高くなります。",
    "That is $217.95: $148.00 for the pot, $64.00 for the kettle and $5.95 for shipping.",
    "The goods came to $248.00, or $267.84 with tax.",
    "It is $290.05: $178.00, $64.00, $36.00 and $18.00, less $5.95.",
    "The goods came to $248.00, so you are $27.00 short of free shipping at $275.00.",
    "Each is $30.00 more, so $60.00 for both.",
    "7 mugs would be $126.00.",
    "The large pot and the kettle come to $242.00.",
  ])("passes: %s", (reply) => expect(check(reply)).toEqual([]));

  it.each([
    ["The larger one is $178.00, which is $31.00 more.", ["$31.00"]],
    ["The larger pot costs €30 more.", ["€30"]],
    ["That is $218.95: $148.00, $64.00 and $5.95.", ["$218.95"]],
    ["That is $901.00: $500.00 and $401.00.", ["$901.00", "$500.00", "$401.00"]],
    ["It is $901.00. Yes, $901.00.", ["$901.00", "$901.00"]],
  ])("fails: %s", (reply, wrong) => expect(check(reply)).toEqual(wrong));

  it.each([
    ["Three mugs would be $54.00.", "How much?"],
    ["Drei Tassen und der Kessel kosten 118,00 $.", "Wie viel?"],
    ["合計は118ドルです。", "マグカップ三つとケトルでいくらですか？"],
    ["That comes to $182.00.", "And for 3 mugs and 2 kettles?"],
  ])("passes a basket whose counts are spelled out or only asked for: %s", (reply, asked) => {
    const shelf = productsResult([[1800], [6400]]);
    expect(checkerFor(asked, shelf)(reply)).toEqual([]);
    expect(checkerFor("How much?", shelf)(reply.replace(/Three|Drei/, "")).length).toBe(1);
  });

  it("passes one unit's part of a line's discount and tax", () => {
    const line = { quantity: 4, price: usd(1400), discount: usd(560), tax: usd(416), paidEach: usd(1364) };
    const check = checkerFor({ total: usd(5456), lines: [line] });
    expect(check("Pro Tasse gab es 1,40 $ Rabatt, und 1,04 $ Steuer kamen hinzu.")).toEqual([]);
    expect(check("Each had $1.45 off.")).toEqual(["$1.45"]);
  });

  it("passes a total that adds to a subtotal across a threshold", () => {
    const check = checkerFor("Shipping is $6, free from $50, and $15 to Canada.", productsResult([[1400]]));
    const reply = (total) => `4個で56ドルです。50ドル以上なら送料無料、カナダは送料込みで${total}ドルです。`;
    expect([71, 73].map((total) => check(reply(total)))).toEqual([[], ["73ドル"]]);
  });

  it("compares the sizes of one product in a full page of them", () => {
    const page = Array.from({ length: 9 }, (_, index) => [1001 + index * 777, 2003 + index * 313]);
    expect(checkerFor(productsResult([...page, [14800, 17800]]))("It is $30.00 more.")).toEqual([]);
  });

  it.each([3, 100])("lets few amounts through on an order of %i lines", (count) => {
    const lines = Array.from({ length: count }, (_, index) => [1299 + index * 1700, 1 + (index % 2)]);
    const wrong = checkerFor(orderResult(lines));
    const tried = Array.from({ length: 400 }, (_, index) => `$${((107 + index * 53) / 100).toFixed(2)}`);
    expect(tried.filter((amount) => wrong(`It is ${amount}.`).length === 0).length).toBeLessThan(8);
  });
});

describe("a currency's name", () => {
  const NAMED = {
    RUB: [
      "500 рублей",
      "502 рубля",
      "500 рублями",
      "500 руб.",
      "500 ₽",
      "500 Russian rubles",
      "500 Rubel",
      "500 rubli",
    ],
    KRW: ["500원", "500원입니다", "500 won", "₩500", "500ウォン", "500韩元"],
    PLN: ["500 złotych", "502 złote", "500 zł", "500 zlotys", "500 Złoty"],
    UAH: ["500 гривень", "500 грн"],
    CZK: ["500 korun", "500 korún", "500 Kč"],
    HUF: ["500 forint", "500 forintot", "500 Ft"],
    RON: ["500 de lei"],
    TRY: ["500 lira", "500 TL", "500 Türk lirası"],
    INR: ["500 रुपये", "रुपये 500", "500 rupees"],
    IDR: ["Rp 500", "Rp500", "500 rupiah"],
    THB: ["500 บาท", "500 baht", "500バーツ"],
    VND: ["500 đồng", "500₫"],
    ILS: ["500 שקלים", "500 ש״ח", "500 shekels"],
    SAR: ["500 ريال", "500 ريالات"],
    SEK: ["500 kronor", "500 Swedish kronor"],
    BRL: ["500 reais", "R$ 500"],
    CNY: ["500元", "500元的", "500人民币", "500 yuan"],
    EUR: ["500 euroa", "500 ευρώ", "500 евро", "500유로"],
    KZT: ["500 теңге", "500 тенге"],
    JPY: ["500 иен", "500엔", "500 yenes", "500円です"],
    PEN: ["500 soles"],
    NGN: ["500 naira"],
    GEL: ["500 ლარი"],
  };

  it.each(Object.entries(NAMED))("is read for %s", (currency, spellings) => {
    const minor = (major) => major * (["KRW", "VND", "JPY"].includes(currency) ? 1 : 100);
    const right = checkerFor([{ minor: minor(500), currency }], [{ minor: minor(502), currency }]);
    const others = [checkerFor({ minor: minor(77), currency }), checkerFor([usd(50000)], [usd(50200)])];
    for (const words of spellings) {
      expect
        .soft(
          [right, ...others].map((check) => check(`= ${words} =`).length),
          words,
        )
        .toEqual([0, 1, 1]);
    }
  });

  it.each([
    ["1万2,000円", 12000],
    ["3万円", 30000],
    ["2千5百万円", 25_000_000],
    ["5만 3천원", 53000],
    ["1.5万元", 15000],
  ])("reads %s", (words, major) => expect(findFigures(words)).toMatchObject([{ text: words, values: [major * 1000] }]));

  it.each([
    "Order 1001 won't ship today, and order 1001 marked as sent holds 2 real wood bowls.",
    "It comes in 3 colours, with 4 buckets, 6 markers and 2 dolls, in 14 days.",
    "Vos 2 livres et vos 2 gourdes arrivent sous 3 jours.",
    "Ваш заказ 1001 доставят за 3 дня, в нём 2 кружки и 14 ложек.",
    "Zamówienie 1001 zawiera 2 złote kubki i dotrze za 14 dni.",
    "주문 1001은 3일 안에 2개 도착합니다.",
    "Bestellung 1001 von gestern hat 2 Marken.",
    "プラグは2プラグ、3日以内に2個届きます。",
  ])("is not seen in: %s", (reply) => {
    expect(checkerFor(orderResult([[1800, 2]]))(reply)).toEqual([]);
  });

  it("is not seen in any of Handrail's own texts", () => {
    const texts = Object.values(languages).flatMap((language) => Object.values(language));
    const filled = texts.map((text) => text.replace(/\{\w+\}|#/g, "137"));
    expect(filled.flatMap(findFigures).flatMap(({ kind, text }) => (kind === "amount" ? text : []))).toEqual([]);
  });
});

it.each([
  ["It has shipped. You get $99.00. Thank you.", "It has shipped. Thank you."],
  ["Er ist unterwegs. Sie erhalten 99,00 €.\n\nNoch etwas?", "Er ist unterwegs. \n\nNoch etwas?"],
  ["発送済みです。99円を返金します。", "発送済みです。"],
  ["These:\n1. Mug, $20\n2. Pot, $99\n3. Lid", "These:\n1. Mug, $20\n3. Lid"],
  ["Sorry. It is approx. $99 in all.", "Sorry. It is approx. […] in all."],
  ["It shipped, and cost $99.", "It shipped, and cost […]."],
  ["Sorry. The mug is $20 and the pot $99.", "Sorry. The mug is $20 and the pot […]."],
  ["Sorry. Is it the one for $99?", "Sorry. Is it the one for […]?"],
  ["It has shipped. [Track it](https://example.net/99).", "It has shipped."],
  ["[Track it](https://example.net/99) today.", "Track it […] today."],
])("drops the wrong figure from %j", (reply, rest) => {
  const wrong = findFigures(reply).filter(({ text }) => text.includes("99"));
  expect(removeFigures(reply, wrong)).toBe(rest);
});
