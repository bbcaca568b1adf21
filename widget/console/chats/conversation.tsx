import type { VNode } from "preact";
import type { TicketActivity, TranscriptReply } from "../../../schema/api/staff.ts";
import { type Resource, useResource } from "../core/resource.ts";
import { Transcript } from "../ticket/transcript.tsx";
import { Button } from "../ui/button.tsx";
import { Loaded, Notice } from "../ui/states.tsx";

interface Props {
  id: string;
  transcript: Resource<TranscriptReply>;
  activity: TicketActivity[];
}

/** A chat's transcript, with the mails that came for it. */
export function Conversation({ id, transcript, activity }: Props): VNode {
  const mails = useResource(`/v1/conversations/${id}/mail`, { live: "stream" });
  const failure = mails.data.value ? null : mails.error.value;
  return (
    <Loaded resource={transcript}>
      {(data) => (
        <>
          {failure && data.events.some((event) => event.type === "message" && event.mail) && (
            <Notice tone="warning">
              <p>Attachments and originals could not be loaded. {failure.message}</p>
              <Button onClick={mails.reload}>Try again</Button>
            </Notice>
          )}
          <Transcript conversationId={id} transcript={data} activity={activity} mails={mails.data.value?.items} />
        </>
      )}
    </Loaded>
  );
}

/** The chat in which a ticket began, before its customer went on by mail. */
export function EarlierConversation({ id }: { id: string }): VNode {
  const transcript = useResource(`/v1/conversations/${id}/transcript`, { live: "stream" });
  return (
    <section aria-label="Earlier chat">
      <h2 class="transcript-title">Earlier chat</h2>
      <p class="muted small transcript-title">
        The ticket began in <a href={`/console/chats/${id}`}>this chat</a>. Whoever holds it may not be the sender of
        the mail, so your replies no longer go there.
      </p>
      <Conversation id={id} transcript={transcript} activity={[]} />
    </section>
  );
}
