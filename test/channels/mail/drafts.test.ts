import { expect, test } from "vitest";
import { routeTo, text } from "../../stand-ins/messages-api.ts";
import { httpClient, succeeded, until } from "../../support/http.ts";
import { urlIn, useMailedShop } from "../../support/mailed-shop.ts";
import { samplePhoto } from "../../support/photos.ts";
import { join } from "../../support/team.ts";

const shop = useMailedShop();

/** Waits for a draft other than `earlier` on the customer's open ticket. */
function draftFor(customer, earlier?: { id: string }) {
  const look = async () => {
    const ticket = (await shop.handrail.tickets(customer.id)).find(({ status }) => status !== "resolved");
    const { draft } = ticket ? await shop.handrail.get(`/v1/tickets/${ticket.id}/draft`) : { draft: null };
    return draft && draft.id !== earlier?.id ? { ...draft, ticket } : null;
  };
  return until(look, () => "a draft");
}

const decide = (verb: string, { id, ticket }, fields = {}, by = shop.handrail.staff) =>
  by.post(`/v1/tickets/${ticket.id}/draft/${verb}`, { id, ...fields });

async function drafted(customer, words: string, earlier?: { id: string }) {
  shop.handrail.model.scriptRouter(routeTo("general"));
  shop.handrail.model.script(text(words));
  await customer.write("Do you gift wrap?");
  return draftFor(customer, earlier);
}

const lastBrief = () => JSON.stringify(shop.handrail.model.specialistRequests.at(-1).messages);

test("by default a reply waits for staff, with its card, and of two who send it at once one does", async () => {
  const customer = shop.customer();
  await customer.write(customer.complaint);
  const draft = await draftFor(customer);
  expect(draft).toMatchObject({ to: customer.email, subject: "Re: My parcel", ticket: { handoff: { draft: true } } });
  expect(draft.cards.join()).toContain("You get back: $20.00");
  expect(JSON.stringify(draft)).not.toContain("/confirm");
  const types = (await shop.handrail.events(customer.id)).map(({ type, author }) => author ?? type);
  expect(types).toEqual(["verified", "customer", "turn_ended"]);
  expect(customer.inbox()).toEqual([]);

  // The card's week begins when it is sent.
  await shop.handrail.advanceClock(8 * 24 * 3_600_000);
  const members = [await join(shop.handrail, "agent"), await join(shop.handrail, "agent")];
  const replies = await Promise.all(members.map((member) => decide("send", draft, {}, member)));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
  expect(replies.find(({ status }) => status === 200).body.status).toBe("resolved");
  const mail = await customer.nextMail();
  expect(mail.headers).toMatchObject({ "Auto-Submitted": "auto-replied", "In-Reply-To": customer.written[0] });

  await shop.confirmPage(mail).press({ answer: "confirm" });
  expect((await customer.nextMail()).text).toContain("Refund issued");
  expect(customer.paidBack()).toBe(2000);
  expect(customer.inbox()).toHaveLength(2);
});

test("an edited draft goes as the member's, the model reads only that, and the agent answers the next mail", async () => {
  const customer = shop.customer();
  const draft = await drafted(customer, "We wrap in newspaper.");
  expect((await decide("send", draft, { text: " " })).status).toBe(422);
  await succeeded(decide("send", draft, { text: "We wrap in silk." }));
  const mail = await customer.nextMail();
  expect(mail.text).toContain("We wrap in silk.");
  expect(mail.headers).not.toHaveProperty("Auto-Submitted");

  const next = await drafted(customer, "As we said.");
  expect(next.ticket.id).not.toBe(draft.ticket.id);
  expect(lastBrief()).toContain("We wrap in silk.");
  const known = [lastBrief(), await shop.handrail.events(customer.id), mail, await shop.handrail.tickets(customer.id)];
  expect(JSON.stringify(known)).not.toContain("newspaper");
});

