import type { VerifiedCustomer } from "../../schema/domain/customer.ts";
import type { MailProof } from "../../schema/domain/mail/inbound-mail.ts";
import type { Result } from "../../schema/result.ts";

export interface DeliveredMail {
  /** Makes a repeat harmless. */
  id: string;
  subject: string;
  text: string;
  language: string | null;
  proof: MailProof;
  /** Set when this very mail proves its sender. */
  customer: VerifiedCustomer | null;
  /** One for each attachment. Null for one that is no photo. */
  photos: ({ bytes: Uint8Array<ArrayBuffer>; inline: boolean } | null)[];
  /** The ticket that the mail answers or has brought along. It holds the chat, unless another does. */
  ticket: { id: string; isClaimed: boolean } | null;
  /** Why it goes to staff with no answer. */
  toStaff: string | null;
}

/** The id of each attachment that has become a photo. After a refusal, the conversation holds nothing of the mail. */
export type MailOutcome = Result<(string | null)[], "unproved" | "lost_mailbox" | "empty">;

/** How the Shop's inbox reaches a conversation, which begins with the mail if need be. `address` may be empty. */
export type MailDoor = (
  conversationId: string,
  address: string,
) => { deliver(mail: DeliveredMail): Promise<MailOutcome> };
