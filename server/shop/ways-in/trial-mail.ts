import { randomBytes } from "node:crypto";
import type { MailConfig } from "../../../schema/config/mail.ts";
import { letter } from "../../outbox/letter.ts";
import { bareAddress } from "../../outbox/sender.ts";
import type { Mail } from "../../ports/mailer.ts";

/** In hex, as a server may change the case of an address. With it, a local part of 39 characters still fits. */
export const TOKEN_LENGTH = 24;
const LONGEST_LOCAL_PART = 64;

/** Where customers' answers go. */
export function plainAddress({ from, replyTo }: MailConfig): string {
  return bareAddress(replyTo ?? from);
}

/** Null where the settings rule a plus part out. A list is never tried, as it may read one as a command. */
export function plusAddress(mail: MailConfig, token: string): string | null {
  if (!mail.inbound) return null;
  const { lists, plusAddressing } = mail.inbound;
  const [local = "", domain] = plainAddress(mail).split("@");
  const names = [`${local}@${domain}`, `${local}.${domain}`].map((name) => name.toLowerCase());
  const isList = lists.some((list) => names.includes(bareAddress(list)));
  const fits = local.length + token.length < LONGEST_LOCAL_PART;
  return fits && (plusAddressing ?? !isList) ? `${local}+${token}@${domain}` : null;
}

/** It looks like a real token, so that it meets the same rules on its way. */
export function trialToken(): string {
  return randomBytes(TOKEN_LENGTH / 2).toString("hex");
}

/** A mail from the shop to itself. `mark` ends its subject. */
export function trialMail(to: string, mark = ""): Pick<Mail, "to" | "subject" | "text" | "html"> {
  const text = "Handrail sent this to find out whether customers' answers reach it. It needs no answer.";
  return { to, ...letter("en", `Handrail's trial of your support address ${mark}`.trim(), [text]) };
}
