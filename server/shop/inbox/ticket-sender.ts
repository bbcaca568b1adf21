import { and, eq, inArray, or } from "drizzle-orm";
import type { Database } from "../../../schema/database.ts";
import type { Ticket } from "../../../schema/domain/ticket.ts";
import { inboundMails as mails } from "../../../schema/tables/shop/inbox.ts";
import { isBetterProved } from "./proof.ts";

/** The least proved of the mails in a ticket's conversation and of those that are held on it. Null with none. */
export function senderOf(db: Database, { id, conversationId }: Pick<Ticket, "id" | "conversationId">): Ticket["mail"] {
  if (conversationId === null) return null;
  const isRead = inArray(mails.state, ["waiting", "taken"]);
  const isOnIt = or(isRead, and(eq(mails.state, "held"), eq(mails.ticketId, id)));
  const [first, ...rest] = db
    .selectDistinct({ address: mails.address, proof: mails.proof })
    .from(mails)
    .where(and(eq(mails.conversationId, conversationId), isOnIt))
    .all();
  if (!first) return null;
  const { address, proof } = rest.reduce(
    (least, next) => (isBetterProved(least.proof, next.proof) ? next : least),
    first,
  );
  const opening = db
    .select({ subject: mails.subject })
    .from(mails)
    .where(and(eq(mails.conversationId, conversationId), isRead))
    .orderBy(mails.number)
    .get();
  return { address: address || null, subject: opening?.subject || null, proof, earlierConversationId: null };
}

/**
 * A ticket that has followed a contact address is not for the chat that it left to name. Nor does that address make it
 * its own when the order is under another, as with a gift or a lost mailbox: staff could then no longer attach it.
 */
export function mayBeNamed({ mail, handoff }: Ticket, email: string | undefined): boolean {
  if (!mail?.earlierConversationId) return true;
  const ordersAddress = handoff.identityCheck?.email ?? (handoff.reason === "verification_failed" ? null : email);
  return email === mail.address && email === ordersAddress;
}
