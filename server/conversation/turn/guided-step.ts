import { runGuided } from "../../guided/guide.ts";
import { escalateOnRepeatedFailure } from "../handoff/escalation-rules.ts";
import { applyEffects } from "./effects.ts";
import { commit, currentTurn, finishTurn, type TurnStep, toolContext, unlessAborted } from "./turn.ts";

/** A whole turn without a model. It is stored in one transaction, so after a crash it simply runs again. */
export async function runGuidedTurn(step: TurnStep): Promise<void> {
  const { chat, signal } = step;
  const guiding = runGuided(chat.state.guided, currentTurn(chat).inputs, {
    ...toolContext(step),
    hooks: chat.hooks,
    ownActions: chat.ownActions,
    requests: chat.terms?.history?.requests ?? [],
  });
  const { state, effects, traces } = await unlessAborted(signal, guiding);
  commit(step, () => {
    for (const trace of traces) chat.store.trace(trace);
    chat.store.update({ guided: state });
    applyEffects(chat, effects);
    escalateOnRepeatedFailure(step, effects);
    finishTurn(chat);
  });
}
