import type { InboundMail, MailProof } from "../../../../schema/domain/mail/inbound-mail.ts";
import { readExactMailbox } from "../../../../schema/typed/mailbox.ts";
import { bareValue, type MailHeaders } from "./headers.ts";
import type { Relays } from "./relays.ts";

/** Microsoft 365 can leave its name out of the header, which then begins with a result. */
const NAMELESS_RECEIVER = "mx.microsoft.com";

/** What the contact forms of Shopify and WordPress send as, and addresses that say that nobody reads them. */
const FORM_SENDER = /^(?:mailer@shopify\.com$|(?:wordpress|www-data|(?:do[-_.]?not|no)[-_.]?reply)@)/;

/** Parsers disagree on which of several addresses counts, so a receiver may have checked another one. */
function hasSeveralSenders(headers: MailHeaders): boolean {
  const [line = "", ...more] = headers.all("from");
  const written = (bareValue(line) ?? line).toLowerCase().split(/[\s<>,;:]+/);
  const addresses = new Set(written.filter((word) => /.@[^@]+\../.test(word)));
  return more.length > 0 || headers.mailboxes("from").length > 1 || addresses.size > 1;
}

/** The header's comments and quoted strings repeat what the sender chose. */
function verdictParts(header: string): string[] {
  return (bareValue(header.replace(/(?<=\sheader\.from=)"([\w.-]+)"/gi, "$1")) ?? "")
    .toLowerCase()
    .split(";")
    .map((part) => part.trim());
}

/** The `authServer` under which this Authentication-Results would be believed. */
export function receiverOf(header: string): string | null {
  const [head = ""] = verdictParts(header);
  return /^(?:spf|dkim)=/.test(head) ? NAMELESS_RECEIVER : head.split(/\s/)[0] || null;
}

/** Only the topmost header is the receiver's own. */
function dmarcResults(headers: MailHeaders, authServer: string): string[] {
  const header = headers.first("authentication-results") ?? "";
  if (receiverOf(header) !== authServer.toLowerCase()) return [];
  return verdictParts(header).filter((result) => /^dmarc\s*=/.test(result));
}

function proofOf(headers: MailHeaders, address: string | undefined, authServer: string | undefined): MailProof {
  if (hasSeveralSenders(headers)) return "several_senders";
  const results = authServer ? dmarcResults(headers, authServer) : [];
  if (results.some((result) => /^dmarc\s*=\s*fail\b/.test(result))) return "failed";
  const [only = "", ...more] = results;
  const domain = /^dmarc\s*=\s*pass\s(?:.*\s)?header\.from\s*=\s*(\S+)/s.exec(only)?.[1];
  return more.length === 0 && domain && domain === address?.split("@")[1] ? "passed" : "unproved";
}

function firstMailbox(headers: MailHeaders, name: string): InboundMail["from"] {
  const [mailbox] = headers.mailboxes(name);
  const address = mailbox && readExactMailbox(mailbox.address);
  return address ? { address, name: mailbox.name } : null;
}

/** Whoever passed a mail on is not its writer, and their DMARC pass says nothing of the writer. */
export function readSender(
  headers: MailHeaders,
  authServer: string | undefined,
  relays: Relays,
): Pick<InboundMail, "from" | "proof" | "isFromForm"> {
  const from = firstMailbox(headers, "from");
  const proof = proofOf(headers, from?.address, authServer);
  const isForm = (address: string): boolean => relays.has(address) || FORM_SENDER.test(address);
  if (!from || !isForm(from.address)) return { from, proof, isFromForm: false };

  // A list puts its own address on mail from a domain with a strict DMARC policy.
  const original = firstMailbox(headers, "x-original-from") ?? firstMailbox(headers, "x-original-sender");
  const sender = (relays.has(from.address) && original) || from;
  const isFromForm = isForm(sender.address);
  const typed = isFromForm ? firstMailbox(headers, "reply-to") : null;
  return {
    from: typed && !isForm(typed.address) ? typed : sender,
    proof: proof === "passed" ? "unproved" : proof,
    isFromForm,
  };
}
