import { and, desc, eq, isNotNull, isNull, ne, sql } from "drizzle-orm";
import type { Database } from "../../../schema/database.ts";
import { prepared } from "../../../schema/prepared.ts";
import { IS_DRAFT, tickets } from "../../../schema/tables/shop/tickets.ts";

const MOST = 20;

// On a draft's ticket staff have only a reply to read, so nothing that the customer asked for is with them.
const isNoDraft = isNull(IS_DRAFT);
// Naming the two open statuses would make SQLite read the whole queue by its index, not this customer's.
const isOpen = and(ne(tickets.status, "resolved"), isNotNull(tickets.conversationId), isNoDraft);
const owner = sql`json_extract(${tickets.handoff}, '$.customer.email')`;

const selectOfCustomer = prepared((db) =>
  db
    .select()
    .from(tickets)
    .where(and(isOpen, sql`${owner} = ${sql.placeholder("email")}`))
    .orderBy(desc(tickets.number))
    .limit(MOST),
);

const selectOfVisitor = prepared((db) =>
  db
    .select()
    .from(tickets)
    .where(and(isOpen, eq(tickets.conversationId, sql.placeholder("conversationId")), sql`+${owner} IS NULL`))
    .orderBy(desc(tickets.number))
    .limit(MOST),
);

/** Newest first. A visitor with no verified `email` has only their own chat's, and none that names a customer. */
export function openTicketsFor(
  db: Database,
  conversationId: string,
  email: string | null,
): (typeof tickets.$inferSelect)[] {
  return email === null ? selectOfVisitor(db).all({ conversationId }) : selectOfCustomer(db).all({ email });
}
