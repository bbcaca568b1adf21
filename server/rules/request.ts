import type { Action, ActionRequest } from "../../schema/domain/action.ts";
import { addressSchema, type Units } from "../../schema/domain/order.ts";
import { endsAs, namedLines, TRAITS } from "../actions/traits.ts";

/** Sums repeated lines. Lines that become different variants stay apart. */
export function mergeLines<Line extends Units & { variantId?: string }>(lines: Line[]): Line[] {
  const merged = new Map<string, Line>();
  for (const line of lines) {
    const key = JSON.stringify([line.id, line.variantId]);
    merged.set(key, { ...line, quantity: line.quantity + (merged.get(key)?.quantity ?? 0) });
  }
  return [...merged.values()];
}

/** The request that an action answers, so that it can be quoted again. Null when the action lacks a part of it. */
export function requestOf(action: Action): ActionRequest | null {
  const { reason, condition, address, noDeductions, byStaff, actionId, own } = action;
  if (actionId && own) return { kind: "custom", actionId, own };
  const kind = endsAs(action);
  const marks = {
    ...(noDeductions && { noDeductions }),
    ...(condition && { condition }),
    ...(byStaff && { byStaff }),
    ...(kind !== action.kind && { afterReturn: true }),
  };
  const lines = namedLines(action);
  const { asks } = TRAITS[kind];
  const units = lines.map(({ id, quantity, variantId = "" }) =>
    asks.includes("variants") ? { id, quantity, variantId } : { id, quantity },
  );
  const parts = address ? { address } : { ...(reason && { reason }), ...(asks.includes("items") && { lines: units }) };
  const has = { items: lines.length > 0, variants: true, reason: reason !== null, address: address !== null };
  return asks.every((part) => has[part])
    ? ({ kind, ...(action.replacement && { replacement: action.replacement }), ...marks, ...parts } as ActionRequest)
    : null;
}

/** The same text for requests that mean the same, however their lines are ordered or split. */
export function requestText(request: ActionRequest): string {
  const lines: (Units & { variantId?: string })[] = "lines" in request ? request.lines : [];
  return JSON.stringify([
    request.kind,
    "reason" in request ? request.reason : null,
    "address" in request ? addressSchema.keyof().options.map((part) => request.address[part]) : null,
    mergeLines(lines)
      .map(({ id, quantity, variantId }) => JSON.stringify([id, quantity, variantId]))
      .sort(),
    ...(request.replacement ? [request.replacement.id] : []),
    ...("condition" in request && request.condition ? [request.condition] : []),
    ...("own" in request ? [request.actionId, request.own.values.map(({ name, value }) => [name, value])] : []),
  ]);
}

function terms(action: Action): string {
  const request = requestOf(action);
  const { order, amount, refundedElsewhere } = action;
  const split = action.payments?.map((share) => [share.id, share.amount.minor]);
  const asked = request && requestText(request);
  return JSON.stringify([
    order.source,
    order.id,
    action.kind,
    asked,
    amount?.minor,
    amount?.currency,
    refundedElsewhere,
    split,
  ]);
}

/** Whether a fresh quote is still the one that was agreed to. */
export function isSameQuote(agreed: Action, fresh: Action): boolean {
  return terms(agreed) === terms(fresh);
}
