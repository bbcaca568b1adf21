import { z } from "zod";
import type { ResendInboundConfig } from "../../../../schema/config/mail.ts";
import { address, isLoopbackHost } from "../../../../schema/config/outside-address.ts";
import { fail, ok, type Result } from "../../../../schema/result.ts";
import { networkCause } from "../../../normalize/vendor-message.ts";
import type { Fetch } from "../../../ports/platform.ts";
import { describeReply, type SourceRequest, sendWithRetries } from "../../../sources/request.ts";
import { type RawMail, readRaw } from "./read-raw.ts";

const DOWNLOAD_MS = 60_000;

const receivedSchema = z.object({ id: z.string(), raw: z.object({ download_url: address }).nullish() });

/** `lost`: asking again would change nothing. `not_found` may be either. */
type Download = Result<RawMail, "unavailable" | "refused" | "not_found" | "lost">;

export function receivingRequest({ baseUrl, apiKey }: ResendInboundConfig, rest: string): SourceRequest {
  const url = `${baseUrl.replace(/\/+$/, "")}/emails/receiving${rest}`;
  return { url, headers: { authorization: `Bearer ${apiKey}` } };
}

export const KEY_STEP = "Give mail.inbound.resend.apiKey a key with full access.";

/** Resend's own `headers` is a map, which loses the order that proof depends on. So only the raw message will do. */
export async function downloadFromResend(config: ResendInboundConfig, fetch: Fetch, id: string): Promise<Download> {
  // The default format would put each inline picture into the reply.
  const reply = await sendWithRetries(fetch, receivingRequest(config, `/${encodeURIComponent(id)}?html_format=cid`));
  if (!reply.ok)
    return fail(reply.error.code === "too_large" ? "lost" : "unavailable", `Resend ${reply.error.message}.`);
  const { status, json } = reply.value;
  const said = describeReply(reply.value);
  if ([400, 401, 403].includes(status)) return fail("refused", `Resend refused the key (${said}). ${KEY_STEP}`);
  if (status === 404) return fail("not_found", "Resend does not find the mail. The key may be another team's.");
  const received = receivedSchema.safeParse(json).data;
  if (status !== 200 || !received) return fail("unavailable", `Resend did not give the mail (${said}).`);
  if (!received.raw) return fail("lost", "Resend has no raw copy of the mail.");

  const { protocol, hostname, href } = new URL(received.raw.download_url);
  if (protocol !== "https:" && !isLoopbackHost(hostname) && !config.insecure) {
    return fail("lost", "Resend offers the mail only over plain HTTP.");
  }
  try {
    // The address is signed, and is not on Resend's API, so the key stays out of it.
    const response = await fetch(href, { signal: AbortSignal.timeout(DOWNLOAD_MS) });
    if (response.status === 200 && response.body) return ok(await readRaw(response.body));
    await response.body?.cancel();
    return fail("unavailable", `The mail's download from Resend answered ${response.status}.`);
  } catch (error) {
    return fail("unavailable", `The mail's download from Resend broke off${networkCause(error)}.`);
  }
}
