import PostalMime from "postal-mime";
import { MailHeaders } from "../../channels/mail/read/headers.ts";
import { receiverOf } from "../../channels/mail/read/sender.ts";
import type { Finding } from "../../ports/order-source.ts";

const BY_LINK = "every sender must tap a mailed link before the agent may see their orders";

/** Who vouches for a mail's sender, if anybody does. A sender can write the name, so it must look like one. */
function voucherOf(headers: MailHeaders): string | null {
  const topmost = headers.first("authentication-results") ?? "";
  const receiver = receiverOf(topmost) ?? "";
  return /\bdmarc\s*=/i.test(topmost) && /^[\w.-]{1,100}$/.test(receiver) ? receiver : null;
}

async function headersOf(raw: Uint8Array): Promise<MailHeaders> {
  return new MailHeaders((await PostalMime.parse(raw).catch(() => null))?.headers ?? []);
}

/** A trial mail and its bounce never leave the provider, which then may not check them. */
function isFromOutside(headers: MailHeaders): boolean {
  return headers.first("x-handrail-mail") === undefined && headers.first("return-path") !== "<>";
}

/** Compares the setting with what really stands at the top of the newest mails. */
export async function checkAuthServer(authServer: string | undefined, mails: Uint8Array[]): Promise<Finding> {
  const newest = (await Promise.all(mails.map(headersOf))).filter(isFromOutside);
  if (newest.length === 0) {
    const message = "There is no mail yet to check authServer against. Send one from outside, and run this again.";
    return { level: "warning", message };
  }
  const receivers = newest.map(voucherOf);
  const count = (name: string): number => receivers.filter((receiver) => receiver === name).length;
  const share = (name: string): string => `${count(name)} of the newest ${newest.length} mails`;
  const [usual] = receivers.filter((name) => name !== null).sort((a, b) => count(b) - count(a));

  if (authServer && count(authServer) === newest.length) {
    return { level: "ok", message: `The topmost DMARC result is from ${authServer} in ${share(authServer)}.` };
  }
  if (authServer && count(authServer) > 0) {
    const message = `The topmost DMARC result is from ${authServer} in only ${share(authServer)}. That is usual for mail from inside your own company. If mail from outside can lack it, a stranger can forge it: then remove authServer.`;
    return { level: "warning", message };
  }
  if (usual) {
    const message = `The topmost DMARC result is from ${usual} in ${share(usual)}. If that is your mail provider, set mail.inbound.authServer: ${usual}. Until then, ${BY_LINK}.`;
    return { level: authServer ? "error" : "warning", message };
  }
  const none = `None of the newest ${newest.length} mails has a DMARC result on top`;
  return authServer
    ? { level: "error", message: `${none}, so a stranger could forge one from ${authServer}. Remove authServer.` }
    : { level: "ok", message: `${none}, so authServer is rightly unset, and ${BY_LINK}.` };
}
