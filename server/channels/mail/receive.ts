import type { MailReceipt } from "../../../schema/api/inbox.ts";
import type { Services } from "../../http/services.ts";
import { bareAddress } from "../../outbox/sender.ts";
import { isEvidence } from "./photo-choice.ts";
import { readMail } from "./read/read-mail.ts";

export const MAX_MAIL_BYTES = 25 * 1024 * 1024;

/**
 * Where every way in ends. It resolves once the mail is stored, and a repeat is harmless. Of a mail that is too large,
 * the first bytes are enough. With `unreadable`, `raw` only stands for a mail whose content could not be had.
 */
export async function receiveMail(
  { config, shop }: Pick<Services, "config" | "shop">,
  raw: Uint8Array,
  { tooLarge = raw.length > MAX_MAIL_BYTES, unreadable = false } = {},
): Promise<MailReceipt> {
  const { from, replyTo, inbound } = config.mail ?? {};
  const own = [from, replyTo].flatMap((mailbox) => (mailbox ? bareAddress(mailbox).toLowerCase() : []));
  const mail = await readMail(raw, { own, authServer: inbound?.authServer, lists: inbound?.lists ?? [], tooLarge });
  return shop.receiveMail({
    mail: unreadable ? { ...mail, fault: "unreadable" } : mail,
    evidence: mail.attachments.map(isEvidence),
  });
}
