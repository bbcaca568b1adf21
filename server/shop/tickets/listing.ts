import { and, desc, eq, inArray, isNotNull, isNull, lt, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { TicketQuery } from "../../../schema/api/queue.ts";
import type { Page } from "../../../schema/api/staff.ts";
import { IS_DRAFT, tickets } from "../../../schema/tables/shop/tickets.ts";
import type { ShopContext } from "../context.ts";
import { matchesSearch } from "./search.ts";

const PRIORITY = sql`json_extract(${tickets.handoff}, '$.priority')`;
const TAKEOVER = sql`json_extract(${tickets.handoff}, '$.takeover')`;
const RANK = sql<number>`CASE ${PRIORITY} WHEN 'urgent' THEN 0 WHEN 'high' THEN 1 WHEN 'normal' THEN 2 ELSE 3 END`;

/** A customer who has been answered comes after everyone of that priority who has not. */
const WAIT = sql<number>`coalesce(${tickets.waitingSince}, 999999999999999)`;

function isSet(field: SQLWrapper, wanted: "true" | "false" | undefined): SQL | undefined {
  return wanted && (wanted === "true" ? isNotNull(field) : isNull(field));
}

function after({ cursor, order }: TicketQuery): SQL | undefined {
  if (!cursor) return undefined;
  if (order !== "queue") return lt(tickets.number, Number(cursor));
  const [rank, wait, number] = cursor.split("-").map(Number);
  return sql`(${RANK}, ${WAIT}, ${tickets.number}) > (${rank}, ${wait}, ${number})`;
}

/** One page of rows. `staffId` is who `assignee=me` means. */
export function listRows(
  { platform: { db } }: ShopContext,
  query: TicketQuery,
  staffId: string,
): Page<typeof tickets.$inferSelect> {
  const { status, assignee, priority, reason, takeover, draft, mail, q, order, limit } = query;
  const rows = db
    .select({ row: tickets, rank: RANK, wait: WAIT })
    .from(tickets)
    .where(
      and(
        status && inArray(tickets.status, status),
        assignee && (assignee === "me" ? eq(tickets.assigneeId, staffId) : isNull(tickets.assigneeId)),
        priority && eq(PRIORITY, priority),
        reason && sql`json_extract(${tickets.handoff}, '$.reason') = ${reason}`,
        isSet(TAKEOVER, takeover),
        isSet(IS_DRAFT, draft),
        isSet(tickets.mail, mail),
        q ? matchesSearch(q) : undefined,
        after(query),
      ),
    )
    .orderBy(...(order === "queue" ? [RANK, WAIT, tickets.number] : [desc(tickets.number)]))
    .limit(limit + 1)
    .all();
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  const next = last && (order === "queue" ? `${last.rank}-${last.wait}-${last.row.number}` : String(last.row.number));
  return { items: rows.slice(0, limit).map(({ row }) => row), next: next ?? null };
}
