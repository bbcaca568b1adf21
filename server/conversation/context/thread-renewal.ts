import type { Concern, Thread } from "../../../schema/stored/conversation-state.ts";
import { localDate } from "../../normalize/calendar.ts";
import { photoReferences } from "../photos.ts";
import { commit, currentTurn, type TurnStep } from "../turn/turn.ts";
import { briefFor, eventsForModel } from "./briefing.ts";
import { historyDigest, historyFacts } from "./history-facts.ts";
import { updateMemory } from "./memory.ts";
import { openThread, readThread } from "./thread.ts";

/** The characters are those added since the brief, so that a large brief cannot renew its thread at every turn. */
const THREAD_LIMITS = { turns: 20, characters: 32_000 };

/** Goes on with the open thread if it still serves, and otherwise opens one from a brief. */
export function ensureThread(step: TurnStep, concern: Concern, wanted: Pick<Thread, "model" | "fingerprint">): void {
  const { chat, policy } = step;
  const { thread } = chat.state;
  const fits = thread?.fingerprint === wanted.fingerprint && thread.model === wanted.model;
  const turnId = currentTurn(chat).id;
  // Age and size count only between turns: within one, the model needs the results of its own calls.
  if (fits && thread.turnId === turnId) return;

  const day = localDate(chat.platform.now(), policy.timezone);
  const latest = { turnId, day, historyChecked: Boolean(chat.terms?.history?.email) };
  commit(step, () => {
    if (fits && thread.day === day && !isOutgrown(step, thread)) {
      chat.store.update({ thread: { ...thread, ...latest, turns: thread.turns + 1 } });
      return;
    }
    updateMemory(chat);
    const photos = photoReferences(eventsForModel(chat));
    const opened = {
      specialist: concern.specialist,
      concern: concern.summary,
      ...wanted,
      ...latest,
      turns: 1,
      told: historyDigest(chat),
    };
    openThread(chat, opened, briefFor(step, concern), photos);
  });
}

function isOutgrown(step: TurnStep, thread: Thread): boolean {
  return (
    thread.turns >= THREAD_LIMITS.turns ||
    (!thread.historyChecked && step.chat.state.customer !== null && historyFacts(step.chat).length > 0) ||
    JSON.stringify(readThread(step.chat).slice(1)).length > THREAD_LIMITS.characters
  );
}
