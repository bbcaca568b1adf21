import { z } from "zod";
import { pageOf } from "../../../schema/api/staff.ts";
import { actionKindSchema, deductionSchema } from "../../../schema/domain/action.ts";
import { outcomeSchema } from "../../../schema/domain/decision.ts";
import { moneySchema } from "../../../schema/domain/money.ts";
import { usageCapSchema } from "../../../schema/domain/own-actions/terms.ts";

/** The Shop checks the document itself, and names each wrong field by its path inside it. */
const policyDocument = z.record(z.string(), z.unknown(), "Must be a policy document");

/** Describes a `PolicyVersion`, the reply of `GET /v1/policy`. */
export const policyVersionSchema = z.object({ version: z.int(), policy: policyDocument });

export const publishPolicySchema = z.object({
  baseVersion: z.int(),
  policy: policyDocument,
  note: z.string().trim().max(1000).nullish(),
});
export type PublishPolicy = z.infer<typeof publishPolicySchema>;

export const publishedSchema = z.object({ version: z.int() });

const versionSummarySchema = z.object({
  version: z.int(),
  /** Null for the default policy. */
  author: z.string().nullable(),
  note: z.string().nullable(),
  createdAt: z.iso.datetime(),
});
export type VersionSummary = z.infer<typeof versionSummarySchema>;

export const versionPageSchema = pageOf(versionSummarySchema);

/** A draft is kept as typed, so it need not be valid. */
export const saveDraftSchema = publishPolicySchema.omit({ note: true });
export type SaveDraft = z.infer<typeof saveDraftSchema>;

export const storedDraftSchema = z.object({
  draft: z.object({ base: policyVersionSchema, policy: saveDraftSchema.shape.policy }).nullable(),
});

export const backtestRequestSchema = publishPolicySchema.pick({ policy: true }).extend({
  /** How many of the latest flipped cases to list. The totals count them all. */
  limit: z.int().min(1).default(50_000),
});
export type BacktestRequest = z.infer<typeof backtestRequestSchema>;

/** What stands in for something that a policy asks about and a stored case does not hold. */
const assumptionSchema = z.enum(["opened", "other_goods", "order_date", "even_prices"]);
export type Assumption = z.infer<typeof assumptionSchema>;

/** What a backtest totals in its own right. */
export const partSchema = z.enum([...deductionSchema.shape.type.options, ...actionKindSchema.options, "bonus"]);
export type Part = z.infer<typeof partSchema>;

const flipSchema = z.object({
  caseId: z.string(),
  conversationId: z.string(),
  orderId: z.string(),
  at: z.iso.datetime(),
  /** As asked for, or the refund that is taken in place of a remedy that the policy has off. */
  kind: actionKindSchema,
  /** An own action's. */
  title: z.string().optional(),
  /** The live policy's, where the two differ. */
  fromKind: actionKindSchema.nullable(),
  /** Under the live policy, which need not be what was decided at the time. It equals `to` if only the amount changes. */
  from: outcomeSchema,
  to: outcomeSchema,
  amount: moneySchema.nullable(),
  /** The live policy's amount, where the two differ. */
  fromAmount: moneySchema.nullable().default(null),
  /** What decides it under the draft. */
  cause: z.string(),
  rule: z.string().nullable(),
  /** It goes ahead only with a photo, which this customer was never asked for and is taken to send. */
  needsPhoto: z.boolean(),
  assumed: z.array(assumptionSchema),
});
export type Flip = z.infer<typeof flipSchema>;

export const backtestSchema = z.object({
  cases: z.int(),
  changed: z.array(flipSchema),
  totals: z.object({
    changed: z.int(),
    /** How much more money would have gone back, in each currency. Negative: less. Credit and goods are not in it. */
    paid: z.array(moneySchema),
    /** The part of what is no longer paid that staff could still approve. */
    leftToStaff: z.array(moneySchema),
    /** How many more requests would have gone to staff. Negative: fewer. */
    tickets: z.int(),
    /** How much more of each deduction, each remedy that a policy must turn on, and the bonus. Absent: none changes. */
    parts: z.array(z.object({ part: partSchema, label: z.string(), amounts: z.array(moneySchema) })).optional(),
  }),
  /** Sentences on what the figures assume. */
  notes: z.array(z.string()).optional(),
});
export type Backtest = z.infer<typeof backtestSchema>;

export const declaredActionSchema = z.object({
  id: z.string(),
  title: z.string(),
  description: z.string(),
  movesMoney: z.boolean(),
  /** The declaration's, which holds unless the policy has one. */
  maxPerCustomer: usageCapSchema.optional(),
});
export type DeclaredAction = z.infer<typeof declaredActionSchema>;
