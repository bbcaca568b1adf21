import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { TicketDetail } from "../../../schema/api/staff.ts";
import { api } from "../core/api.ts";
import type { Submission } from "../core/submission.ts";
import { holdsRole } from "../team/rights.ts";
import { Button } from "../ui/button.tsx";
import { bind, TextArea } from "../ui/fields.tsx";
import { FormDialog } from "../ui/overlays/form-dialog.tsx";
import { toast } from "../ui/overlays/toast.tsx";
import { Notice } from "../ui/states.tsx";
import { AssignDialog } from "./assign-dialog.tsx";
import { heldByOther } from "./badges.tsx";
import { endingOf } from "./decisions/decision.tsx";
import { useDialogText } from "./state/dialog-text.ts";
import { actionNoun, holdsDraft } from "./words.ts";

function isUndecided({ id, request }: TicketDetail): boolean {
  return request?.state === "with_staff" && request.ticketId === id;
}

/** Such a ticket closes by itself, once its entry is settled or its return has ended. */
function isFollowingUp({ id, request }: TicketDetail): boolean {
  return request?.state === "under_way" && request.ticketId === id;
}

function UndecidedNotice({ ticket }: { ticket: TicketDetail }): VNode | null {
  if (!ticket.request || !isUndecided(ticket)) return null;
  return (
    <Notice tone="warning">
      Not decided yet: {actionNoun(ticket.request)}. The customer will be told that it was closed without being carried
      out. If you did it yourself, go back and choose Done elsewhere.
    </Notice>
  );
}

function UnsentDraftNotice({ ticket }: { ticket: TicketDetail }): VNode | null {
  if (!holdsDraft(ticket)) return null;
  return <Notice tone="warning">The draft has not been sent. It is dropped, and the mail gets no answer.</Notice>;
}

/** The agent may also be given an instruction straight after an approval. */
function isJustApproved({ activity }: TicketDetail): boolean {
  return activity.findLast(({ type }) => type !== "note")?.type === "approved";
}

function HandBackDialog({ ticket, onClose }: { ticket: TicketDetail; onClose: () => void }): VNode {
  const { values, finish } = useDialogText(`ticket/${ticket.id}/handback`, { instruction: "" }, onClose);
  const obstacle = ticket.status === "resolved" && !isJustApproved(ticket) && (
    <Notice tone="warning">{endingOf(ticket)}</Notice>
  );

  async function handBack(): Promise<void> {
    await api("POST", `/v1/tickets/${ticket.id}/handback`, { instruction: values.value.instruction.trim() || null });
    toast(`Ticket ${ticket.number} is handed back`);
  }
  return (
    <FormDialog
      title="Hand back to the agent"
      confirm="Hand back"
      obstacle={obstacle}
      onSubmit={handBack}
      onClose={finish}
    >
      <p class="muted">
        This closes the ticket. The agent answers {ticket.mail && "a mail that still waits, and "}the customer's next
        message, unless another ticket holds the chat.
        {holdsDraft(ticket) && " It writes a new reply in place of the draft."}
      </p>
      <UndecidedNotice ticket={ticket} />
      <TextArea
        {...bind(values, "instruction")}
        label="Instruction for the agent"
        hint="Optional. The agent may repeat it to the customer, and it cannot override the policy."
      />
    </FormDialog>
  );
}

/** The caller shows the submission's error, which must outlast these buttons. */
export function TicketActions({ ticket, submission }: { ticket: TicketDetail; submission: Submission }): VNode {
  const [handingBack, setHandingBack] = useState(false);
  const [assigning, setAssigning] = useState(false);
  const [closing, setClosing] = useState(false);

  function act(route: "claim" | "takeover" | "reopen" | "resolve", done: string): Promise<void> {
    return submission.run(async () => {
      await api("POST", `/v1/tickets/${ticket.id}/${route}`);
      toast(`Ticket ${ticket.number} ${done}`);
    });
  }
  const active = ticket.status !== "resolved";
  const leavesWork = isUndecided(ticket) || holdsDraft(ticket);
  const theirs = heldByOther(ticket);
  const handBackButton = (
    <Button icon="handBack" onClick={() => setHandingBack(true)}>
      Hand back
    </Button>
  );
  return (
    <div class="row push ticket-actions">
      {ticket.status === "open" && (
        <Button icon="person" data-claim onClick={() => act("claim", "is yours")}>
          Claim
        </Button>
      )}
      {theirs && (
        <Button icon="person" onClick={() => act("takeover", "is yours")}>
          Take over
        </Button>
      )}
      {active && (!theirs || holdsRole("admin")) && <Button onClick={() => setAssigning(true)}>Assign</Button>}
      {!active && isJustApproved(ticket) && ticket.conversationId && handBackButton}
      {!active && <Button onClick={() => act("reopen", "is yours again")}>Reopen</Button>}
      {active && !theirs && !isFollowingUp(ticket) && (
        <>
          {ticket.conversationId && handBackButton}
          <Button
            icon="check"
            data-resolve
            onClick={() => {
              if (leavesWork) setClosing(true);
              else void act("resolve", "is resolved");
            }}
          >
            Resolve
          </Button>
        </>
      )}
      {assigning && <AssignDialog ticket={ticket} onClose={() => setAssigning(false)} />}
      {closing && leavesWork && (
        <FormDialog
          title={isUndecided(ticket) ? "Close without deciding?" : "Close without answering?"}
          confirm={isUndecided(ticket) ? "Close and tell the customer" : "Close and send nothing"}
          onSubmit={() => api("POST", `/v1/tickets/${ticket.id}/resolve`)}
          onClose={() => setClosing(false)}
        >
          <UndecidedNotice ticket={ticket} />
          <UnsentDraftNotice ticket={ticket} />
        </FormDialog>
      )}
      {handingBack && <HandBackDialog ticket={ticket} onClose={() => setHandingBack(false)} />}
    </div>
  );
}
