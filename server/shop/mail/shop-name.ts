import type { Config } from "../../../schema/config/config.ts";
import type { Policy } from "../../../schema/domain/policy.ts";
import { readSender } from "../../outbox/sender.ts";

/** The widget's default, which names no shop. */
const NAMELESS = /^support$/i;

export function nameInPolicy({ shopName, widget }: Policy): string | null {
  return shopName ?? (NAMELESS.test(widget.name) ? null : widget.name);
}

/** What mails, and the pages behind their links, call the shop. */
export function shopName(policy: Policy, { mail }: Config): string {
  const sender = mail && readSender(mail.from);
  const named = sender?.name && !NAMELESS.test(sender.name) ? sender.name : sender?.domain;
  return nameInPolicy(policy) ?? named ?? policy.widget.name;
}
