import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { StartupError } from "../ports/startup-error.ts";
import { readYaml } from "../runtime/config/yaml-text.ts";
import { isFolder, YAML_FILE } from "./policy-folder.ts";
import { readTextFile, writeTextFile } from "./text-file.ts";

const baseSchema = z.object({ version: z.int(), policy: z.string(), articles: z.record(z.string(), z.string()) });

/** Digests of what was live when the files last agreed with the server. They tell whose edit a difference is. */
export type Base = z.infer<typeof baseSchema>;

/** The same for equal values, in whatever order their fields stand. */
export function digest(value: object): string {
  const sorted = (_key: string, inner: unknown): unknown =>
    inner?.constructor === Object
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
      : inner;
  return createHash("sha256").update(JSON.stringify(value, sorted)).digest("hex").slice(0, 16);
}

function baseFile(path: string): string {
  return isFolder(path) ? join(path, "policy.base.json") : `${path.replace(YAML_FILE, "")}.base.json`;
}

export function readBase(path: string): Base | null {
  const file = baseFile(path);
  if (!existsSync(file)) return null;
  const base = baseSchema.safeParse(readYaml(readTextFile(file, "base"), '"version"').values).data;
  if (!base) throw new StartupError(`${file} is damaged. Restore it, or delete it and export again.`);
  return base;
}

export function writeBase(path: string, base: Base): void {
  writeTextFile(baseFile(path), `${JSON.stringify(base, null, 2)}\n`);
}
