import { z } from "zod";
import { actionKindSchema } from "../../../schema/domain/action.ts";
import { policySchema } from "../../../schema/domain/policy.ts";
import { PLAIN_ERRORS, toIssues } from "../../../schema/issues.ts";
import { policyWarnings } from "../../rules/warnings/policy-warnings.ts";
import { unknownNames } from "../../rules/warnings/unknown-names.ts";
import type { Policies } from "./policies.ts";
import { declaredActionSchema } from "./schemas.ts";

const MAX_ISSUES = 50;

const findingsSchema = z.array(z.object({ path: z.string(), message: z.string() }));

export const checkPolicySchema = z.object({ policy: z.record(z.string(), z.unknown()) });

export const policyCheckSchema = z.object({
  /** What would stop a publish. */
  issues: findingsSchema,
  /** What is allowed but probably not meant. Only a policy without issues is searched for these. */
  warnings: findingsSchema,
  /** The document as it would be stored, with its defaults. Null when it has issues. */
  policy: z.record(z.string(), z.unknown()).nullable(),
});
export type PolicyCheck = z.infer<typeof policyCheckSchema>;

export const toolsSchema = z.object({
  /** The shop's own tools. */
  names: z.array(z.string()),
  /** The kinds of action that at least one order source can carry out. */
  actions: z.array(actionKindSchema),
  ownActions: z.array(declaredActionSchema),
});

export function checkPolicy(policies: Policies, document: object): PolicyCheck {
  // As in a publish, a document without specialists keeps the live ones.
  const live = policies.current().policy;
  const parsed = policySchema.safeParse({ specialists: live.specialists, ...document }, PLAIN_ERRORS);
  const issues = parsed.success ? unknownNames(parsed.data, policies.outsideTools(), live) : toIssues(parsed.error);
  return parsed.success && issues.length === 0
    ? { issues: [], warnings: policyWarnings(parsed.data), policy: parsed.data }
    : { issues: issues.slice(0, MAX_ISSUES), warnings: [], policy: null };
}
