import { followStream } from "../../shared/event-stream.ts";
import { pause } from "../../shared/pause.ts";
import type { ChatEvent, Feed } from "./feed.ts";

const POLL_MS = 2000;
const POLL_IN_OUTAGE_MS = 10_000;

/**
 * Follows the stream, and polls for as long as it brings nothing. The server opens each stream with a comment, so
 * silence at the start means that a proxy is holding it back.
 */
export async function holdStream(
  feed: Feed,
  onHealth: (connected: boolean) => void,
  signal: AbortSignal,
): Promise<void> {
  let flowing = false;
  let reachable = true;
  let streamed = 0;

  async function poll(): Promise<void> {
    reachable = await feed.poll();
    if (!flowing && !signal.aborted) onHealth(reachable);
  }

  followStream<ChatEvent>({
    signal,
    connect(attempt: AbortSignal): Promise<Response> {
      flowing = false;
      streamed = feed.cursor;
      return feed.stream(attempt);
    },
    onBytes(): void {
      if (!flowing) onHealth(true);
      flowing = reachable = true;
    },
    onData(event: ChatEvent): void {
      if ("seq" in event) streamed = event.seq;
      // A stream that polling has overtaken carries pieces of replies that are already whole.
      if (streamed >= feed.cursor) feed.deliver(event);
    },
    onHealth(connected: boolean): void {
      if (connected) return;
      flowing = false;
      // The connection counts as lost only when polling fails too.
      if (reachable) poll();
    },
    // Where the token has ended, the poll is refused as well, and that ends the chat.
    onRefused(): void {
      flowing = false;
      poll();
    },
  });

  for (;;) {
    await pause(reachable ? POLL_MS : POLL_IN_OUTAGE_MS, signal);
    if (signal.aborted) return;
    if (!flowing) await poll();
  }
}
