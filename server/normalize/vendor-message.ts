import { Parser } from "htmlparser2";

const MAX_LENGTH = 400;
const MAX_READ = 20_000;
const MAX_DEPTH = 5;
/** Hiding anything shorter would garble the message, and it guards nothing. */
const SHORTEST_SECRET = 4;

const MESSAGE_KEYS = ["error", "error_description", "message", "msg", "title", "description", "detail"];
/** These may also be keyed by the field at fault. */
const LIST_KEYS = ["errors", "details"];
const PUBLIC_HEADER = /^(accept.*|content-type|user-agent|idempotency-key|.*-version)$/i;

/** Vendors quote a rejected key partly masked, where no exact match would find it. */
const KEY_LIKE = /\b(?:[prs]k_(?:live|test)_|sk-ant-|whsec_|shp(?:at|ss|ca)_)[\w*-]+|\b[\w-]{1,64}\*{3,}[\w*-]*/g;
const MAILBOX = /[^\s<>()"',;:@]{1,64}@(?=[\p{L}\d-]+\.)/gu;

/** What a request must not give away: its keys and whatever else is private to it. */
export type Secrets = (string | null | undefined)[];

/** The credentials among a request's headers, whole and in their parts. */
export function secretsIn(headers: Record<string, string>): Secrets {
  return Object.entries(headers)
    .filter(([name]) => !PUBLIC_HEADER.test(name))
    .flatMap(([, value]) => {
      const [, scheme, credential = value] = /^(basic|bearer|token) +(.+)/i.exec(value) ?? [];
      const decoded = scheme?.toLowerCase() === "basic" ? Buffer.from(credential, "base64").toString().split(":") : [];
      return [credential, ...credential.split(" "), ...decoded];
    });
}

/** A vendor's words as one short line that is fit for a log: no secret, and of an email address only the domain. */
export function withoutSecrets(text: string, secrets: Secrets = []): string {
  const line = secrets
    .flatMap((secret) => (secret && secret.length >= SHORTEST_SECRET ? [secret.toWellFormed()] : []))
    .flatMap((secret) => [secret, encodeURIComponent(secret)])
    .sort((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replaceAll(secret, "[hidden]"), text.slice(0, MAX_READ))
    .replace(KEY_LIKE, "[hidden]")
    .replace(MAILBOX, "…@")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  return (line.length > MAX_LENGTH ? `${line.slice(0, MAX_LENGTH)}…` : line).toWellFormed();
}

/**
 * What a reply says went wrong, less secrets. `body` is parsed JSON, or the text of a reply that is not JSON. Of JSON
 * only the fields that hold messages are read, as the rest may be a customer's data.
 */
export function vendorMessage(body: unknown, secrets: Secrets): string | null {
  const messages = [...new Set(messagesIn(body, 0).map((message) => textOf(message.slice(0, MAX_READ))))];
  return messages.length === 0 ? null : withoutSecrets(messages.join("; "), secrets) || null;
}

/** Why no reply came, as the runtime's code for it, such as ` (ENOTFOUND)`. Its message could quote the request. */
export function networkCause(error: unknown): string {
  for (let depth = 0, at = error; at instanceof Error && depth < MAX_DEPTH; depth++, at = at.cause) {
    if ("code" in at && /^[A-Z][A-Z\d_]+$/.test(String(at.code))) return ` (${at.code})`;
  }
  return "";
}

function messagesIn(value: unknown, depth: number, isKeyedByField = false): string[] {
  if (typeof value === "string") return value.trim() ? [value] : [];
  if (typeof value !== "object" || value === null || depth > MAX_DEPTH) return [];
  if (Array.isArray(value)) return value.slice(0, 5).flatMap((item) => messagesIn(item, depth + 1));
  return Object.entries(value).flatMap(([key, inner]) => {
    if (MESSAGE_KEYS.includes(key) || LIST_KEYS.includes(key)) {
      return messagesIn(inner, depth + 1, LIST_KEYS.includes(key));
    }
    return isKeyedByField ? messagesIn(inner, depth + 1).map((message) => `${key}: ${message}`) : [];
  });
}

/** Proxies answer with whole pages, of which the title says most, and WordPress writes its messages in HTML. */
function textOf(message: string): string {
  if (!/<\/\w+>|&#?\w+;/.test(message)) return message;
  const found: Record<string, string> = { title: "", text: "" };
  let inside = "text";
  new Parser({
    onopentagname: (name) => (inside = ["title", "style", "script"].includes(name) ? name : "text"),
    onclosetag: () => (inside = "text"),
    ontext: (part) => (found[inside] += part),
  }).end(message);
  return found.title?.trim() || (found.text ?? "");
}
