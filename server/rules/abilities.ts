import type { Action, ActionKind } from "../../schema/domain/action.ts";
import { readCountry } from "../../schema/domain/country.ts";
import type { Order } from "../../schema/domain/order.ts";
import type { CaseInputs } from "../../schema/stored/case-inputs.ts";
import { isPossible } from "../actions/behaviours.ts";
import { BUILT_IN_KINDS, lowersPrice, TRAITS } from "../actions/traits.ts";
import type { Capabilities } from "../ports/order-source.ts";
import { isTotalUnchecked } from "./holds.ts";
import type { Balance } from "./money/balance.ts";
import { paybackOf } from "./money/tenders.ts";
import { statusOf } from "./quote.ts";

/** The kinds that a source can be sent. One that can refund can pay back part of a price. */
export function writesOf(can: Capabilities | undefined): ActionKind[] {
  return BUILT_IN_KINDS.filter((kind) => can?.actions.includes(sentAs(kind)));
}

/** The kinds that no customer is offered on this source's orders. */
export function lackedBy(can: Capabilities | undefined): ActionKind[] {
  const writes = writesOf(can);
  return BUILT_IN_KINDS.filter((kind) => !TRAITS[kind].byHand && !writes.includes(kind));
}

/** The kind that a source is sent. */
export function sentAs(kind: ActionKind): ActionKind {
  return lowersPrice(kind) ? "refund" : kind;
}

/** Whether Handrail keeps a return or an exchange itself: the source has none, but can pay back. */
export function isKept(can: Capabilities | undefined, order: Pick<Order, "status">, kind: ActionKind): boolean {
  const canPayBack = !!can?.actions.includes("refund") && !can.paymentsOnly;
  return canPayBack && sendsBack(order, kind) && !can?.actions.includes(kind);
}

/** Whether the customer must send goods back. A swap before the parcel leaves only changes what goes out. */
export function sendsBack({ status }: Pick<Order, "status">, kind: ActionKind): boolean {
  const { goodsTravelBack, changesParcel } = TRAITS[kind];
  return goodsTravelBack && (!changesParcel || status === "shipped" || status === "delivered");
}

/** What a source can do on this order, were it asked for `action`'s amount or address. The rest is done by hand. */
export function abilitiesFor(
  can: Capabilities | undefined,
  order: Order,
  balance: Balance,
  action: Action | null,
): CaseInputs["source"] {
  const payback = paybackOf(order, balance);
  const { totalChange, remaining, uncollected } = balance;
  // A source pays back no more than the total that it shows.
  const shortfall = totalChange ? Math.max(0, totalChange.paid - totalChange.shown) : 0;
  const own = action?.forReturn ? (action.amount?.minor ?? 0) : 0;
  const fits = shortfall === 0 || (action?.amount?.minor ?? 0) <= (remaining ?? 0) + own - shortfall;
  const canPay = fits && payback !== "manual" && !isTotalUnchecked(balance, can);
  const canRefund = canPay && (payback === "single" || (payback === "split" && !!can?.splitsRefunds));
  const hasCode = (address: Order["address"] | undefined): boolean => readCountry(address?.country ?? "") !== null;
  // A return's payout is owed whatever has become of the order.
  const isOpenTo = (kind: ActionKind): boolean =>
    kind !== action?.kind || !!action.forReturn || isPossible(kind, { ...order, status: statusOf(order, balance) });

  const isAbleTo = (kind: ActionKind): boolean => {
    const { pays, asks } = TRAITS[kind];
    if (pays === "exact") return canRefund;
    // Left to itself, a source pays back the total that it shows.
    if (pays === "rest") return payback === "none" || (can?.cancelsByRefund ? canRefund : canPay && !totalChange);
    return !asks.includes("address") || !can?.needsCountryCode || hasCode(action?.address);
  };
  const kept = BUILT_IN_KINDS.filter((kind) => isKept(can, order, kind));
  const canSettle = !!can?.settlesExchanges && canPay && !totalChange && uncollected === 0;
  return {
    actions: [...writesOf(can), ...kept].filter((kind) => isAbleTo(kind) && isOpenTo(kind)),
    // A kept exchange's difference is settled when the goods come, by staff if need be.
    settlesExchanges: canSettle || kept.some((kind) => TRAITS[kind].pays === "difference"),
    refundsUnshipped: !!can?.refundsUnshipped,
  };
}
