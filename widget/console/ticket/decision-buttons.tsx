import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { TicketDetail } from "../../../schema/staff-api.ts";
import type { TicketContext } from "../../../schema/ticket-decisions.ts";
import { api } from "../core/api.ts";
import type { Submission } from "../core/submission.ts";
import { Button } from "../ui/button.tsx";
import { bind, TextArea, TextField } from "../ui/fields.tsx";
import { AttachDialog } from "./attach-dialog.tsx";
import { heldByOther } from "./badges.tsx";
import { DecisionDialog } from "./decision-dialog.tsx";
import { RemedyDialog } from "./remedy-dialog.tsx";
import { approvalLabel } from "./words.ts";

type Step = "remedy" | "elsewhere" | "decline" | "attach";

interface Props {
  ticket: TicketDetail;
  /** Absent until the order has been read, which Approve need not wait for. */
  context: TicketContext | undefined;
  submission: Submission;
}

/** Every way to decide an undecided ticket. Without a known owner, none of them pays. */
export function DecisionButtons({ ticket, context, submission: { busy, run } }: Props): VNode {
  const { customer, order, recommendedAction } = ticket.handoff;
  const { action, type } = recommendedAction;
  const step = useSignal<Step | null>(null);
  const values = useSignal({ reference: "", reason: "" });
  const disabled = heldByOther(ticket);
  const hasChat = ticket.conversationId !== null;
  const post = (verb: string, body?: unknown): Promise<unknown> =>
    api("POST", `/v1/tickets/${ticket.id}/${verb}`, body);
  const close = (): void => {
    step.value = null;
  };
  const opener = (next: Step, label: string, primary = false): VNode => (
    <Button
      variant={primary ? "primary" : "secondary"}
      disabled={disabled}
      onClick={() => {
        step.value = next;
      }}
    >
      {label}
    </Button>
  );
  const direct = { busy: busy.value, disabled };
  const canChange = context?.order && context.available.length > 0 && !action?.forReturn;

  return (
    <>
      <div class="row decision-buttons">
        {action && context?.byHand && opener("elsewhere", "Done elsewhere", true)}
        {action && !context?.byHand && (
          <Button variant="primary" icon="check" {...direct} onClick={() => run(() => post("approve"))}>
            {approvalLabel(action)}
          </Button>
        )}
        {canChange && opener("remedy", action ? "Change" : "Refund or replace")}
        {!customer && hasChat && (
          <Button icon="shield" {...direct} onClick={() => run(() => post("ask-to-verify"))}>
            Ask to verify
          </Button>
        )}
        {!action && opener("attach", order ? "Attach another order" : "Find the order")}
        {hasChat && (order || type === "deny") && opener("decline", "Decline", type === "deny")}
      </div>
      {!customer && ticket.activity.some((done) => done.type === "asked_to_verify") && (
        <p class="muted small" role="status">
          The form is open in their chat. This ticket updates when they verify.
        </p>
      )}
      {step.value === "remedy" && context?.order && (
        <RemedyDialog ticket={ticket} order={context.order} available={context.available} onClose={close} />
      )}
      {step.value === "attach" && <AttachDialog ticket={ticket} onClose={close} />}
      {step.value === "elsewhere" && (
        <DecisionDialog
          title="Done elsewhere"
          confirm="Record as done"
          onClose={close}
          send={() => post("done-elsewhere", { reference: values.value.reference })}
        >
          <p>
            The order system cannot do this. Do it by hand, then record it, so that these items get no second remedy.
          </p>
          <TextField {...bind(values, "reference")} label="Reference" hint="Such as a parcel or transfer number." />
        </DecisionDialog>
      )}
      {step.value === "decline" && (
        <DecisionDialog
          title="Decline the request"
          confirm="Decline and tell the customer"
          onClose={close}
          send={() => post("decline", { reason: values.value.reason })}
        >
          <TextArea {...bind(values, "reason")} label="Reason" hint="The customer reads this as you write it." />
        </DecisionDialog>
      )}
    </>
  );
}
