import { signal } from "@preact/signals";
import type { Amounts, Policy, PolicyVersion, RefundRule } from "../../../schema/domain/policy.ts";
import { withAddedSettings } from "./drafts/added-settings.ts";
import { merge } from "./drafts/merge.ts";
import { same } from "./drafts/same.ts";

type Refunds = Policy["refunds"];

export type DraftRule = Omit<RefundRule, "when" | "windowDays"> & {
  when: Omit<RefundRule["when"], "daysSinceDelivery"> & { daysSinceDelivery?: Record<string, number | string> };
  windowDays?: number | string | null;
};

/** A policy as typed. A count that is not a number stays text, for the server to refuse at its field. */
export type Draft = Omit<Policy, "refunds" | "goodwill" | "maxPerCustomer"> & {
  maxPerCustomer: Record<string, Record<"count" | "days", number | string>>;
  goodwill: { lateDelivery: { afterDays: number | string; amount: Amounts } | null };
  refunds: Omit<Refunds, "windowDays" | "assumeDeliveredAfterDays" | "perCustomer" | "rules"> & {
    rules: DraftRule[];
    assumeDeliveredAfterDays: number | string | null;
    windowDays: number | string | null;
    perCustomer: Omit<Refunds["perCustomer"], "days"> & { days: number | string };
  };
};

export interface SectionProps {
  draft: Draft;
  /** `change` may alter its argument, which is a copy. */
  edit: (change: (draft: Draft) => void) => void;
}

export interface Edits {
  base: PolicyVersion;
  draft: Draft;
}

/** Unpublished edits and the version that they started from. `drafts/stored-draft.ts` keeps them on the server. */
export const edits = signal<Edits | null>(null);

/** What Undo brings back, until another draft begins. */
export const discarded = signal<{ edits: Edits; note: string } | null>(null);

/** A draft that says what its base says is none. */
export function setDraft(base: PolicyVersion, draft: Draft): void {
  edits.value = same(draft, base.policy) ? null : { base, draft };
}

/** The edits with every setting that the forms show, also if they were begun before an upgrade. */
export function completeEdits({ base, draft }: Edits, live: PolicyVersion): Edits {
  const policy = withAddedSettings(base.policy, live.policy);
  return { base: { ...base, policy }, draft: withAddedSettings(draft, policy) };
}

export function editDraft(live: PolicyVersion, change: (draft: Draft) => void): void {
  const own = edits.value ? completeEdits(edits.value, live) : { base: live, draft: live.policy };
  const draft = structuredClone<Draft>(own.draft);
  change(draft);
  setDraft(own.base, draft);
}

/** Joins what two tabs have each done since both held `shared`. Where both changed one value, `mine` wins. */
export function joinEdits(shared: Edits | null, mine: Edits | null, theirs: Edits | null): Edits | null {
  if (same(shared, mine)) return theirs;
  if (same(shared, theirs)) return mine;
  // Published or discarded in one, but edited in the other since.
  if (!mine || !theirs) return mine ?? theirs;
  const isRebased = shared !== null && shared.base.version !== mine.base.version;
  const { merged } = merge(shared?.draft ?? mine.base.policy, mine.draft, theirs.draft);
  return { base: isRebased ? mine.base : theirs.base, draft: merged };
}
