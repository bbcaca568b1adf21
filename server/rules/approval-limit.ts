import type { StaffMember } from "../../schema/api/staff.ts";
import type { Action } from "../../schema/domain/action.ts";
import { formatMoney, fromDecimal } from "../../schema/domain/currency.ts";
import { isAccount } from "../../schema/domain/own-actions/account.ts";
import { countedValue } from "../actions/traits.ts";
import { sum } from "../normalize/paid.ts";
import { type Claim, liveClaims } from "./claims.ts";

/** Why a member may not order this, or null. All that staff approved on the order counts, so splitting gains nothing. */
export function overLimit(
  { approvalLimit }: Pick<StaffMember, "approvalLimit">,
  action: Action,
  entries: (Claim & { approvedBy: string | null })[],
): string | null {
  const counted = countedValue(action);
  if (!approvalLimit || !counted?.minor) return null;
  const { currency } = counted;
  const limit = fromDecimal(approvalLimit[currency] ?? "", currency);
  if (!limit) return `You have no approval limit in ${currency}, so a colleague who has one must approve this.`;
  const byStaff = new Set(entries.filter(({ approvedBy }) => approvedBy !== null).map(({ key }) => key));
  // Staff cannot split an own action, and an account's total would only ever grow.
  const earlier = liveClaims(isAccount(action.order) ? [] : entries).filter(
    ({ key, action: { forReturn } }) => (byStaff.has(key) || byStaff.has(forReturn ?? key)) && key !== action.forReturn,
  );
  const minor = counted.minor + sum(earlier.map((claim) => countedValue(claim.action)?.minor ?? 0));
  if (minor <= limit.minor) return null;
  const what = isAccount(action.order) ? "comes" : "would bring staff approvals on the order";
  return `This ${what} to ${formatMoney({ minor, currency })}, over your limit of ${formatMoney(limit)}. A colleague with a higher limit must approve it.`;
}
