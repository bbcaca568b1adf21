import { eq } from "drizzle-orm";
import type { Database } from "../../../schema/database.ts";
import type { EventOf } from "../../../schema/domain/events.ts";
import { ledgerEntries } from "../../../schema/tables/shop/ledger.ts";
import { givesCredit } from "../../actions/traits.ts";

/** A return's instructions, its refund, store credit and a late failure are each mailed by the ledger. */
export function hasOwnMail(db: Database, { entryId, status }: EventOf<"receipt">): boolean {
  const entry = db.select().from(ledgerEntries).where(eq(ledgerEntries.id, entryId)).get();
  if (!entry) return false;
  if (status === "failed") return entry.revision > 1 || entry.proposalId === null;
  return (
    status === "succeeded" &&
    (givesCredit(entry.kind) || entry.returnState !== null || entry.trip !== null || Boolean(entry.action.forReturn))
  );
}
