import type { VNode } from "preact";
import type { ReceivedMail } from "../../../schema/api/inbox.ts";
import type { TicketActivity } from "../../../schema/api/staff.ts";
import { Message } from "../ticket/message.tsx";
import { Badge } from "../ui/badge.tsx";
import { Notice } from "../ui/states.tsx";
import { MailBody, Original } from "./mail-body.tsx";
import { ProofBadge } from "./marks.tsx";

interface Props {
  mail: ReceivedMail;
  /** As the conversation has it, where it does. */
  text?: string;
  footer?: VNode | false;
}

/** One mail in a conversation. */
export function MailItem({ mail, text, footer }: Props): VNode {
  const { id, from, receivedAt, proof, state, explanation } = mail;
  const isHeld = state === "held";
  const marks = (
    <>
      <p class="row mail-marks">
        <ProofBadge proof={proof} />
        {from?.name && (
          <span class="muted small wrap-anywhere">
            Name given: <bdi>{from.name}</bdi>
          </span>
        )}
        {isHeld && <Badge icon="lock">Only staff see this</Badge>}
        {explanation && <span class="muted small">{explanation}</span>}
      </p>
      {footer}
    </>
  );
  return (
    <Message
      author={isHeld ? "held" : "customer"}
      icon="mail"
      from={from?.address ?? "Unknown sender"}
      at={receivedAt}
      messageId={id}
      footer={marks}
    >
      <MailBody mail={mail} text={text} />
    </Message>
  );
}

/** `activity` is of the type `bounced`. */
export function BounceNotice({ activity: { text, messageId } }: { activity: TicketActivity }): VNode {
  return (
    <Notice tone="danger">
      <div class="stack mail-body">
        <p class="wrap-anywhere">
          <strong>Bounced.</strong> {text}
        </p>
        {messageId && <Original mailId={messageId} />}
      </div>
    </Notice>
  );
}
