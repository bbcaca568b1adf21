import { and, eq, or, type SQL, sql } from "drizzle-orm";
import type { Database } from "../../../schema/database.ts";
import { deliveries } from "../../../schema/tables/shop/deliveries.ts";
import { inboundMails as mails, sentMails } from "../../../schema/tables/shop/inbox.ts";
import { deleteMails } from "../inbox/files.ts";

/** What came from the address, proved or not, and the bounces of what went to it. */
export function mailsOf(email: string): SQL | undefined {
  return or(eq(mails.address, email), eq(mails.concerns, email));
}

/** A mail is on its way to the chat, and would be lost with it. */
export function awaitsMail(db: Database, conversationId: string): boolean {
  const line = and(eq(deliveries.channel, "conversation"), eq(deliveries.target, conversationId));
  const isMail = sql`json_extract(${deliveries.payload}, '$.type') = 'inbound_mail'`;
  return db.select({ id: deliveries.id }).from(deliveries).where(and(line, isMail)).get() !== undefined;
}

/** A later reply then starts a conversation. Call it inside a transaction. */
export function eraseMailIn(db: Database, conversationId: string): void {
  deleteMails(db, eq(mails.conversationId, conversationId));
  db.delete(sentMails).where(eq(sentMails.conversationId, conversationId)).run();
}

/** Call it inside a transaction. */
export function eraseMailOf(db: Database, email: string): void {
  deleteMails(db, mailsOf(email));
  db.delete(sentMails).where(eq(sentMails.address, email)).run();
}
