import { pause } from "../../shared/pause.ts";
import type { ChatEvent, Feed } from "./feed.ts";
import { holdStream } from "./hold-stream.ts";

const ROLL_CALL_MS = 2000;

/** What the stream's holder tells the other tabs. `term` is when it took the stream. */
interface Report {
  term: number;
  chat: string;
  /** Its cursor, before `event`. */
  after: number;
  event?: ChatEvent;
  connected?: boolean;
}

function openChannel(name: string): BroadcastChannel | undefined {
  try {
    return new BroadcastChannel(name);
  } catch {
    // Some browsers refuse a channel where storage is blocked. The tab then keeps a stream of its own.
  }
}

/**
 * Keeps one stream for all of a site's tabs, as HTTP/1.1 allows a browser only six connections to a server. The latest
 * tab to claim it holds it and relays it. The lease rests on messages alone, since Web Locks need HTTPS and storage,
 * and the holder answers roll calls, since a background tab's timers are slowed and its messages are not.
 */
export async function shareStream(feed: Feed, name: string, signal: AbortSignal): Promise<void> {
  if (signal.aborted) return;
  const channel = openChannel(name);
  let holding: AbortController | null = null;
  let term = 0;
  let answered = true;
  /** With storage blocked each tab has a chat of its own, and those without the stream poll. */
  let mustPoll = false;
  let polling = false;

  function report(news?: Partial<Report>): void {
    if (holding) channel?.postMessage({ term, chat: feed.id, after: feed.cursor, ...news });
  }

  function claim(): void {
    if (holding) return;
    holding = new AbortController();
    term = Math.max(term + 1, Date.now()) + Math.random();
    report();
    const onHealth = (connected: boolean): void => {
      feed.onHealth(connected);
      report({ connected });
    };
    holdStream(feed, onHealth, holding.signal);
  }

  function release(): void {
    holding?.abort();
    holding = null;
  }

  function resign(): void {
    if (holding) channel?.postMessage("vacant");
    release();
  }

  async function poll(): Promise<void> {
    if (polling) return;
    polling = true;
    const connected = await feed.poll();
    polling = false;
    if (!signal.aborted) feed.onHealth(connected);
  }

  function hear({ data }: MessageEvent<Report | "roll call" | "vacant">): void {
    if (data === "roll call") report();
    else if (data === "vacant") claim();
    else if (holding && data.term < term) report();
    else {
      release();
      term = data.term;
      answered = true;
      mustPoll = data.chat !== feed.id;
      if (mustPoll) return;
      if (data.connected !== undefined) feed.onHealth(data.connected);
      if (data.after > feed.cursor) poll();
      else if (data.event && data.after === feed.cursor) feed.deliver(data.event);
    }
  }

  feed.relay = (event, after) => report({ event, after });
  channel?.addEventListener("message", hear, { signal });
  globalThis.addEventListener?.("pagehide", resign, { signal });
  signal.addEventListener("abort", () => {
    resign();
    channel?.close();
  });

  claim();
  for (;;) {
    await pause(ROLL_CALL_MS, signal);
    if (signal.aborted) return;
    if (!answered) claim();
    if (holding) continue;
    answered = false;
    channel?.postMessage("roll call");
    if (mustPoll) poll();
  }
}
