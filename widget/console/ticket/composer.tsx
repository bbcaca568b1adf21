import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { TicketDetail } from "../../../schema/api/staff.ts";
import { canBeAnswered } from "../../../server/rules/tickets/kind.ts";
import { isSendKey } from "../../shared/keys.ts";
import { SavedReplyPicker } from "../saved-replies/picker.tsx";
import { Button } from "../ui/button.tsx";
import { RadioField, TextArea } from "../ui/fields.tsx";
import { Form, FormError, SubmitButton } from "../ui/form.tsx";
import { heldByOther } from "./badges.tsx";
import { standingOf, useSubmissionAbout } from "./state/refusals.ts";
import { useUnsent } from "./state/unsent.ts";
import { holdsDraft } from "./words.ts";

type Kind = "reply" | "note";

function replyHint(ticket: TicketDetail): string {
  if (ticket.status === "resolved") return "A reply reopens the ticket.";
  if (holdsDraft(ticket) && !heldByOther(ticket)) return "A reply replaces the draft and pauses the agent.";
  if (ticket.status === "open") return "A reply claims the ticket and pauses the agent.";
  return heldByOther(ticket) ? "Take the ticket over to reply." : "Reply to the customer";
}

interface Props {
  ticket: TicketDetail;
  /** Where the conversation's replies are mailed, or null if they go to the chat. Absent until that is known. */
  mailTo?: string | null;
  onSent: () => void;
}

function Destination({ ticket: { mail }, mailTo }: Omit<Props, "onSent">): VNode | null {
  if (mailTo === undefined || (!mail && !mailTo)) return null;
  return (
    <p class="muted small wrap-anywhere">
      {mailTo ? (
        <>
          Your reply is mailed to <bdi>{mailTo}</bdi>.
        </>
      ) : (
        "Your reply goes to the customer's chat, and follows by mail if they miss it."
      )}
    </p>
  );
}

export function Composer({ ticket, mailTo, onSent }: Props): VNode {
  const canReply = canBeAnswered(ticket);
  const [picked, setPicked] = useState<Kind>("reply");
  const [picking, setPicking] = useState(false);
  const submission = useSubmissionAbout(standingOf(ticket));
  const kind = canReply ? picked : "note";
  const unsent = useUnsent(ticket, kind, onSent);
  const { text, send } = unsent;

  // A failure is about one text. It goes when that is changed, or turns out to have arrived.
  const error = submission.error.value;
  const failed = useRef({ error, text });
  useLayoutEffect(() => {
    if (error !== failed.current.error) failed.current = { error, text };
    if (error && (text === "" || text !== failed.current.text)) submission.error.value = null;
  });

  function insert(saved: string): void {
    unsent.setText(text.trim() ? `${text.trimEnd()}\n\n${saved}` : saved);
    setPicking(false);
  }

  function handleKey(event: KeyboardEvent): void {
    if (event.key === "/" && text === "" && kind === "reply") {
      event.preventDefault();
      setPicking(true);
    }
    // A touch keyboard has no Shift+Enter, so there Enter is a new line. So it is in a mail, which has paragraphs.
    const isNewLine = matchMedia("(pointer: coarse)").matches || (Boolean(mailTo) && kind === "reply");
    if (!isSendKey(event) || (isNewLine && !event.ctrlKey && !event.metaKey)) return;
    event.preventDefault();
    void submission.run(send);
  }

  return (
    <>
      <Form submission={submission} onSubmit={send} class={`composer composer-${kind}`}>
        <FormError />
        {kind === "reply" && <Destination ticket={ticket} mailTo={mailTo} />}
        <TextArea
          name="text"
          label={kind === "reply" ? "Reply to the customer" : "Note for staff"}
          hideLabel
          placeholder={kind === "reply" ? replyHint(ticket) : "Only staff see this note."}
          value={text}
          onChange={unsent.setText}
          onKeyDown={handleKey}
        />
        <div class="row">
          <RadioField<Kind>
            name="kind"
            label="Send as"
            hideLabel
            options={{ ...(canReply && { reply: "Reply" }), note: "Private note" }}
            value={kind}
            onChange={setPicked}
          />
          <span class="row push">
            {kind === "reply" && (
              <Button
                variant="quiet"
                icon="bookmark"
                label="Insert a saved reply (/)"
                onClick={() => setPicking(true)}
              />
            )}
            <SubmitButton variant="primary" disabled={!text.trim()}>
              {kind === "reply" ? "Send" : "Add note"}
            </SubmitButton>
          </span>
        </div>
      </Form>
      {picking && <SavedReplyPicker onPick={insert} onClose={() => setPicking(false)} />}
    </>
  );
}
