import type { EventOf, Mode, ProposalEnd, WordedEvent } from "../../schema/domain/events.ts";

export type Automation = "ai" | "guided";

/** One thing on the screen. */
export type Entry = { key: string } & (
  | EventOf<"message" | "photo" | "order" | "ticket_opened" | "escalated" | "verified" | "verification_lapsed">
  | WordedEvent<EventOf<"receipt">>
  | (WordedEvent<EventOf<"proposal">> & { end: ProposalEnd | null; picked?: string })
  | { type: "verification"; email: string | null; codeSentTo: string | null }
  | { type: "staff_joined"; staffName?: string }
  | { type: "handed_back"; to: Automation }
);

export type EntryOf<Type extends Entry["type"]> = Extract<Entry, { type: Type }>;

export interface Transcript {
  entries: Entry[];
  /** Forms of the running turn. They stay below its text, which introduces them but is written later. */
  trailing: Entry[];
  mode: Mode;
  automation: Automation;
  staffName?: string;
  /** The one message whose prompt can be answered. */
  latestMessageId: string | null;
  /** The `escalated` event that the customer is waiting on. */
  queuedSeq: number | null;
  /** Whether the log holds an input that no `turn_ended` has followed. */
  turnOpen: boolean;
}

/** Folds the event log into what the customer sees. Pure, so a reload shows exactly what streaming did. */
export function deriveTranscript(events: WordedEvent[], automation: Automation): Transcript {
  const state: Transcript = {
    entries: [],
    trailing: [],
    mode: "agent",
    automation,
    latestMessageId: null,
    queuedSeq: null,
    turnOpen: false,
  };
  const proposals = new Map<string, EntryOf<"proposal">>();
  let verification: EntryOf<"verification"> | null = null;
  let arrival: EntryOf<"staff_joined"> | null = null;
  let verified = false;

  function settle(): void {
    state.entries.push(...state.trailing.splice(0));
  }

  function remove(key: string): void {
    state.entries = state.entries.filter((entry) => entry.key !== key);
    state.trailing = state.trailing.filter((entry) => entry.key !== key);
  }

  for (const [index, event] of events.entries()) {
    const key = `${event.seq}`;
    switch (event.type) {
      case "message":
        if (event.author !== "agent") settle();
        if (event.author === "customer") state.turnOpen = true;
        if (event.author === "agent") state.automation = event.guided ? "guided" : "ai";
        if (event.author === "staff") {
          state.staffName = event.staffName;
          if (arrival) arrival.staffName ??= event.staffName;
        }
        state.latestMessageId = event.messageId;
        if (event.fixed === "outcome" && followsReview(events, index)) break;
        state.entries.push({ ...event, key: messageKey(event.author, event.messageId) });
        break;
      case "photo":
        settle();
        state.turnOpen = true;
        state.entries.push({ ...event, key });
        break;
      case "verification_required":
        verification ??= { type: "verification", key: "verification", email: event.email, codeSentTo: null };
        verified = false;
        remove(verification.key);
        state.trailing.push(verification);
        break;
      case "code_sent":
        if (verification) verification.codeSentTo = event.email;
        break;
      case "verified":
        remove("verification");
        if (!verified) state.entries.push({ ...event, key });
        verification = null;
        verified = true;
        break;
      case "verification_lapsed":
        verified = false;
        state.entries.push({ ...event, key });
        break;
      case "proposal": {
        const proposal = { ...event, key, end: null };
        proposals.set(event.proposalId, proposal);
        state.trailing.push(proposal);
        break;
      }
      case "proposal_closed": {
        const proposal = proposals.get(event.proposalId);
        if (proposal) {
          proposal.end = event.state;
          proposal.picked ??= event.option;
        }
        if (event.state === "confirmed") state.turnOpen = true;
        break;
      }
      case "receipt":
        settle();
        remove(`receipt ${event.entryId}`);
        state.entries.push({ ...event, key: `receipt ${event.entryId}` });
        break;
      case "escalated":
        settle();
        state.mode = "queued";
        state.queuedSeq = event.seq;
        state.entries.push({ ...event, key });
        break;
      case "mode_changed":
        if (event.mode === state.mode) break;
        state.mode = event.mode;
        state.queuedSeq = null;
        state.staffName = undefined;
        arrival = event.mode === "staff" ? { type: "staff_joined", key } : null;
        state.entries.push(arrival ?? { type: "handed_back", key, to: state.automation });
        break;
      case "turn_ended":
        settle();
        state.turnOpen = false;
        break;
      case "order":
      case "ticket_opened":
        state.entries.push({ ...event, key });
    }
  }
  return state;
}

/** A Confirm has just become a ticket, whose card says all that code's sentence would. */
function followsReview(events: WordedEvent[], index: number): boolean {
  return events[index - 2]?.type === "proposal_closed" && events[index - 1]?.type === "ticket_opened";
}

/** The same while a message is unsent or streaming as once it is stored, so its nodes and any selection survive. */
export function messageKey(author: EventOf<"message">["author"], messageId: string): string {
  return `${author} ${messageId}`;
}
