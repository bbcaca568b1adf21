import type { ActionRequest } from "../../schema/domain/action.ts";
import type { Order, Product, Units } from "../../schema/domain/order.ts";
import type { Hold } from "../../schema/stored/case-inputs.ts";
import { BEHAVIOURS } from "../actions/behaviours.ts";
import { TRAITS } from "../actions/traits.ts";
import { sum } from "../normalize/paid.ts";
import type { Capabilities } from "../ports/order-source.ts";
import { unitsOf } from "./claims.ts";
import type { Balance } from "./money/balance.ts";
import { isPartPaid } from "./money/unpaid.ts";

/** Minor units that the shop has paid back itself, and that may have been for the units asked for. */
export function maybeRefunded({ unnamedRefunds, lines }: Balance, asked: Units[]): number {
  // Money on a line is all taken off when its last units go, but may belong to any one unit before that.
  const shared = lines.filter(({ id, quantity }) => unitsOf(id, asked) > 0 && unitsOf(id, asked) < quantity);
  return unnamedRefunds + sum(shared.map(({ partRefunded }) => partRefunded));
}

/** Whether the source may have changed the total on a move whose entry is too old to say what it was before. */
export function isTotalUnchecked({ claims }: Balance, can: Capabilities | undefined): boolean {
  return !!can?.recalculatesTax && claims.some(({ action }) => action.address && !action.paid && !action.beforePayment);
}

/** What about an order or a request needs a person, whatever the policy says. */
export function holdsOn(
  order: Order,
  balance: Balance,
  request: ActionRequest,
  can: Capabilities | undefined,
  products: Product[] = [],
): Hold[] {
  const holds = [BEHAVIOURS[request.kind].hold?.(order, request, can, products) ?? null];
  if ("own" in request ? request.quoted !== undefined : TRAITS[request.kind].counts !== "nothing") {
    const { replacement } = request;
    if (replacement || order.replaces) holds.unshift({ cause: "replacement_order", number: replacement?.number });
    if (isPartPaid(order, balance.claims) && !balance.totalChange) holds.push({ cause: "part_paid" });
    if (isTotalUnchecked(balance, can)) holds.push({ cause: "total_unchecked" });
    else if (balance.totalChange) holds.push({ cause: "total_changed", ...balance.totalChange });
  }
  const minor = "lines" in request ? maybeRefunded(balance, request.lines) : 0;
  if (minor > 0) holds.push({ cause: "maybe_refunded", minor });
  if (balance.undoneSwaps.some(({ amount }) => amount?.minor)) holds.push({ cause: "swap_difference" });
  if (order.onHold) holds.push({ cause: "on_hold" });
  return holds.filter((hold) => hold !== null);
}
