import { fail, ok } from "../../schema/result.ts";
import type { Fetch } from "../ports/platform.ts";
import { type Attempt, SEND_TIMEOUT } from "./channel.ts";

interface Post {
  url: string;
  headers: Record<string, string>;
  body: string;
  /** The statuses that another attempt cannot change. */
  finalStatuses: number[];
}

/** Posts JSON once. Only 2xx succeeds, and a redirect is not followed. Failures never quote the address or the reply. */
export async function post(fetch: Fetch, { url, headers, body, finalStatuses }: Post): Attempt {
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", "user-agent": "Handrail", ...headers },
      body,
      redirect: "manual",
      signal: AbortSignal.timeout(SEND_TIMEOUT),
    });
    await response.body?.cancel();
    if (response.ok) return ok(null);
    const message = `${new URL(url).host} answered ${response.status}`;
    if (finalStatuses.includes(response.status)) return fail("rejected", message);
    return fail("unavailable", message, { retryAfterSeconds: Number(response.headers.get("retry-after")) || 0 });
  } catch {
    return fail("unavailable", `${new URL(url).host} could not be reached or did not answer in time`);
  }
}
