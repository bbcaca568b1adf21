import { and, eq, inArray, isNull, ne, or, type SQL, sql } from "drizzle-orm";
import type { Database } from "../../../schema/database.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import { cases } from "../../../schema/tables/shop/cases.ts";
import { chatAddresses } from "../../../schema/tables/shop/chat-addresses.ts";
import { conversationIndex as chats } from "../../../schema/tables/shop/conversation-index.ts";
import { customerFlags } from "../../../schema/tables/shop/customer-flags.ts";
import { deliveryLog } from "../../../schema/tables/shop/deliveries.ts";
import { customers } from "../../../schema/tables/shop/identity.ts";
import { ledgerEntries as entries } from "../../../schema/tables/shop/ledger.ts";
import { sandboxes } from "../../../schema/tables/shop/sandboxes.ts";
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

const MOST_ADDRESSES_PER_CHAT = 20;

export function noteContact(context: ShopContext, conversationId: string, email: string): Result<null, "conflict"> {
  const others = context.platform.db
    .select()
    .from(chatAddresses)
    .where(and(eq(chatAddresses.conversationId, conversationId), ne(chatAddresses.email, email)))
    .all();
  if (others.length >= MOST_ADDRESSES_PER_CHAT) return fail("conflict", "This chat has been given too many addresses.");
  noteAddress(context, conversationId, email);
  return ok(null);
}

/** The chats in which the customer proved the address. */
export function provenChats(db: Database, email: string): string[] {
  const rows = db.select({ id: chats.id }).from(chats).where(eq(chats.customerEmail, email)).all();
  return rows.map(({ id }) => id);
}

/** Those, the chats that were given the address and belong to nobody else, and the replays of both. */
export function allChats(db: Database, email: string): string[] {
  const ownerless = db
    .select({ id: chatAddresses.conversationId })
    .from(chatAddresses)
    .leftJoin(chats, eq(chats.id, chatAddresses.conversationId))
    .where(and(eq(chatAddresses.email, email), isNull(chats.customerEmail)))
    .all();
  const own = [...provenChats(db, email), ...ownerless.map(({ id }) => id)];
  return [...new Set([...replaysOf(db, own), ...own])];
}

/** The playground's copies of these chats. One that starts before the verification names no address. */
export function replaysOf(db: Database, chatIds: string[]): string[] {
  const origin = sql`json_extract(${sandboxes.origin}, '$.conversationId')`;
  const rows = db
    .select({ id: sandboxes.id })
    .from(sandboxes)
    .where(sql`${origin} in (select value from json_each(${JSON.stringify(chatIds)}))`)
    .all();
  return rows.map(({ id }) => id);
}

/** The chats that were given the address, and that another customer has proved to be theirs. */
export function othersChats(db: Database, email: string): string[] {
  const rows = db
    .select({ id: chats.id })
    .from(chatAddresses)
    .innerJoin(chats, eq(chats.id, chatAddresses.conversationId))
    .where(and(eq(chatAddresses.email, email), ne(chats.customerEmail, email)))
    .all();
  return rows.map(({ id }) => id);
}

/** Whether the address is kept anywhere but in chats, tickets and the ledger. */
export function isOnFile(db: Database, email: string): boolean {
  return [customers.email, customerFlags.email, cases.customerEmail, chatAddresses.email, deliveryLog.target].some(
    (column) => db.select({ column }).from(column.table).where(eq(column, email)).get() !== undefined,
  );
}

/** Tickets that name the customer, or that came from one of these chats. */
export function ticketsOf(email: string, chatIds: string[]): SQL | undefined {
  return or(
    sql`json_extract(${tickets.handoff}, '$.customer.email') = ${email}`,
    sql`json_extract(${tickets.handoff}, '$.identityCheck.email') = ${email}`,
    sql`${tickets.conversationId} in (select value from json_each(${JSON.stringify(chatIds)}))`,
  );
}
