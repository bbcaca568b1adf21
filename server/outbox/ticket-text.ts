import type { Handoff } from "../../schema/domain/handoff-fields.ts";
import type { Ticket } from "../../schema/domain/ticket.ts";
import { amountWords } from "../../schema/domain/ticket-amount.ts";

export type Labelled = [label: string, text: string];

/** Holds nothing that a customer or a model wrote. */
export function headline({ number, handoff }: Ticket): string {
  const cause = handoff.draft ? "a draft to send" : handoff.reason.replaceAll("_", " ");
  const reason = handoff.takeover ? "taken over by staff" : cause;
  const pressing = [handoff.inQueue && ", waiting for a person", handoff.chargeback && ", chargeback threatened"];
  return `Ticket #${number}: ${reason}${pressing.filter(Boolean).join("")}${handoff.amount ? ` (${amountText(handoff)})` : ""}`;
}

function amountText(handoff: Handoff): string {
  const words = amountWords(handoff);
  return [[words?.figure, words?.meaning].join(" ").trim(), words?.shipping].filter(Boolean).join(", ");
}

export function facts(handoff: Handoff): Labelled[] {
  const { customer, customerId, order, orderId, priority } = handoff;
  return withText([
    ["Customer", customer ? [customer.name, customer.email].filter(Boolean).join(", ") : "Not verified"],
    ["Customer id", customerId ?? ""],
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
