import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ReceivedMail } from "../../../schema/api/inbox.ts";
import { useResource } from "../core/resource.ts";
import { Icon } from "../ui/icon.tsx";
import { Loaded } from "../ui/states.tsx";
import { fileSize } from "./words.ts";
import "./mail.css";

function OriginalText({ mailId }: { mailId: string }): VNode {
  const mail = useResource(`/v1/mail/${mailId}`);
  return (
    <Loaded resource={mail}>
      {({ original }) => (
        <p class="mail-original" dir="auto">
          {original || "It has no text."}
        </p>
      )}
    </Loaded>
  );
}

/** The whole text with its quotes. It is read only when it is unfolded. */
export function Original({ mailId }: { mailId: string }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="fold small" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <Icon name="chevron" size={12} />
        Original
      </summary>
      {isOpen && <OriginalText mailId={mailId} />}
    </details>
  );
}

/** A name could pass a program off as a photo with a character that turns the text round. */
function shownName(name: string): string {
  return name.replace(/\p{Cf}/gu, "") || "Attachment";
}

/** Downloads only. Those that became photos are in the conversation. */
function Attachments({ mail: { id, attachments } }: { mail: ReceivedMail }): VNode | null {
  if (attachments.every(({ photoId }) => photoId)) return null;
  return (
    <ul class="mail-files small" aria-label="Attachments">
      {attachments.map(
        ({ name, size, photoId }, index) =>
          !photoId && (
            <li key={index}>
              <a href={`/v1/mail/${id}/attachments/${index}`} download>
                <Icon name="down" size={14} />
                <bdi>{shownName(name)}</bdi>
              </a>
              <span class="muted">{fileSize(size)}</span>
            </li>
          ),
      )}
    </ul>
  );
}

/** All of it stays text, so a mail can load nothing and disguise no link. */
export function MailBody({ mail, text = mail.text }: { mail: ReceivedMail; text?: string }): VNode {
  return (
    <div class="stack mail-body">
      <p class="mail-subject" dir="auto">
        {mail.subject || "No subject"}
      </p>
      {text && <p dir="auto">{text}</p>}
      <Attachments mail={mail} />
      <Original mailId={mail.id} />
    </div>
  );
}
