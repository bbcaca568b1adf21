import { fail, ok } from "../../schema/result.ts";
import type { Fetch } from "../ports/platform.ts";
import { type Attempt, SEND_TIMEOUT } from "./channel.ts";

interface Call {
  url: string;
  headers: Record<string, string>;
  /** JSON to post. Without it the request is a GET. */
  body?: string;
  /** The statuses that another attempt cannot change. */
  finalStatuses: number[];
  /** For calls that share one time limit. */
  signal?: AbortSignal;
}

/** Asks once. Only 2xx succeeds, and a redirect is not followed. Failures never quote the address or the reply. */
export async function call<Value>(
  fetch: Fetch,
  { url, headers, body, finalStatuses, signal = AbortSignal.timeout(SEND_TIMEOUT) }: Call,
  read: (response: Response) => Promise<Value>,
): Attempt<Value> {
  const { host } = new URL(url);
  try {
    const response = await fetch(url, {
      method: body === undefined ? "GET" : "POST",
      headers: { "content-type": "application/json", "user-agent": "Handrail", ...headers },
      body,
      redirect: "manual",
      signal,
    });
    if (response.ok) return ok(await read(response));
    await response.body?.cancel();
    const { status } = response;
    const message = `${host} answered ${status}`;
    if (finalStatuses.includes(status)) return { ...fail("rejected", message), status };
    const retryAfterSeconds = Number(response.headers.get("retry-after")) || 0;
    return { ...fail("unavailable", message, { retryAfterSeconds }), status };
  } catch {
    return fail("unavailable", `${host} could not be reached or gave no usable answer in time`);
  }
}

/** A call whose reply is not read. */
export function post(fetch: Fetch, request: Call & { body: string }): Attempt {
  return call(fetch, request, async (response) => {
    await response.body?.cancel();
    return null;
  });
}
