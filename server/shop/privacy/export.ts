import { and, eq, getTableColumns, getTableName, inArray, type SQL, sql } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Database } from "../../../schema/database.ts";
import { articles, earlierTexts, sitePages, sites, unansweredQuestions } from "../../../schema/tables/shop/articles.ts";
import { auditLog } from "../../../schema/tables/shop/audit.ts";
import { capChanges, cases } from "../../../schema/tables/shop/cases.ts";
import { conversationIndex, modelUsage } from "../../../schema/tables/shop/conversation-index.ts";
import { customerFlags } from "../../../schema/tables/shop/customer-flags.ts";
import { customers } from "../../../schema/tables/shop/identity.ts";
import { inboundMails, sentMails } from "../../../schema/tables/shop/inbox.ts";
import { ledgerEntries } from "../../../schema/tables/shop/ledger.ts";
import { policyParts, policyVersions } from "../../../schema/tables/shop/policy-versions.ts";
import { requests } from "../../../schema/tables/shop/requests.ts";
import { savedReplies } from "../../../schema/tables/shop/saved-replies.ts";
import { staff } from "../../../schema/tables/shop/staff.ts";
import { ticketActivity, tickets } from "../../../schema/tables/shop/tickets.ts";
import { provenChats, ticketsOf } from "./holdings.ts";
import { mailsOf } from "./mail.ts";
import { namesOf } from "./pseudonym.ts";

export interface ExportPlace {
  section: number;
  after: number;
}

export interface ExportPage {
  table: string;
  rows: Record<string, unknown>[];
  /** The chats that these rows stand for, which are in stores of their own. */
  chatIds: string[];
  /** The mails that they stand for, whose whole texts and files follow. */
  mailIds: string[];
  next: ExportPlace | null;
}

interface Section {
  table: SQLiteTable;
  only?: SQL;
  /** For tables whose rows can be large. */
  pageSize?: number;
}

/** A list of what may leave, so that a new table of secrets stays in unless someone adds it here. */
const WHOLE_SHOP: Section[] = [
  { table: policyVersions },
  { table: policyParts, pageSize: 2 },
  ...[articles, earlierTexts, sitePages].map((table) => ({ table, pageSize: 10 })),
  { table: sites },
  ...[unansweredQuestions, savedReplies, staff, customers, customerFlags].map((table) => ({ table })),
  ...[requests, ledgerEntries, cases, capChanges, tickets, ticketActivity, auditLog].map((table) => ({ table })),
  { table: inboundMails, pageSize: 10 },
  { table: sentMails },
  { table: modelUsage },
  { table: conversationIndex },
];

function customerSections(db: Database, email: string): Section[] {
  const names = namesOf(db, email);
  const ownTickets = ticketsOf(email, provenChats(db, email));
  const ticketIds = db.select({ id: tickets.id }).from(tickets).where(ownTickets);
  return [
    { table: customers, only: eq(customers.email, email) },
    { table: customerFlags, only: inArray(customerFlags.email, names) },
    { table: requests, only: inArray(requests.customerEmail, names) },
    { table: ledgerEntries, only: inArray(ledgerEntries.customerEmail, names) },
    { table: cases, only: inArray(cases.customerEmail, names) },
    { table: tickets, only: ownTickets },
    { table: ticketActivity, only: inArray(ticketActivity.ticketId, ticketIds) },
    { table: inboundMails, only: mailsOf(email), pageSize: 10 },
    { table: sentMails, only: eq(sentMails.address, email) },
    { table: conversationIndex, only: eq(conversationIndex.customerEmail, email) },
  ];
}

export function exportPage(db: Database, email: string | null, { section, after }: ExportPlace): ExportPage {
  const sections = email === null ? WHOLE_SHOP : customerSections(db, email);
  const found = sections[section];
  if (!found) throw new RangeError(`An export has no section ${section}`);
  const { table, only, pageSize = 100 } = found;
  const { passwordHash: _, code: _code, token: _token, print: _print, ...row } = getTableColumns(table);
  const page = db
    .select({ position: sql<number>`rowid`, row })
    .from(table)
    .where(and(sql`rowid > ${after}`, only))
    .orderBy(sql`rowid`)
    .limit(pageSize)
    .all();
  const rows: ExportPage["rows"] = page.map(({ row }) => row);
  const last = page[pageSize - 1];
  const nextSection = section + 1 < sections.length ? { section: section + 1, after: 0 } : null;
  return {
    table: getTableName(table),
    rows,
    chatIds: table === conversationIndex ? rows.flatMap(({ id, lastSeq }) => (lastSeq ? String(id) : [])) : [],
    mailIds: table === inboundMails ? rows.map(({ id }) => String(id)) : [],
    next: last ? { section, after: last.position } : nextSection,
  };
}
