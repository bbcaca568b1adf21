import type { StaffMember } from "../../../schema/api/staff.ts";
import type { Ruling, TicketContext } from "../../../schema/api/ticket-decisions.ts";
import type { Action, ActionRequest } from "../../../schema/domain/action.ts";
import { formatMoney } from "../../../schema/domain/currency.ts";
import { ownerEmailOf } from "../../../schema/domain/handoff-fields.ts";
import type { LedgerEntry } from "../../../schema/domain/ledger.ts";
import type { Order, OrderRef } from "../../../schema/domain/order.ts";
import { accountOf, isAccount, orderIdOf } from "../../../schema/domain/own-actions/account.ts";
import { isAnswered } from "../../../schema/domain/request.ts";
import type { Ticket } from "../../../schema/domain/ticket.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import type { EntryRow } from "../../../schema/tables/shop/ledger.ts";
import type { RequestRow } from "../../../schema/tables/shop/requests.ts";
import type { AssessFailure } from "../../ports/shop-api.ts";
import { overLimit } from "../../rules/approval-limit.ts";
import { requestOf } from "../../rules/request.ts";
import { nextOwed, owedFor } from "../../rules/returns/owed.ts";
import type { Audit } from "../audit/audit.ts";
import { refusalOf } from "../audit/refusals.ts";
import type { ShopContext } from "../context.ts";
import { readSubject } from "../own-actions/calls.ts";
import type { Pause } from "../pause/pause.ts";
import { traceToOriginal } from "../replacements/trace.ts";
import { answeredBy, outlives } from "../requests/deciding.ts";
import type { Progress } from "../requests/progress.ts";
import { entriesOf, isOutrun, requestById } from "../requests/rows.ts";
import type { Tickets } from "../tickets/tickets.ts";
import type { Assessor, NewEntry } from "./assessor.ts";
import { claimDoneElsewhere } from "./done-elsewhere.ts";
import { entriesOn, entryByKey, keyOfTicket, toEntry } from "./entries.ts";
import type { OrderQueue } from "./order-queue.ts";
import { enter } from "./payments.ts";
import type { Settlement } from "./settlement.ts";
import type { StaffQuotes } from "./staff-quotes.ts";

type ApprovalFailure = AssessFailure | "no_action" | "quote_changed" | "forbidden";
type Approval<Value> = Result<Value, ApprovalFailure>;
type Obstacles = Pick<TicketContext, "outdated" | "overLimit" | "remedied">;

const NO_ACTION = fail("no_action", "This ticket has no action to carry out.");
const PAUSED = fail("not_allowed", "Order changes are paused since a backup was restored. An owner can resume them.");
const ORDER_GONE = fail(
  "not_found",
  "The order is no longer under this customer's address, so Handrail cannot change it. Do it in the order system, then record it as done elsewhere.",
);

interface Parts {
  assessor: Assessor;
  quotes: StaffQuotes;
  settlement: Settlement;
  queue: OrderQueue;
  tickets: Tickets;
  progress: Progress;
  pause: Pause;
  audit: Audit;
}

interface Decided {
  ticket: Ticket;
  staff: StaffMember;
  ruling: Ruling;
  email: string;
  ref: OrderRef;
}

/** A return's payout is checked against its parcel, so it may ask for no units, as a price difference does. */
function askOf(action: Action): ActionRequest | null {
  return action.forReturn ? { kind: "refund", lines: [], reason: action.reason ?? "other" } : requestOf(action);
}

/** Carries out what staff order on a ticket. */
export class Approvals {
  readonly #context: ShopContext;
  readonly #parts: Parts;

  constructor(context: ShopContext, parts: Parts) {
    this.#context = context;
    this.#parts = parts;
  }

  /**
   * Carries out a ticket's recommended action, or the remedy that staff chose, once however often it is called. Staff
   * pass over the rules, the window and the caps, but never ownership, the balance or their own limit. The entry may
   * be `failed`, which opens a new ticket.
   */
  async execute(ticket: Ticket, staff: StaffMember, ruling: Ruling = {}): Promise<Approval<LedgerEntry>> {
    const ref = ticket.handoff.recommendedAction.action?.order ?? ticket.handoff.order;
    const email = ownerEmailOf(ticket.handoff);
    if (!ref || !email) return NO_ACTION;
    const decided = { ticket, staff, ruling, email, ref };
    return this.#parts.queue.run(ref, async () => {
      const earlier = entryByKey(this.#context.platform.db, keyOfTicket(ticket.id));
      if (earlier) return ok(toEntry(earlier));
      const made = await (ruling.reference ? this.#record(decided, ruling.reference) : this.#send(decided));
      if (made.ok) return ok(toEntry(made.value));
      // An outage is no refusal.
      if (made.error.code !== "source_unavailable") this.#auditRefusal(decided, made.error.message);
      return made;
    });
  }

  /** What would refuse this member's Approve, so that they hear it first. Null is an order that could not be read. */
  async obstacles(ticket: Ticket, staff: StaffMember, order: Order | null): Promise<Obstacles> {
    const { db } = this.#context.platform;
    const request = requestById(db, ticket.requestId);
    const owed = this.#owedOn(ticket, request);
    if (!owed || (request && isAnswered(request)) || ticket.entryId)
      return { outdated: null, overLimit: null, remedied: false };
    const { action } = ticket.handoff.recommendedAction;
    const subject = isAccount(owed.order) ? accountOf(owed.order.id) : order;
    return {
      outdated: subject && action && (await this.#whyOutdated(action, subject)),
      overLimit: overLimit(staff, owed, entriesOn(db, owed.order)),
      remedied: request ? isOutrun(db, request) : false,
    };
  }

  #auditRefusal({ ticket, staff, ruling, ref }: Decided, reason: string): void {
    const asked = ruling.remedy ?? ticket.handoff.recommendedAction.action;
    if (!asked) return;
    const { kind, amount = null } = asked;
    const details = {
      number: ticket.number,
      orderId: orderIdOf(ref),
      kind,
      amount: amount && formatMoney(amount),
      reason,
    };
    this.#parts.audit.record(staff, `ticket.${refusalOf(kind)}`, ticket.id, details);
  }

