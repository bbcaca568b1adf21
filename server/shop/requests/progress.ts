import type { TicketDetail } from "../../../schema/api/staff.ts";
import type { Action } from "../../../schema/domain/action.ts";
import type { Handoff } from "../../../schema/domain/handoff-fields.ts";
import type { Ticket } from "../../../schema/domain/ticket.ts";
import type { EntryRow } from "../../../schema/tables/shop/ledger.ts";
import type { RequestRow } from "../../../schema/tables/shop/requests.ts";
import { leftOut } from "../../rules/continuation.ts";
import { nextOwed, owedFor, type Payout } from "../../rules/returns/owed.ts";
import { say } from "../../texts/say.ts";
import type { ShopContext } from "../context.ts";
import { entryByKey, keyOfTicket } from "../ledger/entries.ts";
import { isUnfinishedReturn, isUnsettled } from "../ledger/schedule.ts";
import { declinedParcelMail } from "../returns/mail.ts";
import { endParcel } from "../returns/rows.ts";
import type { Tickets } from "../tickets/tickets.ts";
import type { RequestNews } from "./news.ts";
import { closeWithNote, noteOnOtherTickets, openTicketsOf, restate } from "./request-tickets.ts";
import { continueOrBegin, entriesOf, live, requestById, updateRequest } from "./rows.ts";
import { viewOf } from "./view.ts";

/** An entry has at most one ticket on each topic. */
type Topic = DecisionTopic | Chore | "unsettled" | "overdue" | "revived" | "restock";
type Chore = "label" | "left-open";
type DecisionTopic = "failed" | "received" | `parcel-${number}`;

/** Who ends a request without carrying it out: a member of staff, with their `reason` if they give one, or its customer. */
type Ending = { by: string; reason?: string } | { by: null; reason?: never };

/** Moves a request on as its entries do, and keeps its tickets in step. Each call joins the caller's transaction. */
export class Progress {
  readonly news: RequestNews;
  readonly #context: ShopContext;
  readonly #tickets: Tickets;

  constructor(context: ShopContext, parts: { tickets: Tickets; news: RequestNews }) {
    this.#context = context;
    this.#tickets = parts.tickets;
    this.news = parts.news;
  }

