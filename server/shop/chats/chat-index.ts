import { and, desc, eq, gt, lt, ne, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { type Page, pageQuerySchema } from "../../../schema/api/staff.ts";
import { emailSchema } from "../../../schema/domain/customer.ts";
import { modeSchema } from "../../../schema/domain/events.ts";
import { ticketSchema } from "../../../schema/domain/ticket.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import { conversationIndex } from "../../../schema/tables/shop/conversation-index.ts";
import { inboundMails } from "../../../schema/tables/shop/inbox.ts";
import { tickets } from "../../../schema/tables/shop/tickets.ts";
import { indexTerms } from "../articles/terms.ts";
import type { ShopContext } from "../context.ts";
import { orAsStored } from "../typed-search.ts";

export const chatSummarySchema = z.object({
  id: z.string(),
  mode: modeSchema,
  /** Null until the customer has verified. */
  customerEmail: z.string().nullable(),
  /** What the visitor left on its ticket for replies, or mailed from. Nothing proves that it is theirs. */
  contactEmail: z.string().nullable(),
  /** A mail has come into it. */
  byMail: z.boolean(),
  /** The start of the customer's first message. */
  opening: z.string().nullable(),
  rating: z.int().nullable(),
  startedAt: z.iso.datetime(),
  activeAt: z.iso.datetime(),
  /** Its newest ticket. */
  ticket: ticketSchema.pick({ id: true, number: true, status: true }).nullable(),
});
export type ChatSummary = z.infer<typeof chatSummarySchema>;

export const chatQuerySchema = pageQuerySchema.extend({
  /** Words that must all occur in the chat, its mails' subjects or its customer's address. The last may be unfinished. Or a whole contact address. */
  q: z.string().max(200, "Must be at most 200 characters").optional(),
});
export type ChatQuery = z.infer<typeof chatQuerySchema>;

const MAX_TERMS = 20;

/** Every chat, with or without a ticket, as the conversation index has it. */
export class ChatIndex {
  readonly #db: ShopContext["platform"]["db"];

  constructor({ platform }: ShopContext) {
    this.#db = platform.db;
  }

  /** Newest first. */
  list({ q = "", cursor, limit }: ChatQuery): Page<ChatSummary> {
    const before = cursor ? Number(cursor) : Number.MAX_SAFE_INTEGER;
    const wanted = q.trim() ? matching(q, before, limit + 1) : lt(conversationIndex.number, before);
    const rows = this.#db
      .select()
      .from(conversationIndex)
      .where(and(wanted, gt(conversationIndex.lastSeq, 0)))
      .orderBy(desc(conversationIndex.number))
      .limit(limit + 1)
      .all();
    const items = rows.slice(0, limit).map((row) => this.#summary(row));
    return { items, next: rows.length > limit ? String(rows[limit - 1]?.number) : null };
  }

  get(id: string): Result<ChatSummary, "not_found"> {
    const row = this.#db.select().from(conversationIndex).where(eq(conversationIndex.id, id)).get();
    return row ? ok(this.#summary(row)) : fail("not_found", "There is no such conversation.");
  }

  #summary(row: typeof conversationIndex.$inferSelect): ChatSummary {
    const { id, mode, customerEmail, opening, rating } = row;
    const ticket = this.#db
      .select({ id: tickets.id, number: tickets.number, status: tickets.status, contactEmail: tickets.contactEmail })
      .from(tickets)
      .where(eq(tickets.conversationId, id))
      .orderBy(desc(tickets.number))
      .limit(1)
      .get();
    const mail = this.#db
      .select({ address: inboundMails.address })
      .from(inboundMails)
      .where(and(eq(inboundMails.conversationId, id), ne(inboundMails.state, "held")))
      .get();
    return {
      id,
      mode,
      customerEmail,
      contactEmail: ticket?.contactEmail ?? ((!customerEmail && mail?.address) || null),
      byMail: mail !== undefined,
      opening,
      rating,
      startedAt: new Date(row.firstTurnAt).toISOString(),
      activeAt: new Date(row.lastTurnAt).toISOString(),
      ticket: ticket ? { id: ticket.id, number: ticket.number, status: ticket.status } : null,
    };
  }
}

/** The query is only ever words: none of it is read as FTS5 syntax. */
function matching(query: string, before: number, limit: number): SQL {
  const terms = indexTerms(query).slice(0, MAX_TERMS);
  if (terms.length === 0) return sql`0`;
  const words = orAsStored(`${terms.map((term) => `"${term}"`).join(" ")}*`, query);
  return sql`${conversationIndex.number} in (
    select rowid from (
      select rowid from conversation_search where conversation_search match ${words} and rowid < ${before}
      order by rowid desc limit ${limit})
    union all
    select chat.number from tickets join conversation_index chat on chat.id = tickets.conversation_id
    where tickets.contact_email = ${emailSchema.safeParse(query).data ?? null} and chat.number < ${before})`;
}
