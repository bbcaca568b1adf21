// No kill can stand in for a power cut, so these watch what waits for the disk.
import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate as settle } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { HostedConversation } from "../../server/runtime/hosted-conversation.ts";
import { createTestPlatform } from "../support/platform.ts";

/** A chat with an open stream, whose syncs end when the test says. Its Shop never answers, so no turn gets under way. */
async function chatOnSlowDisk() {
  const platform = createTestPlatform();
  const shop = { beginTurn: () => new Promise(() => {}) };
  const conversation = new HostedConversation("chat", {
    platform,
    shop,
    model: null,
    limits: { messagesPerMinute: 30 },
  });
  onTestFinished(() => conversation.close());
  const chat = conversation.entrances.browser("token");
  await chat.start({ identityToken: null, locale: null });

  const syncs = [];
  vi.spyOn(platform.disk, "sync").mockImplementation(
    () => new Promise((resolve, reject) => syncs.push({ resolve, reject })),
  );
  async function follow() {
    const heard = [];
    const write = (bytes) =>
      void heard.push(
        ...(Buffer.from(bytes)
          .toString()
          .match(/(?<="text":")\w+/g) ?? []),
      );
    (await chat.stream(0)).value.pipeTo(new WritableStream({ write }));
    return heard;
  }
  const answered = [];
  const post = (text) => chat.postMessage({ id: randomUUID(), text }).then(() => answered.push(text));
  return { platform, chat, syncs, follow, heard: await follow(), post, answered };
}

describe("a chat", () => {
  it("neither accepts, lists nor streams a message before it is on the disk with its wake-up", async () => {
    const { platform, chat, syncs, heard, post, answered } = await chatOnSlowDisk();
    post("one");
    await settle();
    chat.events(0).then(() => answered.push("list"));
    await settle();
    expect([heard, answered, syncs.length]).toEqual([[], [], 1]);
    expect(platform.wakeTime).toBeGreaterThan(platform.now());

    syncs[0].resolve();
    await settle();
    expect([heard, answered.toSorted()]).toEqual([["one"], ["list", "one"]]);
  });

  it("keeps the order when a later sync ends first, and tells a reader who joins meanwhile once", async () => {
    const { syncs, follow, heard, post } = await chatOnSlowDisk();
    post("one");
    await settle();
    const joining = follow();
    post("two");
    await settle();
    syncs[1].resolve();
    await settle();
    expect(heard).toEqual([]);

    syncs[0].resolve();
    const late = await joining;
    await settle();
    expect([heard, late]).toEqual([
      ["one", "two"],
      ["one", "two"],
    ]);
  });

  it("does not accept a message whose sync failed, and goes on afterwards", async () => {
    const { platform, syncs, heard, post, answered } = await chatOnSlowDisk();
    const refused = expect(post("one")).rejects.toThrow("EIO");
    await settle();
    syncs[0].reject(new Error("EIO"));
    await refused;
    expect(platform.logs).toMatchObject([{ level: "error", message: "The disk failed" }]);

    post("two");
    await settle();
    syncs[1].resolve();
    await settle();
    expect([heard, answered]).toEqual([["one", "two"], ["two"]]);
  });
});

describe("the disk on Node", () => {
  it("is waited for again after unsynced work, even work that threw", () => {
    const { db, disk } = createTestPlatform();
    const [NORMAL, FULL] = [{ synchronous: 1 }, { synchronous: 2 }];
    const setting = () => db.get(sql`pragma synchronous`);
    expect(disk.unsynced(setting)).toEqual(NORMAL);
    expect(() => disk.unsynced(() => JSON.parse("{"))).toThrow(SyntaxError);
    expect(setting()).toEqual(FULL);
  });

  it("finds the log of a store that is reached through a link, and takes closing for no failure", async () => {
    const folder = mkdtempSync(join(tmpdir(), "handrail-test-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    createTestPlatform({ file: join(folder, "real.sqlite") }).close();
    symlinkSync(join(folder, "real.sqlite"), join(folder, "link.sqlite"));
    const { disk, close } = createTestPlatform({ file: join(folder, "link.sqlite") });
    await expect(disk.sync()).resolves.toBeUndefined();
    const last = disk.sync();
    close();
    await expect(last).resolves.toBeUndefined();
  });
});
