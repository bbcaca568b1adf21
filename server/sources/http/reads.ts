import { fail, ok } from "../../../schema/result.ts";
import type { Read } from "../../ports/order-source.ts";
import { describeReply, type SourceReply, type SourceRequest, sendWithRetries } from "../request.ts";
import type { Call } from "./call.ts";

// A failure's message completes "The source …".

const MAX_PAGES = 100;
const LIST_DEADLINE_MS = 10_000;

export interface Pages {
  items: unknown[];
  /** More may follow than could be read. */
  cutShort: boolean;
}

/** Null for a status in `meansNone`. */
export async function readReply(
  fetcher: typeof fetch,
  request: SourceRequest,
  meansNone: number[],
  deadlineMs?: number,
): Read<SourceReply | null> {
  const exchange = await sendWithRetries(fetcher, request, deadlineMs);
  if (!exchange.ok) return fail("source_unavailable", exchange.error.message);
  const { status, json } = exchange.value;
  if (meansNone.includes(status)) return ok(null);
  if (status !== 200) return fail("source_unavailable", `answered ${describeReply(exchange.value)}`);
  return json === undefined ? fail("source_unavailable", "sent a reply that is not JSON") : exchange;
}

/** Every page of a list, inside one deadline, with each item reshaped. */
export async function readPages(
  fetcher: typeof fetch,
  call: Call,
  values: Record<string, string>,
  meansNone: number[],
): Read<Pages | null> {
  const request = await call.request(values);
  if (!request.ok) return request;
  if (!request.value) return ok(null);
  const { paging } = call;
  const first = request.value.url;
  const deadline = Date.now() + LIST_DEADLINE_MS;
  const items: unknown[] = [];
  let previous = "";
  let url: string | null = paging?.type === "page" ? withParam(first, paging.param, paging.start) : first;

  for (let page = 0; url && page < MAX_PAGES && Date.now() < deadline; page++) {
    const reply = await readReply(fetcher, { ...request.value, url }, page ? [] : meansNone, deadline - Date.now());
    if (!reply.ok) return reply;
    if (!reply.value) return ok(null);
    const list = await call.select(reply.value.json);
    if (!list.ok) return list;
    if (!Array.isArray(list.value)) {
      return fail("source_unavailable", `sent a malformed reply. It holds no array: check calls.${call.name}.select`);
    }
    // An API that ignores the parameter sends the same page for ever.
    const text = JSON.stringify(list.value);
    if (list.value.length > 0 && text === previous) break;
    previous = text;
    for (const item of list.value) {
      const shaped = await call.reply(item);
      if (!shaped.ok) return shaped;
      items.push(shaped.value);
    }
    const next = await nextUrl(call, first, reply.value, {
      pages: page + 1,
      items: items.length,
      last: list.value.length,
    });
    if (!next.ok) return next;
    url = next.value;
  }
  return ok({ items, cutShort: url !== null });
}

/** Only an empty page ends a counted list, as an API may send fewer items than it was asked for. */
async function nextUrl(
  call: Call,
  first: string,
  reply: SourceReply,
  read: { pages: number; items: number; last: number },
): Read<string | null> {
  const { paging } = call;
  switch (paging?.type) {
    case undefined:
      return ok(null);
    case "page":
      return ok(read.last > 0 ? withParam(first, paging.param, paging.start + read.pages) : null);
    case "offset":
      return ok(read.last > 0 ? withParam(first, paging.param, read.items) : null);
    case "cursor": {
      const next = await call.nextCursor(reply.json);
      if (!next.ok) return next;
      const { value } = next;
      return ok(
        typeof value === "number" || (typeof value === "string" && value)
          ? withParam(first, paging.param, value)
          : null,
      );
    }
    case "link": {
      const link = /<([^<>]*)>[^<]*;\s*rel="?next\b/i.exec(reply.headers.get("link") ?? "")?.[1];
      if (link === undefined) return ok(null);
      // The keys go with each request, so they must not follow a link elsewhere.
      const isOwn = URL.canParse(link, first) && new URL(link, first).origin === new URL(first).origin;
      return isOwn ? ok(new URL(link, first).href) : fail("source_unavailable", "linked to a page on another host");
    }
  }
}

function withParam(address: string, name: string, value: string | number): string {
  const url = new URL(address);
  url.searchParams.set(name, String(value));
  return url.href;
}
