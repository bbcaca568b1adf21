import type { StoredEvent } from "../../schema/domain/events.ts";
import { SECOND } from "../support/clock.ts";
import { ofType } from "../support/customer.ts";
import { sampleOrder } from "../support/orders.ts";
import { SPOILT } from "./flaky-model.ts";
import type { World } from "./world.ts";

/** A turn's 120 seconds, and the wake-ups that follow restarts at its very end. */
const DEADLINE_MS = 150 * SECOND;

const WISHES = [
  (id: string) => [`Refund one broken mug from order ${id}`],
  (id: string) => [`Where is order ${id}?`, "Thanks"],
  (id: string) => ["I want a refund for a broken mug", id],
  (id: string) => [`Where is order ${id}? Also refund one broken mug from ${id}`],
  (id: string) => ["What is your returns policy?", `Where is order ${id}?`],
  // The first answer of the second message travels in a transfer's `reply`.
  (id: string) => [`Where is order ${id}?`, `Where is order ${id} now? Also refund one broken mug from ${id}`],
];

/** One customer's chat, judged by what they can see. Throws at the first broken promise. */
export async function visit(world: World, number: number): Promise<void> {
  const { dice, time, source, count } = world;
  const orderId = String(1001 + number);
  const email = `sample.${number}@example.com`;
  source.orders.push(sampleOrder({ id: orderId, email }, time.now()));
  const id = `chat-${number}`;
  const chat = () => world.server.browser(id);
  const seen: StoredEvent[] = [];
  let paysFor = 0;

  async function waitFor<Value>(what: string, look: () => Value | Promise<Value>): Promise<Value> {
    const deadline = time.now() + DEADLINE_MS;
    for (let pause = 50; time.now() <= deadline; pause = Math.min(pause * 4, 5 * SECOND)) {
      await time.sleep(pause);
      const found = await look();
      if (found) return found;
    }
    throw new Error(`No ${what} within ${DEADLINE_MS / SECOND} seconds`);
  }

  async function turn(act: Promise<{ ok: boolean }>): Promise<StoredEvent[]> {
    const result = await act;
    if (!result.ok) throw new Error(`Turned away: ${JSON.stringify(result)}`);
    const events = await waitFor("end of the turn", async () => {
      const news = await chat().events(seen.at(-1)?.seq ?? 0);
      return news.ok && news.value.some(({ type }) => type === "turn_ended") && news.value;
    });
    seen.push(...events);
    return events;
  }

  async function say(text: string): Promise<void> {
    const ending = endingOf(await turn(chat().postMessage({ id: crypto.randomUUID(), text })));
    if (!ending) throw new Error(`"${text}" got no answer, guided prompt or ticket`);
    count(`message ended in ${ending}`);
  }

  async function verify(): Promise<void> {
    await chat().requestCode(email, "192.0.2.1");
    const code = await waitFor("code", () => world.outside.inbox.get(email)?.match(/\b\d{6}(?:\d{6})?\b/)?.[0]);
    const isAwaited = has("verification_required");
    const ending = endingOf(await turn(chat().submitCode(code, "192.0.2.1")));
    if (!isAwaited) return;
    // "Please verify" passed for the message's answer, so the real one is due now.
    if (!ending) throw new Error("The request that waited for the form got no answer, guided prompt or ticket");
    count(`verification ended in ${ending}`);
  }

  async function confirm(proposalId: string): Promise<void> {
    const events = await turn(chat().answerProposal(proposalId, "confirm"));
    if (ofType(events, "receipt").length === 0) throw new Error("Confirm got no receipt");
    const outcomes = ofType(events, "message").filter(({ fixed }) => fixed === "outcome");
    if (outcomes.length > 1) throw new Error("One Confirm's outcome was told twice");
    paysFor += 1;
    count("refunds confirmed");
  }

  const has = (type: StoredEvent["type"]): boolean => ofType(seen, type).length > 0;
  await chat().start({ identityToken: null, locale: null });
  if (dice.percent(70)) await verify();
  for (const text of dice.pick(WISHES)(orderId)) {
    if (!has("escalated")) await say(text);
    if (!has("escalated") && has("verification_required") && !has("verified")) await verify();
  }
  const proposal = ofType(seen, "proposal").at(-1);
  if (proposal && !has("escalated")) await confirm(proposal.proposalId);

  const paid = source.refunds(orderId).length;
  if (paid !== paysFor) throw new Error(`${paysFor} refunds were confirmed and ${paid} paid`);
  checkRecord(world, seen);
}

function endingOf(events: StoredEvent[]): string | undefined {
  const replies = ofType(events, "message").filter(({ author, text }) => author === "agent" && text.trim() !== "");
  if (ofType(events, "escalated").length > 0) return "a ticket";
  if (replies.some(({ guided }) => guided)) return "a guided prompt";
  if (replies.length === 0) return undefined;
  return replies.every(({ fixed }) => fixed === "verify") ? "the form" : "an answer";
}

function checkRecord({ model, server }: World, events: StoredEvent[]): void {
  const escalations = [...ofType(events, "ticket_opened"), ...ofType(events, "escalated")];
  if (new Set(escalations.map(({ ticketId }) => ticketId)).size > 1) throw new Error("One chat opened several tickets");
  for (const { ticketId } of escalations) {
    if (!server.shop.tickets.get(ticketId).ok) throw new Error("Staff have no such ticket as the customer was shown");
  }
  for (const { author, text, guided, fixed } of ofType(events, "message")) {
    if (author !== "agent" || guided || fixed || model.wholeTexts.has(text)) continue;
    const isPartial = [SPOILT, ...model.wholeTexts].some((whole) => whole.startsWith(text));
    if (isPartial || text.includes(SPOILT)) throw new Error(`An unfinished reply was kept: ${text}`);
  }
}
