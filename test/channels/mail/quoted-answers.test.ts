import { expect, test } from "vitest";
import { routeTo, text } from "../../stand-ins/messages-api.ts";
import { succeeded } from "../../support/http.ts";
import { linkIn, urlIn, useMailedShop } from "../../support/mailed-shop.ts";

const shop = useMailedShop({ policy: { mail: "answer" } });

const HEAD =
  "From: Shop <help@example.com>\nSent: Monday, December 28, 2026 9:14 AM\nTo: Sample\nSubject: Re: My parcel";
const QUESTIONS = "Is it the blue one or the red one?\n\nHow many of them are broken?";

/** Outlook wraps the lines, and its scanner rewrites the links. */
function asOutlook(sent: string): string {
  return sent
    .replace(/(.{60,}?) /g, "$1\n")
    .replace(/https:\S+/g, (url) => `<https://scanner.example/?url=${encodeURIComponent(url)}&data=1>`);
}

async function replyWith(write: (quote: string, sent) => string) {
  const { model, staff } = shop.handrail;
  const customer = shop.customer();
  model.scriptRouter(routeTo("general"));
  model.script(text(QUESTIONS));
  const sent = await customer.ask("A mug is broken.");
  await customer.write(write(asOutlook(sent.text), sent), { subject: "RE: My parcel" });
  const { id } = (await succeeded(staff.get(`/v1/conversations/${customer.id}/mail`))).items.at(-1);
  return { sent, reply: await succeeded(staff.get(`/v1/mail/${id}`)) };
}

test.each([
  ["above", (quote) => `The blue one.\n\n${HEAD}\n\n${quote}`, "The blue one."],
  ["below", (quote) => `Hello,\n\n${HEAD}\n\n${quote}\nThe blue one.`, "Hello,\n\nThe blue one."],
  ["only below", (quote) => `${HEAD}\n\n${quote}\nThe blue one.`, "The blue one."],
  [
    "inside",
    (quote) => `See below.\n\n${HEAD}\n\n${quote.replace("red one?", "$&\nthe blue one").replace("broken?", "$& 2")}`,
    "See below.\n\nthe blue one\nHow many of them are broken? 2",
  ],
  ["above another mail's", () => `The blue one.\n\n${HEAD}\n\nThank you for your order.`, "The blue one."],
])("an answer %s Outlook's quote is the customer's new words", async (_, write, words) => {
  expect((await replyWith(write)).reply.text).toBe(words);
});

const WROTE = "On 28 Dec 2026, at 09:14, Shop <help@example.com> wrote:";
const marked = (text: string): string => text.replace(/^/gm, "> ");

test.each([
  ["Gmail", (quote) => `${WROTE}\n\n${marked(quote)}`],
  ["Apple Mail", (quote) => marked(`${WROTE}\n\n${quote}\n> An older mail`)],
])("an answer that is typed into %s's quote, and so has its marks, is the customer's new words", async (_, quoted) => {
  const typed = await replyWith((quote) => `See below.\n\n${quoted(quote.replace("broken?", "$& 2"))}`);
  const untouched = await replyWith((quote) => `The blue one.\n\n${quoted(quote)}`);

  expect(typed.reply.text).toBe("See below.\n\nHow many of them are broken? 2");
  expect(untouched.reply.text).toBe("The blue one.");
});

test("a quote of the mail's HTML leaves only the customer's words", async () => {
  const { model } = shop.handrail;
  const customer = shop.customer();
  model.scriptRouter(routeTo("general"));
  model.script(
    text("**Which** one is it?\n\n1. The blue mug\n2. The red mug\n\nSee [our mugs](https://shop.example/mugs)."),
  );
  const sent = await customer.ask("A mug is broken.");
  const html = `<div>The blue one.</div><div>${WROTE.replace("<", "&lt;")}</div><blockquote>${sent.html}</blockquote>`;
  const head = `From: ${customer.email}\nIn-Reply-To: ${sent.headers["Message-ID"]}\nContent-Type: text/html; charset=utf-8`;
  const { conversationId } = await shop.handrail.post(`${head}\n\n${html}`);

  expect(conversationId).toBe(customer.id);
  expect((await shop.handrail.get(`/v1/conversations/${customer.id}/mail`)).items.at(-1).text).toBe("The blue one.");
});

test("staff cannot open the customer's links from a quote", async () => {
  const { sent, reply } = await replyWith((quote) => `Thanks\n\n${HEAD}\n\n${quote}`);
  const { reply: wrapped } = await replyWith(() => `Thanks\n\n> ${urlIn(sent, "chat").replace(/.{76}/g, "$&\n> ")}`);

  expect(reply.original).toContain("scanner.example");
  for (const { original } of [reply, wrapped]) {
    expect(decodeURIComponent(decodeURIComponent(original.replace(/\n> /g, "")))).not.toContain(
      linkIn(sent, "chat").slice(0, 12),
    );
  }
});
