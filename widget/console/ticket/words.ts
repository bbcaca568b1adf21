import type { TicketDetail } from "../../../schema/api/staff.ts";
import type { Action, ActionKind, Deduction } from "../../../schema/domain/action.ts";
import { formatMoney, type Money } from "../../../schema/domain/currency.ts";
import type { Offer } from "../../../schema/domain/events.ts";
import type { LedgerEntry, ReturnState } from "../../../schema/domain/ledger.ts";
import type { WriteStatus } from "../../../schema/domain/order.ts";
import { isAccount, onOrder } from "../../../schema/domain/own-actions/account.ts";
import type { Ticket } from "../../../schema/domain/ticket.ts";
import { TRAITS } from "../../../server/actions/traits.ts";
import { kindOf, type TicketKind } from "../../../server/rules/tickets/kind.ts";
import { humanize } from "../core/words.ts";
import type { Tone } from "../ui/badge.tsx";

export const TICKET_KINDS: Record<TicketKind, string> = {
  customer_request: "Asked for a person",
  needs_approval: "Needs approval",
  policy_gap: "Not covered by the policy",
  verification_failed: "Could not verify",
  source_failure: "Order system failed",
  no_progress: "Agent was stuck",
  sensitive: "Sensitive",
  takeover: "Taken over by staff",
  draft: "Draft reply",
  mail: "Mail for staff",
};

export function reasonName(ticket: Ticket): string {
  return ticket.handoff.inQueue ? "Waiting for a person" : TICKET_KINDS[kindOf(ticket)];
}

export function isDecided({ status, entryId }: Ticket): boolean {
  return status === "resolved" || entryId !== null;
}

export const WRITE_STATUSES: Record<WriteStatus, { text: string; tone: Tone }> = {
  succeeded: { text: "went through", tone: "success" },
  pending: { text: "is pending at the order system", tone: "info" },
  unknown: { text: "was sent, and it is not yet known whether it went through", tone: "warning" },
  failed: { text: "failed", tone: "danger" },
};

const RETURN_STATES: Record<ReturnState, { text: string; tone: Tone }> = {
  open: { text: "Open", tone: "info" },
  received: { text: "Refund due", tone: "warning" },
  refunded: { text: "Refunded", tone: "success" },
  cancelled: { text: "Cancelled", tone: "neutral" },
};

// Once a parcel has come, a state is named for what the return ends in.
const FOR_MONEY: Partial<Record<ReturnState, string>> = { open: "Part received", cancelled: "Refund declined" };
const FOR_CREDIT = { ...FOR_MONEY, received: "Credit due", refunded: "Credited", cancelled: "Credit declined" };
const FOR_GOODS = { ...FOR_MONEY, received: "Received", refunded: "New items sent", cancelled: "Declined" };

/** A return's own write only opens it, so it goes by how far it has got since. */
export function entryState(entry: LedgerEntry): { text: string; tone: Tone } {
  const { kind, settlesAs, status, returnState, arrivals } = entry;
  if (!returnState) return { text: humanize(status), tone: WRITE_STATUSES[status].tone };
  const { sendsGoods, pays } = TRAITS[arrivals.findLast(({ paid }) => paid)?.paid?.kind ?? settlesAs ?? kind];
  const named = sendsGoods ? FOR_GOODS : pays === "credit" ? FOR_CREDIT : FOR_MONEY;
  const { text, tone } = RETURN_STATES[returnState];
  return { text: (arrivals.length > 0 && named[returnState]) || text, tone };
}

export function isUnsettled({ status }: LedgerEntry): boolean {
  return status === "pending" || status === "unknown";
}

export function moneyOrUnknown(amount: Money | null): string {
  return amount ? formatMoney(amount) : "Unknown";
}

export function ticketHref(id: string): string {
  return `/console/tickets/${encodeURIComponent(id)}`;
}

export function strangerName(byMail: boolean): string {
  return byMail ? "Unverified sender" : "Unverified visitor";
}

export function customerName({ handoff: { customer, identityCheck }, conversationId, mail }: Ticket): string {
  if (customer) return customer.name ?? customer.email;
  return conversationId === null && !identityCheck ? "No customer" : strangerName(mail !== null);
}

/** A ticket that was opened for a draft can outlast it. */
export function holdsDraft({ status, activity }: TicketDetail): boolean {
  const turns = ["drafted", "draft_sent", "draft_discarded", "replied", "resolved", "handed_back"];
  return status !== "resolved" && activity.findLast(({ type }) => turns.includes(type))?.type === "drafted";
}

export function kindName(kind: ActionKind): string {
  return humanize(TRAITS[kind].words.noun);
}

type Named = Pick<LedgerEntry, "kind" | "own" | "partRefund" | "settlesAs">;

/** As `kindName`, but it tells staff's part refund from a drop in price, and says what a return ends in. */
export function remedyName({ kind, own, partRefund, settlesAs }: Named): string {
  if (own) return `“${own.title}”`;
  if (partRefund) return TRAITS[kind].words.remedy ?? kindName(kind);
  return settlesAs && settlesAs !== kind ? `${kindName(kind)} for ${TRAITS[settlesAs].words.noun}` : kindName(kind);
}

/** "Refund of $20.00 on order #1001". */
export function actionNoun(named: Named & Pick<LedgerEntry, "amount" | "orderId">): string {
  const { kind, amount, orderId } = named;
  const isExact = TRAITS[kind].pays === "exact" || TRAITS[kind].pays === "credit";
  const money = amount && (isExact ? ` of ${formatMoney(amount)}` : ` (${formatMoney(amount)})`);
  return `${remedyName(named)}${money ?? ""}${onOrder(orderId, "#")}`;
}

/** One of a card's choices: "store credit of $22.00 (needs review)". */
export function optionNoun(offer: Offer): string {
  const money = offer.amount ? ` of ${formatMoney(offer.amount)}` : "";
  return `${remedyName(offer).toLowerCase()}${money}${offer.needsReview ? " (needs review)" : ""}`;
}

const DEDUCTIONS: Record<Deduction["type"], string> = {
  restocking_fee: "restocking fee",
  return_postage: "return postage",
};

/** "after $6.00 return postage, with $3.40 bonus", or nothing. */
export function termsOf({ deductions = [], bonus }: Pick<Action, "deductions" | "bonus">): string {
  const taken = deductions.map(({ type, amount }) => `${formatMoney(amount)} ${DEDUCTIONS[type]}`).join(" and ");
  return [taken && `after ${taken}`, bonus?.minor && `with ${formatMoney(bonus)} bonus`].filter(Boolean).join(", ");
}

/** What approving does, with its money, as a button's label. */
export function approvalLabel({ kind, own, amount, order, settlesAs }: Action): string {
  const money = amount?.minor ? formatMoney({ ...amount, minor: Math.abs(amount.minor) }) : null;
  const ending = settlesAs && settlesAs !== kind ? `, for ${TRAITS[settlesAs].words.noun}` : "";
  const where = isAccount(order) ? "" : `order #${order.number}`;
  const what = TRAITS[kind].words.approve(where, money, (amount?.minor ?? 0) > 0);
  return `Approve: ${own ? `${own.title} ${what}`.trim() : what}${ending}`;
}
