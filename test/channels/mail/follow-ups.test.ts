import { expect, test } from "vitest";
import { say } from "../../../server/texts/say.ts";
import { routeTo, text } from "../../stand-ins/messages-api.ts";
import { everyRemedy } from "../../support/choices.ts";
import { succeeded } from "../../support/http.ts";
import { urlIn, useMailedShop } from "../../support/mailed-shop.ts";
import { sampleLine } from "../../support/orders.ts";
import { samplePhoto } from "../../support/photos.ts";

const HOUR = 3_600_000;
const CONFIRM = { answer: "confirm" };
const PHOTO = { files: [{ name: "mug.png", type: "image/png", bytes: samplePhoto(800, 600) }] };

const shop = useMailedShop({
  requirePhoto: true,
  source: everyRemedy.source,
  policy: { ...everyRemedy.policy, mail: "answer" },
});

test("a mail that asks for a photo says how, and one that comes alone hours later frees the refund", async () => {
  const customer = shop.customer();
  expect((await customer.ask(customer.complaint)).text).toContain(say("en", "byMail.photo"));
  await shop.handrail.advanceClock(3 * HOUR);
  const routed = shop.handrail.model.routerRequests.length;
  const offer = await customer.ask("", PHOTO);
  expect(shop.handrail.model.routerRequests).toHaveLength(routed);
  expect(offer.text).toContain("You get back: $20.00");
  expect(offer.text).not.toContain(say("en", "byMail.confirm.choice"));
  await shop.confirmPage(offer).press(CONFIRM);
  await customer.nextMail();
  expect(customer.paidBack()).toBe(2000);
});

test("the one answer to two quick mails has only the card that holds, and its sentence once", async () => {
  const customer = shop.customer();
  await Promise.all([customer.write(customer.complaint), customer.write("Here is the photo", PHOTO)]);
  let mail = await customer.nextMail();
  while (!mail.text.includes("You get back")) mail = await customer.nextMail();
  expect(mail.text.split(say("en", "fixed.choose"))).toHaveLength(2);
  expect(mail.text).not.toContain(say("en", "fixed.photo"));
});

test("a yes that comes hours later reaches the card's specialist, and its answer has the link again", async () => {
  const customer = shop.customer();
  await customer.ask(customer.complaint, PHOTO);
  await shop.handrail.advanceClock(3 * HOUR);
  shop.handrail.model.scriptRouter(routeTo("unclear"));
  shop.handrail.model.script(text("Please use the link."));
  const answer = await customer.ask("Yes, confirm");
  expect(answer.text).toMatch(/^Please use the link\.\n\nRefund \(\$20\.00\), order #\d+: this still waits/);
  expect(customer.paidBack()).toBe(0);
  await shop.confirmPage(answer).press(CONFIRM);
  expect(urlIn(await customer.nextMail(), "confirm")).toBeUndefined();
  expect(customer.paidBack()).toBe(2000);
  expect(urlIn(await customer.ask("Thanks!"), "confirm")).toBeUndefined();
});

test("a refusal, hours later, is one mail that names the request and gives the member's reason", async () => {
  const customer = shop.customer();
  await shop.confirmPage(await customer.ask(customer.complaint)).press(CONFIRM);
  await customer.nextMail();
  await shop.handrail.advanceClock(3 * HOUR);
  await shop.handrail.staff.act((await shop.handrail.ticketIn(customer.id)).id, "decline", { reason: "It is whole." });
  const refusal = await customer.nextMail();
  expect(refusal.text).toMatch(/^Refund \(\$20\.00\), order #.*\n\nWe cannot approve your request\. It is whole\./);
  expect(refusal.headers).not.toHaveProperty("Auto-Submitted");
});

test("a mailed card outlives a member's reply, but not their taking the chat over", async () => {
  const [one, other] = [shop.customer(), shop.customer()];
  const page = shop.confirmPage(await one.ask(one.complaint, PHOTO));
  await one.ask("I want to talk to a person");
  const ticket = await shop.handrail.ticketIn(one.id);
  await shop.handrail.staff.act(ticket.id, "reply", { text: "Please use the link." });
  await one.nextMail();
  await page.press(CONFIRM);
  // The member has the matter, so they decide it.
  expect((await one.nextMail()).text).toContain("Our team has your request");
  expect(await shop.handrail.tickets(one.id)).toHaveLength(1);
  await shop.handrail.staff.act(ticket.id, "approve", {});
  expect((await one.nextMail()).text).toContain("Refund issued");
  expect(one.paidBack()).toBe(2000);

  const stopped = shop.confirmPage(await other.ask(other.complaint, PHOTO));
  await succeeded(shop.handrail.staff.post(`/v1/chats/${other.id}/takeover`));
  expect((await stopped.press(CONFIRM)).state).toBe("closed");
  expect(other.paidBack()).toBe(0);
});

test("after a hand-back the agent answers the mail that waits, and no other", async () => {
  const [waiting, answered] = [shop.customer(), shop.customer()];
  const tickets = [];
  for (const customer of [waiting, answered]) {
    await customer.ask("I want to talk to a person");
    await customer.write(customer.complaint, PHOTO);
    tickets.push(await shop.handrail.ticketIn(customer.id));
  }
  await shop.handrail.staff.act(tickets[1].id, "reply", { text: "We are sorry." });
  await answered.nextMail();
  await shop.handrail.advanceClock(3 * HOUR);
  for (const { id } of tickets.toReversed()) await shop.handrail.staff.act(id, "handback", {});
  expect(urlIn(await waiting.nextMail(), "confirm")).toBeDefined();
  expect(answered.inbox()).toHaveLength(2);
});

test("a hand-back does not put a request for a person straight back in the queue", async () => {
  const customer = shop.customer();
  await customer.ask("I want to talk to a person");
  await shop.handrail.staff.act((await shop.handrail.ticketIn(customer.id)).id, "handback", {});
  expect((await customer.nextMail()).text).toContain(say("en", "chat.clarify"));
  expect(await shop.handrail.tickets(customer.id)).toMatchObject([{ status: "resolved" }]);
  expect((await customer.ask("I want to talk to a person")).text).toMatch(/^Our team has your request/);
});

test.each([
  ["frees it", "20.00", "request.reconsidered"],
  ["leaves it with staff", "900.00", "fixed.withStaff"],
])("a photo that comes hours after the Confirm and %s raises no question", async (_name, price, key) => {
  const customer = shop.customer({ lines: [sampleLine({ price })] });
  await shop.confirmPage(await customer.ask(customer.complaint)).press(CONFIRM);
  await customer.nextMail();
  await shop.handrail.advanceClock(3 * HOUR);
  const { text } = await customer.ask("", PHOTO);
  expect(text).toContain(say("en", key));
  expect(text).not.toContain(say("en", "chat.clarify"));
});

test("a hand-back never has a forged mail answered", async () => {
  const [forged, next] = [shop.customer(), shop.customer()];
  await forged.write("Do you gift wrap?", { dmarc: "fail" });
  await shop.handrail.staff.act((await shop.handrail.ticketIn(forged.id)).id, "handback", {});
  await next.ask("Do you gift wrap?");
  expect(shop.handrail.model.routerRequests).toHaveLength(1);
  expect(forged.inbox()).toEqual([]);
});
