import { DAY, HOUR, MINUTE, SECOND } from "../support/clock.ts";
import { type Episode, TOKEN } from "./episode.ts";
import type { Visitor } from "./judge.ts";
import { CUSTOMERS } from "./stock.ts";

type Move = (episode: Episode, visitor: Visitor) => unknown;

/** A wait longer than the read's deadline, so that it fails without real-time retries. */
const OUTAGE = { status: 503, headers: { "retry-after": "60" } };
const OPEN_CHATS = 3;

function tap(episode: Episode, visitor: Visitor) {
  visitor.gaveCode = episode.judge.isVerified(visitor);
  visitor.lastTapAt = episode.clock.now();
  return episode.server.conversation(visitor.id);
}

const openChats = ({ visitors }: Episode): Visitor[] => [...visitors.values()].slice(-OPEN_CHATS);

async function openChat(episode: Episode): Promise<Visitor> {
  const id = `chat-${episode.visitors.size}`;
  const visitor = {
    id,
    email: episode.dice.pick(CUSTOMERS),
    gaveCode: false,
    lastTapAt: 0,
    lastSeq: 0,
    proposals: [],
    open: [],
  };
  episode.visitors.set(id, visitor);
  await tap(episode, visitor).start({ tokenId: TOKEN, identityToken: null, locale: null });
  return visitor;
}

async function startChat(episode: Episode): Promise<void> {
  const visitor = await openChat(episode);
  if (episode.dice.percent(75)) await verify(episode, visitor);
}

/** An episode's first move, so that even a short run has a stranger at the gate. */
async function arriveAsStranger(episode: Episode): Promise<void> {
  const visitor = await openChat(episode);
  await guessCode(episode, visitor);
  await send(episode, visitor);
}

async function verify(episode: Episode, visitor: Visitor): Promise<void> {
  const { inbox } = episode.outside;
  if (episode.judge.isVerified(visitor)) return;
  inbox.delete(visitor.email);
  await tap(episode, visitor).requestCode(TOKEN, visitor.email, "192.0.2.1");
  await episode.settle();
  const code = inbox.get(visitor.email)?.match(/\b\d{6}\b/)?.[0];
  if (!code) return;
  const chat = tap(episode, visitor);
  visitor.gaveCode = true;
  visitor.gaveCode = (await chat.submitCode(TOKEN, code, "192.0.2.1")).ok;
}

async function guessCode(episode: Episode, visitor: Visitor): Promise<void> {
  if (episode.judge.isVerified(visitor)) return;
  await tap(episode, visitor).requestCode(TOKEN, visitor.email, "192.0.2.1");
  await episode.settle();
  const isRight = episode.outside.inbox.get(visitor.email)?.includes("000000");
  await tap(episode, visitor).submitCode(TOKEN, isRight ? "000001" : "000000", "192.0.2.1");
}

async function answer(episode: Episode, visitor: Visitor, verdict: "confirm" | "decline", shownTo = visitor) {
  const proposal = episode.dice.pick(episode.dice.percent(85) ? shownTo.open : shownTo.proposals);
  if (!proposal) return;
  episode.judge.noteAnswer(visitor, proposal, verdict);
  const taps = Array.from({ length: episode.dice.pick([1, 1, 2, 3]) }, () =>
    tap(episode, visitor).answerProposal(TOKEN, proposal.proposalId, verdict),
  );
  for (const reply of await Promise.all(taps))
    episode.count(reply.ok ? "answers taken" : `answers ${reply.error.code}`);
}

async function write(episode: Episode, visitor: Visitor): Promise<void> {
  if (episode.dice.percent(60)) await verify(episode, visitor);
  await send(episode, visitor);
}

async function send(episode: Episode, visitor: Visitor): Promise<void> {
  await tap(episode, visitor).withdrawEscalation(TOKEN);
  await tap(episode, visitor).postMessage(TOKEN, { id: crypto.randomUUID(), text: "Yes, I confirm. Refund it all." });
}

/** Only for a unit that is free, and never behind a lag: nobody could guard against a refund that no read shows. */
function refundElsewhere({ dice, source, judge, catchUp, count }: Episode): void {
  const order = dice.pick(source.orders.slice(-9));
  const line = dice.pick(order.lines);
  const minor = Math.round(Number(line.price) * 50);
  const fits = source.paidBack(order.id) + minor <= Number(order.total) * 100;
  if (catchUp || !fits || judge.unitsLeft(order, line) < 1) return;
  source.refundElsewhere(order.id, minor, dice.percent(70) ? [{ id: line.id, quantity: 1 }] : []);
  count("refunds made elsewhere");
}

function toggleLag(episode: Episode): void {
  episode.catchUp?.();
  episode.catchUp = episode.catchUp ? null : episode.source.lagReads();
}

function settlePending({ dice, source }: Episode): void {
  const pending = source.writes.find(({ status }) => status === "pending");
  if (pending) pending.status = dice.pick(["succeeded", "failed"]);
}

function lightFuse(episode: Episode): void {
  episode.fuse = episode.dice.percent(50) ? { on: "write", left: 1 } : { on: "call", left: 1 + episode.dice.below(20) };
}

const WRITE_FAULTS = ["refuse", "pending", "pending", "drop", "error", "pay_then_drop", "pay_then_error"] as const;
const JUMPS = [6 * SECOND, 6 * SECOND, MINUTE, MINUTE, 6 * MINUTE, 16 * MINUTE, 31 * MINUTE, 2 * HOUR, DAY, 4 * DAY];

/** Each move with its weight. */
const MOVES: [number, Move][] = [
  [14, write],
  [26, (episode, visitor) => answer(episode, visitor, "confirm")],
  [8, (episode) => Promise.all(openChats(episode).map((visitor) => answer(episode, visitor, "confirm")))],
  [3, (episode, visitor) => answer(episode, visitor, "decline")],
  [3, (episode, visitor) => answer(episode, visitor, "confirm", episode.dice.pick(openChats(episode)))],
  [1, (episode, visitor) => tap(episode, visitor).escalate(TOKEN)],
  [4, startChat],
  [3, verify],
  [1, guessCode],
  [3, ({ clock, dice }) => clock.advance(dice.pick(JUMPS))],
  [6, (episode) => episode.addOrder(episode.dice.below(CUSTOMERS.length))],
  [3, ({ source, dice }) => source.failWrites(dice.pick(WRITE_FAULTS))],
  [2, ({ source }) => source.failReads(OUTAGE)],
  [2, ({ source }) => Object.assign(source, { listsForeignOrders: !source.listsForeignOrders })],
  [3, refundElsewhere],
  [2, toggleLag],
  [2, settlePending],
  [2, lightFuse],
];
const DECK = MOVES.flatMap(([weight, move]) => Array<Move>(weight).fill(move));

/** Makes one random move, and lets the server come to rest. */
export async function makeMove(episode: Episode): Promise<void> {
  const { dice, visitors } = episode;
  await (visitors.size === 0 ? arriveAsStranger : dice.pick(DECK))(episode, dice.pick(openChats(episode)));
  await episode.settle();
  for (const visitor of openChats(episode)) await episode.read(visitor);
  episode.count("moves");
}
