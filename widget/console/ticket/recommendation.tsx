import type { VNode } from "preact";
import type { Action, QuotedLine } from "../../../schema/action.ts";
import { formatMoney } from "../../../schema/currency.ts";
import type { EventOf, StoredEvent } from "../../../schema/events.ts";
import type { TicketDetail } from "../../../schema/staff-api.ts";
import { addressLines } from "../../shared/format.ts";
import { api } from "../core/api.ts";
import { useSubmission } from "../core/submission.ts";
import { REASONS } from "../core/words.ts";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/states.tsx";
import { type Column, Table } from "../ui/table.tsx";
import { heldByOther } from "./badges.tsx";
import { actionNoun, approvalLabel, WRITE_STATUSES } from "./words.ts";

const COLUMNS: Column<QuotedLine>[] = [
  { header: "Item", cell: ({ name, variantName }) => (variantName ? `${name} → ${variantName}` : name) },
  { header: "Quantity", numeric: true, cell: ({ quantity }) => quantity },
  { header: "Paid", numeric: true, cell: ({ amount }) => formatMoney(amount) },
];

function ActionDetails({ action: { lines, shipping, reason, address } }: { action: Action }): VNode {
  const remarks = [
    reason && `Reason given: ${REASONS[reason].toLowerCase()}.`,
    shipping?.minor && `Includes ${formatMoney(shipping)} shipping.`,
    address && `New address: ${addressLines(address).join(", ")}.`,
  ].filter(Boolean);
  return (
    <div class="small">
      {lines.length > 0 && <Table label="Items" columns={COLUMNS} rows={lines} rowKey={({ id }) => id} />}
      <p class="muted">{remarks.join(" ")}</p>
    </div>
  );
}

/** An approval is not yet a payment: only the receipt says how it ended. */
function Outcome({ ticket, events }: { ticket: TicketDetail; events: StoredEvent[] }): VNode {
  const approver = ticket.activity.findLast(({ type }) => type === "approved")?.staffName;
  const receipt = events.findLast(
    (event): event is EventOf<"receipt"> => event.type === "receipt" && event.entryId === ticket.entryId,
  );
  const status = receipt && WRITE_STATUSES[receipt.status];
  return (
    <Notice tone={status?.tone ?? "info"}>
      Approved{approver && ` by ${approver}`}. {receipt && `${actionNoun(receipt)} ${status?.text}.`}
    </Notice>
  );
}

export function Recommendation({ ticket, events }: { ticket: TicketDetail; events: StoredEvent[] }): VNode {
  const { summary, action } = ticket.handoff.recommendedAction;
  const { busy, error, run } = useSubmission();
  return (
    <div class="stack recommendation">
      <div>
        <h2 class="eyebrow">Recommended action</h2>
        <p dir="auto">{summary}</p>
      </div>
      {action && <ActionDetails action={action} />}
      {error.value && <Notice tone="warning">{error.value.message}</Notice>}
      {ticket.entryId && <Outcome ticket={ticket} events={events} />}
      {action && !ticket.entryId && ticket.status !== "resolved" && (
        <Button
          variant="primary"
          icon="check"
          busy={busy.value}
          disabled={heldByOther(ticket)}
          onClick={() => run(() => api("POST", `/v1/tickets/${ticket.id}/approve`))}
        >
          {approvalLabel(action)}
        </Button>
      )}
    </div>
  );
}
