import type { JSX } from "preact";
import type { ChatStore } from "../store.ts";
import { say } from "../texts/say.ts";
import { focusComposer } from "../views/focus.ts";
import { FailureText, useAction } from "../views/use-action.tsx";
import { Card } from "./card.tsx";

export function TicketCard(): JSX.Element {
  return (
    <Card icon="person" title={say("ticket.title")}>
      <p class="muted">{say("ticket.body")}</p>
    </Card>
  );
}

export function QueueCard({ store }: { store: ChatStore }): JSX.Element {
  const { busy, failure, run } = useAction();

  function withdraw(event: Event): void {
    focusComposer(event.target);
    run(() => store.leaveQueue());
  }

  return (
    <Card icon="clock" tone="waiting" title={say("queue.title")}>
      <p class="muted">{say("queue.body")}</p>
      <FailureText failure={failure} />
      <button type="button" class="secondary" disabled={busy} onClick={withdraw}>
        {say("queue.withdraw")}
      </button>
    </Card>
  );
}
