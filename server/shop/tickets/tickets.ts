import { and, desc, eq, inArray, lt } from "drizzle-orm";
import { fail, ok, type Result } from "../../../schema/result.ts";
import type { Page, StaffMember, TicketActivity, TicketDetail, TicketQuery } from "../../../schema/staff-api.ts";
import { ticketActivity, tickets } from "../../../schema/tables/shop/tickets.ts";
import type { Ticket } from "../../../schema/ticket.ts";
import type { Outbox } from "../../outbox/outbox.ts";
import type { NewTicket } from "../../ports/shop-api.ts";
import type { ShopContext } from "../context.ts";

/** One step in a ticket's life: who did what, and the fields that it sets. */
interface Step {
  type: TicketActivity["type"];
  by: StaffMember | null;
  text?: string | null;
  set?: Partial<Pick<Ticket, "status" | "assignee" | "entryId">>;
}

function toTicket({ assigneeId, assigneeName, createdAt, updatedAt, ...row }: typeof tickets.$inferSelect): Ticket {
  return {
    ...row,
    assignee: assigneeId === null ? null : { id: assigneeId, name: assigneeName ?? "" },
    createdAt: new Date(createdAt).toISOString(),
    updatedAt: new Date(updatedAt).toISOString(),
  };
}

/** The stored tickets. What staff may do with one is in `Desk`. */
export class Tickets {
  readonly #context: ShopContext;
  readonly #outbox: Outbox;

  constructor(context: ShopContext, outbox: Outbox) {
    this.#context = context;
    this.#outbox = outbox;
  }

  /** Joins the caller's transaction and queues the webhook. False when the id exists, which changes nothing. */
  open({ id, conversationId, handoff }: NewTicket): boolean {
    const { db, now, transaction } = this.#context.platform;
    return transaction(() => {
      // Asked first because a skipped insert would still use up a ticket number.
      if (db.select({ id: tickets.id }).from(tickets).where(eq(tickets.id, id)).get()) return false;
      const row = db
        .insert(tickets)
        .values({ id, conversationId, handoff, status: "open", createdAt: now(), updatedAt: now() })
        .returning()
        .get();
      this.#outbox.enqueueWebhook("ticket.created", toTicket(row));
      return true;
    });
  }

  /** Newest first. */
  list({ status, cursor, limit }: TicketQuery): Page<Ticket> {
    const rows = this.#context.platform.db
      .select()
      .from(tickets)
      .where(and(status && inArray(tickets.status, status), cursor ? lt(tickets.number, Number(cursor)) : undefined))
      .orderBy(desc(tickets.number))
      .limit(limit + 1)
      .all();
    const items = rows.slice(0, limit).map(toTicket);
    return { items, next: rows.length > limit ? String(items.at(-1)?.number) : null };
  }

  get(id: string): Result<TicketDetail, "not_found"> {
    const { db } = this.#context.platform;
    const row = db.select().from(tickets).where(eq(tickets.id, id)).get();
    if (!row) return fail("not_found", "There is no such ticket.");
    const steps = db
      .select()
      .from(ticketActivity)
      .where(eq(ticketActivity.ticketId, id))
      .orderBy(ticketActivity.id)
      .all();
    const activity = steps.map(({ id, type, staffName, text, at }) => ({
      id,
      type,
      staffName,
      text,
      at: new Date(at).toISOString(),
    }));
    return ok({ ...toTicket(row), activity });
  }

  /** Stores a step that the caller has checked. Resolving a ticket gives its chat back to the agent. */
  record({ id, conversationId }: Ticket, { type, by, text = null, set = {} }: Step): void {
    const { db, now, transaction } = this.#context.platform;
    const { assignee, ...fields } = set;
    transaction(() => {
      db.update(tickets)
        .set({ ...fields, assigneeId: assignee?.id, assigneeName: assignee?.name, updatedAt: now() })
        .where(eq(tickets.id, id))
        .run();
      db.insert(ticketActivity)
        .values({ ticketId: id, type, staffId: by?.id, staffName: by?.name, text, at: now() })
        .run();
      if (set.status === "resolved" && conversationId !== null) {
        this.#outbox.enqueueUpdate(conversationId, { type: "released", ticketId: id, instruction: text });
      }
    });
  }

  /** The chat is released here too, in case a staff reply was already on its way to take it over. */
  withdraw(id: string): void {
    const found = this.get(id);
    if (!found.ok || found.value.status === "resolved") return;
    this.record(found.value, { type: "withdrawn", by: null, set: { status: "resolved" } });
  }
}
