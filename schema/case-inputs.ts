import type { ActionKind, Reason } from "./action.ts";
import type { Money } from "./currency.ts";
import type { OrderStatus } from "./order.ts";

/** All that a decision knows about a request. Nothing here depends on the policy, so any policy can replay it. */
export interface CaseInputs {
  /** As asked, before a `return_first` decision turns a refund into a return. */
  kind: ActionKind;
  reason: Reason | null;
  /** Unix milliseconds. */
  at: number;
  status: OrderStatus;
  deliveredAt: string | null;
  disputed: boolean;
  /** The carrier has overruled the shop's "delivered", so the window may have closed unseen. */
  deliveryInDoubt?: boolean;
  /** The tags of each line asked for. */
  lineTags: string[][];
  /** False when an amount on the order is unreadable. */
  quoted: boolean;
  amount: Money | null;
  refundedElsewhere: number;
  source: { actions: ActionKind[]; settlesExchanges: boolean; refundsUnshipped: boolean };
}
