import { isLoopbackHost } from "../../../schema/config/outside-address.ts";

/** Why customers could not use the links in a mail, or null. */
export function mailLinkFault(publicUrl: string | undefined): string | null {
  if (!publicUrl)
    return "Set publicUrl. Without it, no mail can hold the links with which customers verify and confirm.";
  if (!isLoopbackHost(new URL(publicUrl).hostname)) return null;
  return "publicUrl is this machine's own, so customers cannot open the links in a mail. Change it before you take their mail.";
}
