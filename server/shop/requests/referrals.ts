import { and, eq, ne } from "drizzle-orm";
import type { TicketDetail } from "../../../schema/api/staff.ts";
import type { Action } from "../../../schema/domain/action.ts";
import type { Assessment } from "../../../schema/domain/decision.ts";
import type { Evidence, Handoff } from "../../../schema/domain/handoff-fields.ts";
import type { Matter } from "../../../schema/stored/complaint.ts";
import { tickets } from "../../../schema/tables/shop/tickets.ts";
import type { Addition, Referral, Requester } from "../../ports/shop-api.ts";
import { covers } from "../../rules/continuation.ts";
import { isSameMatter } from "../../rules/photos/complaints.ts";
import { isSameQuote, requestOf } from "../../rules/request.ts";
import { ticketBehind, ticketWithMatter } from "../../rules/tickets/same-matter.ts";
import { whyReview } from "../../rules/tickets/why-review.ts";
import type { ShopContext } from "../context.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { openTicketsFor } from "../tickets/open-tickets.ts";
import type { Tickets } from "../tickets/tickets.ts";
import { isOvertaken } from "./intake.ts";
import { joinTicket, raiseForChargeback } from "./joining.ts";
import type { Progress } from "./progress.ts";
import { restate, takeOnRequest } from "./request-tickets.ts";
import { continueOrBegin, followedBy, requestById, type Stage, updateRequest, waitingOn, withChats } from "./rows.ts";

function withoutAction(handoff: Handoff, summary: string): Handoff {
  return { ...handoff, recommendedAction: { type: "reply", summary, action: null } };
}

/** Takes what chats pass to staff, so that one request has one ticket on which it is decided. */
export class Referrals {
  readonly #context: ShopContext;
  readonly #tickets: Tickets;
  readonly #progress: Progress;
  readonly #ledger: Ledger;

  constructor(context: ShopContext, parts: { tickets: Tickets; progress: Progress; ledger: Ledger }) {
    this.#context = context;
    this.#tickets = parts.tickets;
    this.#progress = parts.progress;
    this.#ledger = parts.ledger;
  }

