import { existsSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { and, desc, eq, gt, max, ne } from "drizzle-orm";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import { type Policy, policySchema } from "../../../schema/domain/policy.ts";
import { deliveryLog } from "../../../schema/tables/shop/deliveries.ts";
import { inboundMails } from "../../../schema/tables/shop/inbox.ts";
import { policyParts, policyVersions } from "../../../schema/tables/shop/policy-versions.ts";
import { DAY_MS } from "../../normalize/calendar.ts";
import type { Finding } from "../../ports/order-source.ts";
import { StartupError } from "../../ports/startup-error.ts";
import { storeFile } from "../../runtime/node/data-folder.ts";

/** Opens the store read-only, so a server may be running on it. Null before the first start. */
function readStore<Value>(dataDir: string, read: (db: BetterSQLite3Database) => Value): Value | null {
  const file = storeFile(dataDir);
  if (!existsSync(file)) return null;
  const sqlite = new Sqlite(file, { readonly: true });
  try {
    return read(drizzle(sqlite));
  } finally {
    sqlite.close();
  }
}

export function readLivePolicy(dataDir: string): Policy | null {
  try {
    return readStore(dataDir, (db) => {
      const latest = db.select().from(policyVersions).orderBy(desc(policyVersions.version)).get();
      if (!latest) return null;
      const parts = db
        .select()
        .from(policyParts)
        .where(eq(policyParts.version, latest.version))
        .orderBy(policyParts.position)
        .all();
      return policySchema.parse(JSON.parse(parts.map(({ json }) => json).join("")));
    });
  } catch (error) {
    const cause = (error as Error).message;
    throw new StartupError(`Cannot read the policy in ${storeFile(dataDir)} (${cause}). Name one with --policy.`);
  }
}

/** Of the shop's own mails that have come back to it. Null if no Handrail that takes mail in has run there. */
export function newestOwnSubjects(dataDir: string, count: number): string[] | null {
  const { subject, cause, number } = inboundMails;
  try {
    const rows = readStore(dataDir, (db) =>
      db.select({ subject }).from(inboundMails).where(eq(cause, "own")).orderBy(desc(number)).limit(count).all(),
    );
    return rows?.map((row) => row.subject) ?? null;
  } catch {
    return null;
  }
}

/** Each destination's last refusal in the past day, which only a real delivery shows. */
export function recentRefusals(dataDir: string): Finding[] {
  const { channel, host, error, status, updatedAt } = deliveryLog;
  try {
    const rows = readStore(dataDir, (db) =>
      db
        .select({ channel, error, at: max(updatedAt) })
        .from(deliveryLog)
        .where(and(ne(status, "delivered"), ne(error, ""), gt(updatedAt, Date.now() - DAY_MS)))
        .groupBy(channel, host)
        .all(),
    );
    return (rows ?? []).map((row) => ({
      level: "warning",
      message: `A delivery by ${row.channel} failed at ${new Date(row.at ?? 0).toISOString()}: ${row.error}`,
    }));
  } catch (cause) {
    return [{ level: "warning", message: `The delivery log could not be read (${(cause as Error).message}).` }];
  }
}
