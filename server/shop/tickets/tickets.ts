import { and, eq, isNull, ne, type SQL, sql } from "drizzle-orm";
import type { TicketQuery } from "../../../schema/api/queue.ts";
import type { Page, StaffMember, TicketActivity, TicketDetail } from "../../../schema/api/staff.ts";
import type { Evidence, Handoff } from "../../../schema/domain/handoff-fields.ts";
import type { Ticket } from "../../../schema/domain/ticket.ts";
import { prepared } from "../../../schema/prepared.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import { ticketActivity, tickets } from "../../../schema/tables/shop/tickets.ts";
import type { Outbox } from "../../outbox/outbox.ts";
import type { ShopUpdate } from "../../ports/conversation-api.ts";
import type { NewTicket } from "../../ports/shop-api.ts";
import { isSameQuote } from "../../rules/request.ts";
import { Readers } from "../../streams/readers.ts";
import type { Audit } from "../audit/audit.ts";
import { recordEscalation } from "../chats/chat-reports.ts";
import type { ShopContext } from "../context.ts";
import { senderOf } from "../inbox/ticket-sender.ts";
import { viewById } from "../requests/view.ts";
import { listRows } from "./listing.ts";
import { indexTicket } from "./search.ts";

/** One step in a ticket's life: who did what, and the fields that it sets. */
export interface Step {
  type: TicketActivity["type"];
  by: StaffMember | null;
  text?: string | null;
  messageId?: string;
  set?: Partial<
    Pick<
      Ticket,
      "status" | "assignee" | "entryId" | "decision" | "handoff" | "requestId" | "revision" | "conversationId"
    >
  >;
}

type TicketRow = typeof tickets.$inferSelect;

const MOST_EVIDENCE = 40;

/** A decision goes to the audit log where it is made, with its details. */
const AUDITED = new Set<Step["type"]>([
  "claimed",
  "taken_over",
  "assigned",
  "unassigned",
  "resolved",
  "handed_back",
  "reopened",
]);

const selectWithOtherContact = prepared((db) =>
  db
    .select({ id: tickets.id })
    .from(tickets)
    .where(
      and(
        eq(tickets.conversationId, sql.placeholder("conversationId")),
        sql`${tickets.contactEmail} IS NOT ${sql.placeholder("contactEmail")}`,
      ),
    ),
);

function toTicket(stored: TicketRow): Ticket {
  const { assigneeId, assigneeName, createdAt, updatedAt, shownTo: _shownTo, locale: _locale, ...row } = stored;
  return {
    ...row,
    assignee: assigneeId === null ? null : { id: assigneeId, name: assigneeName ?? "" },
    waitingSince: row.waitingSince === null ? null : new Date(row.waitingSince).toISOString(),
    createdAt: new Date(createdAt).toISOString(),
    updatedAt: new Date(updatedAt).toISOString(),
  };
}

/** A chat hears who has its ticket and what they reply. Nothing else, least of all a note, reaches it. */
function updateFor(ticketId: string, { type, by, text = null, set }: Step): ShopUpdate | null {
  if (type === "replied" && by && text) return { type: "staff_reply", ticketId, staffName: by.name, text };
  if (type === "unassigned") return { type: "requeued", ticketId };
  if (type === "withdrawn") return { type: "released", ticketId, instruction: null, withdrawn: true };
  if (type === "handed_back") return { type: "released", ticketId, instruction: text, handedBack: true };
  return set?.status === "resolved" ? { type: "released", ticketId, instruction: null } : null;
}

/** What the customer's other chats about the matter hear. One of them may have been taken over before the ticket moved. */
function copyOf(update: ShopUpdate): ShopUpdate | null {
  if (update.type === "released" && !update.withdrawn) return { ...update, instruction: null, handedBack: false };
  if (update.type !== "staff_reply") return null;
  return { type: "reply_copied", staffName: update.staffName, text: update.text, noMail: true };
}

/** A newer account of the same thing takes the place of the older. */
function mergeEvidence(earlier: Evidence[], added: Evidence[]): Evidence[] {
  const isReplaced = (old: Evidence): boolean =>
    added.some(({ kind, ref }) => kind === old.kind && (ref === old.ref || kind === "decision"));
  const all = [...earlier.filter((old) => !isReplaced(old)), ...added];
  return all.filter(({ kind }, index) => kind === "photo" || index >= all.length - MOST_EVIDENCE);
}

