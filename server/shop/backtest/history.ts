import { between, eq, sql } from "drizzle-orm";
import type { ActionKind, ActionRequest } from "../../../schema/action.ts";
import type { CaseInputs } from "../../../schema/case-inputs.ts";
import type { Database } from "../../../schema/database.ts";
import type { Outcome } from "../../../schema/decision.ts";
import type { OrderRef } from "../../../schema/order.ts";
import { capChanges, cases } from "../../../schema/tables/shop/cases.ts";
import { ledgerEntries as entries } from "../../../schema/tables/shop/ledger.ts";

export interface PastCase {
  position: number;
  id: string;
  conversationId: string;
  email: string;
  order: OrderRef;
  request: ActionRequest;
  inputs: CaseInputs;
  outcome: Outcome;
  /** Of the entry that carried it out. */
  entryKey: string | null;
  entryKind: ActionKind | null;
  /** Null without an entry, or when it failed or was cancelled. */
  entryMinor: number | null;
  approvedBy: string | null;
}

export interface CapChange {
  afterCase: number;
  counts: boolean;
  key: string;
  forReturn: string | null;
  source: string;
  orderId: string;
  /** As JSON, which is rarely needed. */
  lines: string;
  email: string;
  currency: string | null;
  minor: number | null;
  approvedBy: string | null;
  at: number;
}

/** The cases at positions `first` to `last`, in order, with the changes to the caps that followed each. */
export function historyBetween(db: Database, first: number, last: number): (PastCase | CapChange)[] {
  const stands = sql`${entries.status} <> 'failed' and ${entries.returnState} is not 'cancelled'`;
  const decided = db
    .select({
      position: cases.position,
      id: cases.id,
      conversationId: cases.conversationId,
      email: cases.customerEmail,
      order: cases.order,
      request: cases.request,
      inputs: cases.inputs,
      outcome: cases.outcome,
      entryKey: entries.key,
      entryKind: entries.kind,
      entryMinor: sql<number | null>`case when ${stands} then ${entries.minor} end`,
      approvedBy: entries.approvedBy,
    })
    .from(cases)
    .leftJoin(entries, eq(entries.id, cases.entryId))
    .where(between(cases.position, first, last))
    .all();
  const changes = db
    .select({
      afterCase: capChanges.afterCase,
      counts: capChanges.counts,
      key: entries.key,
      forReturn: sql<string | null>`json_extract(${entries.action}, '$.forReturn')`,
      source: entries.source,
      orderId: entries.sourceOrderId,
      lines: sql<string>`json_extract(${entries.action}, '$.lines')`,
      email: entries.customerEmail,
      currency: entries.currency,
      minor: entries.minor,
      approvedBy: entries.approvedBy,
      at: entries.createdAt,
    })
    .from(capChanges)
    .innerJoin(entries, eq(entries.seq, capChanges.entrySeq))
    .where(between(capChanges.afterCase, first, last))
    .orderBy(capChanges.afterCase, capChanges.seq)
    .all();
  const place = (step: PastCase | CapChange): number => ("position" in step ? step.position : step.afterCase + 0.5);
  return [...decided, ...changes].sort((one, other) => place(one) - place(other));
}
