import { z } from "zod";
import { mailProofSchema } from "../domain/mail/inbound-mail.ts";

/** Why a mail did not go to the agent. */
const mailCauseSchema = z.enum([
  "unproved",
  "failed",
  "several_senders",
  "unreadable",
  "too_large",
  "too_long",
  "empty",
  "form",
  "lost_mailbox",
  "capped",
  "budget",
  "restored",
  "bounce",
  "delay",
  "complaint",
  "auto_reply",
  "list",
  "own",
  "repeat",
  "flood",
]);
export type MailCause = z.infer<typeof mailCauseSchema>;

const attachmentSchema = z.object({
  name: z.string(),
  mediaType: z.string(),
  size: z.int(),
  inline: z.boolean(),
  /** Its id among the conversation's photos, if it became one. */
  photoId: z.string().nullable(),
});
export type MailAttachment = z.infer<typeof attachmentSchema>;

export const receivedMailSchema = z.object({
  id: z.string(),
  receivedAt: z.iso.datetime(),
  from: z.object({ address: z.string(), name: z.string() }).nullable(),
  subject: z.string(),
  /** The sender's new words. Those of a very long mail are whole only in `original`. */
  text: z.string(),
  proof: mailProofSchema,
  /** A `taken` mail is the `message` event whose `messageId` is its id. Only staff can read one that is `held`. */
  state: z.enum(["waiting", "taken", "held", "set_aside"]),
  cause: mailCauseSchema.nullable(),
  explanation: z.string().nullable(),
  conversationId: z.string().nullable(),
  /** The ticket that it was put on, if it did not reach one through its conversation. */
  ticketId: z.string().nullable(),
  /** When a mail that is set aside will be deleted. */
  keptUntil: z.iso.datetime().nullable(),
  attachments: z.array(attachmentSchema),
});
export type ReceivedMail = z.infer<typeof receivedMailSchema>;

/** `original` is the whole text, with what it quotes. */
export const wholeMailSchema = receivedMailSchema.extend({ original: z.string() });
export type WholeMail = z.infer<typeof wholeMailSchema>;

/** `conversationId` is null for a mail that was set aside. */
export const mailReceiptSchema = z.object({ conversationId: z.string().nullable() });
export type MailReceipt = z.infer<typeof mailReceiptSchema>;
