import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { TicketActivity, TicketDetail } from "../../../schema/api/staff.ts";
import type { TicketContext } from "../../../schema/api/ticket-decisions.ts";
import type { Action, QuotedLine } from "../../../schema/domain/action.ts";
import { addressLines } from "../../../schema/domain/address-lines.ts";
import { formatMoney } from "../../../schema/domain/currency.ts";
import type { EventOf, StoredEvent } from "../../../schema/domain/events.ts";
import type { OwnWording } from "../../../schema/domain/own-actions/terms.ts";
import { valueText } from "../../../server/actions/custom/wording.ts";
import { namedLines } from "../../../server/actions/traits.ts";
import { lastAnswerOn } from "../../../server/rules/tickets/kind.ts";
import { REASONS } from "../core/words.ts";
import { Notice } from "../ui/states.tsx";
import { type Column, Table } from "../ui/table.tsx";
import { DecisionButtons } from "./decisions/decision-buttons.tsx";
import { DecisionDialog, type Opened } from "./decisions/decision-dialog.tsx";
import { standingOf, useSubmissionAbout } from "./state/refusals.ts";
import { actionNoun, holdsDraft, isDecided, termsOf, ticketHref, WRITE_STATUSES } from "./words.ts";

interface Props {
  ticket: TicketDetail;
  events: StoredEvent[];
  context: TicketContext | undefined;
}

const ENDINGS: TicketActivity["type"][] = ["approved", "declined", "resolved", "handed_back", "withdrawn", "settled"];

function columns(amountIs: string): Column<QuotedLine>[] {
  return [
    { header: "Item", cell: ({ name, variantName }) => (variantName ? `${name} → ${variantName}` : name) },
    { header: "Quantity", numeric: true, cell: ({ quantity }) => quantity },
    { header: amountIs, numeric: true, cell: ({ amount }) => formatMoney(amount) },
  ];
}

const VALUE_COLUMNS: Column<OwnWording["values"][number]>[] = [
  { header: "Input", cell: ({ label }) => label },
  { header: "Value", cell: (value) => valueText(value) },
];

function ActionDetails({ action }: { action: Action }): VNode {
  const { adjusted, amount, shipping, reason, condition, address } = action;
  const lines = namedLines(action);
  const terms = termsOf(action);
  const remarks = [
    action.own && `The card read: “${action.own.sentence}”`,
    reason && `Reason given: ${REASONS[reason].toLowerCase()}.`,
    condition && `Declared as ${condition}.`,
    shipping?.minor && `Includes ${formatMoney(shipping)} shipping.`,
    amount && terms && `Comes to ${formatMoney(amount)} ${terms}.`,
    address && `New address: ${addressLines(address).join(", ")}.`,
  ].filter(Boolean);
  return (
    <div class="small">
      {lines.length > 0 && (
        <Table label="Items" columns={columns(adjusted ? "Goes back" : "Paid")} rows={lines} rowKey={({ id }) => id} />
      )}
      {action.own && action.own.values.length > 0 && (
        <Table label="What is sent" columns={VALUE_COLUMNS} rows={action.own.values} rowKey={({ name }) => name} />
      )}
      <p class="muted">{remarks.join(" ")}</p>
    </div>
  );
}

/** An approval is not yet a payment: only the receipt, or without one the ledger, says how it ended. */
function Outcome({ ticket, events, context }: Props): VNode {
  const approver = ticket.activity.findLast(({ type }) => type === "approved")?.staffName;
  const entry = context?.entries.find(({ id }) => id === ticket.entryId);
  const receipt =
    events.findLast(
      (event): event is EventOf<"receipt"> => event.type === "receipt" && event.entryId === ticket.entryId,
    ) ?? entry;
  const status = receipt && WRITE_STATUSES[receipt.status];
  return (
    <Notice tone={status?.tone ?? "info"}>
      {ticket.decision === "changed" ? "Changed and approved" : "Approved"}
      {approver && ` by ${approver}`}.{" "}
      {receipt && `${actionNoun({ ...receipt, partRefund: entry?.partRefund })} ${status?.text}.`}
      {entry?.settledBy && entry.reference && ` Reference: ${entry.reference}.`}
    </Notice>
  );
}

