import type { VNode } from "preact";
import type { Ticket } from "../../../schema/domain/ticket.ts";
import { ticketHref } from "../ticket/words.ts";
import { Notice } from "../ui/states.tsx";

/** A draft is no part of its conversation until it is sent, so the mail would seem to have been passed over. */
export function DraftNotice({ ticket: { id, number } }: { ticket: Pick<Ticket, "id" | "number"> }): VNode {
  return (
    <Notice tone="info">
      <p>
        The agent's reply has not been sent. <a href={ticketHref(id)}>Read the draft on ticket {number}</a>.
      </p>
    </Notice>
  );
}
