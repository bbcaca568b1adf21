import type { JSX } from "preact";
import type { ChatStore } from "../store.ts";
import { say } from "../texts/say.ts";
import type { Entry } from "../transcript.ts";
import { Note } from "../views/note.tsx";
import { QueueCard, TicketCard } from "./handoff-cards.tsx";
import { LapseView } from "./lapse-view.tsx";
import { OrderCardView } from "./order-card.tsx";
import { PhotoView } from "./photo-view.tsx";
import { ProposalCard } from "./proposal-card.tsx";
import { ReceiptCard } from "./receipt-card.tsx";
import { VerificationCard } from "./verification-card.tsx";

/** Everything in a transcript that is not a message. */
export function EntryView(props: { store: ChatStore; entry: Exclude<Entry, { type: "message" }> }): JSX.Element {
  const { store, entry } = props;
  switch (entry.type) {
    case "verification":
      return <VerificationCard store={store} entry={entry} />;
    case "verified":
      return <Note icon="check" text={say("verify.done", { email: entry.email })} />;
    case "verification_lapsed":
      return <LapseView store={store} seq={entry.seq} />;
    case "photo":
      return <PhotoView store={store} photo={entry} />;
    case "order":
      return <OrderCardView order={entry.order} />;
    case "proposal":
      return <ProposalCard store={store} proposal={entry} />;
    case "receipt":
      return <ReceiptCard receipt={entry} />;
    case "ticket_opened":
      return <TicketCard store={store} event={entry} />;
    case "escalated":
      if (entry.seq === store.transcript.value.queuedSeq) return <QueueCard store={store} />;
      return <Note icon="clock" text={say("queue.past")} />;
    case "staff_joined": {
      const name = entry.staffName;
      return <Note icon="person" text={name ? say("person.joined", { name }) : say("person.someoneJoined")} />;
    }
    case "handed_back":
      return <Note icon={entry.to} text={say(`person.back.${entry.to}`)} />;
  }
}
