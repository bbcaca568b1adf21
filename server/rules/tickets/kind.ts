import type { TicketDetail } from "../../../schema/api/staff.ts";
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