  of(entry: EntryRow): RequestRow {
    const request = requestById(this.#context.platform.db, entry.requestId);
    if (!request) throw new Error(`Ledger entry ${entry.id} has no request`);
    return request;
  }

  /** For an entry that has moved on and not failed. `note` tells staff why its tickets need no decision. */
  follow(entry: EntryRow, note: string, actor: string | null): RequestRow {
    const request = this.of(entry);
    const entries = entriesOf(this.#context.platform.db, request);
    // Staff have yet to decide on another parcel of the same return.
    if (request.state === "with_staff" && owing(entries)) return request;
    const state = stateAfter(entries);
    const watching = isUnsettled(entry) && entry.overdue ? ticketIdOf(entry, "unsettled") : null;
    // An approval closes its own ticket once it has the source's answer.
    const isSpared = ({ id, entryId }: TicketDetail): boolean => id === watching || (id === entry.ticketId && !entryId);
    this.closeTickets(request, note, actor, isSpared);
    return updateRequest(this.#context, request, { state, ticketId: watching });
  }

  /** Staff must decide. A ticket of the request that is still undecided is used again, so retries pile none up. */
  passToStaff(entry: EntryRow, topic: DecisionTopic, handoff: Handoff): void {
    const request = this.of(entry);
    const entries = entriesOf(this.#context.platform.db, request);
    if (live(entries).length > 0 && !owing(entries)) {
      this.#open(entry, topic, handoff, null);
      return;
    }
    const undecided = openTicketsOf(this.#tickets, request).find(({ id }) => this.#canDecide(id));
    if (undecided) restate(this.#tickets, undecided, handoff, handoff.rootCause);
    const ticketId = undecided?.id ?? this.#open(entry, topic, handoff, request.id);
    updateRequest(this.#context, request, { state: "with_staff", ticketId });
  }

  /** The request stays under way, and staff must find out what became of it. */
  watch(entry: EntryRow, topic: "unsettled" | "overdue", handoff: Handoff): void {
    const request = this.of(entry);
    updateRequest(this.#context, request, { ticketId: this.#open(entry, topic, handoff, request.id) });
  }

  warn(entry: EntryRow, topic: "revived" | "overdue" | "restock", handoff: Handoff): void {
    this.#open(entry, topic, handoff, null);
  }

  /** Asks staff for something once, however often it is called. True until they have resolved its ticket. */
  askOnce(entry: EntryRow, topic: Chore, handoff: Handoff): boolean {
    const earlier = this.#tickets.get(ticketIdOf(entry, topic));
    if (!earlier.ok) this.#open(entry, topic, handoff, null);
    return !earlier.ok || earlier.value.status !== "resolved";
  }

  /** What `askOnce` asked for is no longer needed. */
  callOff(entry: EntryRow, topic: Chore, note: string): void {
    const ticket = this.#tickets.get(ticketIdOf(entry, topic));
    if (!ticket.ok || ticket.value.status === "resolved" || ticket.value.activity.some(({ text }) => text === note))
      return;
    closeWithNote(this.#tickets, [ticket.value], note, null);
  }

  /** A ticket makes one entry, so a request that is to outlive its ticket's moves to a new one. */
  keepWaiting(request: RequestRow, { id, number, conversationId, handoff }: Ticket): void {
    const ticketId = `${id}-kept`;
    const text = `This request was on ticket ${number}, where staff gave something else and left it undecided.`;
    const { takeover: _takeover, ...earlier } = handoff;
    this.#tickets.open({
      id: ticketId,
      conversationId,
      handoff: { ...earlier, reason: "needs_approval", rootCause: `${text} ${handoff.rootCause}`, openConcerns: [] },
      locale: request.locale,
      requestId: request.id,
    });
    if (conversationId) this.news.tellChats({ chats: [conversationId] }, { type: "ticket_opened", ticketId });
    updateRequest(this.#context, request, { ticketId });
  }

  /** Ends the request that waits on this ticket, and tells its customer. False when none does. */
  end(ticket: TicketDetail, { by: actor, reason }: Ending): boolean {
    const { db } = this.#context.platform;
    const waiting = requestById(db, ticket.requestId);
    if (waiting?.state !== "with_staff" || waiting.ticketId !== ticket.id) return false;
    const owed = owing(entriesOf(db, waiting), ticket.handoff.recommendedAction.action?.parcel);
    if (owed) endParcel(this.#context, owed.goods, owed.payout.parcel, "declined");
    const rest = stateAfter(entriesOf(db, waiting));
    if (owed && rest !== "withdrawn") {
      const request = updateRequest(this.#context, waiting, { state: rest, ticketId: null });
      if (actor !== null) this.#tellOfDeclinedParcel(request, owed.payout, ticket, { by: actor, reason });
      return true;
    }
    const state = reason !== undefined || (actor !== null && waiting.confirmed) ? "declined" : "withdrawn";
    const request = updateRequest(this.#context, waiting, { state, ticketId: null });
    this.closeTickets(
      request,
      `The request was closed on ticket ${ticket.number}.`,
      actor,
      ({ id }) => id === ticket.id,
    );
    if (actor === null) {
      const chats = request.chats.filter((id) => id !== ticket.conversationId);
      this.news.tellChats({ chats }, { type: "request_closed", request: viewOf(db, request) });
      return true;
    }

    this.news.closeProposals(request.customerEmail, request.action, null);
    if (reason !== undefined) {
      const declined = { type: "declined", ticketId: ticket.id, staffName: actor, reason } as const;
      const chats = request.unverifiedChat ? [request.unverifiedChat] : [];
      this.news.tellChats({ chats }, { ...declined, noMail: request.chats.length > 0 });
      // A reason alone would not say which request it is about.
      this.news.tellChats(request, { ...declined, request: viewOf(db, request) });
      this.news.mailState(request, say(request.locale, "decision.declined", { explanation: reason }));
    } else {
      this.news.tellChats(request, { type: "request_closed", request: viewOf(db, request) });
      this.news.tellUnverified(request, "closed");
      this.news.mailState(request);
    }
    return true;
  }

  /** Staff have carried out something else than was confirmed. What they left out is declined, and its customer told. */
  declineRest(asked: RequestRow, done: Action): void {
    const action = leftOut(asked.action, done);
    if (!action) return;
    const { customerEmail, chats, unverifiedChat, locale } = asked;
    const stage = { action, customerEmail, chats, unverifiedChat, locale, confirmed: true, ticketId: null };
    const rest = continueOrBegin(this.#context, [], { ...stage, state: "declined" });
    this.news.tellChats(rest, { type: "request_closed", request: viewOf(this.#context.platform.db, rest) });
    this.news.mailState(rest);
  }

  closeTickets(
    request: RequestRow,
    text: string,
    actor: string | null,
    isSpared: (ticket: TicketDetail) => boolean,
  ): void {
    const open = openTicketsOf(this.#tickets, request).filter((ticket) => !isSpared(ticket));
    closeWithNote(this.#tickets, open, text, actor);
  }

  noteOnOtherTickets(entry: EntryRow, text: string): void {
    noteOnOtherTickets(this.#tickets, entry, text);
  }

  /** What staff would approve now, on the ticket that has the entry's request. */
  offered(entry: EntryRow): Action | null {
    const ticket = this.#tickets.get(this.of(entry).ticketId ?? "");
    return ticket.ok ? ticket.value.handoff.recommendedAction.action : null;
  }

  /** The rest of its return stands, so only a mail can say which items are meant. */
  #tellOfDeclinedParcel(request: RequestRow, payout: Payout, ticket: TicketDetail, { by, reason }: Ending): void {
    const why = reason === undefined ? [] : [say(request.locale, "decision.declined", { explanation: reason })];
    const { subject, text } = declinedParcelMail(request.locale, payout);
    this.news.mail(request, subject, [...text, ...why]);
    if (by === null || reason === undefined) return;
    this.news.tellChats(request, { type: "declined", ticketId: ticket.id, staffName: by, reason, noMail: true });
  }

  #canDecide(ticketId: string): boolean {
    return !entryByKey(this.#context.platform.db, keyOfTicket(ticketId));
  }

  #open(entry: EntryRow, topic: Topic, handoff: Handoff, requestId: string | null): string {
    const id = ticketIdOf(entry, topic);
    const { chats, unverifiedChat, locale } = this.of(entry);
    const chat = entry.conversationId ?? (entry.owner.customer ? chats.at(-1) : unverifiedChat) ?? null;
    // The shop's stock count and records are no business of the customer's.
    const conversationId = topic === "restock" || topic === "left-open" ? null : chat;
    const earlier = this.#tickets.get(id);
    if (!earlier.ok) {
      this.#tickets.open({ id, conversationId, handoff, locale, requestId });
      if (conversationId) this.news.tellChats({ chats: [conversationId] }, { type: "ticket_opened", ticketId: id });
    } else if (this.#canDecide(id)) {
      restate(this.#tickets, earlier.value, handoff, handoff.rootCause);
    } else {
      // A ticket makes at most one entry, so a decided one cannot be used again.
      return this.#open({ ...entry, id: `${entry.id}+` }, topic, handoff, requestId);
    }
    return id;
  }
}

/** The return among a request's entries that owes a parcel something, and what: for `parcel` first, if given. */
function owing(entries: EntryRow[], parcel?: number): { goods: EntryRow; payout: Payout } | null {
  const goods = entries.findLast(isUnfinishedReturn);
  const payout = goods && ((parcel && owedFor(goods, entries, parcel)) || nextOwed(goods, entries));
  return payout ? { goods, payout } : null;
}

/** Where a request stands that waits on no decision. */
function stateAfter(entries: EntryRow[]): RequestRow["state"] {
  const holding = live(entries);
  if (holding.some((held) => isUnsettled(held) || isUnfinishedReturn(held))) return "under_way";
  return holding.length > 0 ? "done" : "withdrawn";
}

function ticketIdOf({ id }: EntryRow, topic: Topic): string {
  return `${id}-${topic}`;
}
