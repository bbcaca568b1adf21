import { and, inArray, isNotNull } from "drizzle-orm";
import type { Database } from "../../../schema/database.ts";
import type { InboundMail } from "../../../schema/domain/mail/inbound-mail.ts";
import { ledgerEntries as entries } from "../../../schema/tables/shop/ledger.ts";

const MOST_ADDRESSES = 20;

/** A reply quotes the mail that gave its sender store credit, whose code is not for staff unless the customer writes it. */
export function withoutCreditCodes(db: Database, mail: InboundMail): InboundMail {
  const owners = [mail.from?.address ?? "", ...(mail.bounce?.recipients ?? [])].slice(0, MOST_ADDRESSES);
  const codes = db
    .select({ code: entries.code })
    .from(entries)
    .where(and(inArray(entries.customerEmail, owners), isNotNull(entries.code)))
    .all()
    .flatMap(({ code }) => (code && (mail.automatic || !mail.text.includes(code)) ? code : []));
  const mask = (text: string): string => codes.reduce((masked, code) => masked.replaceAll(code, "••••••"), text);
  return { ...mail, text: mask(mail.text), original: mask(mail.original) };
}
