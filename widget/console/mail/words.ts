import type { MailProof } from "../../../schema/domain/mail/inbound-mail.ts";
import type { Tone } from "../ui/badge.tsx";

/** What a mail's own headers say of its From line. */
export const PROOFS: Record<MailProof, { label: string; tone: Tone; meaning: string }> = {
  passed: {
    label: "Sender proved",
    tone: "success",
    meaning: "The sender's domain vouches for the mail (DMARC).",
  },
  unproved: {
    label: "Sender not proved",
    tone: "warning",
    meaning: "Anyone can put any address in a mail's From line.",
  },
  failed: {
    label: "May be forged",
    tone: "danger",
    meaning: "A mail failed its domain's check (DMARC), so someone else may have written it.",
  },
  several_senders: {
    label: "Several senders",
    tone: "danger",
    meaning: "A mail names more than one sender, which forgers do.",
  },
};

export function fileSize(bytes: number): string {
  return bytes < 999_000 ? `${Math.ceil(bytes / 1000)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
