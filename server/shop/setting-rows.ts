import { eq } from "drizzle-orm";
import type { Database } from "../../schema/database.ts";
import { settings } from "../../schema/tables/shop/settings.ts";

export type SettingName = typeof settings.$inferInsert.name;

export function readSetting(db: Database, name: SettingName): string | undefined {
  return db.select().from(settings).where(eq(settings.name, name)).get()?.value;
}

export function writeSetting(db: Database, name: SettingName, value: string): void {
  db.insert(settings).values({ name, value }).onConflictDoUpdate({ target: settings.name, set: { value } }).run();
}
