import type { ActionKind, BuiltInKind, Reason } from "../../schema/domain/action.ts";
import type { Policy } from "../../schema/domain/policy.ts";
import { BUILT_IN_KINDS, givesCredit, modeOf, paysBack, TRAITS, toolOf } from "./traits.ts";

// Which remedies share a card: the money back, and each kind that is offered on the card.

const ON_THE_CARD = BUILT_IN_KINDS.filter((kind) => TRAITS[kind].offered === "card");

/** The plain refund. A return is the same money, once the goods are back. */
export const MONEY_BACK: BuiltInKind = "refund";

export function isMoneyBack(kind: ActionKind): boolean {
  const { claims, asks } = TRAITS[kind];
  return paysBack(kind) && claims === "units" && asks.includes("reason");
}

/** Credit is an offer beside the refund, never in its place. */
export function needsRefundBeside(kind: ActionKind): boolean {
  return TRAITS[kind].offered === "card" && givesCredit(kind);
}

/** The policy allows it, and gives some specialist its tool. */
export function isSwitchedOn(policy: Policy, kind: BuiltInKind): boolean {
  return modeOf(policy, kind) !== "off" && policy.specialists.some(({ tools }) => tools.includes(toolOf(kind)));
}

/** The same goods again help only someone who still wants them. */
function suits(kind: ActionKind, reason: Reason): boolean {
  return !TRAITS[kind].sendsGoods || (reason !== "changed_mind" && reason !== "other");
}

/** The kinds that could stand beside the one that was asked for, in the card's order. */
export function rivalsOf(policy: Policy, asked: ActionKind, reason: Reason): ActionKind[] {
  const others = ON_THE_CARD.filter((kind) => kind !== asked && isSwitchedOn(policy, kind) && suits(kind, reason));
  if (isMoneyBack(asked)) return others;
  if (TRAITS[asked].offered !== "card") return [];
  return needsRefundBeside(asked) || isSwitchedOn(policy, MONEY_BACK) ? [MONEY_BACK, ...others] : others;
}
