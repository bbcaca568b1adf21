import type { Action } from "../../../schema/action.ts";
import { fromDecimal, type Money, toDecimal } from "../../../schema/currency.ts";
import type { RawRefund } from "../../../schema/raw-order.ts";
import type { WriteOutcome } from "../../ports/order-source.ts";
import { roundedSum, utc } from "./orders.ts";
import type { WooOrder, WooRefund } from "./payloads.ts";

const MARKER = /\[Handrail (refund|cancel) ([^\]\s]+)\]/;

/** The key travels in `reason`, which is saved before the gateway is called. Metadata is saved after it. */
export function markerOf({ reason }: WooRefund): { kind: string; key: string } | null {
  const [, kind, key] = MARKER.exec(reason ?? "") ?? [];
  return kind && key ? { kind, key } : null;
}

/** A record that no gateway paid may be mid-flight, paid by hand, or never paid. It still holds its money. */
export function toRawRefund(refund: WooRefund): RawRefund {
  return {
    id: refund.id,
    key: markerOf(refund)?.key ?? null,
    amount: refund.amount,
    status: refund.refunded_payment ? "succeeded" : "unknown",
    createdAt: utc(refund.date_created_gmt),
  };
}

/** The message completes "The source …". */
export function refundOutcome(refund: WooRefund, { minor, currency }: Money): WriteOutcome {
  const doubt = (message: string): WriteOutcome => ({ status: "unknown", reference: refund.id, message });
  if (!refund.refunded_payment) return doubt("recorded the refund, but does not say that the gateway paid it");
  if (fromDecimal(refund.amount, currency)?.minor !== minor) return doubt("refunded another amount than was quoted");
  return { status: "succeeded", reference: refund.id, message: null };
}

export function refundBody(key: string, action: Action, amount: Money, order: WooOrder): object {
  const { currency } = amount;
  const major = (minor: number): number => Number(toDecimal({ minor, currency }));
  const part = action.loweredFrom ? amount.minor / action.loweredFrom.minor : 1;
  const lineItems = action.lines.map(({ id, quantity, amount: cost }) => {
    const line = order.line_items.find((candidate) => candidate.id === id);
    const paid = roundedSum(currency, line?.total, line?.total_tax);
    const gross = Math.floor(cost.minor * part);
    // The store's tax reports need each rate's share.
    const taxes = (line?.taxes ?? [])
      .map((tax) => ({ id: Number(tax.id), minor: Math.round((roundedSum(currency, tax.total) * gross) / paid) }))
      .filter(({ minor }) => minor > 0);
    return {
      id: Number(id),
      quantity,
      refund_total: major(taxes.reduce((net, { minor }) => net - minor, gross)),
      refund_tax: taxes.map((tax) => ({ id: tax.id, refund_total: major(tax.minor) })),
    };
  });
  return {
    amount: toDecimal(amount),
    reason: `${(action.reason ?? "other").replaceAll("_", " ")} [Handrail ${action.kind} ${key}]`,
    line_items: lineItems,
    api_refund: true,
    // Refunded goods may be damaged or lost, and cancelling restocks by itself.
    api_restock: false,
  };
}
