import type { VNode } from "preact";
import type { TicketDetail } from "../../../../schema/api/staff.ts";
import type { TicketContext } from "../../../../schema/api/ticket-decisions.ts";
import { canBeAnswered, holdsDoubtedMail } from "../../../../server/rules/tickets/kind.ts";
import { api } from "../../core/api.ts";
import type { Submission } from "../../core/submission.ts";
import { Button } from "../../ui/button.tsx";
import { Notice } from "../../ui/states.tsx";
import { heldByOther } from "../badges.tsx";
import { approvalLabel } from "../words.ts";
import type { Step } from "./decision-dialog.tsx";

interface Props {
  ticket: TicketDetail;
  /** Absent until the order has been read, and only then is it known whether Approve can work. */
  context: TicketContext | undefined;
  submission: Submission;
  onOpen: (step: Step) => void;
}

/** Not once the customer has left the queue, or staff have gone another way. */
function awaitsVerification({ handoff, activity }: TicketDetail): boolean {
  const turns = ["asked_to_verify", "order_attached", "withdrawn", "resolved", "handed_back", "declined"];
  return !handoff.customer && activity.findLast(({ type }) => turns.includes(type))?.type === "asked_to_verify";
}

/** Every way to decide an undecided ticket. Without a known owner, none of them pays. */
export function DecisionButtons({ ticket, context, submission: { busy, run }, onOpen }: Props): VNode | null {
  const { customer, order, recommendedAction } = ticket.handoff;
  const { action, type } = recommendedAction;
  const disabled = heldByOther(ticket);
  const hasChat = canBeAnswered(ticket);
  const { request, revision } = ticket;
  const path = `/v1/tickets/${ticket.id}` as const;
  const opener = (next: Step, label: string, primary = false): VNode => (
    <Button variant={primary ? "primary" : "secondary"} disabled={disabled} onClick={() => onOpen(next)}>
      {label}
    </Button>
  );
  const direct = { busy: busy.value, disabled };
  const isAnswered = request !== null && ["under_way", "done", "superseded"].includes(request.state);
  const isElsewhere = request?.state === "with_staff" && request.ticketId !== ticket.id;
  const isOwed = (action !== null || request !== null) && !isAnswered && !context?.remedied;
  const mayPay = isOwed && !context?.overLimit;
  const byHand = !action || context?.byHand || context?.orderGone;
  const canChange = context?.order && context.remedies.length > 0 && !(isOwed && request?.receivedAt);
  const afresh = canChange
    ? "Otherwise choose Change, which prices it afresh."
    : "Otherwise deal with it there, or decline it.";
  const otherwise = action?.own ? "Otherwise decline it, and tell the customer whether to ask again." : afresh;
  if (isElsewhere || (request?.state === "under_way" && request.ticketId === ticket.id)) return null;

  return (
    <>
      {context?.remedied && <Notice tone="info">These items have had a remedy since, under another request.</Notice>}
      {isOwed && context?.outdated && (
        <Notice tone="warning">
          {context.outdated} If this request has been dealt with in the shop, choose Done elsewhere. {otherwise}
        </Notice>
      )}
      {isOwed && context?.overLimit && <Notice tone="warning">{context.overLimit}</Notice>}
      <div class="row decision-buttons">
        {mayPay && action && !byHand && !context?.outdated && (
          <Button
            variant="primary"
            icon="check"
            {...direct}
            disabled={disabled || !context}
            onClick={() => run(() => api("POST", `${path}/approve`, { revision }))}
          >
            {approvalLabel(action)}
          </Button>
        )}
        {mayPay && opener("elsewhere", "Done elsewhere", byHand)}
        {canChange && opener("remedy", isOwed ? "Change" : "Refund or replace")}
        {!customer && hasChat && !holdsDoubtedMail(ticket) && (
          <Button icon="shield" {...direct} onClick={() => run(() => api("POST", `${path}/ask-to-verify`))}>
            Ask to verify
          </Button>
        )}
        {!action && !request && opener("attach", order ? "Attach another order" : "Find the order")}
        {(isOwed || (hasChat && !request && (order || type === "deny"))) &&
          opener("decline", "Decline", type === "deny")}
      </div>
      {awaitsVerification(ticket) && (
        <p class="muted small" role="status">
          {ticket.mail ? "They have been sent a link." : "The form is open in their chat."} This ticket updates when
          they verify.
        </p>
      )}
    </>
  );
}
