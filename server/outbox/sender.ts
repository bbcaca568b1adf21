import { canonicalEmail } from "../../schema/domain/customer.ts";

/** The address in `Name <address>`, or the text itself. */
export function bareAddress(mailbox: string): string {
  return (/<([^<>]+)>\s*$/.exec(mailbox)?.[1] ?? mailbox).trim();
}

/** The configured `from`, which is an address or `Name <address>`. */
export function readSender(from: string): { name: string; address: string; domain: string } {
  const name = /^\s*"?(.*?)"?\s*<[^<>]*>\s*$/.exec(from)?.[1] ?? "";
  const address = bareAddress(from).toLowerCase();
  return { name, address, domain: /@([\w.-]+)/.exec(canonicalEmail(from))?.[1] ?? "handrail.invalid" };
}

/** A name that the operator gave stays. Any other is quoted, so that it is never read as an address. */
export function fromLine(from: string, name: string | undefined): string {
  if (!name || readSender(from).name) return from;
  return `"${name.replace(/[\p{Cc}"\\<> ]+/gu, " ").trim()}" <${from.replace(/[<>\s]/g, "")}>`;
}
