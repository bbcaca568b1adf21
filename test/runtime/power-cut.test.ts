// No kill can stand in for a power cut, so these watch which commits wait for the disk.
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { expect, it, onTestFinished } from "vitest";
import { NO_FACTS } from "../../server/conversation/case-facts.ts";
import { ConversationStore } from "../../server/conversation/store.ts";
import { createTestPlatform } from "../support/platform.ts";

const FULL = 2;

function watchedStore() {
  const folder = mkdtempSync(join(tmpdir(), "handrail-test-"));
  const file = join(folder, "store.sqlite");
  const platform = createTestPlatform({ file });
  onTestFinished(() => {
    platform.close();
    rmSync(folder, { recursive: true });
  });

  const seen: string[] = [];
  function watched(commit) {
    return (work) => {
      const before = statSync(`${file}-wal`).size;
      const waits = platform.db.get(sql`pragma synchronous`).synchronous === FULL;
      commit(work);
      // SQLite waits only for a commit that wrote something.
      seen.push(waits && statSync(`${file}-wal`).size > before ? "waited" : "did not wait");
    };
  }
  const disk = { ...platform.disk, sync: watched(platform.disk.sync) };
  const store = new ConversationStore("chat", { ...platform, disk, transaction: watched(platform.transaction) }, () =>
    seen.push("published"),
  );
  const times = { createdAt: 0, activeAt: 0, lastSeq: 0 };
  const lists = { tokenIds: [], recentMessages: [], concerns: [], facts: NO_FACTS };
  store.create({ ...times, ...lists, locale: "en", mode: "agent", turnOpen: false, askedToClarify: false });
  return { store, seen };
}

it("does not wait for a step that nobody hears of, and waits again after it", () => {
  const { store, seen } = watchedStore();
  store.writeStep(() => store.update({ turnOpen: true }));
  store.write(() => store.update({ activeAt: 1 }));
  expect(seen).toEqual(["did not wait", "waited"]);
});

it("has a step's event on the disk before any reader gets it", () => {
  const { store, seen } = watchedStore();
  store.writeStep(() => store.append({ type: "turn_ended" }));
  expect(seen).toEqual(["did not wait", "waited", "published"]);
});

it("waits again after a step that threw", () => {
  const { store, seen } = watchedStore();
  expect(() => store.writeStep(() => store.append({ type: "turn_ended", unstorable: 1n }))).toThrow(/BigInt/);
  store.write(() => store.update({ activeAt: 1 }));
  expect(seen).toEqual(["waited"]);
});
