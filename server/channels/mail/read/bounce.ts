import type { AutomaticMail, Bounce, MailAttachment } from "../../../../schema/domain/mail/inbound-mail.ts";
import { readMailbox } from "../../../../schema/typed/mailbox.ts";
import { type MailHeaders, messageIdsIn } from "./headers.ts";
import type { Relays } from "./relays.ts";

/** A report and the returned mail's headers come first in their parts. */
const READ_OF_A_PART = 30_000;
/** A server that sends no report names the address in its first lines, above the returned mail. */
const READ_FOR_ADDRESS = 1500;
const LONGEST_CAUSE = 300;
const REPORT_PART = /^(?:message\/|text\/(?:rfc822-headers|plain))/;
/** A long one goes on in indented lines. */
const SMTP_REFUSAL = /(?<![\w.:-])[45]\d\d[ -](?:#?[45]\.\d{1,3}\.\d{1,3} )?\D.*(?:\n {4}\S.*){0,3}/;
/** What servers that send no report put in the subject of a warning. */
const WARNING = /\bdelay(?:ed)?\b|^warning\b/i;

function fields(report: string, name: string): string[] {
  const field = new RegExp(String.raw`^[> \t]{0,8}${name}[ \t]*:(.*(?:\r?\n[ \t]+\S.*){0,5})`, "gim");
  return [...report.matchAll(field)].map(([, value = ""]) => value.replace(/\s+/g, " ").trim());
}

/** A report may also say that a mail is only late, or that it arrived. An automatic reply can look like one. */
export function readBounce(
  { sign }: AutomaticMail,
  headers: MailHeaders,
  text: string,
  attachments: MailAttachment[],
  relays: Relays,
): { kind: AutomaticMail["kind"]; bounce: Bounce | null } {
  const parts = attachments
    .filter(({ mediaType }) => REPORT_PART.test(mediaType))
    .slice(0, 10)
    .map(({ bytes }) => new TextDecoder().decode(bytes.subarray(0, READ_OF_A_PART)));
  const told = text.slice(0, READ_OF_A_PART);
  const report = [...parts, told].join("\n\n");
  const actions = fields(report, "action").join(" ").toLowerCase();
  if (/^(?:delivered|deliverable|relayed|expanded| )+$/.test(actions)) return { kind: "auto_reply", bounce: null };

  const named = [...fields(report, "(?:original|final)-recipient"), ...headers.all("x-failed-recipients")];
  const reported = named.flatMap((value) => value.split(/[;,]/)).flatMap((part) => readMailbox(part) ?? []);
  const mentioned = (told.slice(0, READ_FOR_ADDRESS).match(/[\w.+'-]{1,64}@[\w.-]+/g) ?? [])
    .flatMap((word) => readMailbox(word) ?? [])
    .filter((address) => !relays.has(address) && !/^(?:postmaster|mailer-daemon)@/.test(address));
  const recipients = reported.length > 0 ? reported : mentioned.slice(0, 1);
  const [returned, answered] = [fields(report, "message-id"), headers.all("in-reply-to")];
  const hasOnlyItsPath = sign.startsWith("return-path:") && reported.length + returned.length === 0;
  if (hasOnlyItsPath && (answered.length > 0 || mentioned.length === 0)) return { kind: "auto_reply", bounce: null };

  const ids = [...returned, ...answered].flatMap(messageIdsIn);
  const diagnosis = fields(report, "diagnostic-code")[0]?.replace(/^[\w-]+; ?/, "");
  const cause = diagnosis || SMTP_REFUSAL.exec(told)?.[0] || told;
  const isLate = actions ? /^(?:delayed| )+$/.test(actions) : WARNING.test(headers.first("subject") ?? "");
  return {
    kind: isLate ? "delay" : "bounce",
    bounce: {
      messageIds: [...new Set(ids)].slice(0, 10),
      recipients: [...new Set(recipients)].slice(0, 10),
      cause: cause.replace(/\s+/g, " ").trim().slice(0, LONGEST_CAUSE).toWellFormed(),
    },
  };
}
