import { z } from "zod";

/** The receiver's DMARC verdict on one mail. It speaks for that mail alone. */
export const mailProofSchema = z.enum(["passed", "unproved", "failed", "several_senders"]);
export type MailProof = z.infer<typeof mailProofSchema>;

const automaticMailSchema = z.object({
  kind: z.enum(["bounce", "delay", "complaint", "auto_reply", "list", "own"]),
  /** The header that showed it, for staff. */
  sign: z.string(),
});
export type AutomaticMail = z.infer<typeof automaticMailSchema>;

/** What a bounce says of the mail that did not arrive. */
export interface Bounce {
  messageIds: string[];
  recipients: string[];
  cause: string;
}

/** How a mail's HTML shows one of its pictures. */
export interface Showing {
  place: "words" | "signature" | "quote" | "forward";
  /** In pixels, where it says. */
  width: number | null;
}

export interface MailAttachment {
  name: string;
  /** As the sender declared it. */
  mediaType: string;
  inline: boolean;
  shown?: Showing;
  bytes: Uint8Array<ArrayBuffer>;
}

/** One mail as it was read. Card numbers are masked in all of its texts, and it holds no HTML. */
export interface InboundMail {
  /** With its angle brackets, and safe to put in a header. */
  messageId: string | null;
  /** Of the raw bytes. */
  digest: string;
  from: { address: string; name: string } | null;
  /** In the sender's letter case, as a plus tag may hold a token. */
  recipients: string[];
  subject: string;
  inReplyTo: string[];
  references: string[];
  language: string | null;
  /** The sender's new words. */
  text: string;
  /** The quote that was cut, which may hold answers, and the words outside it. */
  quoted: { outside: string; quote: string } | null;
  /** With its quotes. */
  original: string;
  attachments: MailAttachment[];
  proof: MailProof;
  /** A form or another program sent it. `from` is then the address in its Reply-To, if it names a person there. */
  isFromForm: boolean;
  automatic: AutomaticMail | null;
  bounce: Bounce | null;
  /** The other fields then hold whatever could be read. */
  fault: "unreadable" | "too_large" | "too_long" | null;
}

/** Begins the id in the References of each mail to staff, which a reply to that mail carries on. */
export const STAFF_MAIL_ID = "<handrail-staff.";
