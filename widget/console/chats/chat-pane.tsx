import type { VNode } from "preact";
import type { ChatSummary } from "../../../server/shop/chats/chat-index.ts";
import { navigate } from "../core/address.ts";
import { api } from "../core/api.ts";
import { useResource } from "../core/resource.ts";
import { useSubmission } from "../core/submission.ts";
import { DraftNotice } from "../mail/draft-notice.tsx";
import { MailBadge } from "../mail/marks.tsx";
import { BackLink, Pane } from "../ticket/pane.tsx";
import { useSubmissionAbout } from "../ticket/state/refusals.ts";
import { strangerName } from "../ticket/words.ts";
import { Age } from "../ui/age.tsx";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/states.tsx";
import { Conversation } from "./conversation.tsx";
import { ModeBadge } from "./mode-badge.tsx";
import { SaveScenario } from "./save-scenario.tsx";

function ChatView({ chat, back }: { chat: ChatSummary; back: VNode }): VNode {
  const transcript = useResource(`/v1/conversations/${chat.id}/transcript`, { live: "stream" });
  const waiting = useResource(chat.byMail && chat.ticket ? `/v1/tickets/${chat.ticket.id}/draft` : null, {
    live: "stream",
  });
  const hasDraft = Boolean(waiting.data.value?.draft);
  const submission = useSubmissionAbout([chat.mode, chat.ticket?.status].join());
  const saving = useSubmission();
  const error = submission.error.value ?? saving.error.value;

  function takeOver(): Promise<void> {
    return submission.run(async () => {
      const ticket = await api("POST", `/v1/chats/${chat.id}/takeover`);
      navigate(`/console/tickets/${ticket.id}`);
    });
  }
  return (
    <div class="page">
      <header class="bar ticket-bar">
        {back}
        <div class="ticket-title">
          <h1 class="truncate">{chat.customerEmail ?? strangerName(chat.byMail)}</h1>
          <p class="muted truncate">
            Started <Age at={chat.startedAt} />
          </p>
        </div>
        {chat.byMail && <MailBadge />}
        <ModeBadge mode={chat.mode} />
        <div class="row push ticket-actions">
          <SaveScenario chatId={chat.id} submission={saving} />
          {chat.ticket && (
            <a class="button" data-variant="secondary" href={`/console/tickets/${chat.ticket.id}`}>
              Open ticket {chat.ticket.number}
            </a>
          )}
          {/* A reply on the draft's ticket takes the chat over, with no second ticket for the same mail. */}
          {chat.mode === "agent" && !hasDraft && (
            <Button variant="primary" icon="person" busy={submission.busy.value} onClick={takeOver}>
              Take over
            </Button>
          )}
        </div>
      </header>
      {error && <Notice tone="warning">{error.message}</Notice>}
      {hasDraft && chat.ticket && <DraftNotice ticket={chat.ticket} />}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it */}
      <section class="page-scroll" aria-label="Conversation" tabIndex={0}>
        <div class="page-body">
          <Conversation id={chat.id} transcript={transcript} activity={[]} />
        </div>
      </section>
    </div>
  );
}

export function ChatPane({ id }: { id: string }): VNode {
  const chat = useResource(`/v1/chats/${id}`, { live: "stream" });
  const back = <BackLink href="/console/chats" label="Back to the list" />;
  return (
    <Pane resource={chat} back={back}>
      {(data) => <ChatView chat={data} back={back} />}
    </Pane>
  );
}
