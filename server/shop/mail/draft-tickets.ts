import { eq } from "drizzle-orm";
import type { TicketActivity, TicketDetail } from "../../../schema/api/staff.ts";
import type { DraftEnd } from "../../../schema/stored/mail-state.ts";
import { tickets } from "../../../schema/tables/shop/tickets.ts";
import type { NewTicket } from "../../ports/shop-api.ts";
import type { ShopContext } from "../context.ts";
import { afterDraft } from "../tickets/after-draft.ts";
import type { Tickets } from "../tickets/tickets.ts";

/** Any other step, such as a mail that only staff may read, leaves work on the ticket when its draft has ended. */
const ABOUT_THE_DRAFT = new Set<TicketActivity["type"]>([
  "claimed",
  "taken_over",
  "assigned",
  "unassigned",
  "note",
  "verified",
  "drafted",
  "draft_discarded",
]);

const OUTDATED = "The conversation has gone on without this draft.";
const SENT = "The agent's draft has been sent, and this ticket holds more than it answered.";

function has({ activity }: TicketDetail, type: TicketActivity["type"], stepId: string): boolean {
  return activity.some((step) => step.type === type && step.messageId === stepId);
}

/** Keeps a ticket in step with the draft that waits on it. The draft itself is the chat's. Each call may be repeated. */
export class DraftTickets {
  readonly #platform: ShopContext["platform"];
  readonly #tickets: Tickets;

  constructor({ platform }: ShopContext, tickets: Tickets) {
    this.#platform = platform;
    this.#tickets = tickets;
  }

  /** The ticket is opened unless it exists. */
  waits(ticket: NewTicket, draftId: string): void {
    this.#platform.transaction(() => {
      this.#tickets.open(ticket);
      const found = this.#tickets.get(ticket.id);
      if (!found.ok || has(found.value, "drafted", draftId)) return;
      const { status, handoff, entryId, requestId } = found.value;
      const isOnlyDraft = handoff.draft && !handoff.identityCheck && entryId === null && requestId === null;
      const set = {
        ...(status === "resolved" && { status: "open" as const, assignee: null }),
        ...(isOnlyDraft && { handoff: ticket.handoff }),
      };
      this.#tickets.record(found.value, { type: "drafted", by: null, messageId: draftId, set });
    });
  }

  ended(end: DraftEnd): void {
    const found = this.#tickets.get(end.ticketId);
    const type = end.how === "sent" ? "draft_sent" : "draft_discarded";
    if (!found.ok || has(found.value, type, end.stepId)) return;
    const ticket = found.value;
    const isDone = ticket.handoff.draft && ticket.activity.every((step) => ABOUT_THE_DRAFT.has(step.type));
    const step = { type, messageId: end.stepId } as const;
    if (end.how === "outdated") {
      if (ticket.status === "resolved" || !ticket.handoff.draft) return;
      const other = this.#answeredSinceDraft(ticket);
      const text = other
        ? `A reply on ticket ${other.number} took the place of the agent's draft, and may not have answered this mail.`
        : OUTDATED;
      const ends = isDone && ticket.status === "open" && !other;
      const set = ends ? { status: "resolved" as const } : { handoff: afterDraft(ticket.handoff, text) };
      this.#tickets.record(ticket, { ...step, by: null, text, set });
      return;
    }
    const status = ticket.status === "resolved" || (end.how === "sent" && isDone) ? "resolved" : "claimed";
    const text = end.how === "sent" ? end.text : null;
    // After a discard the next mail's draft comes to the same ticket.
    const handoff = end.how === "sent" && status === "claimed" ? afterDraft(ticket.handoff, SENT) : ticket.handoff;
    this.#tickets.record(ticket, { ...step, by: end.by, text, set: { status, assignee: end.by, handoff } });
  }

  /** The conversation's ticket on which staff have replied meanwhile. It is about another matter. */
  #answeredSinceDraft({ conversationId, activity }: TicketDetail): TicketDetail | undefined {
    const drafted = activity.findLast(({ type }) => type === "drafted")?.id ?? 0;
    return this.#tickets
      .where(eq(tickets.conversationId, conversationId ?? ""))
      .find((other) => other.activity.some(({ id, type }) => type === "replied" && id > drafted));
  }
}
