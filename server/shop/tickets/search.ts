import { type SQL, sql } from "drizzle-orm";
import type { TicketDetail } from "../../../schema/api/staff.ts";
import { tickets } from "../../../schema/tables/shop/tickets.ts";
import { indexTerms, queryTerms } from "../articles/terms.ts";
import type { ShopContext } from "../context.ts";
import { orAsStored } from "../typed-search.ts";

/** Keeps a ticket with endless notes well under the limit for one stored value. */
const MAX_INDEXED_CHARACTERS = 60_000;

/** Makes a ticket findable by its number, its handoff and what staff wrote on it, the newest first. */
export function indexTicket({ platform: { db } }: ShopContext, ticket: TicketDetail): void {
  const { number, handoff, contactEmail, mail, activity } = ticket;
  const text = [
    number,
    handoff.customerId,
    handoff.customer?.name,
    handoff.customer?.email,
    handoff.identityCheck?.email,
    contactEmail,
    mail?.address,
    mail?.subject,
    handoff.orderId,
    handoff.rootCause,
    handoff.recommendedAction.summary,
    ...handoff.openConcerns,
    ...handoff.evidence.map(({ text }) => text),
    ...activity.map(({ text }) => text).reverse(),
  ].join(" ");
  const words = indexTerms(text.slice(0, MAX_INDEXED_CHARACTERS)).join(" ");
  db.run(sql`INSERT OR REPLACE INTO ticket_search (rowid, words) VALUES (CAST(${number} AS INTEGER), ${words})`);
}

/** Terms hold only letters and digits, so nothing typed is ever read as search syntax. */
export function matchesSearch(text: string): SQL {
  const telling = queryTerms(text);
  const terms = telling.length > 0 ? telling : indexTerms(text);
  if (terms.length === 0) return sql`0`;
  const match = orAsStored(terms.map((term) => `"${term}"*`).join(" "), text);
  return sql`${tickets.number} IN (SELECT rowid FROM ticket_search WHERE ticket_search MATCH ${match})`;
}
