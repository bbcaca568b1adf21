// Writes each store's tables as one migration. Once a release has stored data, add migrations instead.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

const SCRATCH = `node_modules/.cache/squash-${process.pid}`;
const BREAKPOINT = "--> statement-breakpoint";

for (const store of readdirSync("schema/tables")) {
  const tables = `schema/tables/${store}`;
  const out = `${SCRATCH}/${store}`;
  const generate = ["generate", "--dialect=sqlite", `--schema=${tables}/*.ts`, `--out=${out}`, "--name=init"];
  execFileSync(process.execPath, ["node_modules/drizzle-kit/bin.cjs", ...generate], { stdio: "pipe" });
  if (!existsSync(`${out}/0000_init.sql`)) throw new Error(`drizzle-kit wrote no migration for ${tables}`);
  // drizzle cannot describe FTS5 tables or triggers, so those are plain SQL files beside the tables.
  const extras = readdirSync(tables).filter((file) => file.endsWith(".sql"));
  const parts = [`${out}/0000_init.sql`, ...extras.map((file) => `${tables}/${file}`)];
  const sql = parts.map((file) => readFileSync(file, "utf8").trim()).join(`\n${BREAKPOINT}\n`);
  mkdirSync(`schema/migrations/${store}`, { recursive: true });
  writeFileSync(`schema/migrations/${store}/0000_init.sql`, `${sql}\n`);
}
rmSync(SCRATCH, { recursive: true });
