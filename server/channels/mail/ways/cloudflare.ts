import type { Services } from "../../../http/services.ts";
import { StartupError } from "../../../ports/startup-error.ts";
import { pause } from "../../../ports/waiting.ts";
import { receiveMail } from "../receive.ts";
import { readRaw } from "./read-raw.ts";

/** A deploy restarts the Shop's object, which fails the calls under way. */
const RETRY_AFTER_MS = 500;

/** The part of Cloudflare's `ForwardableEmailMessage` that is read. */
export interface RoutedMail {
  /** The envelope's sender, which is empty for a bounce. */
  from: string;
  raw: ReadableStream<Uint8Array>;
}

/**
 * Throws unless the mail is stored. Cloudflare then gives the sender's server a passing error, and it tries again
 * for days. `setReject` would bounce the mail for good.
 */
export async function receiveRouted(services: Pick<Services, "config" | "shop">, mail: RoutedMail): Promise<void> {
  if (!services.config.mail?.inbound) {
    throw new StartupError("A mail was routed to this Worker, but HANDRAIL_CONFIG has no mail.inbound.");
  }
  const { raw, tooLarge } = await readRaw(mail.raw);
  // A mailbox's server would have written this, and some bounces have no other sign.
  const whole = ["", "<>"].includes(mail.from) ? Buffer.concat([Buffer.from("Return-Path: <>\r\n"), raw]) : raw;
  const store = (): Promise<unknown> => receiveMail(services, whole, { tooLarge });
  await store().catch(() => pause(RETRY_AFTER_MS).then(store));
}
