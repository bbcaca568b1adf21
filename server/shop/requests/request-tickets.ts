import { and, eq, ne, type SQL, sql } from "drizzle-orm";
import type { TicketDetail } from "../../../schema/api/staff.ts";
import type { Handoff } from "../../../schema/domain/handoff-fields.ts";
import type { EntryRow } from "../../../schema/tables/shop/ledger.ts";
import type { RequestRow } from "../../../schema/tables/shop/requests.ts";
import { tickets } from "../../../schema/tables/shop/tickets.ts";
import type { Referral } from "../../ports/shop-api.ts";
import type { ShopContext } from "../context.ts";
import type { Tickets } from "../tickets/tickets.ts";
import { higher, joinTicket } from "./joining.ts";

// What happens to tickets as a request moves on. Each function joins the caller's transaction.

/** False where the customer also asked for a person on it, or for something else. */
function isOnlyForRequest({ reason, openConcerns, inQueue }: Handoff): boolean {
  return (reason === "needs_approval" || reason === "source_failure") && openConcerns.length === 0 && !inQueue;
}

function unresolved(stored: Tickets, where: SQL): TicketDetail[] {
  return stored.where(and(ne(tickets.status, "resolved"), where));
}

export function openTicketsOf(stored: Tickets, { id }: RequestRow): TicketDetail[] {
  return unresolved(stored, eq(tickets.requestId, id));
}

/** Puts the request as it stands now on a ticket, which keeps whatever else it is about. */
export function restate(stored: Tickets, ticket: TicketDetail, latest: Handoff, text: string): void {
  const { reason, takeover, rootCause, openConcerns, priority } = ticket.handoff;
  const kept = isOnlyForRequest(ticket.handoff) ? {} : { reason, takeover, rootCause, openConcerns };
  stored.revise(ticket, { ...latest, ...kept, priority: higher(priority, latest.priority) }, text);
}

/** Makes a ticket the one on which a request is decided. What it was opened for stays among its concerns. */
export function takeOnRequest(
  context: ShopContext,
  stored: Tickets,
  ticket: TicketDetail,
  referral: Referral & { requestId: string },
): void {
  const { handoff: latest, requestId } = referral;
  const { rootCause, openConcerns, priority } = ticket.handoff;
  const kept = { openConcerns: [rootCause, ...openConcerns], priority: higher(priority, latest.priority) };
  const revised = stored.revise(ticket, { ...latest, ...kept }, "The customer now asks for a remedy.", { requestId });
  joinTicket(context, stored, revised, { ...referral, handoff: { ...latest, aside: true } });
}

/** Whether closing the ticket would cut off a customer, or a colleague of `actor`'s who is talking on it. */
export function isStillNeeded({ handoff, assignee, activity }: TicketDetail, actor: string | null): boolean {
  const isTalking = assignee !== null && assignee.name !== actor && activity.some(({ type }) => type === "replied");
  return isTalking || !isOnlyForRequest(handoff);
}

/** A ticket that is still needed stays open, with the note. */
export function closeWithNote(stored: Tickets, open: TicketDetail[], text: string, actor: string | null): void {
  for (const ticket of open) {
    const set = isStillNeeded(ticket, actor) ? { revision: ticket.revision + 1 } : { status: "resolved" as const };
    stored.record(ticket, { type: "settled", by: null, text, set });
  }
}

/** Whoever is about to choose a remedy on another ticket for this order must see this one first. */
export function noteOnOtherTickets(stored: Tickets, entry: EntryRow, text: string): void {
  const others = unresolved(stored, sql`json_extract(${tickets.handoff}, '$.customer.email') = ${entry.customerEmail}`)
    .filter(({ id, requestId }) => requestId === null && id !== entry.ticketId)
    .filter(({ handoff: { order } }) => order?.source === entry.source && order.id === entry.sourceOrderId);
  for (const ticket of others) {
    stored.record(ticket, { type: "updated", by: null, text, set: { revision: ticket.revision + 1 } });
  }
}
