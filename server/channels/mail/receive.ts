import type { MailReceipt } from "../../../schema/api/inbox.ts";
import type { InboundMail } from "../../../schema/domain/mail/inbound-mail.ts";
import type { Services } from "../../http/services.ts";
import { bareAddress } from "../../shop/inbox/threads.ts";
import { isEvidence } from "./photo-choice.ts";
import { readMail } from "./read/read-mail.ts";

export const MAX_MAIL_BYTES = 25 * 1024 * 1024;

/** What is said of a mail's files must fit in one stored value. */
const MOST_ATTACHMENTS = 500;

function fitted(mail: InboundMail): InboundMail {
  if (mail.attachments.length <= MOST_ATTACHMENTS) return mail;
  return { ...mail, attachments: mail.attachments.slice(0, MOST_ATTACHMENTS), fault: "too_large" };
}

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
  const mail = fitted(
    await readMail(raw, { own, authServer: inbound?.authServer, lists: inbound?.lists ?? [], tooLarge }),
  );
  return shop.receiveMail({
    mail: unreadable ? { ...mail, fault: "unreadable" } : mail,
    evidence: mail.attachments.map(isEvidence),
  });
}
