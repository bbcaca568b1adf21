import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { z } from "zod";
import { PLAIN_ERRORS, toIssues } from "../../schema/issues.ts";
import { databaseSchema, type RetailData } from "../eval/retail/data.ts";
import { type RetailTask, tasksSchema, toRetailTask } from "../eval/retail/tasks.ts";
import { StartupError } from "../ports/startup-error.ts";
import { readTextFile } from "./text-file.ts";

const FILES = ["db.json", "tasks.json"];
const IN_CHECKOUT = "data/tau2/domains/retail";

/** One of the two is enough, so that the error names the other. */
export function isRetailFolder(path: string): boolean {
  return FILES.some((name) => existsSync(join(path, name)));
}

/** One of the folder's files, or a checkout that holds it, would otherwise be refused as a faulty scenario. */
export function refuseNearMiss(path: string): void {
  const near = FILES.includes(basename(path)) ? [dirname(path)] : [join(path, IN_CHECKOUT), join(path, "retail")];
  const meant = near.find(isRetailFolder);
  if (meant) throw new StartupError(`To play tau2-bench, give its retail folder: ${meant}`);
}

function readJson<Schema extends z.ZodType>(path: string, schema: Schema): z.output<Schema> {
  const { text } = readTextFile(path, "tau2-bench");
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new StartupError(`${path} is not JSON: ${(error as Error).message}`);
  }
  const parsed = schema.safeParse(json, PLAIN_ERRORS);
  if (parsed.success) return parsed.data;
  const [issue] = toIssues(parsed.error);
  throw new StartupError(`${path} is not from tau2-bench's retail domain. At "${issue?.path}": ${issue?.message}`);
}

export function readRetailData(folder: string): RetailData {
  return readJson(join(folder, "db.json"), databaseSchema);
}

/** With `ids`, only those. */
export function readRetailTasks(folder: string, data: RetailData, ids?: string[]): RetailTask[] {
  const path = join(folder, "tasks.json");
  const all = readJson(path, tasksSchema);
  const missing = ids?.filter((id) => !all.some((task) => task.id === id)) ?? [];
  if (missing.length > 0) throw new StartupError(`${path} has no task ${missing.join(", ")}.`);
  if (ids?.length === 0) throw new StartupError("--tasks takes ids, such as 0,5,12.");
  return all
    .filter(({ id }) => ids?.includes(id) ?? true)
    .map((given) => {
      const task = toRetailTask(given, data);
      if (!task) throw new StartupError(`Task ${given.id} in ${path} is about no one customer of db.json.`);
      return task;
    });
}
