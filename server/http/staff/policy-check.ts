import { toIssues } from "../../../schema/issues.ts";
import { policySchema } from "../../../schema/policy.ts";
import { checkPolicySchema, FORM_ERRORS, policyCheckSchema } from "../../../schema/policy-check.ts";
import { policyWarnings } from "../../rules/policy-warnings.ts";
import { MAX_POLICY_BYTES } from "../input.ts";
import { type App, route } from "../route.ts";
import type { Services } from "../services.ts";
import { staffGuard } from "./guard.ts";

const MAX_ISSUES = 50;

export function addPolicyCheckRoute(app: App, services: Services): void {
  route(
    app,
    "POST /v1/policy/check",
    {
      summary: "Find the errors and warnings in a policy, and store nothing",
      guard: staffGuard(services, "agent"),
      body: checkPolicySchema,
      maxBodyBytes: MAX_POLICY_BYTES,
      reply: policyCheckSchema,
    },
    async ({ body }) => {
      // As in a publish, a document without specialists keeps the live ones.
      const { specialists } = (await services.shop.policies.current()).policy;
      const parsed = policySchema.safeParse({ specialists, ...body.policy }, FORM_ERRORS);
      return parsed.success
        ? { issues: [], warnings: policyWarnings(parsed.data), policy: parsed.data }
        : { issues: toIssues(parsed.error).slice(0, MAX_ISSUES), warnings: [], policy: null };
    },
  );
}
