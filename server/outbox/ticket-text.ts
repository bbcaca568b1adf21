import type { Handoff } from "../../schema/domain/handoff-fields.ts";
import type { MailProof } from "../../schema/domain/mail/inbound-mail.ts";
import type { Ticket } from "../../schema/domain/ticket.ts";
import { amountWords } from "../../schema/domain/ticket-amount.ts";
import { kindOf, type TicketKind } from "../rules/tickets/kind.ts";

export type Labelled = [label: string, text: string];

const KINDS: Partial<Record<TicketKind, string>> = {
  draft: "a draft to send",
  takeover: "taken over by staff",
  mail: "mail for staff",
};

const PROOFS: Record<MailProof, string> = {
  passed: "sender proved",
  unproved: "sender not proved",
  failed: "may be forged",
  several_senders: "several senders",
};

/** Holds nothing that a customer or a model wrote. */
export function headline(ticket: Ticket, isBack = false): string {
  const { number, handoff } = ticket;
  if (isBack) return `Ticket #${number} is back in the queue`;
  const reason = KINDS[kindOf(ticket)] ?? handoff.reason.replaceAll("_", " ");
  const pressing = [
    ticket.mail?.proof === "failed" && `, ${PROOFS.failed}`,
    handoff.inQueue && ", waiting for a person",
    handoff.chargeback && ", chargeback threatened",
  ];
  return `Ticket #${number}: ${reason}${pressing.filter(Boolean).join("")}${handoff.amount ? ` (${amountText(handoff)})` : ""}`;
}

function amountText(handoff: Handoff): string {
  const words = amountWords(handoff);
  return [[words?.figure, words?.meaning].join(" ").trim(), words?.shipping].filter(Boolean).join(", ");
}

export function facts({ handoff, mail }: Ticket): Labelled[] {
  const { customer, customerId, order, orderId, priority } = handoff;
  return withText([
    ["Customer", customer ? [customer.name, customer.email].filter(Boolean).join(", ") : "Not verified"],
    ["Customer id", customerId ?? ""],
    ["By mail", mail ? `${mail.address ?? "No address to answer"} (${PROOFS[mail.proof]})` : ""],
    ["Subject", mail?.subject ?? ""],
    ["Order", order?.number ?? orderId ?? ""],
    ["Amount", amountText(handoff)],
    ["Priority", priority],
  ]);
}

export function findings({ rootCause, recommendedAction, openConcerns, evidence, attempted }: Handoff): Labelled[] {
  return withText([
    ["Root cause", rootCause],
    ["Recommended action", recommendedAction.summary],
    ["Open concerns", bullets(openConcerns)],
    ["Evidence", bullets(evidence.map(({ text }) => text))],
    ["Already tried", bullets(attempted.map(({ tool, outcome }) => `${tool}: ${outcome}`))],
  ]);
}

function bullets(lines: string[]): string {
  return lines.map((line) => `• ${line}`).join("\n");
}

function withText(parts: Labelled[]): Labelled[] {
  return parts.filter(([, text]) => text !== "");
}

/** At most `limit` UTF-16 units, never ending in half a character. */
export function clip(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}
