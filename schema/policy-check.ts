import { z } from "zod";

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
