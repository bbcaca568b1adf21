import type { EventOf } from "../../schema/domain/events.ts";
import type { Policy } from "../../schema/domain/policy.ts";

/** How long a mailed link works, and so its card. The mails call it a week. */
export const MAILED_LINK_MS = 7 * 24 * 3_600_000;

export type MailedEvent = EventOf<
  "message" | "order" | "proposal" | "receipt" | "verification_required" | "escalated" | "ticket_opened"
>;

/** One mail of a chat that is answered by mail. */
export interface MailReply {
  conversationId: string;
  to: string;
  locale: string;
  /** The ticket that it is a reply on, if staff wrote or sent it. */
  ticketId: string | null;
  events: MailedEvent[];
  /** Cards of earlier mails that are still open, whose links it repeats. */
  waiting: EventOf<"proposal">[];
}

export interface MailTerms {
  mode: Policy["mail"];
  /** False without `publicUrl`. */
  canLink: boolean;
}

/** A draft as the Shop reads it for staff. */
export interface WaitingDraft {
  id: string;
  createdAt: number;
  to: string;
  subject: string;
  locale: string;
  text: string;
  cards: MailedEvent[];
}
