import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { TicketDetail } from "../../../schema/api/staff.ts";
import { Conversation, EarlierConversation } from "../chats/conversation.tsx";
import { useResource } from "../core/resource.ts";
import { NewMail } from "../mail/asked.tsx";
import { DraftCard } from "../mail/draft-card.tsx";
import { BounceNotice } from "../mail/mail-item.tsx";
import { Age } from "../ui/age.tsx";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/states.tsx";
import { PriorityBadge, StatusBadge } from "./badges.tsx";
import { CaseFile } from "./case-file.tsx";
import { Composer } from "./composer.tsx";
import { CustomerFlag } from "./customer-flag.tsx";
import { SettleCard } from "./decisions/settle-card.tsx";
import { HandoffCard } from "./handoff-card.tsx";
import { BackLink, Pane } from "./pane.tsx";
import { Recommendation } from "./recommendation.tsx";
import { useTicketContext } from "./state/context.ts";
import { standingOf, useSubmissionAbout } from "./state/refusals.ts";
import { TicketActions } from "./ticket-actions.tsx";
import { Transcript } from "./transcript.tsx";
import { customerName, isDecided } from "./words.ts";
import "./ticket.css";

const NO_CHAT = { events: [], trace: [] };
const NEAR_END_PX = 48;

function TicketView({ ticket, back }: { ticket: TicketDetail; back: VNode }): VNode {
  const { conversationId, handoff, activity, mail } = ticket;
  const transcript = useResource(conversationId ? `/v1/conversations/${conversationId}/transcript` : null, {
    live: "stream",
  });
  const owner = handoff.customer ?? handoff.identityCheck;
  const context = useTicketContext(ticket);
  const submission = useSubmissionAbout(standingOf(ticket));
  const lastWord = activity.findLast(({ type }) => ["bounced", "replied", "draft_sent", "declined"].includes(type));
  const events = transcript.data.value?.events ?? [];
  const isBesideAgent =
    transcript.data.value?.mode === "agent" && ticket.status !== "resolved" && handoff.aside && !handoff.draft;

  // The ticket opens at its handoff. It follows the chat only once the reader has gone to its end.
  const scroller = useRef<HTMLElement>(null);
  const following = useRef(false);
  useLayoutEffect(() => {
    if (following.current) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, [events.length, activity.length]);

  function trackScroll({ currentTarget: box }: { currentTarget: HTMLElement }): void {
    following.current = box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX;
  }

  return (
    <div class="page">
      <header class="bar ticket-bar">
        {back}
        <div class="ticket-title">
          <h1 class="truncate">{customerName(ticket)}</h1>
          <p class="muted truncate">
            Ticket {ticket.number} · {mail && "By mail · "}
            <Age at={ticket.createdAt} />
          </p>
        </div>
        <PriorityBadge ticket={ticket} />
        <StatusBadge ticket={ticket} />
        <TicketActions ticket={ticket} submission={submission} />
      </header>
      {submission.error.value && <Notice tone="warning">{submission.error.value.message}</Notice>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it */}
      <section ref={scroller} class="page-scroll" aria-label="Ticket" tabIndex={0} onScroll={trackScroll}>
        <div class="page-body stack">
          {lastWord?.type === "bounced" && <BounceNotice activity={lastWord} />}
          {mail && <DraftCard ticket={ticket} events={events} />}
          {mail && <NewMail ticket={ticket} events={events} />}
          {isBesideAgent && (
            <p class="muted small">The agent goes on helping this customer with other things until you reply.</p>
          )}
          <HandoffCard ticket={ticket} orderUrl={context.data.value?.orderUrl ?? null}>
            <Recommendation ticket={ticket} events={events} context={context.data.value} />
            {!isDecided(ticket) && !context.data.value && context.error.value && handoff.order && (
              <Notice tone="warning">
                <p>Nothing can be paid until the order has been read. {context.error.value.message}</p>
                <Button onClick={context.reload}>Try again</Button>
              </Notice>
            )}
          </HandoffCard>
          <SettleCard ticket={ticket} />
          {owner && <CaseFile email={owner.email} resource={context} />}
          {handoff.customer && <CustomerFlag ticketId={ticket.id} email={handoff.customer.email} />}
          {mail?.earlierConversationId && <EarlierConversation id={mail.earlierConversationId} />}
          <section aria-label="Conversation">
            <h2 class="transcript-title">{conversationId ? "Conversation" : "Activity"}</h2>
            {conversationId ? (
              <Conversation id={conversationId} transcript={transcript} activity={activity} />
            ) : (
              <Transcript conversationId={null} transcript={NO_CHAT} activity={activity} />
            )}
          </section>
        </div>
      </section>
      <Composer
        ticket={ticket}
        mailTo={transcript.data.value?.mailTo}
        onSent={() => {
          following.current = true;
        }}
      />
    </div>
  );
}

export function TicketPane({ id, backHref }: { id: string; backHref: string }): VNode {
  const ticket = useResource(`/v1/tickets/${id}`, { live: "stream" });
  const back = <BackLink href={backHref} label="Back to the queue" />;
  return (
    <Pane resource={ticket} back={back}>
      {(data) => <TicketView ticket={data} back={back} />}
    </Pane>
  );
}