/** The stored tickets. What staff may do with one is in `TicketWork`. */
export class Tickets {
  /** The consoles that follow the queue. */
  readonly readers = new Readers();
  readonly #context: ShopContext;
  readonly #outbox: Outbox;
  readonly #audit: Audit;

  constructor(context: ShopContext, outbox: Outbox, audit: Audit) {
    this.#audit = audit;
    this.#context = context;
    this.#outbox = outbox;
  }

  /** Joins the caller's transaction and queues the webhook. False when the id exists, which changes nothing. */
  open({ id, conversationId, handoff, locale, requestId }: NewTicket & { requestId?: string | null }): boolean {
    const { db, now, transaction } = this.#context.platform;
    return transaction(() => {
      // Asked first because a skipped insert would still use up a ticket number.
      if (this.#row(id)) return false;
      if (conversationId !== null) recordEscalation(this.#context, conversationId, handoff.draft);
      const row = db
        .insert(tickets)
        .values({
          id,
          conversationId,
          handoff,
          locale,
          requestId,
          mail: senderOf(db, { id, conversationId }),
          status: "open",
          waitingSince: now(),
          createdAt: now(),
          updatedAt: now(),
        })
        .returning()
        .get();
      this.#outbox.enqueueTicket(toTicket(row));
      this.#changed(row);
      return true;
    });
  }

  list(query: TicketQuery, staffId = ""): Page<Ticket> {
    const { items, next } = listRows(this.#context, query, staffId);
    for (const row of items) this.#noteShown(row, staffId);
    return { items: items.map(toTicket), next };
  }

  get(id: string): Result<TicketDetail, "not_found"> {
    const row = this.#row(id);
    return row ? ok(this.#detail(row)) : fail("not_found", "There is no such ticket.");
  }

  /** For a member who reads it, and may then decide it as it stands. */
  show(id: string, staffId: string): Result<TicketDetail, "not_found"> {
    const row = this.#row(id);
    if (row) this.#noteShown(row, staffId);
    return this.get(id);
  }

  wasShown({ id, revision }: Ticket, staffId: string): boolean {
    return revision === 1 || (this.#row(id)?.shownTo.includes(staffId) ?? false);
  }

  localeOf({ id }: Ticket): string {
    return this.#row(id)?.locale ?? "en";
  }

  where(condition: SQL | undefined): TicketDetail[] {
    const rows = this.#context.platform.db.select().from(tickets).where(condition).all();
    return rows.map((row) => this.#detail(row));
  }

  /** Brings a ticket up to date, and back into the queue if it was resolved. Nobody outside is alerted again. */
  revise(ticket: Ticket, latest: Handoff, text: string, set: Step["set"] = {}): TicketDetail {
    const [before, after] = [ticket.handoff, latest].map(({ recommendedAction }) => recommendedAction.action);
    const isSame = before && after ? isSameQuote(before, after) : before === after;
    const { aside, inQueue, chargeback, otherChats, evidence } = ticket.handoff;
    const lasting = { aside: aside ?? latest.aside, chargeback: chargeback ?? latest.chargeback };
    const handoff = { inQueue, otherChats, ...latest, ...lasting, evidence: mergeEvidence(evidence, latest.evidence) };
    const reopened = ticket.status === "resolved" && { status: "open" as const, assignee: null };
    const revised = !isSame && { revision: ticket.revision + 1 };
    return this.record(ticket, { type: "updated", by: null, text, set: { ...set, ...reopened, ...revised, handoff } });
  }

  /** For a ticket that is more pressing or back in the queue. A helpdesk or a webhook would take it for a new one. */
  alertAgain(ticket: Ticket, { isBack = false } = {}): void {
    this.#outbox.enqueueTicket(ticket, { only: "slack", isBack });
  }

  /** Stores a step that the caller has checked, and queues what the chat must hear of it. */
  record({ id, number, conversationId, status, waitingSince, handoff }: Ticket, step: Step): TicketDetail {
    const { db, now, transaction } = this.#context.platform;
    const { type, by, text, messageId, set: { assignee, ...fields } = {} } = step;
    return transaction(() => {
      db.insert(ticketActivity)
        .values({ ticketId: id, type, staffId: by?.id, staffName: by?.name, text, messageId, at: now() })
        .run();
      const reopens = status === "resolved" && fields.status !== undefined && fields.status !== "resolved";
      if (reopens && conversationId !== null) recordEscalation(this.#context, conversationId, type === "drafted");
      // A reply is on the record when it also claims or reopens the ticket.
      if (by && (AUDITED.has(type) || (type === "replied" && status !== "claimed"))) {
        this.#audit.record(by, `ticket.${type}`, id, { number, ...(type === "assigned" && { to: text ?? null }) });
      }
      const update = updateFor(id, step);
      if (update && conversationId !== null) this.#outbox.enqueueUpdate(conversationId, update);
      const copy = update && copyOf(update);
      if (copy) for (const other of handoff.otherChats ?? []) this.#outbox.enqueueUpdate(other, copy);
      const answered = type === "replied" || fields.status === "resolved";
      const waitsAgain = type === "unassigned" || (type === "updated" && fields.handoff);
      const changes = {
        ...fields,
        ...(answered && { waitingSince: null }),
        ...((reopens || (waitsAgain && !waitingSince)) && !answered && { waitingSince: now() }),
        ...(fields.revision && { shownTo: [] }),
        ...(assignee !== undefined && { assigneeId: assignee?.id ?? null, assigneeName: assignee?.name ?? null }),
        updatedAt: now(),
      };
      return this.#changed(db.update(tickets).set(changes).where(eq(tickets.id, id)).returning().get());
    });
  }

  /** The customer has written to staff. A ticket that already waits keeps its place. */
  customerWaits(conversationId: string): void {
    const { db, now } = this.#context.platform;
    const answered = and(ne(tickets.status, "resolved"), isNull(tickets.waitingSince));
    const rows = db
      .update(tickets)
      .set({ waitingSince: now(), updatedAt: now() })
      .where(and(eq(tickets.conversationId, conversationId), answered))
      .returning()
      .all();
    for (const row of rows) this.#changed(row);
  }

  /** Puts the address that a chat's visitor has left on all of its tickets, or with null takes it off. */
  noteContact(conversationId: string, contactEmail: string | null): void {
    const { db } = this.#context.platform;
    for (const { id } of selectWithOtherContact(db).all({ conversationId, contactEmail })) {
      this.#changed(db.update(tickets).set({ contactEmail }).where(eq(tickets.id, id)).returning().get());
    }
  }

  /** Changes what is no step in a ticket's life. */
  amend({ id }: Ticket, changes: Partial<Pick<Ticket, "conversationId" | "mail">>): TicketDetail {
    const { db } = this.#context.platform;
    return this.#changed(db.update(tickets).set(changes).where(eq(tickets.id, id)).returning().get());
  }

  #row(id: string): TicketRow | undefined {
    return this.#context.platform.db.select().from(tickets).where(eq(tickets.id, id)).get();
  }

  #noteShown({ id, revision, status, shownTo }: TicketRow, staffId: string): void {
    if (revision === 1 || status === "resolved" || shownTo.includes(staffId)) return;
    const changes = { shownTo: [...shownTo, staffId] };
    this.#context.platform.db.update(tickets).set(changes).where(eq(tickets.id, id)).run();
  }

  /** A console only reads again on this news, so it does no harm if the transaction then fails. */
  #changed(row: TicketRow): TicketDetail {
    const detail = this.#detail(row);
    indexTicket(this.#context, detail);
    this.readers.publish({ type: "tickets_changed" });
    return detail;
  }

  #detail(row: TicketRow): TicketDetail {
    const { db } = this.#context.platform;
    const steps = db
      .select()
      .from(ticketActivity)
      .where(eq(ticketActivity.ticketId, row.id))
      .orderBy(ticketActivity.id)
      .all();
    const activity = steps.map(({ id, type, staffName, text, messageId, at }) => ({
      id,
      type,
      staffName,
      text,
      messageId,
      at: new Date(at).toISOString(),
    }));
    return { ...toTicket(row), activity, request: viewById(db, row.requestId) };
  }
}
