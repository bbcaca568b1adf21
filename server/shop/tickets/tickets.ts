import { eq } from "drizzle-orm";
import type { TicketQuery } from "../../../schema/queue-api.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import type { Page, StaffMember, TicketActivity, TicketDetail } from "../../../schema/staff-api.ts";
import { ticketActivity, tickets } from "../../../schema/tables/shop/tickets.ts";
import type { Ticket } from "../../../schema/ticket.ts";
import type { Outbox } from "../../outbox/outbox.ts";
import type { ShopUpdate } from "../../ports/conversation-api.ts";
import type { NewTicket } from "../../ports/shop-api.ts";
import { Readers } from "../../streams/readers.ts";
import type { ShopContext } from "../context.ts";
import { listRows } from "./listing.ts";
import { indexTicket } from "./search.ts";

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
    waitingSince: row.waitingSince === null ? null : new Date(row.waitingSince).toISOString(),
    createdAt: new Date(createdAt).toISOString(),
    updatedAt: new Date(updatedAt).toISOString(),
  };
}

/** A reply takes the chat over and resolving releases it. Nothing else, least of all a note, reaches the chat. */
function updateFor(ticketId: string, { type, by, text = null, set }: Step): ShopUpdate | null {
  if (type === "replied" && by && text) return { type: "staff_reply", ticketId, staffName: by.name, text };
  return set?.status === "resolved" ? { type: "released", ticketId, instruction: text } : null;
}

/** The stored tickets. What staff may do with one is in `Desk`. */
export class Tickets {
  /** The consoles that follow the queue. */
  readonly readers = new Readers();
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
        .values({
          id,
          conversationId,
          handoff,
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
    return { items: items.map(toTicket), next };
  }

  get(id: string): Result<TicketDetail, "not_found"> {
    const row = this.#context.platform.db.select().from(tickets).where(eq(tickets.id, id)).get();
    return row ? ok(this.#detail(row)) : fail("not_found", "There is no such ticket.");
  }

  /** Stores a step that the caller has checked, and queues what the chat must hear of it. */
  record({ id, conversationId }: Ticket, step: Step): TicketDetail {
    const { db, now, transaction } = this.#context.platform;
    const { type, by, text, set: { assignee, ...fields } = {} } = step;
    return transaction(() => {
      db.insert(ticketActivity)
        .values({ ticketId: id, type, staffId: by?.id, staffName: by?.name, text, at: now() })
        .run();
      const update = updateFor(id, step);
      if (update && conversationId !== null) this.#outbox.enqueueUpdate(conversationId, update);
      const answered = type === "replied" || fields.status === "resolved";
      const changes = {
        ...fields,
        ...(answered && { waitingSince: null }),
        assigneeId: assignee?.id,
        assigneeName: assignee?.name,
        updatedAt: now(),
      };
      return this.#changed(db.update(tickets).set(changes).where(eq(tickets.id, id)).returning().get());
    });
  }

  /** The chat is released here too, in case a staff reply was already on its way to take it over. */
  withdraw(id: string): void {
    const found = this.get(id);
    if (!found.ok || found.value.status === "resolved") return;
    this.record(found.value, { type: "withdrawn", by: null, set: { status: "resolved" } });
  }

  /** A console only reads again on this news, so it does no harm if the transaction then fails. */
  #changed(row: typeof tickets.$inferSelect): TicketDetail {
    const detail = this.#detail(row);
    indexTicket(this.#context, detail);
    this.readers.publish({ type: "tickets_changed" });
    return detail;
  }

  #detail(row: typeof tickets.$inferSelect): TicketDetail {
    const steps = this.#context.platform.db
      .select()
      .from(ticketActivity)
      .where(eq(ticketActivity.ticketId, row.id))
      .orderBy(ticketActivity.id)
      .all();
    const activity = steps.map(({ id, type, staffName, text, at }) => ({
      id,
      type,
      staffName,
      text,
      at: new Date(at).toISOString(),
    }));
    return { ...toTicket(row), activity };
  }
}
