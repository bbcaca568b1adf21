import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { migrate } from "../../server/runtime/migrate.ts";
import { openDatabase } from "../../server/runtime/node/database.ts";
import { createTestPlatform } from "../support/platform.ts";

function withNotes() {
  const platform = createTestPlatform();
  platform.db.run(sql`create table scratch (text text)`);
  const add = (text: string) => platform.db.run(sql`insert into scratch values (${text})`);
  return { ...platform, add, texts: () => platform.db.values(sql`select text from scratch`).flat() };
}

describe("the Node database", () => {
  // No kill can show this: a dead process's writes survive in the system's cache, but a power cut loses them.
  it("waits for the disk at an ordinary commit, in a new file and a reopened one", () => {
    const FULL = 2;
    const folder = mkdtempSync(join(tmpdir(), "handrail-test-"));
    const settings = ["new", "reopened"].map(() => {
      const { db, close } = openDatabase(join(folder, "store.sqlite"));
      db.run(sql`create table if not exists scratch (text text)`);
      const setting = db.get(sql`pragma synchronous`);
      close();
      return setting;
    });
    rmSync(folder, { recursive: true });
    expect(settings).toEqual([{ synchronous: FULL }, { synchronous: FULL }]);
  });

  it("reads one cached statement both as arrays and as objects", () => {
    const { db, add, texts } = withNotes();
    add("a");
    expect(texts()).toEqual(["a"]);
    expect(db.all(sql`select text from scratch`)).toEqual([{ text: "a" }]);
  });

  it("migrates twice without harm, and refuses data from a newer release", () => {
    const platform = createTestPlatform();
    migrate(platform, ["shop"]);
    platform.db.run(sql`insert into migrations values ('shop', '9999_future.sql')`);
    expect(() => migrate(platform, ["shop"])).toThrow(/newer release.*9999_future/);
  });
});
