import type { VNode } from "preact";
import type { MailProof } from "../../../schema/domain/mail/inbound-mail.ts";
import type { Ticket } from "../../../schema/domain/ticket.ts";
import { Badge } from "../ui/badge.tsx";
import { PROOFS } from "./words.ts";

export function MailBadge(): VNode {
  return <Badge icon="mail">Mail</Badge>;
}

export function ProofBadge({ proof }: { proof: MailProof }): VNode {
  const { label, tone } = PROOFS[proof];
  return (
    <Badge tone={tone} icon={proof === "passed" ? "shield" : "alert"}>
      {label}
    </Badge>
  );
}

/** How far the least proved of a ticket's mails is proved. */
export function SenderFact({ ticket: { mail, handoff } }: { ticket: Ticket }): VNode | null {
  if (!mail) return null;
  const isInboxProved = mail.proof === "unproved" && handoff.customer?.email === mail.address;
  return (
    <div>
      <h2 class="eyebrow">By mail</h2>
      <p class="row wrap-anywhere">
        <bdi>{mail.address ?? "No address to answer"}</bdi>
        <ProofBadge proof={mail.proof} />
      </p>
      <p class="muted small">
        {isInboxProved
          ? "The customer has proved that they read this inbox, but not that they wrote each mail. The conversation marks each one."
          : PROOFS[mail.proof].meaning}
      </p>
    </div>
  );
}
