import type { z } from "zod";
import { fail, ok, type Result } from "../../schema/result.ts";
import { networkCause, type Secrets, secretsIn, vendorMessage, withoutSecrets } from "../normalize/vendor-message.ts";
import { pause } from "../ports/waiting.ts";

const DEADLINE_MS = 10_000;
const MAX_REPLY_BYTES = 5_000_000;
const RETRY_DELAYS_MS = [100, 300];
const SECRET_PARAMETER = /key|secret|token|signature|password|auth/i;

export interface SourceRequest {
  url: string;
  headers: Record<string, string>;
  /** Sent in a POST: `URLSearchParams` as a form, anything else as JSON. Absent: a GET. */
  body?: unknown;
  /** Takes the place of GET or POST. */
  method?: string;
  /** A reply header that says "true" or "false" to a retry, and overrules the status. */
  retryHeader?: string;
  /** To hide in `said`, beyond the headers' values and query parameters with a name like `key` or `token`. */
  secrets?: Secrets;
}

type Sent = Pick<SourceRequest, "url" | "headers" | "secrets">;

export interface SourceReply {
  status: number;
  headers: Headers;
  /** Undefined when the body is not JSON. */
  json: unknown;
  /** The vendor's own message, less secrets, from JSON, plain text or a page's title. Null when it gave none. */
  said: string | null;
}

/** As in "HTTP 403: The domain is not verified". */
export function describeReply({ status, said }: Pick<SourceReply, "status" | "said">): string {
  return `HTTP ${status}${said ? `: ${said}` : ""}`;
}

/** Where a reply first departs from its schema, as in "lines.0.id: Invalid input". */
export function firstIssue({ issues: [issue] }: z.ZodError): string {
  return `${issue?.path.join(".") || "The body"}: ${issue?.message}`;
}

/** Completes "The source …". Pass the source's credentials if `predicate` quotes more of a reply than its `said`. */
export function sourceSentence(id: string, predicate: string, secrets: Secrets = []): string {
  return `The source "${id}" ${withoutSecrets(predicate, secrets).replace(/\.$/, "")}.`;
}

/** A failure's message completes "The source …" and quotes nothing that was sent, so it holds no secret. */
type Exchange = Result<SourceReply, "timeout" | "too_large" | "unreachable">;

/** One attempt, with the deadline covering the body too. It follows no redirect and never throws. */
export async function sendOnce(
  fetcher: typeof fetch,
  request: SourceRequest,
  deadlineMs = DEADLINE_MS,
): Promise<Exchange> {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), deadlineMs);
  const isPost = request.body !== undefined;
  try {
    const headers = new Headers(request.headers);
    if (!headers.has("accept")) headers.set("accept", "application/json");
    if (!headers.has("user-agent")) headers.set("user-agent", "Handrail");
    const form = request.body instanceof URLSearchParams ? request.body.toString() : null;
    if (isPost) headers.set("content-type", form === null ? "application/json" : "application/x-www-form-urlencoded");
    const response = await fetcher(request.url, {
      method: request.method ?? (isPost ? "POST" : "GET"),
      headers,
      body: isPost ? (form ?? JSON.stringify(request.body)) : undefined,
      // A redirect would carry the keys elsewhere. Workers reject "error", so the 3xx comes back as a reply.
      redirect: "manual",
      signal: controller.signal,
    });
    const text = await readCapped(response);
    if (text === null) return fail("too_large", `sent a reply over ${MAX_REPLY_BYTES / 1e6} MB`);
    return ok(replyOf(response, text, request));
  } catch (error) {
    return controller.signal.aborted
      ? fail("timeout", "did not answer in time")
      : fail("unreachable", `could not be reached, or dropped the connection${networkCause(error)}`);
  } finally {
    clearTimeout(timer);
  }
}

/** For reads only: repeats a passing failure, with all attempts inside one deadline. */
export async function sendWithRetries(
  fetcher: typeof fetch,
  request: SourceRequest,
  deadlineMs = DEADLINE_MS,
): Promise<Exchange> {
  const deadline = Date.now() + deadlineMs;
  let exchange = await sendOnce(fetcher, request, deadlineMs);
  for (const delay of RETRY_DELAYS_MS) {
    if (!mayPass(exchange, request)) break;
    const wait = Math.max(delay, exchange.ok ? retryAfterMs(exchange.value.headers) : 0);
    if (Date.now() + wait >= deadline) break;
    await pause(wait);
    exchange = await sendOnce(fetcher, request, deadline - Date.now());
  }
  return exchange;
}

/** For a caller that sends by itself. A body that is too long or breaks off says nothing. */
export async function readRefusal(response: Response, request: Sent): Promise<SourceReply> {
  return replyOf(response, (await readCapped(response).catch(() => null)) ?? "", request);
}

function replyOf({ status, headers }: Response, text: string, request: Sent): SourceReply {
  const json = parseJson(text);
  return { status, headers, json, said: vendorMessage(json === undefined ? text : json, secretsOf(request)) };
}

function secretsOf({ url, headers, secrets = [] }: Sent): Secrets {
  const parameters = [...new URL(url).searchParams].filter(([name]) => SECRET_PARAMETER.test(name));
  return [...secrets, ...secretsIn(headers), ...parameters.map(([, value]) => value)];
}

function mayPass(exchange: Exchange, { retryHeader }: SourceRequest): boolean {
  if (!exchange.ok) return exchange.error.code === "unreachable";
  const advice = retryHeader && exchange.value.status >= 400 && exchange.value.headers.get(retryHeader);
  if (advice) return advice === "true";
  return [408, 429, 500, 502, 503, 504].includes(exchange.value.status);
}

function retryAfterMs(headers: Headers): number {
  const value = headers.get("retry-after") ?? "";
  return /^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now() || 0;
}

async function readCapped(response: Response): Promise<string | null> {
  if (!response.body) return "";
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let text = "";
  let bytes = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    bytes += chunk.value.byteLength;
    if (bytes > MAX_REPLY_BYTES) {
      await reader.cancel();
      return null;
    }
    text += decoder.decode(chunk.value, { stream: true });
  }
  return text + decoder.decode();
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
