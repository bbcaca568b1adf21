import type { VNode } from "preact";
import type { TicketDetail } from "../../../schema/api/staff.ts";
import type { EventOf, StoredEvent } from "../../../schema/domain/events.ts";
import { lastAnswerOn } from "../../../server/rules/tickets/kind.ts";
import { Jump } from "../ticket/jump.tsx";
import { holdsDraft } from "../ticket/words.ts";
import { Card } from "../ui/page.tsx";
import { Notice } from "../ui/states.tsx";
import "./mail.css";

type Said = EventOf<"message">;

const ANSWERS: StoredEvent["type"][] = ["message", "order", "proposal", "receipt", "verification_required"];

function isAsked(event: StoredEvent): event is Said {
  return event.type === "message" && event.author === "customer";
}

/** The customer's messages since the last answer. */
function unanswered(events: StoredEvent[]): Said[] {
  return events
    .slice(events.findLastIndex((event) => ANSWERS.includes(event.type) && !isAsked(event)) + 1)
    .filter(isAsked);
}

function Quotes({ messages }: { messages: Said[] }): VNode {
  return (
    <>
      {messages.map(({ seq, text }) => (
        <p key={seq} class="draft-quote draft-asked" dir="auto">
          {text || "It has no new words."}
        </p>
      ))}
    </>
  );
}

/** A draft stands for every mail that had no answer. After a link to verify, those came before the link. */
export function InAnswerTo({ events }: { events: StoredEvent[] }): VNode | null {
  const messages = unanswered(events.slice(0, events.findLastIndex(isAsked) + 1));
  if (messages.length === 0) return null;
  return (
    <div class="stack mail-body">
      <h3 class="eyebrow">In answer to</h3>
      <Quotes messages={messages} />
    </div>
  );
}

/** Once staff have dealt with a ticket, its handoff no longer says what the customer waits for. */
export function NewMail({ ticket, events }: { ticket: TicketDetail; events: StoredEvent[] }): VNode | null {
  const dealtWith = lastAnswerOn(ticket);
  if (!dealtWith || ticket.status === "resolved" || holdsDraft(ticket)) return null;
  const messages = unanswered(events).filter(({ at }) => at > dealtWith.at);
  const held = ticket.activity.findLast(({ id, type }) => type === "mail_held" && id > dealtWith.id);
  const messageId = held?.messageId ?? messages.at(-1)?.messageId;
  if (!messageId) return null;
  return (
    <Card title="New since the last answer">
      <Quotes messages={messages} />
      {held && <Notice tone="warning">A mail has come that only staff can read. See why before you act on it.</Notice>}
      <p class="small">
        <Jump to={[`[data-message="${CSS.escape(messageId)}"]`]}>Show it in the conversation</Jump>
      </p>
    </Card>
  );
}
