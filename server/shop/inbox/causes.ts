import type { MailCause } from "../../../schema/api/inbox.ts";
import type { MailRow } from "../../../schema/tables/shop/inbox.ts";

const EXPLANATIONS: Record<MailCause, string> = {
  unproved:
    "Nothing proves that this mail is from the verified customer, so only staff can read it. A reply goes to the customer's own address.",
  failed: "This mail failed DMARC, so its From address may be forged. It has had no answer.",
  several_senders: "This mail has several From addresses, so its sender is unknown. It has had no answer.",
  unreadable: "This mail could not be read in full. It has had no answer.",
  too_large: "This mail was too large to keep whole: the limit is 25 MB. It has had no answer.",
  too_long: "This mail is too long for the agent. Its original has the whole text. It has had no answer.",
  empty: "This mail has no words or photo that the agent can read. It has had no answer.",
  form: "A contact form or another program sent this mail, so it has had no answer. Check the address before you reply.",
  lost_mailbox: "The customer has said that they can no longer read this mailbox, so only staff can read its mail.",
  capped:
    "This sender has had as many automatic answers as one address may, and may be a machine. This mail has had none.",
  budget: "Mail has spent its half of the day's budget for the model, so this one has had no answer.",
  restored: "This mail was set aside, and staff have restored it. It has had no answer.",
  bounce: "A mail could not be delivered.",
  delay: "A mail is delayed, and its server is still trying.",
  complaint: "A recipient reported a mail as spam.",
  auto_reply: "This is an automatic reply.",
  list: "This is a newsletter or list mail.",
  own: "Handrail sent this mail, or it is a member's answer to a mail about a ticket.",
  repeat: "It has the Message-ID of an earlier mail from this address, with other content.",
  flood: "It came while mail was over its limit for the hour or the day.",
};

const NO_SENDER = "It has no From address that can be answered.";

/** For staff. */
export function explain({ cause, sign, address }: Pick<MailRow, "cause" | "sign" | "address">): string | null {
  return cause && [EXPLANATIONS[cause], address ? "" : NO_SENDER, sign ? `(${sign})` : ""].filter(Boolean).join(" ");
}
