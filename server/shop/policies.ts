import { eq, max } from "drizzle-orm";
import { PLAIN_ERRORS, toIssues } from "../../schema/issues.ts";
import { type Policy, type PolicyVersion, policySchema } from "../../schema/policy.ts";
import { fail, ok, type Result } from "../../schema/result.ts";
import type { PublishPolicy, StaffMember } from "../../schema/staff-api.ts";
import { policyParts, policyVersions } from "../../schema/tables/shop/policy-versions.ts";
import type { Audit } from "./audit.ts";
import type { ShopContext } from "./context.ts";
import { defaultPolicy } from "./default-policy.ts";

/** At most 800 KB in UTF-8, and never half of a surrogate pair. */
const PART = /.{1,200000}/gsu;
const MAX_ISSUES = 50;

export class Policies {
  readonly #context: ShopContext;
  readonly #audit: Audit;
  #current: PolicyVersion;

  constructor(context: ShopContext, audit: Audit) {
    this.#audit = audit;
    this.#context = context;
    const { db } = context.platform;
    const latest = db
      .select({ version: max(policyVersions.version) })
      .from(policyVersions)
      .get()?.version;
    this.#current = latest ? this.#load(latest) : this.#store(1, defaultPolicy(context.config.demo), null, null);
  }

  current(): PolicyVersion {
    return this.#current;
  }

  /** The part of the policy that any visitor may see. */
  widget(): Policy["widget"] {
    return this.#current.policy.widget;
  }

  /** A document without `specialists` keeps the current ones. An invalid one is refused whole. */
  publish(
    { baseVersion, policy, note }: PublishPolicy,
    author: StaffMember,
  ): Result<{ version: number }, "conflict" | "invalid_input"> {
    const { version, policy: current } = this.#current;
    if (baseVersion !== version) {
      return fail("conflict", `This edit is based on version ${baseVersion}, but version ${version} is live.`);
    }
    const parsed = policySchema.safeParse({ specialists: current.specialists, ...policy }, PLAIN_ERRORS);
    if (!parsed.success) {
      const issues = toIssues(parsed.error).slice(0, MAX_ISSUES);
      return fail("invalid_input", `The policy was not published. ${issues[0]?.path}: ${issues[0]?.message}`, {
        issues,
      });
    }
    this.#current = this.#context.platform.transaction(() => {
      this.#audit.record(author, "policy.published", `version ${version + 1}`, { note: note || null });
      return this.#store(version + 1, parsed.data, author.name, note || null);
    });
    return ok({ version: this.#current.version });
  }

  #load(version: number): PolicyVersion {
    const parts = this.#context.platform.db
      .select()
      .from(policyParts)
      .where(eq(policyParts.version, version))
      .orderBy(policyParts.position)
      .all();
    // Parsing again fills in the settings that a newer release has added.
    return { version, policy: policySchema.parse(JSON.parse(parts.map(({ json }) => json).join(""))) };
  }

  #store(version: number, policy: Policy, author: string | null, note: string | null): PolicyVersion {
    const { db, now, transaction } = this.#context.platform;
    transaction(() => {
      db.insert(policyVersions).values({ version, author, note, createdAt: now() }).run();
      for (const [position, json] of (JSON.stringify(policy).match(PART) ?? []).entries()) {
        db.insert(policyParts).values({ version, position, json }).run();
      }
    });
    return { version, policy };
  }
}
