import type { Secrets } from "../normalize/vendor-message.ts";
import type { Mail } from "../ports/mailer.ts";

/** What a mail service's refusal must not quote: the mail's words, and above all its code or its link's token. */
export function secretsOfMail({ text }: Mail): Secrets {
  return [...text.split("\n"), ...(text.match(/\d{6,}|(?<=#)\S{16,}/g) ?? [])];
}
