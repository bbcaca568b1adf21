import { and, desc, eq, lt, type Placeholder, type SQL, sql } from "drizzle-orm";
import type { Page, PageQuery } from "../../../schema/api/staff.ts";
import type { Database } from "../../../schema/database.ts";
import type { LedgerEntry } from "../../../schema/domain/ledger.ts";
import type { OrderRef } from "../../../schema/domain/order.ts";
import { orderIdOf } from "../../../schema/domain/own-actions/account.ts";
import { prepared } from "../../../schema/prepared.ts";
import { type EntryRow, ledgerEntries as entries } from "../../../schema/tables/shop/ledger.ts";
import { ownMarksOf } from "../../actions/custom/wording.ts";
import { lowersPrice, namedLines } from "../../actions/traits.ts";
import { dueOn, stillOut } from "../../rules/returns/parts.ts";
import { stepsOf, summaryOf } from "../trips/steps.ts";
import { hasTrip } from "../trips/trip.ts";
import { recordCapChange } from "./cases.ts";
import { creditedBy, refundedBy } from "./refunded.ts";
import { isUnfinishedReturn } from "./schedule.ts";

export function toEntry(row: EntryRow): LedgerEntry {
  return {
    id: row.id,
    orderId: orderIdOf(row.action.order),
    source: row.source,
    kind: row.kind,
    ...ownMarksOf(row.action),
    amount: row.action.amount,
    refunded: refundedBy(row),
    credited: creditedBy(row),
    bonus: row.action.bonus,
    deductions: row.action.deductions,
    settlesAs: row.action.settlesAs,
    partRefund: lowersPrice(row.kind) ? row.action.byStaff : undefined,
    forReturn: Boolean(row.action.forReturn),
    status: row.status,
    lines: namedLines(row.action),
    customerEmail: row.customerEmail,
    conversationId: row.conversationId,
    proposalId: row.proposalId,
    ticketId: row.ticketId,
    requestId: row.requestId,
    approvedBy: row.approvedBy,
    reference: row.reference,
    settledBy: row.settledBy,
    returnState: row.returnState,
    receivedAt: row.receivedAt,
    kept: row.kept,
    arrivals: row.arrivals.map(({ approvalLimit: _limit, sourceStatus: _status, ...arrival }) => arrival),
    outstanding: row.returnState === "open" ? stillOut(row) : [],
    ...(hasTrip(row) && { steps: stepsOf(row), trip: summaryOf(row) }),
    due: isUnfinishedReturn(row) ? dueOn(row) : null,
    condition: row.action.condition,
    revision: row.revision,
    createdAt: new Date(row.createdAt).toISOString(),
    updatedAt: new Date(row.updatedAt).toISOString(),
  };
}

/** For the customer's own chat. The code is no part of the entry, which staff and webhooks read too. */
export function receiptOf(row: EntryRow): { entry: LedgerEntry; code?: string } {
  return { entry: toEntry(row), ...(row.status === "succeeded" && row.code && { code: row.code }) };
}

/** A ticket makes at most one entry. */
export function keyOfTicket(id: string): string {
  return `ticket-${id}`;
}

export function entryByKey(db: Database, key: string): EntryRow | undefined {
  return db.select().from(entries).where(eq(entries.key, key)).get();
}

export function entryById(db: Database, id: string): EntryRow | undefined {
  return db.select().from(entries).where(eq(entries.id, id)).get();
}

export function updateEntry(db: Database, entry: EntryRow, fields: Partial<EntryRow>): EntryRow {
  db.update(entries).set(fields).where(eq(entries.seq, entry.seq)).run();
  const updated = { ...entry, ...fields };
  if ((entry.status === "failed") !== (updated.status === "failed")) recordCapChange(db, updated);
  return updated;
}

function onOrder(order: Record<"source" | "id", string | Placeholder>): SQL | undefined {
  return and(eq(entries.source, order.source), eq(entries.sourceOrderId, order.id));
}

const selectOnOrder = prepared((db) =>
  db
    .select()
    .from(entries)
    .where(onOrder({ source: sql.placeholder("source"), id: sql.placeholder("id") }))
    .orderBy(entries.seq),
);

export function entriesOn(db: Database, order: OrderRef): EntryRow[] {
  return selectOnOrder(db).all({ source: order.source, id: order.id });
}

/** Newest first. */
export function pageOfEntries(db: Database, { cursor, limit }: PageQuery, only?: SQL): Page<LedgerEntry> {
  const older = cursor ? lt(entries.seq, Number(cursor)) : undefined;
  const rows = db
    .select()
    .from(entries)
    .where(and(older, only))
    .orderBy(desc(entries.seq))
    .limit(limit + 1)
    .all();
  const next = rows.length > limit ? String(rows[limit - 1]?.seq) : null;
  return { items: rows.slice(0, limit).map(toEntry), next };
}
