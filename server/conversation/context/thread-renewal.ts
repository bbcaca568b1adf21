import type { StoredEvent } from "../../../schema/domain/events.ts";
import type { Concern, Thread } from "../../../schema/stored/conversation-state.ts";
import { localDate } from "../../normalize/calendar.ts";
import { photoReferences } from "../photos.ts";
import { commit, currentTurn, type TurnStep, unlessAborted } from "../turn/turn.ts";
import { briefFor, eventsForModel } from "./briefing.ts";
import { historyDigest, historyFacts } from "./history-facts.ts";
import { updateMemory } from "./memory.ts";
import { keepReadAhead, type Reader, readAhead, resultsForBrief } from "./read-ahead.ts";
import { openThread, readThread } from "./thread.ts";

/** The characters are those added since the brief, so that a large brief cannot renew its thread at every turn. */
const THREAD_LIMITS = { turns: 20, characters: 32_000 };

/** Goes on with the open thread if it still serves, and otherwise opens one from a brief. */
export async function ensureThread(
  step: TurnStep,
  concern: Concern,
  wanted: Pick<Thread, "model" | "fingerprint">,
  reader: Reader,
): Promise<void> {
  const { chat, policy } = step;
  const { thread, customer, lastSeq } = chat.state;
  const fits = thread?.fingerprint === wanted.fingerprint && thread.model === wanted.model;
  const turnId = currentTurn(chat).id;
  // Age and size count only between turns: within one, the model needs the results of its own calls.
  if (fits && thread.turnId === turnId) return;

  const day = localDate(chat.platform.now(), policy.timezone);
  const latest = { turnId, day, historyChecked: Boolean(chat.terms?.history?.email) };
  if (fits && thread.day === day && !isOutdated(step, thread) && !isOutgrown(step, thread)) {
    return commit(step, () => chat.store.update({ thread: { ...thread, ...latest, turns: thread.turns + 1 } }));
  }
  const events = eventsForModel(chat);
  const said = events.flatMap((event) => (event.type === "message" && event.author === "customer" ? event.text : []));
  const isFollowUp = followsUp(step, concern);
  const current = isFollowUp ? { ...concern, summary: "" } : concern;
  const ahead = await unlessAborted(step.signal, readAhead(step, reader, current, said));
  commit(step, () => {
    updateMemory(chat);
    keepReadAhead(chat, ahead);
    const reads = resultsForBrief(ahead);
    const known = { forGuest: !customer, ...(reads.length > 0 && { ordersReadAtSeq: lastSeq }) };
    const opened = {
      specialist: concern.specialist,
      concern: concern.summary,
      ...wanted,
      ...latest,
      ...known,
      openedAtSeq: lastSeq,
      turns: 1,
      told: historyDigest(chat),
    };
    openThread(chat, opened, briefFor(step, concern, reads, isFollowUp), photoReferences(events));
  });
}

/** No router has read the turn's messages, so the concern is only what the outgoing thread was opened for. */
function followsUp({ chat }: TurnStep, { summary, needsVerification }: Concern): boolean {
  const { thread } = chat.state;
  const { id, inputs } = currentTurn(chat);
  const has = (type: string): boolean => inputs.some((input) => input.type === type);
  return (
    thread?.concern === summary && thread.turnId !== id && has("message") && !has("verified") && !needsVerification
  );
}

/**
 * Its brief lacks what verifying has made known or what staff have written, as their reason for declining, or shows an
 * order as it was before a Confirm or a receipt.
 */
function isOutdated({ chat }: TurnStep, { forGuest, historyChecked, openedAtSeq, ordersReadAtSeq }: Thread): boolean {
  if (chat.state.customer && (forGuest || (!historyChecked && historyFacts(chat).length > 0))) return true;
  const since = chat.store.eventsAfter(openedAtSeq ?? ordersReadAtSeq ?? chat.state.lastSeq);
  return since.some(isFromStaff) || (ordersReadAtSeq !== undefined && since.some(changesOrder));
}

function isFromStaff(event: StoredEvent): boolean {
  return event.type === "message" && event.author === "staff";
}

function changesOrder(event: StoredEvent): boolean {
  if (event.type === "proposal_closed") return event.state === "confirmed" || event.state === "stale";
  return event.type === "receipt";
}

function isOutgrown({ chat }: TurnStep, { turns }: Thread): boolean {
  return turns >= THREAD_LIMITS.turns || JSON.stringify(readThread(chat).slice(1)).length > THREAD_LIMITS.characters;
}
