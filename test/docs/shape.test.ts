import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { expect, test } from "vitest";
import { BUILT_IN_KINDS } from "../../server/actions/traits.ts";

const files = ["schema", "server", "widget"]
  .flatMap((root) => readdirSync(root, { recursive: true, withFileTypes: true }))
  .filter((entry) => entry.isFile())
  .map(({ parentPath, name }) => ({ folder: parentPath.replaceAll(sep, "/"), path: join(parentPath, name) }));

test("no source folder holds more than 20 files, but for the migrations, which can only grow", () => {
  const counts = new Map();
  for (const { folder } of files) counts.set(folder, (counts.get(folder) ?? 0) + 1);

  expect(counts.size).toBeGreaterThan(50);
  expect([...counts].filter(([folder, count]) => count > 20 && !folder.startsWith("schema/migrations/"))).toEqual([]);
});

test("code outside the actions, the sources and the demo asks traits, and seldom which kind it has", () => {
  const kind = `"(?:${BUILT_IN_KINDS.join("|")})"`;
  const branch = new RegExp(String.raw`kind [!=]== ${kind}|case ${kind}:|includes\(${kind}\)`, "gi");
  const branches = files
    .filter(({ folder }) => !/\/(actions|sources|demo)\b/.test(folder))
    .flatMap(({ folder, path }) =>
      (readFileSync(path, "utf8").match(branch) ?? []).map((text) => `${folder}: ${text}`),
    );

  // One asks whether a source can pay for a return that Handrail keeps, and one names a partial index.
  expect(branches).toEqual(['server/rules: includes("refund")', 'server/shop/ledger: kind !== "refund"']);
});

test("every source path on the architecture page exists", () => {
  const paths = readFileSync("docs/architecture.md", "utf8").match(/(?<=`)(?:server|schema|widget|test)\/[^`]+/g);

  expect(paths.length).toBeGreaterThan(10);
  expect(paths.filter((path) => !existsSync(path))).toEqual([]);
});
