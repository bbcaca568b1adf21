import { and, eq, inArray, lte, ne, or, sum } from "drizzle-orm";
import type { Database } from "../../../schema/database.ts";
import type { Order } from "../../../schema/domain/order.ts";
import { ledgerEntries as entries } from "../../../schema/tables/shop/ledger.ts";
import { BUILT_IN_KINDS, givesCredit } from "../../actions/traits.ts";
import { DAY_MS } from "../../normalize/calendar.ts";
import { namesOf } from "../privacy/pseudonym.ts";

/** A plain date has ended in every zone by this long after its start in UTC. */
const LONGEST_DAY_MS = 1.5 * DAY_MS;

/** Minor units of the credit that Handrail may have given an order's customer by the time that they placed it. */
export function creditGivenBefore(db: Database, { email, placedAt, currency, source, id }: Order): number {
  const placed = placedAt && Date.parse(placedAt) + (placedAt.includes("T") ? 0 : LONGEST_DAY_MS);
  const given = and(
    inArray(entries.customerEmail, namesOf(db, email)),
    inArray(entries.kind, BUILT_IN_KINDS.filter(givesCredit)),
    ne(entries.status, "failed"),
    eq(entries.currency, currency),
    or(ne(entries.source, source), ne(entries.sourceOrderId, id)),
    placed ? lte(entries.createdAt, placed) : undefined,
  );
  const total = db
    .select({ minor: sum(entries.minor) })
    .from(entries)
    .where(given)
    .get();
  return Number(total?.minor ?? 0);
}
