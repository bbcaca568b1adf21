import type { OwnActionFigures, Refunds, RemedyFigures } from "../../../schema/api/reports.ts";
import type { ActionKind, Deduction } from "../../../schema/domain/action.ts";
import type { EntryRow } from "../../../schema/tables/shop/ledger.ts";
import { ALL_KINDS, TRAITS } from "../../actions/traits.ts";
import { sum } from "../../normalize/paid.ts";
import { costOf } from "../../rules/returns/parts.ts";
import { deducted } from "../../rules/terms/deductions.ts";
import { creditedBy, type Payout, refundedBy } from "../ledger/refunded.ts";

export type Booked = Payout & Pick<EntryRow, "approvedBy" | "returnState">;

const FIGURES = ["count", "refunded", "credited", "bonus", "restockingFees", "returnPostage", "kept"] as const;

/** By the ledger's own rule, so that the two always agree. */
export function refundsIn(rows: Booked[]): Refunds[] {
  const totals = new Map<string, Refunds>();
  for (const row of rows) {
    const paid = refundedBy(row);
    if (!paid) continue;
    const sums = totals.get(paid.currency) ?? { currency: paid.currency, automatic: 0, staff: 0 };
    sums[row.approvedBy === null ? "automatic" : "staff"] += paid.minor;
    totals.set(paid.currency, sums);
  }
  return [...totals.values()];
}

/** What would have gone back as money, had the customer taken a refund. A return's stands on what it ends in. */
function revenueKept({ kind, action, kept, arrivals }: Booked): number {
  const { pays, claims, sendsGoods } = TRAITS[kind];
  const { amount, bonus, lines } = action;
  if (pays === "credit") return claims === "nothing" ? 0 : (amount?.minor ?? 0) - (bonus?.minor ?? 0);
  if (!sendsGoods) return 0;
  // An exchange that Handrail keeps has happened only as far as the new goods have gone out.
  const parts = kept ? arrivals.filter(({ paid }) => paid && TRAITS[paid.kind].sendsGoods) : [action];
  return pays === "difference"
    ? sum(parts.map((part) => costOf(part.lines) + Math.min(0, part.amount?.minor ?? 0)))
    : costOf(lines);
}

/** The new goods of an exchange go out as an entry of their own, which the exchange has counted already. */
function isPartOfExchange({ kind, action }: Booked): boolean {
  return !!action.forReturn && TRAITS[kind].sendsGoods && action.lines.some(({ variantId }) => variantId);
}

function figuresOf(row: Booked): RemedyFigures[] {
  const { kind, status, returnState, action } = row;
  const currency = (action.amount ?? action.lines[0]?.amount)?.currency;
  if (!currency || status !== "succeeded" || returnState === "cancelled" || isPartOfExchange(row)) return [];
  const refunded = refundedBy(row)?.minor ?? 0;
  const credited = creditedBy(row)?.minor ?? 0;
  // A return only quotes its deductions and bonus. They count on the entry that pays it.
  const taken = (type: Deduction["type"]): number =>
    TRAITS[kind].pays === "on_arrival" ? 0 : deducted(action.deductions, type);
  return [
    {
      kind,
      currency,
      count: 1,
      refunded,
      credited,
      bonus: credited > 0 ? (action.bonus?.minor ?? 0) : 0,
      restockingFees: taken("restocking_fee"),
      returnPostage: taken("return_postage"),
      kept: revenueKept(row),
    },
  ];
}

/** One row for each currency and kind. */
export function addUp(all: RemedyFigures[]): RemedyFigures[] {
  const totals = new Map<string, RemedyFigures>();
  for (const figures of all) {
    const key = `${figures.currency} ${figures.kind}`;
    const total = totals.get(key);
    if (total) for (const name of FIGURES) total[name] += figures[name];
    else totals.set(key, { ...figures });
  }
  const place = (kind: ActionKind): number => ALL_KINDS.indexOf(kind);
  return [...totals.values()].sort((a, b) => a.currency.localeCompare(b.currency) || place(a.kind) - place(b.kind));
}

export function remediesIn(rows: Booked[]): RemedyFigures[] {
  return addUp(rows.flatMap(figuresOf));
}

/** One row for each entry of an own action that has ended. */
export function ownActionsIn(rows: Booked[]): OwnActionFigures[] {
  return rows.flatMap(({ action: { actionId, own }, status, approvedBy }) => {
    if (!actionId || !own || status === "pending" || status === "unknown") return [];
    const end = status === "failed" ? "failed" : approvedBy === null ? "automatic" : "staff";
    return { actionId, title: own.title, automatic: 0, staff: 0, failed: 0, [end]: 1 };
  });
}
