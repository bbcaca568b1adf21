import { readdirSync, readFileSync } from "node:fs";
import { posix, sep } from "node:path";
import { expect, test } from "vitest";

const [, list] = /## Imports\n.*?```\n(.*?)\n```/s.exec(readFileSync("docs/architecture.md", "utf8"));
const layers = list.split("\n").map((line) => line.split(", "));

const FOR_BROWSERS = [
  "schema/domain/address-lines.ts",
  "schema/domain/country.ts",
  "schema/domain/currency.ts",
  "schema/domain/ticket-amount.ts",
  "schema/domain/own-actions/account.ts",
  "schema/domain/own-actions/tool-name.ts",
  "server/actions/custom/wording.ts",
  "schema/config/yaml-fields.ts",
  "schema/typed/amount.ts",
  "schema/typed/digits.ts",
  "schema/typed/percent.ts",
  "server/actions/traits.ts",
  "server/channels/widget/brand.ts",
  "server/rules/tickets/kind.ts",
  "server/texts/markdown.ts",
  "server/texts/plurals.ts",
];

const partOf = (file) => file.split("/")[file.startsWith("server/") ? 1 : 0];
const depthOf = (file) => layers.findIndex((layer) => layer.includes(partOf(file)));

const files = ["schema", "server", "widget"].flatMap((root) =>
  readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => posix.join(root, ...name.split(sep))),
);

function codeImportedBy(file) {
  const imports = /(?:^(?:import|export) (?!type )[^;"]*from |^import |\bimport\()"(\.[^"]+\.tsx?)"/gm;
  return [...readFileSync(file, "utf8").matchAll(imports)].map(([, path]) => posix.join(file, "..", path));
}

function allImportedBy(file) {
  const imports = /(?:\bfrom |^import |\bimport\()"(\.[^"]+\.tsx?)"/gm;
  return [...readFileSync(file, "utf8").matchAll(imports)].map(([, path]) => posix.join(file, "..", path));
}

function isAllowed(from, to) {
  if (partOf(from) === partOf(to)) return true;
  if (partOf(from) === "widget") return FOR_BROWSERS.includes(to);
  return depthOf(from) >= 0 && depthOf(to) > depthOf(from);
}

test("imports point the way that the architecture page says", () => {
  const imports = files.flatMap((from) => codeImportedBy(from).map((to) => [from, to]));

  expect(imports.length).toBeGreaterThan(500);
  expect(imports.filter(([from, to]) => !isAllowed(from, to))).toEqual([]);
});

test("no file imports itself by way of others, not even for a type", () => {
  // The type of the Shop's API is inferred from its code, so that no signature is written twice.
  const inferred = ["server/ports/shop-api.ts > server/shop/api.ts", "server/shop/api.ts > server/shop/shop.ts"];
  const cycles = [];
  const visited = new Set();
  function visit(file, path) {
    if (path.includes(file)) cycles.push([...path.slice(path.indexOf(file)), file].join(" > "));
    if (visited.has(file)) return;
    visited.add(file);
    for (const to of allImportedBy(file)) if (!inferred.includes(`${file} > ${to}`)) visit(to, [...path, file]);
  }
  for (const file of files) visit(file, []);

  expect(cycles).toEqual([]);
});

test("what the browser takes from outside `widget` brings no zod with it", () => {
  const reached = new Set(FOR_BROWSERS);
  for (const file of reached) for (const imported of codeImportedBy(file)) reached.add(imported);

  expect(reached).toContain("server/actions/refund/traits.ts");
  expect([...reached].filter((file) => /^import (?!type ).* from "zod/m.test(readFileSync(file, "utf8")))).toEqual([]);
});

test("only the model's client runs the SDK's code, and only the runtime names that client", () => {
  const isClient = (file) => file.startsWith("server/model/anthropic/");
  const others = files.filter((file) => !isClient(file));

  expect(others.filter((file) => /^import (?!type )[^;]*"@anthropic-ai\//m.test(readFileSync(file, "utf8")))).toEqual(
    [],
  );
  expect(others.filter((file) => codeImportedBy(file).some(isClient))).toEqual(["server/runtime/connect-model.ts"]);
});