  async #whyOutdated(action: Action, order: Order): Promise<string | null> {
    const { assessor, quotes } = this.#parts;
    const ask = askOf(action);
    if (!ask) return null;
    const prepared = await assessor.prepare(order, ask);
    if (!prepared.ok) return prepared.error.code === "source_unavailable" ? null : prepared.error.message;
    const fresh = quotes.recommended(action, prepared.value);
    if (fresh.ok) return null;
    if (action.own) return fresh.error.message;
    const minor = assessor.balance(order).refundedElsewhere - action.refundedElsewhere;
    return minor > 0
      ? `The shop has itself paid back ${formatMoney({ minor, currency: order.currency })} since this was priced.`
      : "The order has changed since this was priced.";
  }

  async #send(decided: Decided): Promise<Approval<EntryRow>> {
    const { assessor, quotes, settlement, pause } = this.#parts;
    const { remedy } = decided.ruling;
    const { action } = decided.ticket.handoff.recommendedAction;
    const ask: ActionRequest | null = remedy ?? (action && askOf(action));
    if (!ask || (remedy && isAccount(decided.ref))) return NO_ACTION;
    const read = await readSubject(this.#context, decided.email, decided.ref);
    if (!read.ok) return read.error.code === "not_found" ? ORDER_GONE : read;
    const traced = await traceToOriginal(this.#context, { order: read.value.order, request: ask });
    if (!traced.ok) return traced;
    const { order, request } = traced.value;
    const prepared = await assessor.prepare(order, request);
    if (!prepared.ok) return prepared;
    const fresh = remedy
      ? quotes.changed(remedy, prepared.value)
      : action && quotes.recommended(action, prepared.value);
    if (!fresh?.ok) return fresh ?? NO_ACTION;
    if (pause.isOn()) return PAUSED;
    if (!quotes.isExecutable(order, fresh.value)) {
      return fail("not_allowed", `The source "${order.source}" cannot do this, so it must be done by hand.`);
    }
    const entered = this.#context.platform.transaction(() => this.#enter(decided, assessor.claim(order, fresh.value)));
    return entered.ok ? ok(await settlement.send(entered.value, order)) : entered;
  }

  async #record(decided: Decided, reference: string): Promise<Approval<EntryRow>> {
    const { ticket, staff, ruling, email, ref } = decided;
    const { db, transaction } = this.#context.platform;
    const request = requestById(db, ticket.requestId);
    const owed = this.#owedOn(ticket, request);
    const done = { email, ref, reference, owed, remedy: ruling.remedy, since: ticket.createdAt };
    const claim = await claimDoneElsewhere(this.#context, this.#parts, done);
    if (!claim) return NO_ACTION;
    if (!claim.ok) return claim;
    return transaction(() => {
      const entered = this.#enter(decided, claim.value);
      return entered.ok ? ok(this.#parts.settlement.markDone(entered.value, reference, staff)) : entered;
    });
  }

  /** Once a return's goods have come, what is left of it is their payout. */
  #owedOn(ticket: Ticket, request: RequestRow | undefined): Action | null {
    if (!request) return ticket.handoff.recommendedAction.action;
    const entries = entriesOf(this.#context.platform.db, request);
    // Staff may have declined the goods, and ordered something else since.
    const goods = entries.findLast(({ action }) => !action.forReturn);
    if (!goods?.arrivals.length) return request.action;
    const parcel = ticket.handoff.recommendedAction.action?.parcel;
    const declined = goods.arrivals.findLastIndex(({ end }) => end === "declined") + 1;
    return parcel ? owedFor(goods, entries, parcel) : (nextOwed(goods, entries) ?? owedFor(goods, entries, declined));
  }

  #enter({ ticket, staff, ruling }: Decided, claim: NewEntry): Approval<EntryRow> {
    const { tickets, progress } = this.#parts;
    const requests = answeredBy(this.#context.platform.db, tickets, ticket, claim.action, ruling.remedy !== undefined);
    if (!requests.ok) return requests;
    const { customerId, customer, identityCheck } = ticket.handoff;
    const kept = requests.value.find((request) =>
      outlives({ ...request, kind: request.action.kind }, ticket, ruling.remedy),
    );
    const answered = requests.value.filter((request) => request !== kept);
    const entered = enter(this.#context, claim, {
      key: keyOfTicket(ticket.id),
      owner: { customerId, customer, identityCheck },
      // A chat that has not proved who it is gets no receipt.
      conversationId: customer ? ticket.conversationId : null,
      unverifiedChat: customer ? null : ticket.conversationId,
      proposalId: null,
      ticketId: ticket.id,
      locale: requests.value[0]?.locale ?? tickets.localeOf(ticket),
      staff,
      requests: answered,
    });
    if (!entered.ok) return entered;
    const [own] = answered;
    if (kept) progress.keepWaiting(kept, ticket);
    if (own?.confirmed && !claim.action.forReturn) progress.declineRest(own, claim.action);
    return entered;
  }
}
