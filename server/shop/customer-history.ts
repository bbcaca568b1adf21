import { and, desc, eq, gt, inArray, isNotNull, ne, sql } from "drizzle-orm";
import { prepared } from "../../schema/prepared.ts";
import { ledgerEntries } from "../../schema/tables/shop/ledger.ts";
import { tickets } from "../../schema/tables/shop/tickets.ts";
import type { CustomerHistory } from "../ports/shop-api.ts";
import type { ShopContext } from "./context.ts";

const MAX_ROWS = 5;
const RECENT_MS = 90 * 24 * 60 * 60_000;

const selectOpenTickets = prepared((db) =>
  db
    .select()
    .from(tickets)
    .where(
      and(
        // Naming the two open statuses would make SQLite read the whole queue by its index, not this customer's.
        ne(tickets.status, "resolved"),
        isNotNull(tickets.conversationId),
        sql`json_extract(${tickets.handoff}, '$.customer.email') = ${sql.placeholder("email")}`,
      ),
    )
    .orderBy(desc(tickets.number))
    .limit(MAX_ROWS),
);

const selectRefunds = prepared((db) => {
  const { id, action, status, createdAt, customerEmail, kind } = ledgerEntries;
  return db
    .select({ id, action, status, createdAt })
    .from(ledgerEntries)
    .where(
      and(
        eq(customerEmail, sql.placeholder("email")),
        gt(createdAt, sql.placeholder("since")),
        inArray(kind, ["refund", "return", "cancel"]),
      ),
    )
    .orderBy(desc(createdAt))
    .limit(MAX_ROWS);
});

/** A model may repeat any of this to the customer, so it holds nothing that was written for staff. */
export function customerHistory({ platform: { db, now } }: ShopContext, email: string): CustomerHistory {
  const open = selectOpenTickets(db).all({ email });
  const refunds = selectRefunds(db).all({ email, since: now() - RECENT_MS });
  return {
    openTickets: open.map(({ number, status, createdAt, handoff }) => ({
      number,
      status,
      createdAt,
      reason: handoff.reason,
      orderNumber: handoff.order?.number ?? null,
    })),
    refunds,
  };
}
