import { createHmac, randomBytes } from "node:crypto";
import { eq } from "drizzle-orm";
import type { Database } from "../../../schema/database.ts";
import { settings } from "../../../schema/tables/shop/settings.ts";

// The key is not the signing secret, because changing that must not reset anybody's cap.
function storedKey(db: Database): string | undefined {
  return db.select().from(settings).where(eq(settings.name, "pseudonymKey")).get()?.value;
}

function derive(key: string, email: string): string {
  return `${createHmac("sha256", key).update(email).digest("hex").slice(0, 24)}@erased.invalid`;
}

/** What stands in for an erased address. The same address always gets the same one. */
export function pseudonymFor(db: Database, email: string): string {
  const key = storedKey(db) ?? randomBytes(32).toString("base64url");
  db.insert(settings).values({ name: "pseudonymKey", value: key }).onConflictDoNothing().run();
  return derive(key, email);
}

/** Every name under which a customer's caps, refusals and flag can be stored. */
export function namesOf(db: Database, email: string): string[] {
  const key = storedKey(db);
  return key ? [email, derive(key, email)] : [email];
}
