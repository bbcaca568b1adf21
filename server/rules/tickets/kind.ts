import type { TicketActivity, TicketDetail } from "../../../schema/api/staff.ts";
import type { HandoffReason } from "../../../schema/domain/handoff-fields.ts";
import type { Ticket } from "../../../schema/domain/ticket.ts";

/** A handoff's reason as staff are told it. Three everyday cases are filed under a reason that would mislead them. */
export type TicketKind = HandoffReason | "draft" | "takeover" | "mail";

export function kindOf({ handoff: { reason, draft, takeover }, mail }: Pick<Ticket, "handoff" | "mail">): TicketKind {
  if (draft) return "draft";
  if (takeover) return "takeover";
  return reason === "no_progress" && mail ? "mail" : reason;
}

/** A mail with no From address has a conversation, but nobody reads what is said there. */
export function canBeAnswered({ conversationId, mail }: Ticket): boolean {
  return conversationId !== null && mail?.address !== null;
}

/** Its conversation may be verified already, which says nothing about who wrote the mail that is held. */
export function holdsDoubtedMail({ mail, activity }: TicketDetail): boolean {
  return mail?.proof !== "passed" && activity.some(({ type }) => type === "mail_held");
}

const ANSWERS: TicketActivity["type"][] = ["replied", "draft_sent", "approved", "declined", "resolved", "handed_back"];

/** The last time that staff answered the customer or closed the ticket. */
export function lastAnswerOn({ activity }: TicketDetail): TicketActivity | undefined {
  return activity.findLast(({ type }) => ANSWERS.includes(type));
}

const NEWS: TicketActivity["type"][] = ["bounced", "updated", "drafted", "mail_held"];

/** What has happened to a mail's ticket since then. Its root cause is older, and may read as settled. */
export function newsOn(ticket: TicketDetail): string | null {
  const since = lastAnswerOn(ticket)?.id ?? Number.POSITIVE_INFINITY;
  const step = ticket.activity.findLast(({ id, type }) => id > since && NEWS.includes(type));
  // That step's text holds the mail's words, which nothing proves to be the customer's.
  return step?.type === "mail_held" ? "A mail has come that only staff can read." : (step?.text ?? null);
}
