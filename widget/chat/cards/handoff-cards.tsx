import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Obstacle, QueueStatus } from "../../../schema/api/widget.ts";
import type { EventOf } from "../../../schema/domain/events.ts";
import { formatDateTime } from "../../shared/format.ts";
import type { ChatStore } from "../store.ts";
import { locale, say } from "../texts/say.ts";
import { focusComposer } from "../views/focus.ts";
import { FailureText, useAction } from "../views/use-action.tsx";
import { Card } from "./card.tsx";
import { ContactForm } from "./contact-form.tsx";

export function TicketCard({ store, event }: { store: ChatStore; event: EventOf<"ticket_opened"> }): JSX.Element {
  const isLatest = store.events.value.findLast(({ type }) => type === "ticket_opened")?.seq === event.seq;
  return (
    <Card icon="person" title={say(event.again ? "ticket.again" : "ticket.title")}>
      <p class="muted">{say("ticket.body")}</p>
      {isLatest && store.transcript.value.mode === "agent" && <TicketWait store={store} />}
    </Card>
  );
}

function TicketWait({ store }: { store: ChatStore }): JSX.Element | null {
  const [status, refresh] = useQueueStatus(store);
  if (!status?.ticketOpen) return null;
  const wait = describeWait(status);
  return (
    <>
      {wait && <p>{wait}</p>}
      {status.contact && <ContactForm store={store} contact={status.contact} onSaved={refresh} />}
    </>
  );
}

/** For a customer whom no mailed code can reach. */
export function WaysOn({ store }: { store: ChatStore }): JSX.Element | null {
  const { failure, run } = useAction();
  if (store.transcript.value.mode !== "agent") return null;

  function ask(event: Event, cannotVerify: Obstacle): void {
    focusComposer(event.target);
    run(() => store.askForPerson(cannotVerify));
  }

  return (
    <>
      <div class="row ways-on">
        <button type="button" class="link" onClick={(event) => ask(event, "gift")}>
          {say("verify.gift")}
        </button>
        <button type="button" class="link" onClick={(event) => ask(event, "lost_mailbox")}>
          {say("verify.lostMailbox")}
        </button>
      </div>
      <FailureText failure={failure} />
    </>
  );
}

const QUEUE_REFRESH_MS = 20_000;

function describeWait({ open, opensAt, staffed, waitMinutes }: QueueStatus): string | null {
  if (!open) return opensAt ? say("queue.opens", { time: formatDateTime(opensAt, locale) }) : say("queue.closed");
  if (!staffed) return say("queue.unstaffed");
  if (waitMinutes === null) return null;
  const [unit, count] = waitMinutes > 90 ? ["hour", Math.ceil(waitMinutes / 60)] : ["minute", waitMinutes];
  return say("queue.wait", { time: count.toLocaleString(locale, { style: "unit", unit, unitDisplay: "long" }) });
}

function describeQueue(status: QueueStatus): string[] {
  const { place, open } = status;
  if (place === null) return [];
  const position = open ? say(place === 1 ? "queue.next" : "queue.place", { place }) : null;
  return [position, describeWait(status)].filter((line) => line !== null);
}

function useQueueStatus(store: ChatStore): [QueueStatus | null, refresh: () => Promise<void>] {
  const [status, setStatus] = useState<QueueStatus | null>(null);
  // The address in the status changes with the verification, and a receipt may have closed the ticket.
  const proof = store.events.value.findLast(({ type }) => /^(verified|verification_lapsed|receipt)$/.test(type))?.seq;
  async function refresh(): Promise<void> {
    const result = await store.request<QueueStatus>({ method: "GET", path: "/queue" });
    if (result.ok) setStatus(result.value);
  }
  useLayoutEffect(() => {
    setStatus((known) => known && { ...known, contact: null });
    refresh();
    const timer = setInterval(() => document.hidden || refresh(), QUEUE_REFRESH_MS);
    return () => clearInterval(timer);
  }, [store, proof]);
  return [status, refresh];
}

export function QueueCard({ store }: { store: ChatStore }): JSX.Element {
  const { busy, failure, run } = useAction();
  const [status, refresh] = useQueueStatus(store);

  function withdraw(event: Event): void {
    focusComposer(event.target);
    run(() => store.leaveQueue());
  }

  return (
    <Card icon="clock" tone="waiting" title={say("queue.title")}>
      {status && (
        <div aria-live="polite">
          {describeQueue(status).map((line) => (
            <p key={line}>{line}</p>
          ))}
        </div>
      )}
      <p class="muted">{say("queue.body")}</p>
      {status?.contact && <ContactForm store={store} contact={status.contact} onSaved={refresh} />}
      <FailureText failure={failure} />
      <button type="button" class="secondary" disabled={busy} onClick={withdraw}>
        {say("queue.withdraw")}
      </button>
    </Card>
  );
}
