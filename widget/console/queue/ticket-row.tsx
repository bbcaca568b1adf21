import type { VNode } from "preact";
import type { QueuedTicket } from "../../../schema/api/queue.ts";
import type { Handoff } from "../../../schema/domain/handoff-fields.ts";
import { amountWords } from "../../../schema/domain/ticket-amount.ts";
import "../mail/mail.css";
import { MailBadge, ProofBadge } from "../mail/marks.tsx";
import { PROOFS } from "../mail/words.ts";
import { PriorityBadge, StatusBadge } from "../ticket/badges.tsx";
import { ContactLine } from "../ticket/contact-line.tsx";
import { customerName, isDecided, reasonName } from "../ticket/words.ts";
import { Age, Due } from "../ui/age.tsx";
import { Badge } from "../ui/badge.tsx";

/** Every draft has the same root cause, so the customer's words tell them apart. */
function gistOf({ draft, evidence, rootCause }: Handoff): string {
  return (draft && evidence.findLast(({ kind }) => kind === "message")?.text) || rootCause;
}

/** Who has it, or why it waits, or how it ended. */
function Standing({ ticket }: { ticket: QueuedTicket }): VNode {
  if (ticket.status === "open") return <Badge>{reasonName(ticket)}</Badge>;
  return <StatusBadge ticket={ticket} />;
}

export function TicketRow({ ticket, href, current }: { ticket: QueuedTicket; href: string; current: boolean }): VNode {
  const { handoff, contactEmail, mail } = ticket;
  const amount = amountWords(handoff, isDecided(ticket));
  return (
    <li>
      <a class="stack ticket-row" href={href} aria-current={current || undefined}>
        <span class="ticket-row-top">
          <strong class="truncate">{customerName(ticket)}</strong>
          <Age at={(ticket.status !== "resolved" && ticket.waitingSince) || ticket.createdAt} />
        </span>
        <ContactLine email={contactEmail ?? (handoff.customer ? null : (mail?.address ?? null))} />
        {mail?.subject && (
          <span class="mail-subject truncate">
            <bdi>{mail.subject}</bdi>
          </span>
        )}
        <span class="excerpt" dir="auto">
          {ticket.news ?? gistOf(handoff)}
        </span>
        {amount && (
          <span class="muted small">
            {handoff.amountIs === "order_value" ? amount.figure : <strong>{amount.figure}</strong>}{" "}
            {[amount.meaning, amount.shipping].filter(Boolean).join(", ")}
          </span>
        )}
        <span class="row">
          <PriorityBadge ticket={ticket} />
          <Standing ticket={ticket} />
          {mail && <MailBadge />}
          {mail && PROOFS[mail.proof].tone === "danger" && <ProofBadge proof={mail.proof} />}
          {ticket.dueAt && <Due at={ticket.dueAt} />}
        </span>
      </a>
    </li>
  );
}
