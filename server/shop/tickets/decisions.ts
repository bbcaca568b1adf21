import type { StaffMember, TicketDetail } from "../../../schema/api/staff.ts";
import type { Attachment, Remedy, Ruling, StaffQuote } from "../../../schema/api/ticket-decisions.ts";
import type { ActionRequest } from "../../../schema/domain/action.ts";
import { formatMoney } from "../../../schema/domain/currency.ts";
import { type Handoff, ownerEmailOf } from "../../../schema/domain/handoff-fields.ts";
import type { Ticket } from "../../../schema/domain/ticket.ts";
import { NO_AMOUNT } from "../../../schema/domain/ticket-amount.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import { TRAITS } from "../../actions/traits.ts";
import type { Outbox } from "../../outbox/outbox.ts";
import type { ShopUpdate } from "../../ports/conversation-api.ts";
import type { AssessFailure } from "../../ports/shop-api.ts";
import { requestOf, requestText } from "../../rules/request.ts";
import { amountOfOrder } from "../../rules/stake.ts";
import { canBeAnswered, holdsDoubtedMail } from "../../rules/tickets/kind.ts";
import type { Audit } from "../audit/audit.ts";
import type { ShopContext } from "../context.ts";
import { mayBeNamed } from "../inbox/ticket-sender.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { noteAddress } from "../privacy/holdings.ts";
import { asOnTicket } from "../replacements/trace.ts";
import { outlives, REVISED } from "../requests/deciding.ts";
import type { Progress } from "../requests/progress.ts";
import { isStillNeeded } from "../requests/request-tickets.ts";
import type { TicketWork } from "./ticket-work.ts";
import type { Tickets } from "./tickets.ts";

type TicketResult = Result<TicketDetail, AssessFailure | "conflict" | "stale" | "forbidden">;

interface Parts {
  tickets: Tickets;
  ticketWork: TicketWork;
  ledger: Ledger;
  progress: Progress;
  outbox: Outbox;
  audit: Audit;
}

/** Null where the handoff left the remedy open, so that there was nothing to follow or overrule. */
function decisionOn({ recommendedAction: { type, action } }: Handoff, remedy?: Remedy): Ticket["decision"] {
  if (!remedy) return "followed";
  if (!action) return type === "investigate" || type === "reply" ? null : "changed";
  const recommended = requestOf(action);
  const isSame = recommended && requestText(recommended) === requestText(remedy);
  return isSame && action.amount?.minor === remedy.amount?.minor ? "followed" : "changed";
}

/** How staff decide a ticket, and establish whose order it is about. */
export class Decisions {
  readonly #context: ShopContext;
  readonly #parts: Parts;

  constructor(context: ShopContext, parts: Parts) {
    this.#context = context;
    this.#parts = parts;
  }

  /** Prices a request on the ticket's order as it is now. Stores nothing. */
  async quote(id: string, request: ActionRequest): Promise<Result<StaffQuote, AssessFailure>> {
    const { tickets, ledger } = this.#parts;
    const found = tickets.get(id);
    if (!found.ok) return found;
    const { handoff } = found.value;
    const email = ownerEmailOf(handoff);
    if (!email || !handoff.order) return fail("not_allowed", "This ticket has no order. Attach one first.");
    const read = await this.#context.orders.read(email, handoff.order);
    if (!read.ok) return read;
    const quoted = await ledger.asks.quote(read.value.order, asOnTicket(found.value, request));
    if (!quoted.ok) return quoted;
    return ok({ action: quoted.value, executable: ledger.staffQuotes.isExecutable(read.value.order, quoted.value) });
  }

