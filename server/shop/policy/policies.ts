import { desc, eq, lt, max } from "drizzle-orm";
import type { Page, PageQuery, StaffMember } from "../../../schema/api/staff.ts";
import type { ActionKind } from "../../../schema/domain/action.ts";
import { type Policy, type PolicyVersion, policySchema } from "../../../schema/domain/policy.ts";
import { PLAIN_ERRORS, toIssues } from "../../../schema/issues.ts";
import { fail, type Issue, ok, type Result } from "../../../schema/result.ts";
import { policyDrafts, policyParts, policyVersions } from "../../../schema/tables/shop/policy-versions.ts";
import { BUILT_IN_KINDS } from "../../actions/traits.ts";
import { isKept, writesOf } from "../../rules/abilities.ts";
import { unknownNames } from "../../rules/warnings/unknown-names.ts";
import type { Audit } from "../audit/audit.ts";
import { backtest } from "../backtest/backtest.ts";
import type { ShopContext } from "../context.ts";
import { defaultPolicy } from "./default-policy.ts";
import type { Backtest, BacktestRequest, DeclaredAction, PublishPolicy, SaveDraft, VersionSummary } from "./schemas.ts";

/** At most 800 KB in UTF-8, and never half of a surrogate pair. */
const PART = /.{1,200000}/gsu;
const MAX_ISSUES = 50;
const NO_VERSION = fail("not_found", "The policy has no such version.");

export const NOT_PUBLISHED = "The policy was not published.";

export function refuse(refusal: string, issues: Issue[]): Result<never, "invalid_input"> {
  return fail("invalid_input", `${refusal} ${issues[0]?.path}: ${issues[0]?.message}`, { issues });
}

export function toParts(document: object): { position: number; json: string }[] {
  return (JSON.stringify(document).match(PART) ?? []).map((json, position) => ({ position, json }));
}

function fromParts(parts: { json: string }[]): Record<string, unknown> {
  return JSON.parse(parts.map(({ json }) => json).join(""));
}

export class Policies {
  readonly #context: ShopContext;
  readonly #audit: Audit;
  readonly #outsideTools: string[];
  #current: PolicyVersion;

  constructor(
    context: ShopContext,
    audit: Audit,
    outsideTools: string[] = [],
    first = (): Policy => defaultPolicy(context.config.demo),
  ) {
    this.#outsideTools = outsideTools;
    this.#audit = audit;
    this.#context = context;
    const { db } = context.platform;
    const latest = db
      .select({ version: max(policyVersions.version) })
      .from(policyVersions)
      .get()?.version;
    this.#current = latest ? this.#load(latest) : this.#store(1, first(), null, null);
  }

  current(): PolicyVersion {
    return this.#current;
  }

  outsideTools(): string[] {
    return this.#outsideTools;
  }

  ownActions(): DeclaredAction[] {
    return [...this.#context.ownActions.values()].map(({ id, title, description, quote, maxPerCustomer }) => ({
      id,
      title,
      description,
      movesMoney: quote !== undefined,
      maxPerCustomer,
    }));
  }

  /** Those that at least one source can carry out, or that Handrail keeps for it. */
  possibleActions(): ActionKind[] {
    const sources = this.#context.orders.sources();
    return BUILT_IN_KINDS.filter((kind) =>
      sources.some(
        ({ capabilities: can }) => writesOf(can).includes(kind) || isKept(can, { status: "delivered" }, kind),
      ),
    );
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
    const { version } = this.#current;
    if (baseVersion !== version) {
      return fail("conflict", `This edit is based on version ${baseVersion}, but version ${version} is live.`);
    }
    const parsed = this.#parse(policy, NOT_PUBLISHED);
    if (!parsed.ok) return parsed;
    this.#current = this.#context.platform.transaction(() => {
      this.#audit.record(author, "policy.published", `version ${version + 1}`, { note: note || null });
      // Here, as the tab that published it may be closed before it can say so.
      if (JSON.stringify(this.draft(author).draft?.policy) === JSON.stringify(policy)) this.discardDraft(author);
      return this.#store(version + 1, parsed.value, author.name, note || null);
    });
    // Open returns hear of a new address.
    this.#context.rearm();
    return ok({ version: this.#current.version });
  }

  async backtest({ policy, limit }: BacktestRequest): Promise<Result<Backtest, "invalid_input">> {
    const parsed = this.#parse(policy, "The policy is not valid.");
    return parsed.ok
      ? ok(await backtest(this.#context.platform.db, this.#current.policy, parsed.value, limit))
      : parsed;
  }

  /** Newest first. */
  history({ cursor, limit }: PageQuery): Page<VersionSummary> {
    const items = this.#context.platform.db
      .select()
      .from(policyVersions)
      .where(cursor ? lt(policyVersions.version, Number(cursor)) : undefined)
      .orderBy(desc(policyVersions.version))
      .limit(limit)
      .all()
      .map((row) => ({ ...row, createdAt: new Date(row.createdAt).toISOString() }));
    const oldest = items.at(-1)?.version ?? 1;
    return { items, next: oldest > 1 ? String(oldest) : null };
  }

  version(version: number): Result<PolicyVersion, "not_found"> {
    return this.#has(version) ? ok(this.#load(version)) : NO_VERSION;
  }

  draft({ id }: StaffMember): { draft: { base: PolicyVersion; policy: SaveDraft["policy"] } | null } {
    const { db } = this.#context.platform;
    const parts = db
      .select()
      .from(policyDrafts)
      .where(eq(policyDrafts.staffId, id))
      .orderBy(policyDrafts.position)
      .all();
    return { draft: parts[0] ? { base: this.#load(parts[0].baseVersion), policy: fromParts(parts) } : null };
  }

  saveDraft({ baseVersion, policy }: SaveDraft, editor: StaffMember): Result<null, "not_found"> {
    if (!this.#has(baseVersion)) return NO_VERSION;
    const { db, transaction } = this.#context.platform;
    transaction(() => {
      this.discardDraft(editor);
      for (const part of toParts(policy))
        db.insert(policyDrafts)
          .values({ ...part, staffId: editor.id, baseVersion })
          .run();
    });
    return ok(null);
  }

  discardDraft({ id }: StaffMember): void {
    this.#context.platform.db.delete(policyDrafts).where(eq(policyDrafts.staffId, id)).run();
  }

  #has(version: number): boolean {
    return Number.isInteger(version) && version >= 1 && version <= this.#current.version;
  }

  #parse(document: object, refusal: string): Result<Policy, "invalid_input"> {
    const parsed = policySchema.safeParse({ specialists: this.#current.policy.specialists, ...document }, PLAIN_ERRORS);
    const found = parsed.success
      ? unknownNames(parsed.data, this.#outsideTools, this.#current.policy)
      : toIssues(parsed.error);
    if (parsed.success && found.length === 0) return ok(parsed.data);
    return refuse(refusal, found.slice(0, MAX_ISSUES));
  }

  #load(version: number): PolicyVersion {
    const parts = this.#context.platform.db
      .select()
      .from(policyParts)
      .where(eq(policyParts.version, version))
      .orderBy(policyParts.position)
      .all();
    // Parsing again fills in the settings that a newer release has added.
    return { version, policy: policySchema.parse(fromParts(parts)) };
  }

  #store(version: number, policy: Policy, author: string | null, note: string | null): PolicyVersion {
    const { db, now, transaction } = this.#context.platform;
    transaction(() => {
      db.insert(policyVersions).values({ version, author, note, createdAt: now() }).run();
      for (const part of toParts(policy))
        db.insert(policyParts)
          .values({ ...part, version })
          .run();
    });
    return { version, policy };
  }
}
