import type { MailProof } from "../../../schema/domain/mail/inbound-mail.ts";

const LEAST_FIRST: MailProof[] = ["failed", "several_senders", "unproved", "passed"];

export function isBetterProved(proof: MailProof, than: MailProof): boolean {
  return LEAST_FIRST.indexOf(proof) > LEAST_FIRST.indexOf(than);
}