  /** Carries out the recommended action or the ruling's remedy. With a reference, it was done elsewhere. */
  approve(id: string, by: StaffMember, given: Ruling = {}): Promise<TicketResult> {
    const { tickets, ticketWork, ledger, audit } = this.#parts;
    return ticketWork.decide(id, by, async (ticket): Promise<TicketResult> => {
      const ruling = { ...given, remedy: given.remedy && asOnTicket(ticket, given.remedy) };
      const isCurrent = ruling.revision ? ruling.revision === ticket.revision : tickets.wasShown(ticket, by.id);
      if (!isCurrent) return fail("stale", REVISED);
      const executed = await ledger.approvals.execute(ticket, by, ruling);
      if (!executed.ok) {
        const { code, message, issues } = executed.error;
        if (code === "source_unavailable" || code === "forbidden" || code === "invalid_input") {
          return fail(code, message, { issues });
        }
        return fail(code === "quote_changed" ? "stale" : "conflict", message);
      }

      const { id: entryId, requestId, status, kind, actionId, own, amount, orderId } = executed.value;
      const { reference = null, remedy } = ruling;
      const refused = status === "failed";
      const isUndecided = ticket.request && outlives(ticket.request, ticket, remedy);
      const decision = isUndecided ? null : decisionOn(ticket.handoff, remedy);
      const text = [
        remedy && `${TRAITS[kind].words.noun}${amount ? ` of ${formatMoney(amount)}` : ""} on order ${orderId}`,
        reference && `done elsewhere, reference ${reference}`,
      ].filter(Boolean);
      const decided = this.#context.platform.transaction(() => {
        const details = {
          entryId,
          orderId,
          kind,
          ...(actionId && { actionId }),
          amount: amount && formatMoney(amount),
          decision,
          reference,
        };
        audit.record(by, reference ? "ticket.done_elsewhere" : "ticket.approved", id, details);
        // A refusal moves the request to a new ticket, so this one stays only for a conversation.
        const staysOpen = refused && isStillNeeded(ticket, null);
        const set = { status: staysOpen ? "claimed" : "resolved", assignee: by, entryId, requestId, decision } as const;
        return tickets.record(ticket, { type: "approved", by, text: text.join(", ") || null, set });
      });
      return refused
        ? fail(
            "conflict",
            `The ${own ? "shop's system" : "order's source"} refused this, so nothing was done. A new ticket has the details.`,
          )
        : ok(decided);
    });
  }

  decline(id: string, by: StaffMember, reason: string): Promise<TicketResult> {
    const { tickets, ticketWork, progress, audit } = this.#parts;
    return ticketWork.decide(id, by, async (ticket): Promise<TicketResult> => {
      const { request } = ticket;
      if (request?.state === "under_way" || request?.state === "done") {
        return fail("conflict", "This request has been carried out, so it cannot be declined.");
      }
      if (request?.state === "with_staff" && request.ticketId !== id) {
        return fail("conflict", "A newer ticket has this request. Decide it there.");
      }
      if (!request && !canBeAnswered(ticket))
        return fail("conflict", "This ticket has no chat, so nobody can be told.");
      const decision = ticket.handoff.recommendedAction.type === "deny" ? "followed" : "declined";
      return this.#context.platform.transaction(() => {
        audit.record(by, "ticket.declined", id, { reason });
        const hasEnded = progress.end(ticket, { by: by.name, reason });
        if (!hasEnded) this.#tell(ticket, { type: "declined", ticketId: id, staffName: by.name, reason });
        const set = { status: "resolved", assignee: by, decision } as const;
        return ok(tickets.record(ticket, { type: "declined", by, text: reason, set }));
      });
    });
  }

  askToVerify(id: string, by: StaffMember): Promise<TicketResult> {
    const { tickets, ticketWork, audit } = this.#parts;
    return ticketWork.decide(id, by, async (ticket): Promise<TicketResult> => {
      if (ticket.handoff.customer) return fail("conflict", "This customer is already verified.");
      if (!canBeAnswered(ticket)) return fail("conflict", "This ticket has no chat or address to ask at.");
      if (holdsDoubtedMail(ticket)) {
        return fail(
          "conflict",
          "Verifying would not show who wrote that mail. Reply, and ask the customer if they did.",
        );
      }
      return this.#context.platform.transaction(() => {
        audit.record(by, "ticket.asked_to_verify", id);
        this.#tell(ticket, { type: "verification_requested", ticketId: id });
        return ok(tickets.record(ticket, { type: "asked_to_verify", by }));
      });
    });
  }

  /** The chat hears nothing of it: an identity that staff checked is the ticket's alone. */
  attach(id: string, by: StaffMember, { email, order: ref, identityCheck }: Attachment): Promise<TicketResult> {
    const { tickets, ticketWork, ledger, audit } = this.#parts;
    return ticketWork.decide(id, by, async (): Promise<TicketResult> => {
      const read = await this.#context.orders.read(email, ref);
      if (!read.ok) return read;
      // Taken after the wait, in which the customer may have verified.
      const found = tickets.get(id);
      if (!found.ok) return found;
      const { customer, recommendedAction } = found.value.handoff;
      if (recommendedAction.action) return fail("conflict", "This ticket's recommended action already has an order.");
      if (customer && customer.email !== email) return fail("conflict", "This order is not the verified customer's.");
      if (!customer && !identityCheck) {
        const message = "Say how you checked who is asking";
        return fail("invalid_input", `identityCheck: ${message}`, { issues: [{ path: "identityCheck", message }] });
      }
      const { source, id: orderId, number } = read.value.order;
      const handoff: Handoff = {
        ...found.value.handoff,
        orderId: number,
        order: { source, id: orderId, number },
        ...amountOfOrder(read.value.order, ledger.books(read.value.order).remaining),
        ...(!customer && identityCheck && { identityCheck: { email, staffName: by.name, note: identityCheck } }),
      };
      return this.#context.platform.transaction(() => {
        audit.record(by, "ticket.order_attached", id, { orderId: number, email, identityCheck: identityCheck ?? null });
        if (found.value.conversationId) noteAddress(this.#context, found.value.conversationId, email);
        return ok(tickets.record(found.value, { type: "order_attached", by, text: `#${number}`, set: { handoff } }));
      });
    });
  }

  /** The chat's customer has verified. An order that staff attached for another address comes off the ticket. */
  identify(id: string, owner: Pick<Handoff, "customerId" | "customer">): void {
    const found = this.#parts.tickets.get(id);
    if (!found.ok || found.value.handoff.customer || found.value.entryId || found.value.status === "resolved") return;
    if (!mayBeNamed(found.value, owner.customer?.email)) return;
    const { identityCheck, ...earlier } = found.value.handoff;
    const isAnothers = identityCheck && identityCheck.email !== owner.customer?.email;
    const handoff = { ...earlier, ...owner, ...(isAnothers && { order: null, orderId: null, ...NO_AMOUNT }) };
    this.#parts.tickets.record(found.value, { type: "verified", by: null, set: { handoff } });
  }

  #tell({ conversationId }: Ticket, update: ShopUpdate): void {
    if (conversationId !== null) this.#parts.outbox.enqueueUpdate(conversationId, update);
  }
}
