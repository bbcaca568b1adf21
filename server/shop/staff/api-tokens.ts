import { randomBytes, randomUUID } from "node:crypto";
import { desc, eq, type SQL } from "drizzle-orm";
import { type Grant, hasRole, type Role, type StaffMember } from "../../../schema/api/staff.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import { apiTokens, staff } from "../../../schema/tables/shop/staff.ts";
import type { Audit } from "../audit/audit.ts";
import { sameSecret, tokenDigest } from "../digest.ts";
import { isWorking, memberColumns, type StoreContext } from "./members.ts";
import type { ApiToken, IssuedApiToken, NewApiToken } from "./schemas.ts";

const MOST_PER_MEMBER = 20;
/** Spares a busy script a write with every request. */
const LAST_USE_PRECISION = 60_000;

/** Customers see this name on replies sent with the admin token. */
const TOKEN_OWNER: StaffMember = {
  id: "admin-token",
  name: "Support team",
  email: null,
  role: "owner",
  approvalLimit: null,
};

/** Whoever holds a token. */
export interface Bearer {
  staff: StaffMember;
  tokenName: string;
  /** Null: the token is not limited. */
  grants: Grant[] | null;
}

interface Found {
  token: typeof apiTokens.$inferSelect;
  maker: StaffMember;
}

function roleOf({ token, maker }: Found): Role {
  return hasRole(maker.role, token.role) ? token.role : maker.role;
}

/** Bearer tokens. One acts as its maker, within their approval limit and the lesser of the two roles. */
export class ApiTokens {
  readonly #platform: StoreContext["platform"];
  readonly #audit: Audit;
  readonly #adminToken: string | null;

  constructor({ platform }: StoreContext, audit: Audit, adminToken: string | null) {
    this.#platform = platform;
    this.#audit = audit;
    this.#adminToken = adminToken;
  }

  identify(bearer: string): Bearer | null {
    if (this.#adminToken && sameSecret(bearer, this.#adminToken))
      return { staff: TOKEN_OWNER, tokenName: "HANDRAIL_ADMIN_TOKEN", grants: null };
    const { db, now } = this.#platform;
    const [found] = this.#select(eq(apiTokens.digest, tokenDigest(bearer)));
    if (!found) return null;
    if (now() - (found.token.lastUsedAt ?? 0) >= LAST_USE_PRECISION) {
      db.update(apiTokens).set({ lastUsedAt: now() }).where(eq(apiTokens.id, found.token.id)).run();
    }
    const { name, grants } = found.token;
    return { staff: { ...found.maker, role: roleOf(found), ...(grants && { token: name }) }, tokenName: name, grants };
  }

  /** The tokens that this member may revoke: their own, and for an admin or owner those of everyone not above them. */
  list(by: StaffMember): ApiToken[] {
    return this.#select()
      .filter(({ maker }) => maker.id === by.id || (hasRole(by.role, "admin") && hasRole(by.role, maker.role)))
      .map(({ token, maker }) => ({
        id: token.id,
        name: token.name,
        role: roleOf({ token, maker }),
        grants: token.grants,
        maker: { id: maker.id, name: maker.name },
        createdAt: new Date(token.createdAt).toISOString(),
        lastUsedAt: token.lastUsedAt === null ? null : new Date(token.lastUsedAt).toISOString(),
      }));
  }

  create({ name, role, grants }: NewApiToken, by: StaffMember): Result<IssuedApiToken, "forbidden" | "conflict"> {
    const { db, now, transaction } = this.#platform;
    if (!hasRole(by.role, role)) return fail("forbidden", `This needs the ${role} role.`);
    if (this.#select(eq(apiTokens.staffId, by.id)).length >= MOST_PER_MEMBER) {
      return fail("conflict", `The limit is ${MOST_PER_MEMBER} tokens a member. Revoke one first.`);
    }
    const id = randomUUID();
    const token = `handrail_${randomBytes(32).toString("base64url")}`;
    transaction(() => {
      db.insert(apiTokens)
        .values({ id, digest: tokenDigest(token), staffId: by.id, name, role, grants, createdAt: now() })
        .run();
      this.#audit.record(by, "token.created", id, {
        name,
        role,
        ...(grants && { grants: ["read", "note", ...grants] }),
      });
    });
    return ok({ id, token });
  }

  revoke(id: string, by: StaffMember): Result<null, "not_found"> {
    const { db, transaction } = this.#platform;
    const token = this.list(by).find((listed) => listed.id === id);
    if (!token) return fail("not_found", "There is no such token.");
    transaction(() => {
      db.delete(apiTokens).where(eq(apiTokens.id, id)).run();
      this.#audit.record(by, "token.revoked", id, { name: token.name, maker: token.maker.name });
    });
    return ok(null);
  }

  #select(where?: SQL): Found[] {
    return this.#platform.db
      .select({ token: apiTokens, maker: memberColumns })
      .from(apiTokens)
      .innerJoin(staff, eq(staff.id, apiTokens.staffId))
      .where(isWorking(where))
      .orderBy(desc(apiTokens.createdAt))
      .all();
  }
}
