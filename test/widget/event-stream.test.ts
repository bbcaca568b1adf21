import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { followStream } from "../../widget/shared/event-stream.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** Follows a server that answers with these statuses first, and then with streams that the test writes to. */
function follow(...statuses: number[]) {
  const stop = new AbortController();
  const seen = { attempts: 0, data: [], health: [], refused: null };
  const streams: ReadableStreamDefaultController[] = [];
  const done = followStream({
    signal: stop.signal,
    async connect(signal) {
      const status = statuses[seen.attempts++];
      if (status) return new Response(null, { status });
      const body = new ReadableStream({
        start(controller) {
          streams.push(controller);
          signal.addEventListener("abort", () => controller.error(signal.reason));
        },
      });
      return new Response(body);
    },
    onData: (data) => seen.data.push(data),
    onHealth: (connected) => seen.health.push(connected),
    onRefused: (status) => Object.assign(seen, { refused: status }),
  });
  return { seen, streams, stop, done };
}

const encode = (text: string) => new TextEncoder().encode(text);

test("reads events that are cut at every byte", async () => {
  const { seen, streams } = follow();
  for (const byte of encode(': beat\n\nid: 1\ndata: {"text":"é😀"}\n\ndata: [1,\r\ndata: 2]\r\n\r\n')) {
    streams[0].enqueue(Uint8Array.of(byte));
  }
  await vi.advanceTimersByTimeAsync(1);
  expect(seen.data).toEqual([{ text: "é😀" }, [1, 2]]);
});

test("backs off through a run of 502s and then resumes", async () => {
  const { seen } = follow(502, 502, 502, 502, 502, 502);
  await vi.advanceTimersByTimeAsync(1500);
  expect(seen.attempts).toBeLessThanOrEqual(3);
  await vi.advanceTimersByTimeAsync(30_000);
  expect(seen.health).toEqual([false, false, false, false, false, false, true]);
});

test("keeps an idle stream that has heartbeats, and replaces a silent one", async () => {
  const { seen, streams } = follow();
  for (let beat = 0; beat < 10; beat++) {
    streams[0].enqueue(encode(":\n\n"));
    await vi.advanceTimersByTimeAsync(15_000);
  }
  expect(seen.attempts).toBe(1);
  await vi.advanceTimersByTimeAsync(30_000);
  expect(seen.attempts).toBe(2);
});

test("resumes a stream that the server ends, and reports no fault", async () => {
  const { seen, streams } = follow();
  streams[0].close();
  await vi.advanceTimersByTimeAsync(1000);
  expect(seen.health).toEqual([true, true]);
});

test("ends on a 401, and when told to", async () => {
  const refused = follow(401);
  await refused.done;
  expect(refused.seen).toMatchObject({ attempts: 1, refused: 401 });

  const stopped = follow();
  stopped.stop.abort();
  await stopped.done;
  expect(vi.getTimerCount()).toBe(0);
});
