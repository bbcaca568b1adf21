import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { toDecimal } from "../../schema/domain/currency.ts";
import { tours } from "../../server/demo/tours.ts";
import { shopAssistant } from "../stand-ins/shop-assistant.ts";
import { type Customer, ofType } from "../support/customer.ts";
import { type Handrail, startHandrail } from "../support/handrail.ts";

describe.each([
  ["the stand-in model", shopAssistant],
  ["no model", false],
])('the "try this" list with %s', (_mode, model) => {
  let handrail: Handrail;
  beforeAll(async () => {
    handrail = await startHandrail({ demo: true, model, requirePhoto: true });
  });
  afterAll(async () => {
    await handrail.close();
    expect(handrail.model?.rejections ?? []).toEqual([]);
  });

  async function take(title: string) {
    const { message, email, photo, outcome } = tours.find((tour) => tour.title === title);
    // An address gets five codes an hour.
    await handrail.advanceClock(15 * 60_000);
    const chat = await handrail.chat();
    let events = await chat.say(message);
    expect(ofType(events, "verification_required")).toHaveLength(email ? 1 : 0);
    if (email) events = await chat.verify(email);
    // Guided mode asks for the items and the reason with buttons, and takes neither from the text.
    let prompt = ofType(events, "message").at(-1)?.prompt;
    if (ofType(events, "message").at(-1)?.text.includes("What would you like to do with order")) {
      events = await chat.tap(prompt.choices[0].label);
      prompt = ofType(events, "message").at(-1)?.prompt;
    }
    if (prompt?.type === "items") {
      events = await chat.say("One", { type: "items", lines: [{ id: prompt.lines[0].id, quantity: 1 }] });
      prompt = ofType(events, "message").at(-1)?.prompt;
    }
    const wanted = /Slate/.test(message) ? "slate" : /my mind/.test(message) ? "changed_mind" : "damaged";
    const choice = prompt?.type === "choices" && prompt.choices.find(({ value }) => value.includes(wanted));
    if (choice) events = await chat.say(choice.label, { type: "choices", value: choice.value });
    if (prompt?.type === "address") {
      events = await chat.say("Here", { type: "address", address: { ...prompt.address, line1: "2 Sample Road" } });
    }
    if (prompt?.type === "form") {
      events = await chat.say("Tea, 2", { type: "form", values: { subscription: "sub_101", months: "2" } });
    }
    if (prompt?.choices?.[0].label === "Continue") events = await chat.tap("Continue");
    const isAsked = ofType(events, "message").some(({ text }) => /add a photo/.test(text));
    if (isAsked) expect(photo).toBeDefined();
    if (isAsked) events = await chat.sendPhoto();
    const [proposal] = ofType(events, "proposal");
    if (proposal?.amount) expect(outcome).toContain(`$${toDecimal(proposal.amount)}`);
    const replies = ofType(events, "message").filter(({ author }) => author !== "customer");
    return { chat, events, proposal, replies, said: replies.map(({ text }) => text).join("\n") };
  }

  const paid = (chat: Customer) => chat.waitFor("receipt", { where: ({ status }) => status === "succeeded" });

  const newestMail = async () => (await handrail.http.get("/demo/inbox")).body.items[0];

  const checks: Record<string, (title: string) => Promise<void>> = {
    async "Get an invoice"(title) {
      await (await take(title)).chat.confirm();
      expect(await newestMail()).toMatchObject({ subject: "Your invoice for order #1001" });
    },
    async "Pause a subscription"(title) {
      await (await take(title)).chat.confirm();
      expect(await newestMail()).toMatchObject({ text: "Tea box, monthly: paused for 2 months." });
    },
    async "Get a refund"(title) {
      const { chat } = await take(title);
      await chat.confirm();
      expect((await paid(chat)).amount.minor).toBe(4800);
      await handrail.restart();
      expect((await handrail.http.get("/")).body).toContain("<dt>refunded</dt><dd>4800</dd>");
    },
    async "Track a parcel"(title) {
      const { events } = await take(title);
      expect(ofType(events, "order")[0].order.shipments).toMatchObject([
        { status: "in_transit", expectedAt: expect.any(String), events: [{}, {}] },
      ]);
    },
    async "Refund one of four"(title) {
      expect((await take(title)).proposal).toMatchObject({ amount: { minor: 1364 }, needsReview: false });
    },
    async "Exchange a mug"(title) {
      const { chat, proposal } = await take(title);
      expect(proposal.lines).toMatchObject([{ quantity: 1, variantId: "mug-slate" }]);
      await chat.confirm();
      expect((await paid(chat)).kind).toBe("exchange");
    },
    async "Send something back"(title) {
      const { chat } = await take(title);
      expect(ofType(await chat.confirm(), "receipt")).toMatchObject([{ kind: "return", orderId: "1006" }]);
    },
    async "Get a price drop back"(title) {
      const { chat } = await take(title);
      await chat.confirm();
      expect(await paid(chat)).toMatchObject({ kind: "price_adjustment", amount: { minor: 800 } });
    },
    async "Take store credit"(title) {
      const { chat, proposal } = await take(title);
      expect(proposal.options.map(({ kind }) => kind)).toContain("refund");
      await chat.confirm();
      expect(await paid(chat)).toMatchObject({ kind: "store_credit", code: expect.stringMatching(/^SAMPLE-/) });
    },
    async "Complain of a delay"(title) {
      const { chat } = await take(title);
      await chat.confirm();
      expect(await paid(chat)).toMatchObject({ kind: "goodwill", amount: { minor: 500 } });
    },
    async "Change an address"(title) {
      const { chat, proposal } = await take(title);
      expect(proposal.address.line1).toBe("2 Sample Road");
      await chat.confirm();
      expect((await paid(chat)).kind).toBe("change_address");
    },
    async "Cancel an order"(title) {
      const { chat } = await take(title);
      await chat.confirm();
      expect(await paid(chat)).toMatchObject({ kind: "cancel", amount: { minor: 2000 } });
    },
    async "Get a replacement"(title) {
      const { chat } = await take(title);
      await chat.confirm();
      expect((await paid(chat)).kind).toBe("replace");
      const { items } = (await handrail.staff.get("/v1/orders?email=sample-a@example.com")).body;
      expect(items).toContainEqual(expect.objectContaining({ replaces: "1001", total: { minor: 0, currency: "USD" } }));
    },
    async "Remove an item"(title) {
      const { chat } = await take(title);
      await chat.confirm();
      expect(await paid(chat)).toMatchObject({ kind: "remove_items", amount: { minor: 4800 } });
    },
    async "Cancel an unpaid order"(title) {
      const { chat } = await take(title);
      await chat.confirm();
      expect(await paid(chat)).toMatchObject({ kind: "cancel", amount: null });
    },
    async "Check the stock"(title) {
      expect((await take(title)).said).toMatch(/XL\W+\$42\.00, sold out/);
    },
    async "Be told no"(title) {
      expect(await take(title)).toMatchObject({ proposal: undefined, said: expect.stringMatching(/final sale/i) });
    },
    async "Go over the limit"(title) {
      const { chat, proposal } = await take(title);
      expect(proposal.needsReview).toBe(true);
      await chat.confirm();
      await handrail.staff.act((await handrail.staff.ticketOf(chat.id)).id, "approve");
      expect((await paid(chat)).amount.minor).toBe(12900);
    },
    async "Raise the limit"(title) {
      await handrail.staff.changePolicy({ refunds: { autoApproveUpTo: { USD: "200.00" } } });
      const { chat } = await take(title);
      await chat.confirm();
      expect((await paid(chat)).amount.minor).toBe(14800);
    },
    async "Ask a question"(title) {
      const { said, replies } = await take(title);
      expect(said).toContain("Canada");
      expect(replies.at(-1).citations[0].title).toBe("Shipping rates and delivery times");
    },
    async "Reach a person"(title) {
      const { chat, events } = await take(title);
      await handrail.staff.act(ofType(events, "escalated")[0].ticketId, "reply", { text: "Hello from staff" });
      expect(await chat.last("message")).toMatchObject({ author: "staff", text: "Hello from staff" });
    },
  };

  test.each(tours.map(({ title }) => title))("%s", (title) => checks[title](title));
});
