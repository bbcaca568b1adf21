import { existsSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { desc, eq } from "drizzle-orm";
import { drizzle } from "drizzle-orm/better-sqlite3";
import { type Policy, policySchema } from "../../../schema/policy.ts";
import { policyParts, policyVersions } from "../../../schema/tables/shop/policy-versions.ts";
import { StartupError } from "../../ports/startup-error.ts";
import { storeFile } from "../../runtime/node/data-folder.ts";

/** Opens the store read-only, so a server may be running on it. Null before the first start. */
export function readLivePolicy(dataDir: string): Policy | null {
  const file = storeFile(dataDir);
  if (!existsSync(file)) return null;
  let sqlite: Sqlite.Database | undefined;
  try {
    sqlite = new Sqlite(file, { readonly: true });
    const db = drizzle(sqlite);
    const latest = db.select().from(policyVersions).orderBy(desc(policyVersions.version)).get();
    if (!latest) return null;
    const parts = db
      .select()
      .from(policyParts)
      .where(eq(policyParts.version, latest.version))
      .orderBy(policyParts.position)
      .all();
    return policySchema.parse(JSON.parse(parts.map(({ json }) => json).join("")));
  } catch (error) {
    throw new StartupError(`Cannot read the policy in ${file} (${(error as Error).message}). Name one with --policy.`);
  } finally {
    sqlite?.close();
  }
}
