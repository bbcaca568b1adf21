import type { Action, ActionKind } from "../../../schema/domain/action.ts";
import type { StoredEvent } from "../../../schema/domain/events.ts";
import type { OrderStatus } from "../../../schema/domain/order.ts";
import { orderIdOf } from "../../../schema/domain/own-actions/account.ts";
import type { CustomerRequest } from "../../../schema/domain/request.ts";
import type { Assertion } from "../../../schema/stored/conversation-state.ts";
import { ALL_KINDS, endsAs, movesValue, namedLines, paysBack, TRAITS } from "../../actions/traits.ts";
import type { ChatContext } from "../chat-context.ts";
import { historyOf, labelOf } from "../context/history-facts.ts";
import { remediesOn } from "../proposals/offers.ts";
import { findProposal, openProposals } from "../proposals/proposals.ts";
import { currentTurn } from "../turn/turn.ts";

/** `backed`: the rows bear the assertion out, or may yet. The others are false. */
export type Support = "backed" | "awaits_confirm" | "awaits_staff" | "not_done";

/** Something that an assertion may be about: a request, a card, or what the shop has done itself. */
export interface Subject {
  orderId: string | null;
  items: string[];
  support: Support;
  label?: string;
  /** The customer's tap on it is what this turn answers. */
  isTapped?: boolean;
}

const KINDS: Record<Assertion, ActionKind[]> = {
  // A cancellation pays back what remains, and a return ends in a refund.
  claimed_refund: ALL_KINDS.filter(paysBack),
  claimed_change: ALL_KINDS.filter((kind) => TRAITS[kind].pays !== "exact" || TRAITS[kind].changesParcel),
  claimed_transfer: ALL_KINDS,
};

const SHOP_STATUSES: Record<Assertion, OrderStatus[]> = {
  claimed_refund: ["refunded"],
  claimed_change: ["cancelled", "returned"],
  claimed_transfer: [],
};

function supportOfRequest(assertion: Assertion, { state, next, kind, receivedAt }: CustomerRequest): Support {
  if (assertion === "claimed_transfer") return state === "with_staff" ? "backed" : "not_done";
  if (assertion === "claimed_change" && TRAITS[kind].pays === "on_arrival" && receivedAt && next) return "backed";
  if (state === "with_staff") return "awaits_staff";
  if (assertion === "claimed_refund" && (next === "customer_sends_items" || next === "refund_follows"))
    return "awaits_staff";
  return state === "done" || state === "under_way" ? "backed" : "not_done";
}

export function sinceLastTurn(events: StoredEvent[]): StoredEvent[] {
  return events.slice(events.findLastIndex(({ type }) => type === "turn_ended") + 1);
}

function tappedIn(events: StoredEvent[]): string[] {
  return sinceLastTurn(events).flatMap((event) =>
    event.type === "proposal_closed" && event.state === "confirmed" ? event.proposalId : [],
  );
}

/** The latest first. */
export function subjectsFor(chat: ChatContext, assertion: Assertion, events: StoredEvent[]): Subject[] {
  const fits = (subject: Pick<Action, "kind" | "settlesAs" | "amount">): boolean =>
    KINDS[assertion].includes(endsAs(subject)) || (TRAITS[subject.kind].pays === "quoted" && movesValue(subject));
  const namesOf = (lines: { name: string }[]): string[] => lines.map(({ name }) => name);
  const { facts, customer } = chat.state;
  const tapped = tappedIn(events).flatMap((id) => findProposal(chat, id)?.assessment.action ?? []);
  const tappedLate = tappedIn(events.filter(({ seq }) => seq > currentTurn(chat).lastSeqAtStart))
    .flatMap((id) => findProposal(chat, id)?.assessment ?? [])
    .map(({ action, decision }) => {
      // Confirm was tapped during this turn, so the Shop's record of it is newer than the one at hand.
      const isReviewed = decision.outcome === "review";
      const support: Support = isReviewed === (assertion === "claimed_transfer") ? "backed" : "awaits_staff";
      return { action, support, isTapped: true };
    });
  const cards = openProposals(chat)
    .flatMap(({ assessment }) => remediesOn(assessment))
    .map(({ action }) => ({
      action,
      support: "awaits_confirm" as const,
    }));
  const quotes = facts.assessments.flatMap(({ action }) => (action ? { action, support: "not_done" as const } : []));
  const inChat = [...tappedLate, ...cards, ...(customer ? quotes.reverse() : [])]
    .filter(({ action }) => fits(action))
    .map(
      ({ action, ...rest }): Subject => ({
        orderId: orderIdOf(action.order),
        items: namesOf(namedLines(action)),
        ...rest,
      }),
    );

  const stored = (historyOf(chat)?.requests ?? []).flatMap((request, index): Subject[] => {
    const { orderId, kind, lines } = request;
    const isTapped = tapped.some(
      (action) =>
        orderIdOf(action.order) === orderId &&
        action.kind === kind &&
        action.actionId === request.actionId &&
        namedLines(action)[0]?.id === lines[0]?.id,
    );
    const support = supportOfRequest(assertion, request);
    return fits(request) ? [{ orderId, items: namesOf(lines), support, label: labelOf(index), isTapped }] : [];
  });
  return [...inChat, ...stored, ...(customer ? doneByTheShop(chat, assertion) : [])];
}

function doneByTheShop({ state: { facts } }: ChatContext, assertion: Assertion): Subject[] {
  return facts.orders
    .filter(({ status }) => SHOP_STATUSES[assertion].includes(status))
    .map(({ number }) => {
      const items = facts.focus?.number === number ? facts.focus.lines.map(({ name }) => name) : [];
      return { orderId: number, items, support: "backed" };
    });
}
