import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { ReceivedMail } from "../../../schema/api/inbox.ts";
import type { TicketActivity, TranscriptReply } from "../../../schema/api/staff.ts";
import type { StoredEvent } from "../../../schema/domain/events.ts";
import { BUILT_IN_KINDS, TRAITS } from "../../../server/actions/traits.ts";
import { Markdown, SafeLink } from "../../shared/markdown.tsx";
import { BounceNotice, MailItem } from "../mail/mail-item.tsx";
import { ForkButton } from "../playground/fork-button.tsx";
import { Simulated } from "../playground/simulated.ts";
import { Badge } from "../ui/badge.tsx";
import { Message } from "./message.tsx";
import { Photo } from "./photo.tsx";
import { buildTimeline, type TimelineItem } from "./timeline.ts";
import { TraceSteps } from "./trace/trace-steps.tsx";
import { TraceTotals } from "./trace/trace-view.tsx";
import { actionNoun, optionNoun, termsOf, WRITE_STATUSES } from "./words.ts";
import "./transcript.css";

const AUTHORS = { customer: "Customer", agent: "Agent", staff: "Staff", system: "Handrail" };

const PROPOSAL_ENDS = {
  confirmed: "The customer confirmed",
  declined: "The customer declined",
  expired: "The proposal expired",
  superseded: "A newer proposal replaced it",
  stale: "The proposal no longer held",
};

const DEEDS: Record<Exclude<TicketActivity["type"], "note" | "replied" | "bounced" | "mail_held">, string> = {
  claimed: "claimed the ticket",
  taken_over: "took the ticket over",
  assigned: "assigned the ticket to",
  unassigned: "put the ticket back in the queue",
  reopened: "reopened the ticket",
  approved: "approved the request",
  declined: "declined the request",
  asked_to_verify: "asked the customer to verify",
  verified: "is now named on the ticket",
  drafted: "drafted a reply",
  draft_sent: "sent the draft",
  draft_discarded: "discarded the draft",
  order_attached: "attached an order",
  resolved: "resolved the ticket",
  handed_back: "handed the chat back to the agent",
  withdrawn: "withdrew the request for a person",
  settled: "recorded the outcome",
  updated: "updated the ticket",
};

function milestone(event: Exclude<StoredEvent, { type: "message" | "photo" }>): string | null {
  switch (event.type) {
    case "verification_required":
      return "The customer was asked to verify";
    case "code_sent":
      return `A code was requested for ${event.email}`;
    case "verified":
      return `Verified as ${event.email}`;
    case "verification_lapsed":
      return "The verification lapsed. The customer must verify again to read this chat";
    case "order":
      return `Shown order #${event.order.orderId}`;
    case "proposal": {
      const others = event.options ? `. Also offered: ${event.options.slice(1).map(optionNoun).join(", ")}` : "";
      const what = [actionNoun(event), termsOf(event)].filter(Boolean).join(", ");
      return `Proposed${event.needsReview ? " for review" : ""}: ${what}${others}`;
    }
    case "proposal_closed": {
      const picked = BUILT_IN_KINDS.find((kind) => kind === event.option);
      return picked ? `The customer picked the ${TRAITS[picked].words.noun} and confirmed` : PROPOSAL_ENDS[event.state];
    }
    case "receipt":
      return `${actionNoun(event)} ${WRITE_STATUSES[event.status].text}`;
    case "ticket_opened":
      return "Sent to staff for review";
    case "escalated":
      return "Handed to staff";
    case "mode_changed":
      return event.mode === "staff" ? "A person has the chat" : "The agent has the chat again";
    case "rated":
      return `The customer rated the chat ${event.score} out of 5`;
    case "hidden":
    case "turn_ended":
      return null;
  }
}

interface EventProps {
  event: StoredEvent;
  /** The mail that it came as. */
  mail?: ReceivedMail;
  conversationId: string | null;
}

function EventItem({ event, mail, conversationId }: EventProps): VNode | null {
  const simulated = useContext(Simulated) && ["receipt", "ticket_opened", "escalated"].includes(event.type);
  if (event.type === "photo") {
    return (
      <Message author="customer" from={AUTHORS.customer} at={event.at}>
        <Photo conversationId={conversationId} photoId={event.photoId} />
      </Message>
    );
  }
  if (event.type !== "message") {
    const text = milestone(event);
    return text ? (
      <li class="milestone">
        {simulated && <Badge tone="warning">Simulated</Badge>} {text}
      </li>
    ) : null;
  }
  const { author, staffName, guided, at, text } = event;
  const fork = author === "customer" && conversationId !== null && (
    <ForkButton conversationId={conversationId} seq={event.seq} />
  );
  if (mail) return <MailItem mail={mail} text={text} footer={fork} />;
  return (
    <Message
      author={author}
      from={staffName ?? (guided ? "Guided mode" : AUTHORS[author])}
      at={at}
      messageId={event.messageId}
      footer={fork}
    >
      {/* A customer's words stay as typed, so that they cannot disguise a link. */}
      {author === "customer" ? text : <Markdown text={text} />}
      {event.citations?.map(({ id, title, url }) => (
        <p key={id} class="small">
          Source: <SafeLink href={url}>{title}</SafeLink>
        </p>
      ))}
    </Message>
  );
}

function ActivityItem({ activity }: { activity: TicketActivity }): VNode | null {
  const { type, staffName, text, at } = activity;
  // A reply is shown once the chat has it, as the customer sees it.
  if (type === "replied") return null;
  if (type === "bounced")
    return (
      <li>
        <BounceNotice activity={activity} />
      </li>
    );
  if (type === "mail_held")
    return (
      <Message author="held" icon="lock" from="Mail that only staff see" at={at}>
        {text}
      </Message>
    );
  if (type === "note")
    return (
      <Message author="note" icon="lock" from={`Private note by ${staffName}`} at={at}>
        {text}
      </Message>
    );
  return (
    <li class="milestone">
      {staffName ?? (type === "verified" || type === "withdrawn" ? "The customer" : "Handrail")} {DEEDS[type]}
      {text && type !== "draft_sent" && (type === "assigned" ? ` ${text}` : `: “${text}”`)}
    </li>
  );
}

function renderItem(item: TimelineItem, conversationId: string | null): VNode {
  if ("event" in item)
    return <EventItem key={item.key} event={item.event} mail={item.mail} conversationId={conversationId} />;
  if ("mail" in item) return <MailItem key={item.key} mail={item.mail} />;
  if ("activity" in item) return <ActivityItem key={item.key} activity={item.activity} />;
  return (
    <li key={item.key}>
      <TraceSteps steps={item.steps} />
    </li>
  );
}

export function Transcript({
  conversationId,
  transcript,
  activity,
  mails = [],
}: {
  conversationId: string | null;
  transcript: Pick<TranscriptReply, "events" | "trace">;
  activity: TicketActivity[];
  mails?: ReceivedMail[];
}): VNode {
  return (
    <>
      <TraceTotals trace={transcript.trace} />
      <ol class="stack transcript">
        {buildTimeline(transcript, activity, mails).map((item) => renderItem(item, conversationId))}
      </ol>
    </>
  );
}
