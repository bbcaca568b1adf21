import { and, type Column, count, eq, gte, lt, notLike, type SQL, sql } from "drizzle-orm";
import { SANDBOX_PREFIX } from "../../../schema/api/playground.ts";
import type { ChatOutcome, OwnActionFigures, Refunds, RemedyFigures } from "../../../schema/api/reports.ts";
import type { Database } from "../../../schema/database.ts";
import type { HandoffReason } from "../../../schema/domain/handoff-fields.ts";
import type { Ticket } from "../../../schema/domain/ticket.ts";
import { cases } from "../../../schema/tables/shop/cases.ts";
import { conversationIndex as chats, modelUsage } from "../../../schema/tables/shop/conversation-index.ts";
import { ledgerEntries as entries } from "../../../schema/tables/shop/ledger.ts";
import { IS_DRAFT, ticketActivity, tickets } from "../../../schema/tables/shop/tickets.ts";
import { ownActionsIn, refundsIn, remediesIn } from "./remedies.ts";

/** A chat has no outcome until it has been quiet for this long. */
const QUIET_MS = 30 * 60_000;

export interface DayFigures {
  chats: { outcome: ChatOutcome; rating: number | null; count: number }[];
  tickets: (Pick<Ticket, "status" | "decision"> & {
    reason: HandoffReason;
    takeover: 1 | null;
    draft: 1 | null;
    byMail: 0 | 1;
    waitedMs: number | null;
  })[];
  refunds: Refunds[];
  remedies: RemedyFigures[];
  ownActions: OwnActionFigures[];
  reviews: { cause: string; count: number }[];
  usage: { agent: string; calls: number; microdollars: number }[];
}

function total(value: SQL | Column): SQL<number> {
  return sql<number>`coalesce(sum(${value}), 0)`;
}

function readEntries(db: Database, when: SQL | undefined): Pick<DayFigures, "refunds" | "remedies" | "ownActions"> {
  const { kind, status, paidBySource, approvedBy, action, returnState, kept, arrivals } = entries;
  const columns = { kind, status, paidBySource, approvedBy, action, returnState, kept, arrivals };
  const rows = db.select(columns).from(entries).where(when).all();
  return { refunds: refundsIn(rows), remedies: remediesIn(rows), ownActions: ownActionsIn(rows) };
}

/** Reads what began from `start` up to `end`. Each query goes through an index on its time. */
export function readDay(db: Database, start: number, end: number, now: number): DayFigures {
  const within = (time: Column): SQL | undefined => and(gte(time, start), lt(time, end));
  const outcome = sql<ChatOutcome>`case
    when ${chats.reopenedAt} is not null then 'reopened'
    when ${chats.escalatedAt} is not null then 'escalated'
    when ${chats.lastTurnAt} > ${now - QUIET_MS} then 'active'
    else coalesce(${chats.ending}, 'unknown') end`.as("outcome");
  const isAnswer = sql`${ticketActivity.type} in ('replied', 'draft_sent', 'approved', 'declined')`;

  return {
    chats: db
      .select({ outcome, rating: chats.rating, count: count() })
      .from(chats)
      .where(within(chats.firstTurnAt))
      .groupBy(sql`outcome`, chats.rating)
      .all(),
    tickets: db
      .select({
        status: tickets.status,
        decision: tickets.decision,
        reason: sql<HandoffReason>`json_extract(${tickets.handoff}, '$.reason')`,
        takeover: sql<1 | null>`json_extract(${tickets.handoff}, '$.takeover')`,
        draft: IS_DRAFT,
        byMail: sql<0 | 1>`${tickets.mail} is not null`,
        waitedMs: sql<number | null>`min(${ticketActivity.at}) - ${tickets.createdAt}`,
      })
      .from(tickets)
      .leftJoin(ticketActivity, and(eq(ticketActivity.ticketId, tickets.id), isAnswer))
      .where(within(tickets.createdAt))
      .groupBy(tickets.createdAt, tickets.number)
      .all(),
    ...readEntries(db, within(entries.createdAt)),
    reviews: db
      .select({ cause: cases.cause, count: count() })
      .from(chats)
      .crossJoin(cases)
      .where(and(within(chats.firstTurnAt), eq(cases.conversationId, chats.id), eq(cases.outcome, "review")))
      .groupBy(cases.cause)
      .all(),
    usage: db
      .select({ agent: modelUsage.agent, calls: total(modelUsage.calls), microdollars: total(modelUsage.microdollars) })
      .from(modelUsage)
      .where(and(within(modelUsage.at), notLike(modelUsage.conversationId, `${SANDBOX_PREFIX}%`)))
      .groupBy(modelUsage.agent)
      .all(),
  };
}
