import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { Conversations } from "../../server/runtime/node/conversations.ts";
import { WakeUps } from "../../server/runtime/node/wake-ups.ts";
import { createTestPlatform } from "../support/platform.ts";

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

function setUp(work = async (_owner: string) => {}, platform = createTestPlatform()) {
  const fired: string[] = [];
  const wakeUps = new WakeUps({ ...platform, now: () => Date.now() }, (owner) => {
    fired.push(`${owner}@${Date.now()}`);
    return work(owner);
  });
  wakeUps.start("shop");
  return { wakeUps, fired, platform };
}

describe("wake-ups on Node", () => {
  it("fires each owner's latest time once, however far off", async () => {
    const { wakeUps, fired } = setUp();
    wakeUps.set("a", 100);
    wakeUps.set("a", 500_000);
    wakeUps.set("b", 200);
    wakeUps.set("c", 300);
    wakeUps.set("c", null);
    await vi.advanceTimersByTimeAsync(1_000_000);
    expect(fired).toEqual(["b@200", "a@500000"]);
  });

  it("keeps a wake-up set during the call, and never runs two calls of one owner at once", async () => {
    const { wakeUps, fired } = setUp(async (owner) => {
      if (fired.length > 1) return;
      wakeUps.set(owner, 150);
      await new Promise((resolve) => setTimeout(resolve, 400));
    });
    wakeUps.set("a", 100);
    wakeUps.set("b", 200);
    await vi.advanceTimersByTimeAsync(60_000);
    expect(fired).toEqual(["a@100", "b@200", expect.stringMatching(/^a@50[01]$/)]);
  });

  it("tries a failed call again after a pause", async () => {
    const { wakeUps, fired, platform } = setUp(async () => {
      if (fired.length === 1) throw new Error("disk");
    });
    wakeUps.set("a", 100);
    await vi.advanceTimersByTimeAsync(60_000);
    expect(fired).toEqual(["a@100", expect.stringMatching(/^a@1010[01]$/)]);
    expect(platform.logs).toMatchObject([{ level: "error" }]);
  });

  it("fires at the next start one whose call never returned, a near one and the Shop's, but no other", async () => {
    const first = setUp(() => new Promise(() => {}));
    first.wakeUps.set("cut short", 100);
    first.wakeUps.set("near", 10_000);
    first.wakeUps.set("shop", 900_000);
    first.wakeUps.set("later", 900_000);
    await vi.advanceTimersByTimeAsync(200);
    void first.wakeUps.stop();
    const second = setUp(undefined, first.platform);
    await vi.advanceTimersByTimeAsync(900_000);
    expect(second.fired.sort()).toEqual(["cut short@200", "later@900000", "near@200", "shop@200"]);
  });

  it("works through a backlog in slices, oldest first", async () => {
    const { wakeUps, fired } = setUp();
    for (let index = 0; index < 50; index++) wakeUps.set(`chat ${index}`, -index);
    vi.advanceTimersToNextTimer();
    await Promise.resolve();
    expect(fired).toHaveLength(20);
    expect(fired[0]).toBe("chat 49@0");
    await vi.advanceTimersByTimeAsync(100);
    expect(fired).toHaveLength(50);
  });
});

describe("conversations in memory", () => {
  it("drops only those that are both idle and unused", async () => {
    const conversations = new Conversations((id) => ({ idle: id !== "busy" }));
    const before = ["idle", "busy", "used"].map((id) => [id, conversations.get(id)] as const);
    await vi.advanceTimersByTimeAsync(90_000);
    conversations.get("used");
    await vi.advanceTimersByTimeAsync(60_000);
    expect(before.filter(([id, object]) => conversations.get(id) === object).map(([id]) => id)).toEqual([
      "busy",
      "used",
    ]);
  });
});
