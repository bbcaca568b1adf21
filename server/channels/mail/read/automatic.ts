import { type AutomaticMail, STAFF_MAIL_ID } from "../../../../schema/domain/mail/inbound-mail.ts";
import { type MailHeaders, withoutTag } from "./headers.ts";

type Sign = [header: string, value: RegExp];

const ANY = /^/;
const LONGEST_SIGN = 200;
const DAEMON =
  /(?:^|[<"]\s*)(?:mailer[-_ ]?daemon|post_?master|mail[-_ .]delivery[-_ .](?:sub)?system)(?:[@>"]|\s*[(<]|$)/i;

const COMPLAINT: Sign[] = [
  ["content-type", /report-type\s*=\s*"?feedback-report/i],
  ["from", /(?:^|<)staff@hotmail\.com\b/i],
];
/** A read receipt is a report too, but of a mail that arrived. */
const RECEIPT: Sign[] = [["content-type", /report-type\s*=\s*"?disposition-notification/i]];
const BOUNCE: Sign[] = [
  ["content-type", /^multipart\/report/i],
  ["x-failed-recipients", ANY],
  ["x-ms-exchange-message-is-ndr", ANY],
  ["from", DAEMON],
  ["from", /^(?:[^<@]*<>)?$/],
  ["return-path", DAEMON],
];
const OWN: Sign[] = [
  ["x-handrail-mail", ANY],
  ["references", new RegExp(`^${STAFF_MAIL_ID}`)],
];
const AUTO_REPLY: Sign[] = [
  ["auto-submitted", /^(?!no\b)./i],
  ["precedence", /^auto[-_]reply/i],
  ["x-autoreply", ANY],
  ["x-autorespond", ANY],
  ["x-autoresponder", ANY],
  ["x-auto-response-suppress", /\b(?:all|dr|autoreply)\b/i],
  ["x-ms-exchange-inbox-rules-loop", ANY],
  ["x-apple-action", /^vacation/i],
];
/** Auto-replies have no return path either, so this is read after their signs. */
const NO_RETURN_PATH: Sign[] = [["return-path", /^(?:<\s*>)?$/]];
const BULK: Sign[] = [
  ["precedence", /^(?:bulk|junk)/i],
  ["feedback-id", ANY],
];
/** What any list adds, the shop's own among them. */
const LIST: Sign[] = [
  ["list-id", ANY],
  ["list-unsubscribe", ANY],
  ["mailing-list", ANY],
  ["precedence", /^list/i],
];

/** The names under which a mail says that it came through a list. A List-Id is its address with a dot for the at sign. */
export function cameThrough(headers: MailHeaders, list: string): boolean {
  const names = ["list-id", "list-post", "mailing-list"]
    .flatMap((name) => headers.all(name))
    .flatMap((value) => value.toLowerCase().split(/mailto:|[\s<>,;?]+/));
  const bare = withoutTag(list).replace(/^<|>$/g, "");
  return names.includes(bare) || names.includes(bare.replace("@", "."));
}

/** Null for a mail that a person wrote. `own` is the addresses that Handrail sends from. */
export function readAutomatic(
  headers: MailHeaders,
  from: string | undefined,
  own: string[],
  isThroughOwnList: boolean,
): AutomaticMail | null {
  function find(kind: AutomaticMail["kind"], signs: Sign[]): AutomaticMail | null {
    for (const [header, pattern] of signs) {
      const value = headers.all(header).find((each) => pattern.test(each.slice(0, 1000)));
      if (value !== undefined) return { kind, sign: `${header}: ${value}`.slice(0, LONGEST_SIGN) };
    }
    return null;
  }
  const isFromShop = from !== undefined && own.some((address) => withoutTag(address) === withoutTag(from));
  return (
    find("complaint", COMPLAINT) ??
    find("auto_reply", RECEIPT) ??
    find("bounce", BOUNCE) ??
    find("own", OWN) ??
    (isFromShop ? find("own", [["from", ANY]]) : null) ??
    find("auto_reply", AUTO_REPLY) ??
    find("bounce", NO_RETURN_PATH) ??
    (isThroughOwnList ? null : find("list", [...LIST, ...BULK]))
  );
}
