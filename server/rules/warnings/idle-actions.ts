import { ownActionIds, ownToolName } from "../../../schema/domain/own-actions/tool-name.ts";
import type { Policy } from "../../../schema/domain/policy.ts";
import type { Issue } from "../../../schema/result.ts";
import { BUILT_IN_KINDS, modeOf, TRAITS, toolOf } from "../../actions/traits.ts";

/** Actions that the policy has chosen to turn on, and that still could never be offered. */
export function idleActions(policy: Policy): Issue[] {
  const { specialists, actions, goodwill } = policy;
  const chosen = BUILT_IN_KINDS.filter((kind) => TRAITS[kind].defaultMode === "off" && modeOf(policy, kind) !== "off");
  const toolless = chosen.filter((kind) => !specialists.some(({ tools }) => tools.includes(toolOf(kind))));
  const hasNoGround = actions.goodwill !== "off" && goodwill.lateDelivery === null;
  const held = ownActionIds(specialists.flatMap(({ tools }) => tools));
  const unheld = Object.keys(actions).filter((id) => !(id in TRAITS) && actions[id] !== "off" && !held.includes(id));
  return [
    ...unheld.map((id) => ({
      path: `actions.${id}`,
      message: `No specialist has the tool ${ownToolName(id)}, so no customer can ask for it`,
    })),
    ...toolless.map((kind) => ({
      path: `actions.${kind}`,
      message: `No specialist has the tool ${toolOf(kind)}, so Claude can propose no ${TRAITS[kind].words.noun}`,
    })),
    ...(hasNoGround ? [{ path: "goodwill", message: "Goodwill is on, but has no amount for a late delivery" }] : []),
  ];
}
