import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { formatMoney } from "../../schema/domain/currency.ts";
import { Evidence } from "../../server/conversation/checks/evidence.ts";
import { FigureFilter, ungroundedFigures } from "../../server/conversation/checks/figure-filter.ts";
import { aloud, call, routeTo, text } from "../stand-ins/messages-api.ts";
import { ofType } from "../support/customer.ts";
import { refundCall, typesOf, useScriptedShop } from "../support/scripted-shop.ts";

const usd = (minor) => ({ minor, currency: "USD" });
const evidence = new Evidence([
  {
    total: usd(123450),
    lines: [
      { quantity: 2, price: usd(2000) },
      { quantity: 1, price: usd(3500) },
    ],
    trackingNumber: "1Z999AA10123456784",
    trackingUrl: "https://track.example.com/p?n=1",
  },
  "Postage is 4,90 €. I was charged 45.50. See https://example.com/returns#how.",
]);
const supports = evidence.supports.bind(evidence);
const invented = (reply) => ungroundedFigures(reply, supports).map((figure) => figure.text);

const GROUNDED = [
  ...["$1,234.50", "1.234,50 $", "1 234,50 USD", "USD 20", "**20** dollars", "٢٠ دولار", "€4.90", "$45.50"],
  ...["$40", "$75.00", "5 mugs at $20 are $100", "order 1001 $20", "order 1001 USD 20.00", "order #123456789012"],
  ...["1Z999AA10123456784", "1Z 999 AA1 01 2345 6784", "[Track](https://track.example.com/p?n=1)"],
  ...[
    "(https://example.com/returns)",
    "example.com/returns",
    "2026-03-04 at 10:30",
    "3 to 5 days",
    "50% and/or TOP 10",
  ],
];
const INVENTED = [
  ...["$21.17", "$20.01", "$20,000", "€20", "USD 777", "777 USD", "777 US dollars", "7 777,10 €", "777円", "CHF 777"],
  ...["777 рублей", "777원", "777 złotych", "777 New Zealand dollars", "777 российских рублей", "7万7,000円"],
  ...["٧٧٧ دولار", "£7.77", "77 cents", "1Z999AA10123456785", "9400 1000 0000 0000 0000", "RR123456789GB"],
  ...["https://example.com/returns/free", "https://example.com.example.net", "www.example.net", "example.net/claim"],
];

describe("figures", () => {
  it("accepts what has a source, in any spelling, and leaves other numbers alone", () => {
    expect(GROUNDED.flatMap((words) => invented(`It is ${words}.`))).toEqual([]);
  });

  it("finds what has none", () => {
    expect(INVENTED.flatMap((words) => invented(`It is ${words}.`))).toEqual(INVENTED);
    expect(invented("[Here](https://example.net/a), tracking number: AB-12345.")).toEqual([
      "https://example.net/a",
      "AB-12345",
    ]);
  });

  it("reads each locale's own spelling", () => {
    for (const locale of ["en", "en-IN", "de", "de-CH", "fr", "es", "pt", "ja", "zh", "ar", "ar-EG"]) {
      for (const currency of ["USD", "EUR", "GBP", "JPY", "BRL", "CHF", "AED", "KWD"]) {
        const known = new Evidence([{ minor: 1234567, currency }]);
        const count = (minor) =>
          ungroundedFigures(formatMoney({ minor, currency }, locale), known.supports.bind(known)).length;
        expect.soft([count(1234567), count(1234568)], `${locale} ${currency}`).toEqual([0, 1]);
      }
    }
  });
});

