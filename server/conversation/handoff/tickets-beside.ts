import { and, asc, eq } from "drizzle-orm";
import { events } from "../../../schema/tables/conversation/logs.ts";
import type { ChatContext } from "../chat-context.ts";
import { addJob } from "../store/queues.ts";

/** The tickets that the customer has been told of while the agent went on, the latest last. */
export function ticketsBeside({ store }: ChatContext): string[] {
  return store.db
    .select({ event: events.event })
    .from(events)
    .where(and(eq(events.conversationId, store.id), eq(events.type, "ticket_opened")))
    .orderBy(asc(events.seq))
    .all()
    .flatMap(({ event }) => (event.type === "ticket_opened" ? event.ticketId : []));
}

/** Raises the chat's open tickets, and each that it opens or joins from now on. */
export function noteChargeback(chat: ChatContext): void {
  const { facts } = chat.state;
  if (facts.chargeback) return;
  chat.store.update({ facts: { ...facts, chargeback: true } });
  addJob(chat, { type: "note_chargeback" });
}
