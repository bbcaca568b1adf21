import type { ActionKind, BuiltInKind } from "../../schema/domain/action.ts";
import type { Order } from "../../schema/domain/order.ts";
import type { Behaviour, KindBehaviour } from "./behaviour.ts";
import { cancel } from "./cancel/cancel.ts";
import { changeAddress } from "./change-address/change-address.ts";
import { custom } from "./custom/custom.ts";
import { exchange } from "./exchange/exchange.ts";
import { goodwill } from "./goodwill/goodwill.ts";
import { priceAdjustment } from "./price-adjustment/price-adjustment.ts";
import { refund } from "./refund/refund.ts";
import { removeItems } from "./remove-items/remove-items.ts";
import { replace } from "./replace/replace.ts";
import { returnItems } from "./return/return.ts";
import { storeCredit } from "./store-credit/store-credit.ts";
import { TRAITS } from "./traits.ts";

export const BEHAVIOURS: Record<BuiltInKind, Behaviour> & { custom: KindBehaviour } = {
  refund,
  return: returnItems,
  exchange,
  cancel,
  change_address: changeAddress,
  price_adjustment: priceAdjustment,
  replace,
  store_credit: storeCredit,
  goodwill,
  remove_items: removeItems,
  custom,
};

/** Whether it waits for goods that cannot be sent, as the order holds only downloads and services. */
export function hasNothingToSend(kind: ActionKind, { lines }: Order): boolean {
  return TRAITS[kind].pays === "on_arrival" && lines.length > 0 && lines.every(({ digital }) => digital);
}

export function isPossible(kind: ActionKind, order: Order): boolean {
  if (hasNothingToSend(kind, order)) return false;
  return order.status === "unknown" || BEHAVIOURS[kind].possibleIn(order).includes(order.status);
}
