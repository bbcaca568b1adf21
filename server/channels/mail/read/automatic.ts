import { decodeWords } from "postal-mime";
import { type AutomaticMail, type InboundMail, STAFF_MAIL_ID } from "../../../../schema/domain/mail/inbound-mail.ts";
import type { MailHeaders } from "./headers.ts";
import type { Relays } from "./relays.ts";

type Sign = [header: string, value: RegExp];

const ANY = /^/;
const DAEMON =
  /(?:^|[<"]\s*)(?:mailer[-_ ]?daemon|post_?master|mail[-_ .]delivery[-_ .](?:sub)?system)(?:[@>"]|\s*[(<]|$)/i;

/** What mail programs put before the subject of an automatic reply, which some mark in no other way. */
const AUTO_REPLY_PREFIX =
  /^(?:automatic reply|(?:out of office )?auto[- ]?(?:reply|response)|automatische antwort|abwesenheitsnotiz|réponse automatique|respuesta automática|resposta automática|risposta automatica|automatisch antwoord|自動応答|自動返信|自动[答回]复|自動回覆|رد تلقائي)\s?[:：]/i;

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
  ["auto-submitted", /^(?!no\b|auto-generated)./i],
  ["precedence", /^auto[-_]reply/i],
  ["x-autoreply", ANY],
  ["x-autorespond", ANY],
  ["x-autoresponder", ANY],
  ["x-apple-action", /^vacation/i],
  ["x-post-messageclass", /autoresponder/i],
  ["delivered-to", /^autoresponder$/i],
  ["subject", AUTO_REPLY_PREFIX],
];
/** A person may begin a new mail so, but hardly a reply. */
const AWAY: Sign[] = [["subject", /^out of (?:the )?office(?: reply)?(?::|$)/i]];
/** Exchange also puts these on a person's mail that a rule redirects. */
const GENERATED: Sign[] = [
  ["auto-submitted", /^auto-generated/i],
  ["x-auto-response-suppress", /\ball\b/i],
  ["x-ms-exchange-inbox-rules-loop", ANY],
];
/** Exchange also puts this on a person's mail to a distribution list. */
const SUPPRESSED: Sign[] = [["x-auto-response-suppress", /\b(?:dr|autoreply)\b/i]];
/** Auto-replies have no return path either, so this is read after their signs. */
const NO_RETURN_PATH: Sign[] = [["return-path", /^(?:<\s*>)?$/]];
const LIST: Sign[] = [
  ["list-id", ANY],
  ["mailing-list", ANY],
  ["precedence", /^(?:list|bulk|junk)/i],
];
/** Some services put these on all that they send, people's mail included. */
const UNSUBSCRIBE: Sign[] = [["list-unsubscribe", ANY]];
const FEEDBACK: Sign[] = [["feedback-id", ANY]];
/** What a newsletter lacks: an earlier mail, a person's mail program, or a provider of people's mailboxes. */
const PERSONAL: Sign[] = [
  ["in-reply-to", ANY],
  ["user-agent", ANY],
  ["x-mailer", /outlook|(?:apple|iphone|ipad|zoho) mail|webmail/i],
  ["feedback-id", /:(?:fastmail|user:proton|ext:protonmail|zohomail)$/i],
];

/** Null for a mail that a person wrote. */
export function readAutomatic(
  headers: MailHeaders,
  { from, isFromForm }: Pick<InboundMail, "from" | "isFromForm">,
  relays: Relays,
): AutomaticMail | null {
  function signOf(signs: Sign[]): string | null {
    for (const [header, pattern] of signs) {
      const values = headers.all(header).map((each) => each.slice(0, 1000));
      const value = (header === "subject" ? values.map(decodeWords) : values).find((each) => pattern.test(each));
      if (value !== undefined) return `${header}: ${value}`;
    }
    return null;
  }
  function find(kind: AutomaticMail["kind"], signs: Sign[], isExcused = false): AutomaticMail | null {
    const sign = isExcused ? null : signOf(signs);
    return sign === null ? null : { kind, sign };
  }
  const addresses = (...names: string[]): string[] => headers.mailboxes(...names).map(({ address }) => address);
  const rules = addresses("x-ms-exchange-inbox-rules-loop");
  const isRedirected = rules.length > 0 && rules.every((address) => relays.has(address));
  const isRelayed = relays.cameThroughList || addresses("from").some((address) => relays.has(address));
  const isPersonal = isRelayed || signOf(PERSONAL) !== null;
  const isTypedInForm = isFromForm && from?.address !== addresses("from")[0]?.toLowerCase();
  return (
    find("complaint", COMPLAINT) ??
    find("auto_reply", RECEIPT) ??
    find("bounce", BOUNCE) ??
    find("own", OWN) ??
    (from && relays.isOwn(from.address) ? find("own", [["from", ANY]]) : null) ??
    find("auto_reply", AUTO_REPLY) ??
    find("auto_reply", AWAY, headers.messageIds("in-reply-to").length === 0) ??
    find("auto_reply", GENERATED, isRedirected) ??
    find("auto_reply", SUPPRESSED, isRedirected || addresses("to", "cc").some((to) => relays.isList(to))) ??
    find("bounce", NO_RETURN_PATH) ??
    find("list", LIST, isRelayed) ??
    find("list", UNSUBSCRIBE, isPersonal) ??
    find("list", FEEDBACK, isPersonal || isTypedInForm)
  );
}
