import type { Action, ActionKind } from "../../../schema/action.ts";
import { formatMoney, type Money } from "../../../schema/currency.ts";
import type { Handoff, HandoffReason } from "../../../schema/handoff.ts";
import type { WriteStatus } from "../../../schema/order.ts";
import type { Tone } from "../ui/badge.tsx";

export const HANDOFF_REASONS: Record<HandoffReason, string> = {
  customer_request: "Asked for a person",
  needs_approval: "Needs approval",
  policy_gap: "Not covered by the policy",
  verification_failed: "Could not verify",
  source_failure: "Order system failed",
  no_progress: "Agent was stuck",
  sensitive: "Sensitive",
};

export const KINDS: Record<ActionKind, string> = {
  refund: "Refund",
  cancel: "Cancellation",
  return: "Return",
  exchange: "Exchange",
  replace: "Replacement",
  change_address: "Address change",
};

export const WRITE_STATUSES: Record<WriteStatus, { text: string; tone: Tone }> = {
  succeeded: { text: "went through", tone: "success" },
  pending: { text: "is pending at the order system", tone: "info" },
  unknown: { text: "was sent, and Handrail is checking whether it went through", tone: "warning" },
  failed: { text: "failed", tone: "danger" },
};

export function customerName({ customer }: Handoff): string {
  return customer ? (customer.name ?? customer.email) : "Unverified visitor";
}

/** "Refund of $20.00 on order #1001". */
export function actionNoun({
  kind,
  amount,
  orderId,
}: {
  kind: ActionKind;
  amount: Money | null;
  orderId: string;
}): string {
  const money = amount && (kind === "refund" ? ` of ${formatMoney(amount)}` : ` (${formatMoney(amount)})`);
  return `${KINDS[kind]}${money ?? ""} on order #${orderId}`;
}

/** What approving does, with its money, as a button's label. */
export function approvalLabel({ kind, amount, order }: Action): string {
  const target = `order #${order.number}`;
  const money = amount?.minor ? formatMoney({ ...amount, minor: Math.abs(amount.minor) }) : null;
  switch (kind) {
    case "refund":
      return `Approve: refund ${money ?? "nothing"} on ${target}`;
    case "cancel":
      return `Approve: cancel ${target}${money ? ` and pay back ${money}` : ""}`;
    case "return":
      return `Approve: start a return${money ? ` worth ${money}` : ""} on ${target}`;
    case "exchange": {
      const direction = amount && amount.minor > 0 ? "pays" : "gets back";
      return `Approve: exchange items on ${target}${money ? `; the customer ${direction} ${money}` : ""}`;
    }
    case "replace":
      return `Approve: replace items on ${target}`;
    case "change_address":
      return `Approve: change the address of ${target}`;
  }
}
