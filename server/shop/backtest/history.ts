import { sql } from "drizzle-orm";
import type { ActionKind } from "../../../schema/action.ts";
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
  /** As JSON, which is rarely needed. */
  request: string;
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
  counts: 0 | 1;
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

type CaseRow = Omit<PastCase, "order" | "inputs"> & { order: string; inputs: string };

/**
 * The cases at positions `first` to `last`, in order, with the changes to the caps that followed each.
 * It is plain SQL because the query builder's mapping of rows takes longer than deciding them.
 */
export function historyBetween(db: Database, first: number, last: number): (PastCase | CapChange)[] {
  const rows = db.all<CaseRow>(sql`
    select c.position, c.id, c.conversation_id as conversationId, c.customer_email as email, c."order", c.request,
      c.inputs, c.outcome, e.key as entryKey, e.kind as entryKind, e.approved_by as approvedBy,
      case when e.status <> 'failed' and e.return_state is not 'cancelled' then e.minor end as entryMinor
    from ${cases} c left join ${entries} e on e.id = c.entry_id
    where c.position between ${first} and ${last}`);
  const decided = rows.map((row) =>
    Object.assign(row, { order: JSON.parse(row.order), inputs: JSON.parse(row.inputs) }),
  );
  const changes = db.all<CapChange>(sql`
    select c.after_case as afterCase, c.counts, e.key, e.source, e.source_order_id as orderId, e.currency, e.minor,
      e.customer_email as email, e.approved_by as approvedBy, e.created_at as at,
      json_extract(e.action, '$.forReturn') as forReturn, json_extract(e.action, '$.lines') as lines
    from ${capChanges} c join ${entries} e on e.seq = c.entry_seq
    where c.after_case between ${first} and ${last} order by c.after_case, c.seq`);
  const place = (step: PastCase | CapChange): number => ("position" in step ? step.position : step.afterCase + 0.5);
  return [...decided, ...changes].sort((one, other) => place(one) - place(other));
}
