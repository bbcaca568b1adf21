import { and, eq, inArray, isNull, or, type SQL, sql } from "drizzle-orm";
import type { Database } from "../../../schema/database.ts";
import { chatAddresses } from "../../../schema/tables/shop/chat-addresses.ts";
import { conversationIndex as chats } from "../../../schema/tables/shop/conversation-index.ts";
import { ledgerEntries as entries } from "../../../schema/tables/shop/ledger.ts";
import { tickets } from "../../../schema/tables/shop/tickets.ts";
import type { ShopContext } from "../context.ts";

/** Entries that the Shop must still follow up, for which it needs the customer's address and chat. */
export const UNFINISHED_ENTRY = or(
  inArray(entries.status, ["pending", "unknown"]),
  inArray(entries.returnState, ["open", "received"]),
);

export function noteAddress({ platform }: ShopContext, conversationId: string, email: string): void {
  platform.db.insert(chatAddresses).values({ conversationId, email, at: platform.now() }).onConflictDoNothing().run();
}

/** The chats in which the customer proved the address. */
export function provenChats(db: Database, email: string): string[] {
  const rows = db.select({ id: chats.id }).from(chats).where(eq(chats.customerEmail, email)).all();
  return rows.map(({ id }) => id);
}

/** Those, and the chats that were given the address and belong to nobody else. */
export function allChats(db: Database, email: string): string[] {
  const ownerless = db
    .select({ id: chatAddresses.conversationId })
    .from(chatAddresses)
    .leftJoin(chats, eq(chats.id, chatAddresses.conversationId))
    .where(and(eq(chatAddresses.email, email), isNull(chats.customerEmail)))
    .all();
  return [...provenChats(db, email), ...ownerless.map(({ id }) => id)];
}

/** Tickets that name the customer, or that came from one of these chats. */
export function ticketsOf(email: string, chatIds: string[]): SQL | undefined {
  return or(
    sql`json_extract(${tickets.handoff}, '$.customer.email') = ${email}`,
    sql`json_extract(${tickets.handoff}, '$.identityCheck.email') = ${email}`,
    sql`${tickets.conversationId} in (select value from json_each(${JSON.stringify(chatIds)}))`,
  );
}
