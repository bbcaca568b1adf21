import type { ActionKind, Condition, MoneyShare, Reason } from "../domain/action.ts";
import type { Money } from "../domain/currency.ts";
import type { OrderStatus } from "../domain/order.ts";
import type { UsageCap } from "../domain/own-actions/terms.ts";

/**
 * `split`: several payments, with known balances. `manual`: one that only a person can pay back. `none`: nothing has
 * been paid yet.
 */
export type Payback = "single" | "split" | "manual" | "unclear" | "none";

/** A ground for a person to decide, whatever the policy says. Figures are minor units. */
export type Hold =
  | { cause: "new_country" | "new_region" | "on_hold" | "total_unchecked" | "swap_difference" }
  | { cause: "storefront_price" | "part_paid" | "not_sent" }
  | { cause: "stock_unknown"; names: string[] }
  /** `number` is the replacement's, and is absent where the request could not be moved to the original order. */
  | { cause: "replacement_order"; number?: string }
  | { cause: "total_changed"; paid: number; shown: number }
  | { cause: "maybe_refunded"; minor: number };

/** A parcel with a promised date. `deliveredAt` is null while it is in transit. */
export interface Parcel {
  expectedAt: string;
  deliveredAt: string | null;
}

/** What only the customer can say of a request. */
export type Declaration = Pick<CaseInputs, "reason" | "condition">;

/** All that a decision knows about a request. Nothing here depends on the policy, so any policy can replay it. */
export interface CaseInputs {
  /** As asked, before a `return_first` decision turns a refund into a return. */
  kind: ActionKind;
  reason: Reason | null;
  /** Absent where the customer has not declared it. */
  condition?: Condition;
  /** What else they have said of any of these lines, in requests that were not carried through. */
  declaredBefore?: Declaration[];
  /** Unix milliseconds. */
  at: number;
  status: OrderStatus;
  deliveredAt: string | null;
  /** When the last parcel left. */
  shippedAt: string | null;
  placedAt?: string | null;
  /** Nothing reports on the parcel, so a policy may assume its delivery. */
  untracked: boolean;
  /** Of the delivery address, as a two-letter code. Null when absent or unreadable. */
  country: string | null;
  disputed: boolean;
  flagged: boolean;
  /** A photo belongs to this request. */
  hasPhoto: boolean;
  /** The reasons with which this customer has been refused any of these lines. */
  refusedReasons: Reason[];
  payback: Payback;
  /** The carrier has overruled the shop's "delivered", so the window may have closed unseen. */
  deliveryInDoubt?: boolean;
  holds?: Hold[];
  /** One of the lines asked for cannot be sent back. */
  digital?: boolean;
  /** The tags of each line asked for. */
  lineTags: string[][];
  /** Beside `lineTags`, in its order. `minor` is what the units asked for cost. Absent in cases of earlier releases. */
  lineGoods?: { productId: string | null; sku: string | null; minor: number }[];
  /** False when an amount on the order is unreadable. */
  quoted: boolean;
  /** With all the shipping that could go back, whatever the policy keeps. */
  amount: Money | null;
  /** What was paid for the units asked for, without shipping. */
  itemsValue: Money | null;
  refundedElsewhere: number;
  /** On a request for store credit. */
  moneyShare?: MoneyShare;
  /** On a request for goodwill. `given`: the order has had some. An order with nothing paid lists no parcels. */
  goodwill?: { given: boolean; currency: string; parcels: Parcel[] };
  /**
   * On one of the shop's own actions. `usedAt` has the customer's latest uses, and `cap` is the declaration's.
   * `paidBefore`: it has already paid for the same thing on this order.
   */
  own?: { actionId: string; onAccount: boolean; usedAt: number[]; cap?: UsageCap; paidBefore?: boolean };
  source: { actions: ActionKind[]; settlesExchanges: boolean; refundsUnshipped: boolean };
}
