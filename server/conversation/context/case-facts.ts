import type { Action } from "../../../schema/domain/action.ts";
import type { Assessment } from "../../../schema/domain/decision.ts";
import type { Attempt } from "../../../schema/domain/handoff-fields.ts";
import type { LedgerEntry } from "../../../schema/domain/ledger.ts";
import type { Order, OrderRef } from "../../../schema/domain/order.ts";
import type { CaseFacts, OrderFact } from "../../../schema/stored/case-facts.ts";
import { ownMarksOf } from "../../actions/custom/wording.ts";
import { withEntry } from "../../rules/photos/complaints.ts";
import type { ChatContext } from "../chat-context.ts";
import { changeComplaints } from "../proposals/complaints.ts";
import { fitsInRow } from "../store/store.ts";

export const NO_FACTS: CaseFacts = {
  sourceCustomerId: null,
  orders: [],
  focus: null,
  assessments: [],
  entries: [],
  attempts: [],
};

const KEPT = { orders: 20, assessments: 8, attempts: 20 };

export function isSameOrder(a: OrderRef, b: OrderRef): boolean {
  return a.source === b.source && a.id === b.id;
}

function change({ store, state }: ChatContext, changes: Partial<CaseFacts>): void {
  store.update({ facts: { ...state.facts, ...changes } });
}

/** An order that was only listed gives its customer id and no more: it is not part of the case. */
export function noteOrders(chat: ChatContext, orders: Order[], inQuestion: boolean): void {
  const { facts } = chat.state;
  const sourceCustomerId = facts.sourceCustomerId ?? orders.find(({ customerId }) => customerId)?.customerId ?? null;
  change(chat, { sourceCustomerId });

  const order = inQuestion ? orders.at(-1) : undefined;
  if (!order) return;
  const { source, id, number, status, total, deliveredAt, conflicts } = order;
  const fact: OrderFact = { source, id, number, status, total, deliveredAt, conflicts, readAt: chat.platform.now() };
  const others = facts.orders.filter((known) => !isSameOrder(known, order));
  change(chat, { orders: [...others, fact].slice(-KEPT.orders), focus: fitsInRow(order) ? order : null });
}

function isSameKind(a: Action, b: Action): boolean {
  return a.kind === b.kind && a.actionId === b.actionId;
}

export function noteAssessment(chat: ChatContext, assessment: Assessment): void {
  const { action } = assessment;
  const others = chat.state.facts.assessments.filter(
    (known) =>
      known.action && !(action && isSameKind(known.action, action) && isSameOrder(known.action.order, action.order)),
  );
  change(chat, { assessments: [...others, assessment].slice(-KEPT.assessments) });
}

/** The request has been carried out, declined or passed to staff, so no later handoff may recommend it again. */
export function forgetAssessment(chat: ChatContext, caseId: string): void {
  change(chat, { assessments: chat.state.facts.assessments.filter((known) => known.caseId !== caseId) });
}

export function noteAttempt(chat: ChatContext, attempt: Attempt): void {
  change(chat, { attempts: [...chat.state.facts.attempts, attempt].slice(-KEPT.attempts) });
}

/** Shows the customer an entry's receipt, unless they have seen this state of it or a later one. */
export function noteEntry(chat: ChatContext, entry: LedgerEntry, code?: string): void {
  if (entry.customerEmail !== chat.state.ownerEmail) return;
  const { id, orderId, kind, amount, status, revision, proposalId, steps } = entry;
  const { entries } = chat.state.facts;
  const shown = entries.find((known) => known.id === id);
  const stepsRevision = steps?.revision ?? shown?.stepsRevision;
  const hasNewSteps = shown?.revision === revision && (stepsRevision ?? 1) > (shown.stepsRevision ?? 1);
  if (shown && shown.revision >= revision && !hasNewSteps) return;
  change(chat, {
    orders: chat.state.facts.orders.map((order) => (order.number === orderId ? { ...order, changed: true } : order)),
    entries: [
      ...entries.filter((known) => known !== shown),
      { id, orderId, kind, own: entry.own, amount, status, revision, stepsRevision },
    ],
  });
  if (!shown || shown.status === "failed") changeComplaints(chat, (photos) => withEntry(photos, entry));
  if (shown?.status !== status || hasNewSteps) {
    chat.store.append({
      type: "receipt",
      entryId: id,
      proposalId,
      kind,
      ...ownMarksOf(entry),
      orderId,
      amount,
      status,
      settlesAs: entry.settlesAs,
      code,
      ...(steps && { steps }),
    });
  }
}
