import { existsSync, renameSync, statSync } from "node:fs";
import { StartupError } from "../ports/startup-error.ts";
import { migrate } from "../runtime/migrate.ts";
import { lockFolder, storeFile } from "../runtime/node/data-folder.ts";
import { snapshot } from "../runtime/node/snapshot.ts";
import { parseFlags } from "./flags.ts";

export const BACKUP_HELP = `Usage: handrail backup FILE [--data DIR]

  FILE            a new file for a copy of the whole store
  --data DIR      where the database is kept (default: .handrail). Handrail may be running`;

export const RESTORE_HELP = `Usage: handrail restore FILE [--data DIR]

  FILE            what handrail backup wrote
  --data DIR      a folder that no Handrail is running on (default: .handrail). A store in it is set aside

A restored store starts with order changes and outgoing messages paused, until an owner resumes them.`;

function parse(args: string[], help: string): { file: string; data: string } {
  const options = { data: { type: "string", default: ".handrail" } } as const;
  const { values, positionals } = parseFlags({ args, options, allowPositionals: true });
  const [file] = positionals;
  if (!file || positionals.length > 1 || values.data === "") throw new StartupError(help);
  return { file, data: values.data };
}

function timestamp(): string {
  return new Date().toISOString().replace(/[-:.]/g, "");
}

export async function backup(args: string[]): Promise<string> {
  const { file, data } = parse(args, BACKUP_HELP);
  const store = storeFile(data);
  if (!existsSync(store)) {
    throw new StartupError(`There is no database at ${store}. Give Handrail's folder with --data.`);
  }
  if (existsSync(file)) throw new StartupError(`${file} already exists. Name a new file.`);
  // Only a finished copy gets the name that was asked for.
  const partial = `${file}.partial-${timestamp()}`;
  await snapshot(store, partial, Date.now()).catch((error: Error) => {
    throw new StartupError(`Cannot back up ${store} to ${file}: ${error.message}`);
  });
  renameSync(partial, file);
  return `Backed up to ${file}. It holds customers' data and the signing secret, so keep it private.`;
}

export async function restore(args: string[]): Promise<string> {
  const { file, data } = parse(args, RESTORE_HELP);
  if (!existsSync(file)) throw new StartupError(`${file} does not exist.`);
  const unlock = lockFolder(data);
  try {
    const store = storeFile(data);
    const partial = `${store}.partial-${timestamp()}`;
    await snapshot(file, partial, statSync(file).mtimeMs, (copy) =>
      migrate(copy, ["runtime", "shop", "conversation"]),
    ).catch((error: Error) => {
      throw new StartupError(`Nothing was restored from ${file}: ${error.message}`);
    });
    const aside = `${store}.replaced-${timestamp()}`;
    // A write-ahead log that stayed would be played into the restored file.
    const replaced = ["", "-wal", "-shm"].filter((ending) => existsSync(store + ending));
    for (const ending of replaced) renameSync(store + ending, aside + ending);
    renameSync(partial, store);
    return [
      `Restored ${file} to ${data}.`,
      ...(replaced.includes("") ? [`The store that was there is now ${aside}.`] : []),
      "Order changes and outgoing messages are paused. Start Handrail, check what was paid since the backup,",
      "then resume them in the console as an owner.",
    ].join("\n");
  } finally {
    unlock();
  }
}
