import { setImmediate } from "node:timers/promises";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { shareStream } from "../../widget/chat/live/share-stream.ts";

const CHANNEL = "share-stream-test";

beforeEach(() => vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] }));
afterEach(() => vi.useRealTimers());

/** Moves the clock in steps, between which the channel's messages arrive. */
async function pass(seconds: number) {
  for (let step = 0; step < seconds * 4; step++) {
    await vi.advanceTimersByTimeAsync(250);
    for (let turn = 0; turn < 5; turn++) await setImmediate();
  }
}

function openTab(id: string) {
  const closed = new AbortController();
  onTestFinished(() => closed.abort());
  const seen = { polls: 0, streams: [] as AbortSignal[] };
  const feed = {
    id,
    cursor: 0,
    deliver() {},
    onHealth() {},
    poll: async () => ++seen.polls > 0,
    async stream(signal) {
      seen.streams.push(signal);
      return new Response(new ReadableStream({ start: (body) => body.enqueue(new TextEncoder().encode(":\n\n")) }));
    },
  };
  shareStream(feed, CHANNEL, closed.signal);
  return { seen, holds: () => seen.streams.some(({ aborted }) => !aborted) };
}

test("takes the stream back from a holder that has frozen or crashed", async () => {
  const tab = openTab("chat");
  const frozen = new BroadcastChannel(CHANNEL);
  frozen.postMessage({ term: Date.now() + 1000, chat: "chat", after: 0 });
  frozen.close();
  await pass(1);
  expect(tab.holds()).toBe(false);
  await pass(4);
  expect(tab.holds()).toBe(true);
});

test.each([
  ["the same chat waits to be told", "chat", false],
  ["another chat polls", "other", true],
])("beside a holder that answers, a tab with %s", async (_name, id, polls) => {
  const tab = openTab(id);
  await pass(1);
  const holder = new BroadcastChannel(CHANNEL);
  onTestFinished(() => holder.close());
  const report = { term: Date.now() + 1000, chat: "chat", after: 0 };
  holder.onmessage = ({ data }) => data === "roll call" && holder.postMessage(report);
  holder.postMessage(report);
  await pass(10);
  expect(tab.holds()).toBe(false);
  expect(tab.seen.streams).toHaveLength(1);
  expect(tab.seen.polls > 0).toBe(polls);
});