test("a newer mail replaces the draft on the same ticket, and the old one cannot be sent", async () => {
  const customer = shop.customer();
  const first = await drafted(customer, "We wrap in newspaper.");
  const second = await drafted(customer, "We wrap in linen.", first);
  expect(second).toMatchObject({ text: "We wrap in linen.", ticket: { id: first.ticket.id } });
  expect(lastBrief()).not.toMatch(/newspaper|icket/);
  expect((await decide("send", first)).status).toBe(409);

  await customer.write("I want to talk to a person");
  const statuses = async () => (await shop.handrail.tickets(customer.id)).map(({ status }) => status).sort();
  await expect.poll(statuses).toEqual(["open", "resolved"]);
  expect((await decide("send", second)).status).toBe(409);
  expect(customer.inbox()).toEqual([]);
});

test("the draft that replaces another answers both mails, until one is sent", async () => {
  const customer = shop.customer();
  const asked = () => JSON.stringify(shop.handrail.model.routerRequests.at(-1).messages).match(/<customer_message/g);
  await customer.write(customer.complaint);
  const second = await drafted(customer, "We wrap in linen.", await draftFor(customer));
  expect(asked()).toHaveLength(2);
  await succeeded(decide("send", second));
  await drafted(customer, "As we said.", second);
  expect(asked()).toHaveLength(1);
});

test("a photo that comes alone goes to the specialist whose sent draft asked for it", async () => {
  const customer = shop.customer();
  const { model } = shop.handrail;
  model.scriptRouter(routeTo("refunds"));
  model.script(text("Could you send a photo?"), text("I see the crack."));
  await customer.write(customer.complaint);
  const asking = await draftFor(customer);
  await succeeded(decide("send", asking));
  await customer.nextMail();
  await shop.handrail.advanceClock(3 * 3_600_000);
  await customer.write("", { files: [{ name: "mug.png", type: "image/png", bytes: samplePhoto(800, 600) }] });
  expect((await draftFor(customer, asking)).text).toBe("I see the crack.");
});

test("a draft whose card is overtaken by a Confirm is made again, and the receipt does not wait for it", async () => {
  const customer = shop.customer();
  await customer.write(customer.complaint);
  await succeeded(decide("send", await draftFor(customer)));
  const page = shop.confirmPage(await customer.nextMail());
  await customer.write(`Yes, confirm. ${customer.complaint}`);
  const outdated = await draftFor(customer);
  expect(outdated.cards).toHaveLength(1);
  await shop.handrail.advanceClock(3_600_000);

  shop.handrail.model.scriptRouter(routeTo("general"));
  shop.handrail.model.script(text("You have confirmed it since."));
  await page.press({ answer: "confirm" });
  expect((await customer.nextMail()).text).toMatch(/^That is arranged.*\n\nRefund issued/);
  const fresh = await draftFor(customer, outdated);
  expect(fresh).toMatchObject({ text: "You have confirmed it since.", cards: [], ticket: { id: outdated.ticket.id } });
  expect(customer.paidBack()).toBe(2000);
});

test("a draft's card does not outlive the same refund in the widget", async () => {
  const customer = shop.customer();
  await customer.write(customer.complaint);
  const outdated = await draftFor(customer);
  await shop.handrail.advanceClock(3_600_000);
  const chat = await shop.handrail.signedIn(customer.email);
  await chat.say(customer.complaint);
  shop.handrail.model.scriptRouter(routeTo("general"));
  shop.handrail.model.script(text("You have done that in the chat."));
  await chat.confirm();
  expect(await draftFor(customer, outdated)).toMatchObject({ text: "You have done that in the chat.", cards: [] });
  expect(lastBrief()).toContain(customer.complaint);
});

