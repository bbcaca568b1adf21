import { sql } from "drizzle-orm";
import type { Platform } from "../ports/platform.ts";
import { StartupError } from "../ports/startup-error.ts";

export type Storage = Pick<Platform, "db" | "transaction" | "disk">;

/** The folders of schema/migrations. `runtime` holds Node's wake-ups. */
export type StoreName = "shop" | "conversation" | "demo" | "runtime";

const FILES = import.meta.glob<string>("../../schema/migrations/*/*.sql", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** Brings the given stores up to this release, all or nothing. */
export function migrate({ db, transaction }: Omit<Storage, "disk">, stores: StoreName[]): void {
  transaction(() => {
    db.run(sql`create table if not exists migrations (store text, name text, primary key (store, name))`);
    for (const store of stores) {
      const known = migrationsOf(store);
      const applied = db.values<[string]>(sql`select name from migrations where store = ${store}`).flat();
      const foreign = applied.find((name) => !known.has(name));
      if (foreign) {
        throw new StartupError(
          `The data was written by a newer release of Handrail (migration ${store}/${foreign}). Upgrade to open it.`,
        );
      }
      for (const [name, text] of known) {
        if (applied.includes(name)) continue;
        for (const statement of text.split("--> statement-breakpoint")) db.run(sql.raw(statement.trim()));
        db.run(sql`insert into migrations (store, name) values (${store}, ${name})`);
      }
    }
  });
}

function migrationsOf(store: StoreName): Map<string, string> {
  const folder = `../../schema/migrations/${store}/`;
  const files = Object.entries(FILES).filter(([path]) => path.startsWith(folder));
  files.sort(([a], [b]) => (a < b ? -1 : 1));
  return new Map(files.map(([path, text]) => [path.slice(folder.length), text]));
}