/** Says so when the request has moved on without this ticket, or has changed since the ticket was opened. */
function RequestNotice({
  ticket: { id, request, entryId, revision, activity, status },
}: {
  ticket: TicketDetail;
}): VNode | null {
  if (request?.state === "with_staff" && request.ticketId !== id) {
    return (
      <Notice tone="info">
        <p>
          This request is now decided on <a href={ticketHref(request.ticketId ?? "")}>a newer ticket</a>.
        </p>
      </Notice>
    );
  }
  if (entryId) return null;
  if (request?.state === "declined" || request?.state === "withdrawn") {
    if (status === "resolved" && activity.findLast(({ type }) => ENDINGS.includes(type))?.type === "declined")
      return null;
    return (
      <Notice tone="info">
        This request was closed without being carried out.
        {status !== "resolved" && " It stays closed unless you carry it out now."}
      </Notice>
    );
  }
  const news = activity.findLast(({ type }) => type === "settled" || (type === "updated" && revision > 1));
  if (news?.type === "settled") return <Notice tone="info">{news.text}</Notice>;
  return news && status !== "resolved" ? <Notice tone="warning">{news.text}</Notice> : null;
}

/** What was recommended when the ticket opened, unless that cannot or must not be done. */
function adviceFor(ticket: TicketDetail): string {
  const { handoff } = ticket;
  if (ticket.mail?.address === null) return "Read the mail. It cannot be answered from here.";
  if (!handoff.draft || holdsDraft(ticket)) return handoff.recommendedAction.summary;
  if (lastAnswerOn(ticket)?.type === "draft_sent" && ticket.status === "resolved") return "None. The draft was sent.";
  return "The draft no longer waits. Read the conversation, and reply if need be.";
}

export function Recommendation({ ticket, events, context }: Props): VNode {
  const { action } = ticket.handoff.recommendedAction;
  const submission = useSubmissionAbout(standingOf(ticket));
  const [opened, setOpened] = useState<Opened | null>(null);
  const { error } = submission;
  const ending = ticket.activity.findLast(({ type }) => ENDINGS.includes(type));
  const isOpen = !isDecided(ticket);
  // A refusal gives way once the ticket itself says how things stand.
  const isExplained = !isOpen || context?.outdated || context?.overLimit || context?.remedied;
  return (
    <div class="stack recommendation">
      <div>
        <h2 class="eyebrow">Recommended action</h2>
        <p dir="auto">{adviceFor(ticket)}</p>
      </div>
      {action && <ActionDetails action={action} />}
      <RequestNotice ticket={ticket} />
      {isOpen &&
        context?.waiting.map((other) => (
          <Notice key={other.id} tone="info">
            <p>
              {actionNoun(other)} waits for a decision on <a href={ticketHref(other.ticketId ?? "")}>another ticket</a>.
            </p>
          </Notice>
        ))}
      {error.value && !isExplained && <Notice tone="warning">{error.value.message}</Notice>}
      {ticket.entryId && <Outcome ticket={ticket} events={events} context={context} />}
      {ending?.type === "declined" && ticket.status === "resolved" && (
        <Notice tone="info">
          Declined by {ending.staffName}: {ending.text}
        </Notice>
      )}
      {isOpen && (
        <DecisionButtons
          ticket={ticket}
          context={context}
          submission={submission}
          onOpen={(step) => setOpened({ step, shown: ticket, context })}
        />
      )}
      {opened && <DecisionDialog opened={opened} ticket={ticket} context={context} onClose={() => setOpened(null)} />}
    </div>
  );
}
