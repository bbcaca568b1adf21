import type { StaffMember } from "../api/staff.ts";
import type { VerifiedCustomer } from "../domain/customer.ts";
import type { ActionableAssessment } from "../domain/decision.ts";
import type { EventOf } from "../domain/events.ts";
import type { OpenQuestion } from "./open-question.ts";

export type ReplyPart = EventOf<"message" | "order" | "proposal" | "verification_required">;

/** The agent's answer to a mail, until staff send it. None of it is in the chat's events, and its cards do not exist. */
export interface MailDraft {
  id: string;
  createdAt: number;
  parts: ReplyPart[];
  /** By the ids of the proposals among the parts. */
  cards: Record<string, { assessment: ActionableAssessment; proposer: string | null }>;
  /** What its specialists ask, so that a photo which answers it finds them. */
  questions: OpenQuestion[];
  /** Whom it was written for, as their verification may lapse while it waits. */
  customer: VerifiedCustomer | null;
}

/** Of a chat that has had a mail from its customer. */
export interface MailState {
  /** That mail's From address, and the only one that is answered. */
  to: string;
  subject: string;
  /** The customer has gone on in the widget since. */
  inChat: boolean;
  /** The events up to here have been mailed, drafted or passed over. */
  through: number;
  /** Later events that the Shop caused. News is mailed whatever the policy says, and the rest never. */
  news: number[];
  passedOver: number[];
  /** What the later events are an answer to. `staff_only` is a mail that must get no automatic one. */
  answers: "mail" | "staff_only" | null;
  /** Whom the mails have been proved to be from. It outlasts the verification. */
  provedAs?: VerifiedCustomer;
  draft: MailDraft | null;
  /** It outlasts a draft that was discarded or outdated, so that the next one joins it. */
  draftTicketId: string | null;
}

/** `outdated`: the customer has written again, and no new draft came of that. */
export type DraftEnd = { ticketId: string; stepId: string } & (
  | { how: "sent"; by: StaffMember; text: string }
  | { how: "discarded"; by: StaffMember }
  | { how: "outdated" }
);

export type MailJob =
  | { type: "mail_reply"; to: string; seqs: number[]; ticketId: string | null }
  | { type: "draft_ticket"; ticketId: string; draftId: string; customer: VerifiedCustomer | null }
  | { type: "draft_ended"; end: DraftEnd };
