import { and, eq, isNull, ne, sql } from "drizzle-orm";
import { prepared } from "../../../schema/prepared.ts";
import { conversationIndex, modelUsage, reportedTurns } from "../../../schema/tables/shop/conversation-index.ts";
import { inboundMails as mails } from "../../../schema/tables/shop/inbox.ts";
import { IS_DRAFT, tickets } from "../../../schema/tables/shop/tickets.ts";
import type { ReportedMessage, TurnReport } from "../../ports/shop-api.ts";
import { indexTerms } from "../articles/terms.ts";
import type { ShopContext } from "../context.ts";
import { addSpend } from "../model-health/day-budget.ts";

const selectRow = prepared((db) =>
  db
    .select()
    .from(conversationIndex)
    .where(eq(conversationIndex.id, sql.placeholder("id"))),
);
const insertTurn = prepared((db) =>
  db
    .insert(reportedTurns)
    .values({ conversationId: sql.placeholder("conversationId"), turnId: sql.placeholder("turnId") })
    .onConflictDoNothing()
    .returning(),
);
const insertUsage = prepared((db) =>
  db.insert(modelUsage).values({
    conversationId: sql.placeholder("conversationId"),
    agent: sql.placeholder("agent"),
    model: sql.placeholder("model"),
    calls: sql.placeholder("calls"),
    inputTokens: sql.placeholder("inputTokens"),
    cacheWriteTokens: sql.placeholder("cacheWriteTokens"),
    cacheReadTokens: sql.placeholder("cacheReadTokens"),
    outputTokens: sql.placeholder("outputTokens"),
    microdollars: sql.placeholder("microdollars"),
    at: sql.placeholder("at"),
  }),
);

type Row = typeof conversationIndex.$inferSelect;

const selectEnvelopes = prepared((db) =>
  db
    .selectDistinct({ address: mails.address, subject: mails.subject })
    .from(mails)
    .where(and(eq(mails.conversationId, sql.placeholder("id")), ne(mails.state, "held")))
    .limit(20),
);

const OPENING_LENGTH = 200;

/** Keeps a row under 1 MB. A longer chat is found by its address and its latest words. */
const MAX_INDEXED_CHARACTERS = 200_000;

/**
 * Notes a chat's state, its words and what its turn cost, and returns the messages that were new. A repeat counts
 * nothing twice, even when the chat has moved on since the first try. Call it in a transaction.
 */
export function recordTurn(context: ShopContext, report: TurnReport): ReportedMessage[] {
  const { db, now } = context.platform;
  const { conversationId, mode } = report;
  const row = rowFor(context, conversationId);
  const isNew = recordUsage(context, report);
  if (!isNew && report.lastSeq <= row.lastSeq) return [];

  const usage = isNew ? report.usage : [];
  const messages = report.messages.filter(({ seq }) => seq > row.lastSeq);
  const opening = messages.find(({ author }) => author === "customer")?.text.slice(0, OPENING_LENGTH);
  // A chat keeps its customer when their verification lapses.
  const customerEmail = report.customerEmail ?? row.customerEmail;
  db.update(conversationIndex)
    .set({
      mode,
      ending: report.ending ?? row.ending ?? "unhelped",
      customerEmail,
      rating: report.rating,
      opening: row.opening ?? opening?.toWellFormed(),
      lastSeq: Math.max(row.lastSeq, report.lastSeq),
      lastTurnAt: messages.length > 0 ? now() : row.lastTurnAt,
      microdollars: usage.reduce((sum, { microdollars }) => sum + microdollars, row.microdollars),
    })
    .where(eq(conversationIndex.number, row.number))
    .run();
  if (messages.length > 0 || customerEmail !== row.customerEmail) {
    indexWords(context, { ...row, customerEmail }, messages);
  }
  return messages;
}

/** Counts what a turn cost. False when it has been counted before. Call it in a transaction. */
export function recordUsage(context: ShopContext, { conversationId, turnId, usage }: TurnReport): boolean {
  const { db, now } = context.platform;
  const isNew = insertTurn(db).get({ conversationId, turnId });
  if (!isNew) return false;
  for (const spent of usage) insertUsage(db).run({ ...spent, conversationId, at: now() });
  addSpend(
    context,
    usage.reduce((sum, { microdollars }) => sum + microdollars, 0),
  );
  return true;
}

/**
 * Call it just before one of the chat's tickets is opened or reopened, in the same transaction. Each mail's draft has a
 * ticket, so neither a new one nor an earlier one means that the customer had to come back.
 */
export function recordEscalation(context: ShopContext, conversationId: string, isDraft = false): void {
  const { db, now } = context.platform;
  const row = rowFor(context, conversationId);
  const wasResolved = db
    .select({ id: tickets.id })
    .from(tickets)
    .where(and(eq(tickets.conversationId, conversationId), eq(tickets.status, "resolved"), isNull(IS_DRAFT)))
    .get();
  db.update(conversationIndex)
    .set({
      escalatedAt: row.escalatedAt ?? now(),
      reopenedAt: row.reopenedAt ?? (wasResolved && !isDraft ? now() : null),
    })
    .where(eq(conversationIndex.number, row.number))
    .run();
}

function rowFor({ platform: { db, now } }: ShopContext, id: string): Row {
  return (
    selectRow(db).get({ id }) ??
    db.insert(conversationIndex).values({ id, mode: "agent", firstTurnAt: now(), lastTurnAt: now() }).returning().get()
  );
}

/** One document for each chat, so that a search finds words from different messages together. */
function indexWords({ platform: { db } }: ShopContext, row: Row, messages: ReportedMessage[]): void {
  const [before] = db.all<{ terms: string }>(sql`select terms from conversation_search where rowid = ${row.number}`);
  const terms = [before?.terms ?? "", ...messages.flatMap(({ text }) => indexTerms(text))].join(" ");
  const envelopes = selectEnvelopes(db)
    .all({ id: row.id })
    .flatMap(({ address, subject }) => [address, subject]);
  const heading = indexTerms([row.customerEmail, ...envelopes].join(" ")).join(" ");
  db.run(sql`
    insert or replace into conversation_search (rowid, customer, terms)
    values (${row.number}, ${heading}, ${terms.slice(-MAX_INDEXED_CHARACTERS)})`);
}
