import { canonicalEmail } from "../../schema/customer.ts";
import type { QueueStatus } from "../../schema/customer-api.ts";
import { fail, ok, type Result } from "../../schema/result.ts";
import type { Chat } from "./chat.ts";
import { endReplyTokens } from "./tokens.ts";

type Contact = NonNullable<QueueStatus["contact"]>;

/** Where news is mailed. An address that was only typed into the code form is never that: it may be mistyped. */
export function contactOf({ state: { ownerEmail, contactEmail, inboxLost } }: Chat): Contact {
  if (ownerEmail !== null && !inboxLost) return { email: ownerEmail, proven: true };
  return { email: contactEmail && canonicalEmail(contactEmail), proven: false };
}

export function shownContact(chat: Chat): Contact {
  const contact = contactOf(chat);
  return contact.proven && chat.state.withheld ? { ...contact, email: null } : contact;
}

export function setContact(chat: Chat, email: string | null): Result<null, "conflict"> {
  if (contactOf(chat).proven) return fail("conflict", "This chat's mail goes to its verified address.");
  if (email !== chat.state.contactEmail) endReplyTokens(chat);
  chat.store.update({ contactEmail: email });
  return ok(null);
}

/** Someone else may be reading that inbox. An address that was left earlier stays only if it is known to be another. */
export function noteLostInbox(chat: Chat): void {
  const { customer, ownerEmail, claimedEmail, contactEmail } = chat.state;
  if (customer) return;
  chat.store.update({ inboxLost: true });
  const isAnother = ownerEmail === null && claimedEmail !== null && claimedEmail !== contactEmail;
  if (!isAnother) setContact(chat, null);
}
