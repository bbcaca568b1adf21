// The console imports this file too, so neither it nor a kind's `traits.ts` may import code that needs zod.

import type { Action, ActionKind, BuiltInKind, QuotedLine } from "../../schema/domain/action.ts";
import type { Money } from "../../schema/domain/currency.ts";
import type { Policy } from "../../schema/domain/policy.ts";
import type { ToolName } from "../../schema/domain/tool-names.ts";
import { cancelTraits } from "./cancel/traits.ts";
import { changeAddressTraits } from "./change-address/traits.ts";
import { customTraits } from "./custom/traits.ts";
import { exchangeTraits } from "./exchange/traits.ts";
import { goodwillTraits } from "./goodwill/traits.ts";
import { priceAdjustmentTraits } from "./price-adjustment/traits.ts";
import { refundTraits } from "./refund/traits.ts";
import { removeItemsTraits } from "./remove-items/traits.ts";
import { replaceTraits } from "./replace/traits.ts";
import { returnTraits } from "./return/traits.ts";
import { storeCreditTraits } from "./store-credit/traits.ts";
import type { ActionMode, Traits } from "./trait-record.ts";

/** In the order of guided mode's menu. */
const BUILT_IN: Record<BuiltInKind, Traits> = {
  refund: refundTraits,
  return: returnTraits,
  exchange: exchangeTraits,
  replace: replaceTraits,
  store_credit: storeCreditTraits,
  goodwill: goodwillTraits,
  remove_items: removeItemsTraits,
  cancel: cancelTraits,
  change_address: changeAddressTraits,
  price_adjustment: priceAdjustmentTraits,
};

export const TRAITS = { ...BUILT_IN, custom: customTraits };

export const BUILT_IN_KINDS = Object.keys(BUILT_IN) as BuiltInKind[];

/** With the shop's own actions, for what counts or lists whatever the ledger holds. */
export const ALL_KINDS = Object.keys(TRAITS) as ActionKind[];

/** Those that claim least come first, as they are offered in that order. */
export const MILDEST_FIRST = (["nothing", "units", "order"] as const).flatMap((claims) =>
  BUILT_IN_KINDS.filter((kind) => TRAITS[kind].claims === claims),
);

export const ON_UNITS = MILDEST_FIRST.filter((kind) => TRAITS[kind].claims === "units");
export const ON_THE_ORDER = MILDEST_FIRST.filter((kind) => TRAITS[kind].claims !== "units");

export function toolOf(kind: BuiltInKind): ToolName {
  return TRAITS[kind].tool;
}

export function modeOf(policy: Pick<Policy, "actions">, kind: ActionKind, actionId?: string): ActionMode {
  return policy.actions[actionId ?? kind] ?? TRAITS[kind].defaultMode;
}

/** What staff and the model call it inside a sentence. */
export function nounOf({ kind, own }: { kind: ActionKind; own?: { title: string } }): string {
  return own ? `action "${own.title}"` : TRAITS[kind].words.noun;
}

/** Whether it has any bearing on money or goods. */
export function movesValue({ kind, amount }: Pick<Action, "kind" | "amount">): boolean {
  return TRAITS[kind].pays === "quoted" ? amount !== null : TRAITS[kind].counts !== "nothing";
}

/** Whether the amount has gone to the customer once the write succeeds. */
export function paysAtOnce(kind: ActionKind): boolean {
  return TRAITS[kind].pays === "exact" || TRAITS[kind].pays === "rest";
}

/** Whether the amount is the customer's money, going back now or later. */
export function paysBack(kind: ActionKind): boolean {
  return paysAtOnce(kind) || TRAITS[kind].pays === "on_arrival";
}

/** Whether the amount is given as store credit. */
export function givesCredit(kind: ActionKind): boolean {
  return TRAITS[kind].pays === "credit";
}

/** What the customer has in the end, which for a return need not be a refund. */
export function endsAs({ kind, settlesAs }: Pick<Action, "kind" | "settlesAs">): ActionKind {
  return settlesAs ?? kind;
}

/** What the limits count, given an action's amount and what its units cost. */
export function countedOf(kind: ActionKind, amount: Money | null, unitsCost: Money | null): Money | null {
  const { counts, pays } = TRAITS[kind];
  if (counts !== "amount") return counts === "units" ? unitsCost : null;
  return amount && pays === "difference" ? { ...amount, minor: Math.max(0, -amount.minor) } : amount;
}

export function countedValue(action: Action): Money | null {
  const { amount, lines } = action;
  const minor = lines.reduce((total, line) => total + line.amount.minor, 0);
  return countedOf(endsAs(action), amount, lines[0] ? { ...lines[0].amount, minor } : null);
}

/** Whether it pays back part of the price of units that it does not claim. A source is sent that as a plain refund. */
export function lowersPrice(kind: ActionKind): boolean {
  return TRAITS[kind].pays === "exact" && TRAITS[kind].claims === "nothing";
}

/** The units that an action is about, whether or not it claims them. */
export function namedLines({ lines, adjusted }: Pick<Action, "lines" | "adjusted">): QuotedLine[] {
  return adjusted ?? lines;
}

/** Whether it sends the same goods once more, with none coming back. */
export function sendsAgain(kind: ActionKind): boolean {
  return TRAITS[kind].sendsGoods && !TRAITS[kind].goodsTravelBack;
}

/** Whether it takes units off an order before they ship, and pays them back. */
export function takesOff(kind: ActionKind): boolean {
  return TRAITS[kind].changesParcel && TRAITS[kind].pays === "exact";
}

/** What the customer gets once the goods of a return or an exchange are back. */
export function whatFollows(action: Pick<Action, "kind" | "settlesAs">): "goods" | "credit" | "money" {
  const kind = endsAs(action);
  return TRAITS[kind].sendsGoods ? "goods" : givesCredit(kind) ? "credit" : "money";
}
