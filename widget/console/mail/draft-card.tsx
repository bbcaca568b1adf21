import type { VNode } from "preact";
import type { ShownDraft } from "../../../schema/api/mail-drafts.ts";
import type { TicketDetail } from "../../../schema/api/staff.ts";
import type { EventOf, StoredEvent } from "../../../schema/domain/events.ts";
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

const ANSWERS: StoredEvent["type"][] = ["message", "order", "proposal", "receipt", "verification_required"];

/** The customer's latest messages with no answer between them. A newer draft stands for them all. */
function askedIn(events: StoredEvent[]): EventOf<"message">[] {
  const isAsked = (event: StoredEvent): event is EventOf<"message"> =>
    event.type === "message" && event.author === "customer";
  const upToLast = events.slice(0, events.findLastIndex(isAsked) + 1);
  const answer = upToLast.findLastIndex((event) => ANSWERS.includes(event.type) && !isAsked(event));
  return upToLast.slice(answer + 1).filter(isAsked);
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
  const asked = askedIn(events);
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
        {asked.length > 0 && (
          <div class="stack mail-body">
            <h3 class="eyebrow">In answer to</h3>
            {asked.map(({ seq, text }) => (
              <p key={seq} class="draft-quote draft-asked" dir="auto">
                {text}
              </p>
            ))}
          </div>
        )}
        <p class="small wrap-anywhere">
          <span class="muted">To</span> <bdi>{draft.to}</bdi> <span class="muted">·</span> <bdi>{draft.subject}</bdi>
        </p>
        {edit && edit.draftId !== draft.id && (
          <Notice tone="warning">There is a newer draft than the one that you edited. Undo your edit to see it.</Notice>
        )}
        {edit ? (
          <TextArea name="text" label="Your reply" value={edit.text} onChange={(text) => change({ text })} />
        ) : (
          draft.text && (
            <div class="message-text draft-text" dir="auto">
              <Markdown text={draft.text} />
            </div>
          )
        )}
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
        {isTheirs && <p class="muted small">{ticket.assignee?.name} has this ticket. Take it over to send the draft.</p>}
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
        {refusal && <Notice tone="warning">{refusal.message}</Notice>}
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
