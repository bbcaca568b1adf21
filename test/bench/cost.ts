// Chats of the demo shop on the built server: their model calls, and their price as the product itself counts it.
import { customers } from "../../server/demo/samples.ts";
import { tours } from "../../server/demo/tours.ts";
import { HABITS } from "../stand-ins/assistant-habits.ts";
import { type Handrail, IDENTITY_SECRET, startHandrail } from "../support/handrail.ts";
import { succeeded } from "../support/http.ts";
import { phonePhoto } from "../support/photos.ts";

const TARGETS = { warm: 0.02, cold: 0.04 };

type Chat = Awaited<ReturnType<Handrail["chat"]>>;
type Turn = (chat: Chat) => Promise<unknown>;

interface Case {
  name: string;
  turns: Turn[];
  /** The event that shows that the chat got what it came for. */
  endsWith: { type: string; status?: string };
  signedIn?: true;
  /** The default policy asks for a photo of damage. */
  asksForPhoto?: true;
  habit?: keyof typeof HABITS;
  /** A chat that has this is held to the targets. */
  mostCalls?: number;
}

const [refund, tracking] = tours;
const askForRefund: Turn = (chat) => chat.say(refund.message);
const askWhere: Turn = (chat) => chat.say(tracking.message);
const verify: Turn = (chat) => chat.verify(refund.email);
// What the widget makes of a phone's 4:3 photo.
const sendPhoto: Turn = (chat) => chat.sendPhoto(phonePhoto({ width: 1568, height: 1176, size: 300_000 }));
const confirm: Turn = (chat) => chat.confirm();
const paid = { type: "receipt", status: "succeeded" };

const CASES: Case[] = [
  {
    name: "The demo's refund, with its photo",
    turns: [askForRefund, verify, sendPhoto, confirm],
    endsWith: paid,
    asksForPhoto: true,
    mostCalls: 6,
  },
  {
    name: "The same, with no optional field and the order read again",
    turns: [askForRefund, verify, sendPhoto, confirm],
    endsWith: paid,
    asksForPhoto: true,
    habit: "does both",
  },
  { name: "A guest's refund", turns: [askForRefund, verify, confirm], endsWith: paid, mostCalls: 4 },
  {
    name: "Where is my order?, signed in",
    turns: [askWhere],
    endsWith: { type: "order" },
    signedIn: true,
    mostCalls: 3,
  },
  { name: "The same, and then a refund", turns: [askWhere, askForRefund, confirm], endsWith: paid, signedIn: true },
];

/** Other customers' words, so that they leave only what all chats share in the cache. */
async function warmUp(handrail: Handrail): Promise<void> {
  for (const message of ["Where is order 2002?", "Refund order 2001, the lamp arrived damaged"]) {
    await (await handrail.signedIn(customers.b.email)).say(message);
  }
}

async function play(
  { name, turns, endsWith, signedIn, asksForPhoto, habit }: Case,
  cache: "warm" | "cold" | "lapsing",
) {
  const handrail = await startHandrail({
    runtime: "process",
    demo: true,
    config: { identity: { secret: IDENTITY_SECRET } },
    model: HABITS[habit ?? "does as it is told"],
    policy: asksForPhoto ? null : undefined,
  });
  try {
    if (cache === "warm") await warmUp(handrail);
    const chat = await (signedIn ? handrail.signedIn(refund.email) : handrail.chat());
    for (const turn of turns) {
      // Empties the stand-in's cache, as a pause of five minutes would.
      if (cache === "lapsing") handrail.model.reset();
      await turn(chat);
      if (handrail.model.rejections.length > 0) throw new Error(handrail.model.rejections[0].message);
    }
    const ending = await chat.last(endsWith.type);
    if (!ending || ending.status !== endsWith.status) throw new Error(`"${name}" did not reach its end`);
    const { trace } = await succeeded(handrail.staff.get(`/v1/conversations/${chat.id}/transcript`));
    const calls = trace.filter(({ type }) => type === "model");
    return { calls: calls.length, dollars: calls.reduce((sum, { microdollars }) => sum + microdollars, 0) / 1e6 };
  } finally {
    await handrail.close();
  }
}

console.log("| Chat | Model calls | Warm | Cold | Cold at every turn |\n| --- | --- | --- | --- | --- |");
for (const chat of CASES) {
  const [warm, cold, lapsing] = [await play(chat, "warm"), await play(chat, "cold"), await play(chat, "lapsing")];
  const prices = [warm, cold, lapsing].map(({ dollars }) => `$${dollars.toFixed(4)}`);
  console.log(`| ${chat.name} | ${cold.calls} | ${prices.join(" | ")} |`);
  if (chat.mostCalls === undefined) continue;
  if (cold.calls > chat.mostCalls || warm.dollars > TARGETS.warm || cold.dollars > TARGETS.cold) process.exitCode = 1;
}
