import { randomBytes } from "node:crypto";
import { and, eq, gt, lte } from "drizzle-orm";
import { apiTokens, staffTokens } from "../../../schema/tables/shop/staff.ts";
import { tokenDigest } from "../digest.ts";
import type { StoreContext } from "./members.ts";

const HOUR = 3_600_000;

export const LIFETIME = { session: 14 * 24 * HOUR, link: 24 * HOUR, invitation: 7 * 24 * HOUR, reset: HOUR };

type Credential = typeof staffTokens.$inferSelect;

/** Cookie sessions and one-time links. */
export class Credentials {
  readonly #platform: StoreContext["platform"];

  constructor({ platform }: StoreContext) {
    this.#platform = platform;
  }

  issue(purpose: Credential["purpose"], staffId: string | null, issuedBy: string | null = null): string {
    const { db, now } = this.#platform;
    const token = randomBytes(32).toString("base64url");
    db.delete(staffTokens).where(lte(staffTokens.expiresAt, now())).run();
    db.insert(staffTokens)
      .values({ digest: tokenDigest(token), purpose, staffId, issuedBy, expiresAt: now() + LIFETIME[purpose] })
      .run();
    return token;
  }

  find(token: string): Credential | undefined {
    const { db, now } = this.#platform;
    const isLive = and(eq(staffTokens.digest, tokenDigest(token)), gt(staffTokens.expiresAt, now()));
    return db.select().from(staffTokens).where(isLive).get();
  }

  end(token: string): void {
    this.endWhere({ digest: tokenDigest(token) });
  }

  endWhere(match: Partial<Record<"digest" | "staffId" | "issuedBy", string> & Pick<Credential, "purpose">>): void {
    const columns = Object.keys(match) as (keyof typeof match)[];
    const conditions = columns.map((column) => eq(staffTokens[column], match[column] ?? ""));
    this.#platform.db
      .delete(staffTokens)
      .where(and(...conditions))
      .run();
  }

  /** Their sessions, links and API tokens, and the links that they were shown for others. */
  endAllOf(staffId: string): void {
    this.endWhere({ staffId });
    this.endWhere({ issuedBy: staffId });
    this.#platform.db.delete(apiTokens).where(eq(apiTokens.staffId, staffId)).run();
  }
}
