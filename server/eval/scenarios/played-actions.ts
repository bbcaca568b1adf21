import type { ScenarioAction } from "../../../schema/config/scenario.ts";
import { ok } from "../../../schema/result.ts";
import type { OwnActions } from "../../ports/own-action.ts";
import { ownAction } from "../../tools/own-actions/transport.ts";

/** Own actions that give the answers in their scenario, and reach nothing. */
export function playedActions(actions: ScenarioAction[]): OwnActions {
  return new Map(
    actions.map(({ choices, quote, answers: status, ...declared }) => [
      declared.id,
      ownAction(declared, {
        choices: choices && (async () => ok(choices)),
        quote: quote && (async () => ok(quote)),
        send: async () => ({ status, reference: null, message: null }),
        check: async () => [],
      }),
    ]),
  );
}