describe("streaming", () => {
  function stream(reply, sizes) {
    const gate = new FigureFilter(supports);
    let shown = "";
    for (let at = 0, count = 0; at < reply.length; count += 1) {
      const size = sizes[count % sizes.length];
      shown += gate.push(reply.slice(at, at + size));
      at += size;
    }
    return { shown, held: gate.held };
  }
  const cuts = fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 1 });
  const lead = fc.array(fc.constantFrom(...GROUNDED), { maxLength: 4 }).map((parts) => `${parts.join(", then ")} so `);

  it("shows grounded text whole, however it is cut", () => {
    const property = fc.property(lead, cuts, (words, sizes) => {
      expect(stream(`${words}that is all.`, sizes)).toEqual({ shown: `${words}that is all.`, held: "" });
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("shows no ungrounded figure, nor a digit of one", () => {
    const ending = fc.constantFrom("", ".", " in all.");
    const property = fc.property(lead, fc.constantFrom(...INVENTED), ending, cuts, (words, figure, end, sizes) => {
      const leaked = stream(words + figure + end, sizes).shown.slice(words.length);
      expect(leaked).not.toContain(figure);
      expect(leaked).not.toMatch(/\p{Nd}|:\/\//u);
    });
    fc.assert(property, { seed: 1, numRuns: 600 });
  });

  it("holds a total until its parts have come, and the whole reply then stands", () => {
    const reply = "In all it is $1,355.00: $1,234.50, $45.50, $20, $20 and $35.";
    const { shown, held } = stream(reply, [3]);
    expect([shown, shown + held, invented(reply)]).toEqual(["In all it is ", reply, []]);
  });

  it("does not hold ordinary words", () => {
    expect(stream("Your parcel is on", [3]).held).toBe("");
  });
});

describe("in a chat", () => {
  const shop = useScriptedShop();

  async function turn(replies, message = "One mug arrived broken", route: Parameters<typeof routeTo>[0] = "refunds") {
    const { order, chat } = await shop.customer();
    shop.model.scriptRouter(routeTo(route));
    shop.model.script(...replies(order.id));
    const events = await chat.say(message);
    const said = ofType(events, "message").filter(({ author }) => author === "agent");
    return { chat, events, said: said.map((event) => event.text) };
  }

  it("withdraws a reply with its calls, and tells the specialist", async () => {
    const { events, said } = await turn((id) => [
      aloud(text("You get $99.00 back."), refundCall(id)),
      call("lookup_order", { order_id: id }),
      text("Both mugs come to $40.00."),
    ]);
    expect(said).toEqual(["Both mugs come to $40.00."]);
    expect(typesOf(events)).not.toContain("proposal");
    expect(JSON.stringify(shop.model.specialistRequests[1].messages.at(-1))).toMatch(/ungrounded.*\$99\.00/);
  });

  it("drops the figure the second time, though the notice and a tool have repeated it, and goes on", async () => {
    const { events, said, chat } = await turn(() => [
      text("You get $99.00."),
      call("lookup_order", { order_id: "$99.00" }),
      text("I am sorry about the mug. You get $99.00. Which order was it?"),
    ]);
    expect(said).toEqual([
      "I am sorry about the mug. Which order was it?\n\nI have left out a detail that I could not confirm.",
    ]);
    expect(typesOf(events)).not.toContain("escalated");
    expect(JSON.stringify(events)).not.toContain("$99");

    shop.model.script(text("As I said, $99.00."), text("I do not know yet."));
    expect(JSON.stringify(await chat.say("How much?"))).not.toContain("$99");
  });

  it("takes a total before its parts, and again in a later turn and another thread", async () => {
    const reply = "That comes to $187.00: $111.00, $47.00, $23.00 and $6.00.";
    const { said, chat } = await turn(() => [text(reply)], "Add $111, $47, $23, $6, $1.10, $2.20 and $3.30");
    expect(said).toEqual([reply]);
    shop.model.script(call("transfer_to_specialist", { specialist: "orders", brief: "Sum" }), text("It was $187."));
    expect(ofType(await chat.say("Again?"), "message").at(-1).text).toBe("It was $187.");
  });

  it("takes the customer's figure, but not the router's or a colleague's", async () => {
    const route = { specialist: "refunds", summary: "Owed $88" };
    const routed = await turn(() => [text("It is $88."), text("You paid $12.")], "I paid 12 dollars", route);
    expect(routed.said).toEqual(["You paid $12."]);
    const transfer = call("transfer_to_specialist", { specialist: "orders", brief: "They are owed $88" });
    expect((await turn(() => [transfer, text("It is $88."), text("Which order?")])).said).toEqual(["Which order?"]);
  });

  it("keeps a tool's figure across a transfer", async () => {
    const { said } = await turn((id) => [
      call("lookup_order", { order_id: id }),
      call("transfer_to_specialist", { specialist: "orders", brief: "About the teapot" }),
      text("The teapot was $35.00."),
    ]);
    expect(said).toEqual(["The teapot was $35.00."]);
  });
});
