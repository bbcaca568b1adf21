import { afterAll, expect, test } from "vitest";
import { languages, say } from "../../server/texts/say.ts";
import { ofType } from "../support/customer.ts";
import { startHandrail } from "../support/handrail.ts";
import { customersOf, labels, mug } from "./customers.ts";

const handrail = await startHandrail({ config: { limits: { conversationsPerIpPerHour: 10_000 } } });
afterAll(handrail.close);
const customer = customersOf(handrail);

async function askForRefund(chat, lang = "en") {
  await chat.say(say(lang, "guided.option.refund"));
  return chat.tap(say(lang, "guided.reason.damaged"));
}

test.each(Object.keys(languages))("in %s, never mind withdraws the open card", async (lang) => {
  const { chat } = await customer([{ lines: [mug()] }], lang);
  await askForRefund(chat, lang);
  const events = await chat.say(say(lang, "guided.words.neverMind").split("|")[0]);
  expect(ofType(events, "proposal_closed")).toMatchObject([{ state: "declined" }]);
  expect(labels(events)).toContain(say(lang, "guided.option.refund"));
});

test("in answer_only the menu comes back under the ticket, and asking again joins it", async () => {
  await handrail.staff.changePolicy({ mode: "answer_only" });
  const { chat } = await customer([{ lines: [mug()] }]);
  const first = await askForRefund(chat);
  expect(first.map(({ type }) => type).slice(-3)).toEqual(["ticket_opened", "message", "turn_ended"]);
  expect(labels(first)).toContain(say("en", "guided.option.track"));
  await askForRefund(chat);
  expect((await handrail.staff.tickets()).filter(({ conversationId }) => conversationId === chat.id)).toHaveLength(1);
  expect(ofType(await chat.events(), "escalated")).toEqual([]);
});