  /** Gives the ticket that has it now, or null when a confirmed proposal has had its remedy meanwhile. */
  refer(referral: Referral): string | null {
    return this.#context.platform.transaction(() => {
      const known = this.#tickets.get(referral.id);
      if (known.ok && !referral.again) return referral.id;
      // A ticket makes at most one entry, so a decided one cannot be used again.
      if (known.ok && known.value.entryId) return this.refer({ ...referral, id: `${referral.id}+` });
      const { action } = referral.handoff.recommendedAction;
      if (referral.confirmed && action) return this.#raised(this.#review(referral, action), referral);
      const joined = known.ok ? null : this.#join(referral);
      if (joined) return this.#raised(joined, referral);
      this.#handOff(referral, known.ok ? known.value : null);
      return referral.id;
    });
  }

  /** The customer no longer waits for a person. What they confirmed, and a matter that staff had before, still wait. */
  withdraw(id: string): void {
    const { db, transaction } = this.#context.platform;
    const found = this.#tickets.get(id);
    if (!found.ok || found.value.status === "resolved") return;
    const request = requestById(db, found.value.requestId);
    const { inQueue, ...handoff } = found.value.handoff;
    if (handoff.aside) {
      if (inQueue) this.#tickets.record(found.value, { type: "withdrawn", by: null, set: { handoff } });
      return;
    }
    const staysOpen = request?.confirmed && request.ticketId === id;
    transaction(() => {
      if (!staysOpen) this.#progress.end(found.value, { by: null });
      this.#tickets.record(found.value, { type: "withdrawn", by: null, set: staysOpen ? {} : { status: "resolved" } });
    });
  }

  /** Puts a chat's new evidence on its tickets, and on those of the requests that it follows or has asked about. */
  add({ conversationId, email, about, evidence }: Addition): void {
    const { db, transaction } = this.#context.platform;
    transaction(() => {
      for (const request of about ? waitingOn(db, about.order, about) : []) {
        updateRequest(this.#context, request, { chats: withChats(request.chats, [conversationId]) });
      }
      const own = and(eq(tickets.conversationId, conversationId), ne(tickets.status, "resolved"));
      const open = db.select({ ticketId: tickets.id, id: tickets.requestId }).from(tickets).where(own).all();
      const shared = openTicketsFor(db, conversationId, email)
        .filter(({ handoff }) => handoff.otherChats?.includes(conversationId))
        .map(({ id, requestId }) => ({ ticketId: id, id: requestId }));
      const concerned = [...open, ...shared, ...followedBy(db, conversationId, email)].filter(({ id }) => {
        const request = requestById(db, id);
        return !about || !request || isSameMatter(about, request.action);
      });
      for (const id of new Set(concerned.map(({ ticketId }) => ticketId ?? ""))) this.#addEvidence(id, evidence);
    });
  }

  /** Raises the tickets that this chat has opened, joined or asked about. */
  noteChargeback(conversationId: string, email: string | null): void {
    const { db, transaction } = this.#context.platform;
    transaction(() => {
      const followed = followedBy(db, conversationId, email).map(({ ticketId }) => ticketId);
      for (const { id, conversationId: chat, handoff } of openTicketsFor(db, conversationId, email)) {
        if (chat === conversationId || handoff.otherChats?.includes(conversationId) || followed.includes(id)) {
          this.#raise(id);
        }
      }
    });
  }

  #raise(ticketId: string): void {
    const found = this.#tickets.get(ticketId);
    if (found.ok) raiseForChargeback(this.#tickets, found.value);
  }

  #raised(ticketId: string | null, { handoff }: Referral): string | null {
    if (ticketId && handoff.chargeback) this.#raise(ticketId);
    return ticketId;
  }

  /** Gives the open ticket that had the matter already, and now has this handoff too. */
  #join(referral: Referral): string | null {
    const { db } = this.#context.platform;
    const { conversationId, handoff } = referral;
    const { action } = handoff.recommendedAction;
    const open = openTicketsFor(db, conversationId, handoff.customer?.email ?? null);
    const waiting = action ? waitingOn(db, action.order, action) : [];
    if (action && handoff.aside && waiting.length === 0 && this.#disputeOver(referral)) {
      return this.#review(referral, action);
    }
    const holder = open.find(({ id }) => id === waiting[0]?.ticketId);
    // A priced request has a ticket of its own, since a ticket makes at most one entry.
    const same = action
      ? holder && ticketWithMatter(open, { ...referral, sameAs: holder.number })
      : ticketWithMatter(open, referral);
    if (!same) return null;
    // What the customer has confirmed, only another Confirm can change.
    const amends = action && handoff.aside && waiting.every(({ confirmed }) => !confirmed);
    if (amends) this.#review(referral, action);
    const found = this.#tickets.get(same.id);
    if (!found.ok) return null;
    const isSameRequest = action && handoff.aside;
    const rootCause = isSameRequest ? found.value.handoff.rootCause : handoff.rootCause;
    joinTicket(this.#context, this.#tickets, found.value, { ...referral, handoff: { ...handoff, rootCause } });
    return same.id;
  }

  /** Pays nothing: a request that the policy now allows is put to its customer again. */
  async reconsider(requester: Requester, about: Matter): Promise<Assessment[]> {
    const { platform, orders } = this.#context;
    const { email } = requester.customer;
    const freed: Assessment[] = [];
    for (const { action, ticketId, confirmed } of followedBy(platform.db, requester.conversationId, email)) {
      if (!isSameMatter(about, action)) continue;
      const ticket = this.#tickets.get(ticketId ?? "");
      const ask = requestOf(action);
      if (!confirmed || !ask || !ticket.ok || ticket.value.handoff.reason !== "needs_approval") continue;
      const read = await orders.read(email, action.order);
      const assessed = read.ok ? await this.#ledger.asks.assess(requester, read.value.order, ask) : read;
      if (!assessed.ok || !assessed.value.action || !isSameQuote(action, assessed.value.action)) continue;
      this.#noteDecision(ticket.value.id, assessed.value);
      if (assessed.value.decision.outcome !== "review") freed.push(assessed.value);
    }
    return freed;
  }

  #noteDecision(ticketId: string, { decision, caseId }: Assessment): void {
    const found = this.#tickets.get(ticketId);
    if (!found.ok || found.value.status === "resolved") return;
    const { handoff } = found.value;
    if (handoff.evidence.some(({ kind, text }) => kind === "decision" && text.endsWith(decision.detail))) return;
    const text = `Decided again with the customer's photo: ${decision.detail}`;
    const rootCause = `${handoff.rootCause} ${text}`;
    const why = decision.outcome === "review" ? whyReview(decision) : undefined;
    this.#tickets.revise(
      found.value,
      { ...handoff, rootCause, whyReview: why, evidence: [{ kind: "decision", text, ref: caseId }] },
      text,
    );
  }

  #addEvidence(ticketId: string, evidence: Evidence[]): void {
    const found = this.#tickets.get(ticketId);
    if (!found.ok) return;
    const { handoff } = found.value;
    const added = evidence.filter(({ ref }) => !handoff.evidence.some((known) => known.ref === ref));
    if (added.length === 0) return;
    const text = added.some(({ kind }) => kind === "photo")
      ? "The customer sent a photo."
      : "The customer asked again.";
    this.#tickets.revise(found.value, { ...handoff, evidence: added }, text);
  }

  #review(referral: Referral, action: Action): string | null {
    const { db } = this.#context.platform;
    const { id, handoff, remedies } = referral;
    if (isOvertaken(db, action, remedies)) return null;
    const waiting = waitingOn(db, action.order, action);
    const held = this.#tickets.get(waiting[0]?.ticketId ?? "");
    if (!held.ok) {
      const dispute = this.#disputeOver(referral);
      const ticketId = dispute?.id ?? id;
      const { id: requestId } = continueOrBegin(this.#context, waiting, stageOf(referral, action, ticketId));
      if (dispute) takeOnRequest(this.#context, this.#tickets, dispute, { ...referral, requestId });
      else this.#tickets.open({ ...referral, requestId });
      return ticketId;
    }

    const ticket = held.value;
    if (!waiting.every((request) => covers(action, request.action))) {
      this.add({ ...addedBy(referral), about: action });
      return ticket.id;
    }
    const request = continueOrBegin(this.#context, waiting, stageOf(referral, action, ticket.id));
    const earlier = ticket.handoff.recommendedAction;
    const isSame = earlier.action !== null && isSameQuote(earlier.action, action);
    // A write that went half way still must not be sent again.
    const recommendedAction = earlier.action ? handoff.recommendedAction : earlier;
    const text = isSame ? "The customer asked again." : `The customer changed the request. It was: ${earlier.summary}`;
    restate(this.#tickets, ticket, { ...handoff, recommendedAction }, text);
    const note = `The customer made this part of the request on ticket ${ticket.number}.`;
    if (waiting.length > 1) this.#progress.closeTickets(request, note, null, (other) => other.id === ticket.id);
    return ticket.id;
  }

  #disputeOver(referral: Referral): TicketDetail | null {
    const { conversationId, handoff } = referral;
    const open = openTicketsFor(this.#context.platform.db, conversationId, handoff.customer?.email ?? null);
    const undecided = open.filter(({ requestId, entryId }) => !requestId && !entryId);
    const found = this.#tickets.get(ticketBehind(undecided, referral)?.id ?? "");
    return found.ok ? found.value : null;
  }

  /** `known` is the ticket that the customer withdrew before, which is used again so that staff are alerted once. */
  #handOff(referral: Referral, known: TicketDetail | null): void {
    const { db } = this.#context.platform;
    const stillWaits = requestById(db, known?.requestId ?? null)?.ticketId === referral.id;
    const handoff =
      known && stillWaits ? { ...known.handoff, evidence: referral.handoff.evidence } : this.#vet(referral);
    const { action } = handoff.recommendedAction;
    const request = action && !stillWaits && continueOrBegin(this.#context, [], stageOf(referral, action, referral.id));
    const requestId = request ? request.id : stillWaits ? (known?.requestId ?? null) : null;
    const text = referral.handoff.takeover ? referral.handoff.rootCause : "The customer asked for a person again.";
    if (known) this.#tickets.revise(known, handoff, text, { requestId });
    else this.#tickets.open({ ...referral, handoff, requestId });
  }

  /** A handoff gets no button for a request that has had its remedy, or that another ticket decides. */
  #vet(referral: Referral): Handoff {
    const { db } = this.#context.platform;
    const { handoff, remedies } = referral;
    const { action } = handoff.recommendedAction;
    if (!action) return handoff;
    if (isOvertaken(db, action, remedies)) {
      return withoutAction(handoff, "These items have had a remedy since the quote. Read the chat and reply.");
    }
    const other = this.#tickets.get(waitingOn(db, action.order, action)[0]?.ticketId ?? "");
    if (!other.ok) return handoff;
    this.add({ ...addedBy(referral), about: action });
    return withoutAction(handoff, `This request is decided on ticket ${other.value.number}. Read the chat and reply.`);
  }
}

function addedBy({ conversationId, handoff }: Referral): Omit<Addition, "about"> {
  const evidence = handoff.evidence.filter(({ kind }) => kind === "photo" || kind === "message");
  return { conversationId, email: handoff.customer?.email ?? null, evidence };
}

function stageOf({ conversationId, handoff, locale, confirmed }: Referral, action: Action, ticketId: string): Stage {
  return {
    action,
    customerEmail: handoff.customer?.email ?? "",
    state: "with_staff",
    confirmed: confirmed ?? false,
    ticketId,
    chats: [conversationId],
    unverifiedChat: null,
    locale: locale ?? "en",
  };
}
