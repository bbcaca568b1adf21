import { randomBytes, randomUUID } from "node:crypto";
import { and, eq, gt, lte } from "drizzle-orm";
import { fail, ok, type Result } from "../../../schema/result.ts";
import type { LinkRequest, SignIn, StaffMember } from "../../../schema/staff-api.ts";
import { staff, staffTokens } from "../../../schema/tables/shop/staff.ts";
import type { ShopContext } from "../context.ts";
import { sameSecret, tokenDigest } from "../digest.ts";
import type { Limits } from "../limits.ts";
import { checkPassword, hashPassword } from "./passwords.ts";

const DAY = 24 * 3_600_000;
const LIFETIME = { session: 14 * DAY, link: DAY };

/** Customers see this name on replies sent with the admin token. */
const TOKEN_OWNER: StaffMember = {
  id: "admin-token",
  name: "Support team",
  email: null,
  role: "owner",
  approvalLimit: null,
};

const SAMPLE_OWNER = { id: "sample-owner", name: "Sample Owner", email: "owner@example.com", role: "owner" } as const;

const INVALID_LINK = fail("invalid_link", "This link has been used or has expired. Restart Handrail for a new one.");

type Purpose = keyof typeof LIFETIME;

export interface SignedIn {
  staff: StaffMember;
  /** The cookie's value. */
  token: string;
  lifetimeSeconds: number;
}

const member = {
  id: staff.id,
  name: staff.name,
  email: staff.email,
  role: staff.role,
  approvalLimit: staff.approvalLimit,
};

/** Accounts, their sessions, and the one-time link. */
export class Staff {
  readonly #context: ShopContext;
  readonly #limits: Limits;
  readonly #adminToken: string | null;

  constructor(context: ShopContext, limits: Limits, adminToken: string | null) {
    this.#context = context;
    this.#limits = limits;
    this.#adminToken = adminToken;
  }

  /**
   * The token for `/console/link#TOKEN`, which ends every earlier link. In the demo it signs the sample owner in.
   * On a live store it sets up the first owner, and is null once there is one.
   */
  issueLink(): string | null {
    const { db, now, transaction } = this.#context.platform;
    return transaction(() => {
      db.delete(staffTokens).where(eq(staffTokens.purpose, "link")).run();
      if (this.#context.config.demo) {
        db.insert(staff)
          .values({ ...SAMPLE_OWNER, createdAt: now() })
          .onConflictDoNothing()
          .run();
        return this.#issue("link", SAMPLE_OWNER.id);
      }
      return db.select(member).from(staff).where(eq(staff.role, "owner")).get() ? null : this.#issue("link", null);
    });
  }

  async useLink({
    token,
    name,
    email,
    password,
  }: LinkRequest): Promise<Result<SignedIn, "invalid_link" | "setup_required">> {
    const { db, now, transaction } = this.#context.platform;
    const link = this.#find("link", token);
    if (!link) return INVALID_LINK;

    let owner: typeof staff.$inferInsert | undefined;
    if (link.staffId === null) {
      if (!name || !email || !password) {
        const missing = Object.entries({ name, email, password }).filter(([, value]) => !value);
        const issues = missing.map(([path]) => ({ path, message: "Required" }));
        return fail("setup_required", "Give a name, an email address and a password for the owner.", { issues });
      }
      const passwordHash = await hashPassword(password);
      owner = { id: randomUUID(), name, email, role: "owner", passwordHash, createdAt: now() };
    }

    return transaction(() => {
      // Another request may have used the link while the password was being hashed.
      if (!db.delete(staffTokens).where(eq(staffTokens.digest, link.digest)).returning().get()) return INVALID_LINK;
      const account = owner ? db.insert(staff).values(owner).returning(member).get() : this.#member(link.staffId);
      return account ? ok(this.#startSession(account)) : INVALID_LINK;
    });
  }

  async signIn(
    { email, password }: SignIn,
    ip: string,
  ): Promise<Result<SignedIn, "invalid_credentials" | "rate_limited">> {
    // Counted before the slow hash, so that attempts made side by side cannot pass the limit.
    const allowed = this.#limits.take(["signInsPerIp", ip], ["signInsPerAccount", email]);
    if (!allowed.ok) return allowed;
    const { db } = this.#context.platform;
    const found = db.select({ member, hash: staff.passwordHash }).from(staff).where(eq(staff.email, email)).get();
    const matches = await checkPassword(password, found?.hash ?? null);
    if (!found || !matches) return fail("invalid_credentials", "The email address or the password is wrong.");
    this.#limits.reset(["signInsPerAccount", email]);
    return ok(this.#startSession(found.member));
  }

  signOut(token: string): void {
    this.#context.platform.db
      .delete(staffTokens)
      .where(eq(staffTokens.digest, tokenDigest(token)))
      .run();
  }

  bySession(token: string): StaffMember | null {
    return this.#member(this.#find("session", token)?.staffId ?? null);
  }

  byBearer(token: string): StaffMember | null {
    return this.#adminToken && sameSecret(token, this.#adminToken) ? TOKEN_OWNER : null;
  }

  /** Everyone who can be given a ticket, by name. */
  members(): StaffMember[] {
    return this.#context.platform.db.select(member).from(staff).where(eq(staff.active, true)).orderBy(staff.name).all();
  }

  #member(id: string | null): StaffMember | null {
    if (id === null) return null;
    return this.#context.platform.db.select(member).from(staff).where(eq(staff.id, id)).get() ?? null;
  }

  #startSession(account: StaffMember): SignedIn {
    return { staff: account, token: this.#issue("session", account.id), lifetimeSeconds: LIFETIME.session / 1000 };
  }

  #issue(purpose: Purpose, staffId: string | null): string {
    const { db, now } = this.#context.platform;
    const token = randomBytes(32).toString("base64url");
    db.delete(staffTokens).where(lte(staffTokens.expiresAt, now())).run();
    db.insert(staffTokens)
      .values({ digest: tokenDigest(token), purpose, staffId, expiresAt: now() + LIFETIME[purpose] })
      .run();
    return token;
  }

  #find(purpose: Purpose, token: string): typeof staffTokens.$inferSelect | undefined {
    const { db, now } = this.#context.platform;
    const isLive = and(eq(staffTokens.purpose, purpose), gt(staffTokens.expiresAt, now()));
    return db
      .select()
      .from(staffTokens)
      .where(and(eq(staffTokens.digest, tokenDigest(token)), isLive))
      .get();
  }
}
