import { isLoopbackHost } from "../../../schema/config/outside-address.ts";
import type { Secrets } from "../../normalize/vendor-message.ts";

/** What the settings of an SMTP server and an IMAP server share. */
interface MailServer {
  host: string;
  user?: string;
  password?: string;
  insecure: boolean;
}

export function tlsRules({ host, insecure }: MailServer): { required: boolean; rejectUnauthorized: boolean } {
  // A server on this machine has no certificate for its loopback name, and nothing to hide from the network.
  const loopback = isLoopbackHost(host) || host === "::1";
  return { required: !insecure && !loopback, rejectUnauthorized: !loopback };
}

/** The password, also as it goes over the wire, which a server may echo. */
export function passwordSecrets({ user, password }: MailServer): Secrets {
  const onTheWire = [password, `\0${user}\0${password}`].map((text) => text && Buffer.from(text).toString("base64"));
  return [password, ...onTheWire];
}

/** The large providers refuse an account's right password too. */
export function passwordStep({ host }: MailServer): string {
  if (/(^|\.)(gmail|googlemail)\.com$/i.test(host)) return "Gmail takes only an app password.";
  if (/(^|\.)(office365|outlook)\.com$/i.test(host)) return "Microsoft 365 needs oauth in place of password.";
  return "Check user and password.";
}
