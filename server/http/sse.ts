import type { HttpContext } from "./route.ts";

/** Answers with encoded server-sent events, and asks every proxy neither to hold them back nor to compress them. */
export function sendStream(c: HttpContext, events: ReadableStream<Uint8Array>): Response {
  return c.body(events, 200, {
    "Content-Type": "text/event-stream; charset=utf-8",
    "Cache-Control": "no-store, no-cache, no-transform",
    "X-Accel-Buffering": "no",
  });
}
