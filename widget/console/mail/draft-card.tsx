import type { VNode } from "preact";
import type { ShownDraft } from "../../../schema/api/mail-drafts.ts";
import type { TicketDetail } from "../../../schema/api/staff.ts";
import type { StoredEvent } from "../../../schema/domain/events.ts";
import { Markdown } from "../../shared/markdown.tsx";
import { api } from "../core/api.ts";
import { useResource } from "../core/resource.ts";
import { type Submission, useSubmission } from "../core/submission.ts";
import { type TypedWork, useTypedWork } from "../core/typed-work.ts";
import { heldByOther } from "../ticket/badges.tsx";
import { Button } from "../ui/button.tsx";
import { CheckboxesField, TextArea } from "../ui/fields.tsx";
import { Form, FormError, SubmitButton } from "../ui/form.tsx";
import { toast } from "../ui/overlays/toast.tsx";
import { Card } from "../ui/page.tsx";
import { Loading, Notice } from "../ui/states.tsx";
import { InAnswerTo } from "./asked.tsx";
import "./mail.css";

/** `draftId` is the draft that the edit began from. */
interface Edit {
  draftId: string;
  text: string;
  keepCards: boolean;
}

interface Props {
  ticket: TicketDetail;
  events: StoredEvent[];
}

function useEdit({ id }: TicketDetail): TypedWork<{ edit: Edit | null }> {
  return useTypedWork(`ticket/${id}/draft`, { edit: null as Edit | null });
}

/** A member's words outlast the draft that they were for. */
function UnsentEdit({ ticket }: { ticket: TicketDetail }): VNode | null {
  const work = useEdit(ticket);
  const text = work.value.edit?.text;
  if (!text) return null;
  return (
    <Card
      title="Your edit was not sent"
      description="Its draft no longer waits. Copy what you still need into a reply."
    >
      <p class="draft-quote" dir="auto">
        {text}
      </p>
      <div class="row">
        <Button onClick={work.forget}>Delete my edit</Button>
      </div>
    </Card>
  );
}

function DraftForm({
  ticket,
  events,
  draft,
  submission,
}: Props & { draft: ShownDraft; submission: Submission }): VNode {
  const work = useEdit(ticket);
  const isTheirs = heldByOther(ticket);
  const { edit } = work.value;
  const isNewer = edit !== null && edit.draftId !== draft.id;
  const sendsCards = draft.cards.length > 0 && (edit?.keepCards ?? true);

  function change(changes: Partial<Edit>): void {
    work.value = { edit: { draftId: draft.id, text: draft.text, keepCards: true, ...edit, ...changes } };
  }

  async function send(): Promise<void> {
    const edited = edit && { text: edit.text, keepCards: edit.keepCards };
    await api("POST", `/v1/tickets/${ticket.id}/draft/send`, { id: draft.id, ...edited });
    work.forget();
    toast(`Sent to ${draft.to}`);
  }

  async function discard(): Promise<void> {
    await api("POST", `/v1/tickets/${ticket.id}/draft/discard`, { id: draft.id });
    work.forget();
    toast("The draft is discarded. Reply yourself, or resolve the ticket");
  }

  return (
    <Card title="Draft reply" description="The agent wrote it. Nothing has been sent yet.">
      <Form submission={submission} onSubmit={send}>
        <InAnswerTo events={events} />
        <p class="small wrap-anywhere">
          <span class="muted">To</span> <bdi>{draft.to}</bdi> <span class="muted">·</span> <bdi>{draft.subject}</bdi>
        </p>
        {isNewer && <Notice tone="warning">There is a newer draft than the one that you edited. It now reads:</Notice>}
        {(!edit || isNewer) && draft.text && (
          <div class="message-text draft-text" dir="auto">
            <Markdown text={draft.text} />
          </div>
        )}
        {edit && <TextArea name="text" label="Your reply" value={edit.text} onChange={(text) => change({ text })} />}
        {edit && draft.cards.length > 0 && (
          <CheckboxesField
            name="keepCards"
            label="What follows your text"
            hideLabel
            options={{ keep: "Also send what Handrail adds below it" }}
            value={edit.keepCards ? ["keep"] : []}
            onChange={(picked) => change({ keepCards: picked.length > 0 })}
          />
        )}
        {sendsCards &&
          draft.cards.map((card, index) => (
            <p key={index} class="draft-quote small" dir="auto">
              {card}
            </p>
          ))}
        <FormError />
        {isTheirs && (
          <p class="muted small">{ticket.assignee?.name} has this ticket. Take it over to send the draft.</p>
        )}
        <div class="row">
          <SubmitButton variant="primary" disabled={isTheirs || (edit !== null && !edit.text.trim() && !sendsCards)}>
            {edit ? "Send my version" : "Send draft"}
          </SubmitButton>
          <Button onClick={edit ? work.forget : () => change({})}>{edit ? "Undo" : "Edit"}</Button>
          <span class="push">
            <Button variant="quiet" disabled={isTheirs} onClick={() => submission.run(discard)}>
              Discard
            </Button>
          </span>
        </div>
      </Form>
    </Card>
  );
}

/** Who got there first, where a member did. */
function fateOf({ activity }: TicketDetail): string | null {
  const step = activity.findLast(({ type }) => ["drafted", "draft_sent", "draft_discarded"].includes(type));
  if (!step?.staffName) return null;
  return `${step.staffName} has already ${step.type === "draft_sent" ? "sent" : "discarded"} this draft.`;
}

/** The reply that waits for staff, if there is one. A refusal outlasts the draft, which a colleague may have sent. */
export function DraftCard({ ticket, events }: Props): VNode | null {
  const waiting = useResource(`/v1/tickets/${ticket.id}/draft`, { live: "stream" });
  const submission = useSubmission();
  const refusal = submission.error.value;
  const [data, failure] = [waiting.data.value, waiting.error.value];
  if (data?.draft) return <DraftForm ticket={ticket} events={events} draft={data.draft} submission={submission} />;
  if (data) {
    return (
      <>
        {refusal && <Notice tone="warning">{fateOf(ticket) ?? refusal.message}</Notice>}
        {!submission.busy.value && <UnsentEdit ticket={ticket} />}
      </>
    );
  }
  if (!failure) return ticket.handoff.draft && ticket.status !== "resolved" ? <Loading /> : null;
  return (
    <Notice tone="warning">
      <p>A draft may be waiting, but could not be loaded. {failure.message}</p>
      <Button onClick={waiting.reload}>Try again</Button>
    </Notice>
  );
}