test("a discarded draft leaves its ticket with the member, and a reply of their own drops one", async () => {
  const [one, other] = [shop.customer(), shop.customer()];
  const draft = await drafted(one, "We wrap in newspaper.");
  expect((await succeeded(decide("discard", draft))).status).toBe("claimed");
  expect((await decide("send", draft)).status).toBe(409);
  expect(one.inbox()).toEqual([]);

  const second = await drafted(other, "We wrap in newspaper.");
  await shop.handrail.staff.act(second.ticket.id, "reply", { text: "We do not wrap." });
  expect((await decide("send", second)).status).toBe(409);
  expect((await other.nextMail()).text).not.toContain("newspaper");
});

test("staff can leave a card out, and the one that the customer has holds until its successor is sent", async () => {
  const customer = shop.customer();
  await customer.write(customer.complaint);
  await succeeded(decide("send", await draftFor(customer)));
  const page = shop.confirmPage(await customer.nextMail());
  await customer.write(`In fact 2 mugs of ${customer.order.id} are broken, so refund both.`);
  const draft = await draftFor(customer);
  expect(draft.cards.join()).toContain("2 × Sample mug");
  expect((await page.read()).state).toBe("open");
  await succeeded(decide("send", draft, { text: "We can refund only one.", keepCards: false }));
  expect(urlIn(await customer.nextMail(), "confirm")).toBeUndefined();
  expect((await page.read()).state).toBe("open");
});

test("the link to verify is drafted too, and so is the answer that follows it", async () => {
  const customer = shop.customer();
  await customer.write(customer.complaint, { dmarc: undefined });
  const draft = await draftFor(customer);
  await succeeded(decide("send", draft));
  const page = shop.verifyPage(await customer.nextMail());
  await page.press({ through: (await page.read()).through });
  expect((await draftFor(customer, draft)).cards.join()).toContain("You get back: $20.00");
  expect(customer.inbox()).toHaveLength(1);
});

test("a browser that holds the chat sees a reply only once it is sent, and writing there drops the draft", async () => {
  const customer = shop.customer();
  await succeeded(decide("send", await drafted(customer, "We wrap in silk.")));
  const { id, token } = await customer.openChat(await customer.nextMail());
  const [base, authorization] = [`${shop.handrail.url}/v1/conversations/${id}`, `Bearer ${token}`];
  const stream = await fetch(`${base}/events`, { headers: { authorization, accept: "text/event-stream" } });
  const reader = stream.body.pipeThrough(new TextDecoderStream()).getReader();
  let streamed = "";
  const readUntil = async (words: string) => {
    while (!streamed.includes(words)) streamed += (await reader.read()).value;
  };

  await succeeded(decide("send", await drafted(customer, "We wrap in newspaper."), { text: "We wrap in linen." }));
  await readUntil("linen");
  const waiting = await drafted(customer, "We wrap in newspaper again.");
  const widget = httpClient(base, { authorization });
  expect(JSON.stringify(await succeeded(widget.get("/events")))).not.toContain("newspaper");

  shop.handrail.model.scriptRouter(routeTo("general"));
  shop.handrail.model.script(text("We wrap in velvet."));
  await succeeded(widget.post("/messages", { id: crypto.randomUUID(), text: "Hello again?" }));
  await readUntil("velvet");
  await reader.cancel();
  expect(streamed).not.toContain("newspaper");
  expect((await decide("send", waiting)).status).toBe(409);
  expect((await shop.handrail.get(`/v1/tickets/${waiting.ticket.id}`)).status).toBe("resolved");
});

test("the customer's copy of their data holds no draft, and resolving its ticket drops it", async () => {
  const customer = shop.customer();
  const draft = await drafted(customer, "We wrap in newspaper.");
  const copy = JSON.stringify(await shop.handrail.get(`/v1/customers/${customer.email}/export`));
  expect(copy).toContain("Do you gift wrap?");
  expect(copy).not.toContain("newspaper");
  await shop.handrail.staff.act(draft.ticket.id, "resolve");
  expect((await decide("send", draft)).status).toBe(409);
  await succeeded(shop.handrail.staff.post(`/v1/customers/${customer.email}/erase`));
  expect((await shop.handrail.staff.get(`/v1/conversations/${customer.id}/transcript`)).status).toBe(404);
});
