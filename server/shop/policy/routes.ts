import { pageQuerySchema, type StaffMember } from "../../../schema/api/staff.ts";
import type { Policy } from "../../../schema/domain/policy.ts";
import { unwrap } from "../../http/errors.ts";
import { MAX_POLICY_BYTES } from "../../http/input.ts";
import { route } from "../../http/route.ts";
import type { ShopServices } from "../../http/services.ts";
import { staffGuard } from "../../http/staff-guard.ts";
import { checkPolicy, checkPolicySchema, type PolicyCheck, policyCheckSchema, toolsSchema } from "./check.ts";
import { ModelCheck } from "./model-check.ts";
import { NOT_PUBLISHED, refuse } from "./policies.ts";
import {
  backtestRequestSchema,
  backtestSchema,
  type PublishPolicy,
  policyVersionSchema,
  publishedSchema,
  publishPolicySchema,
  saveDraftSchema,
  storedDraftSchema,
  versionPageSchema,
} from "./schemas.ts";

export function policyRoutes(services: ShopServices) {
  const { shop } = services;
  const guard = staffGuard(services, "admin");
  const takesPolicy = { guard, maxBodyBytes: MAX_POLICY_BYTES };
  const anyMember = staffGuard(services, "agent");
  const models = new ModelCheck(services.model);

  async function check(document: object): Promise<PolicyCheck> {
    const checked = checkPolicy(shop.policies, document);
    if (!checked.policy) return checked;
    const { issues, warnings } = await models.check(checked.policy as Policy, shop.policies.current().policy);
    if (issues.length > 0) return { issues, warnings: [], policy: null };
    return { ...checked, warnings: [...checked.warnings, ...warnings] };
  }

  /** An outdated base is said first, as the publish itself would. */
  async function publish(request: PublishPolicy, author: StaffMember): Promise<{ version: number }> {
    const isCurrent = request.baseVersion === shop.policies.current().version;
    const { issues } = isCurrent ? await check(request.policy) : { issues: [] };
    return unwrap(issues.length > 0 ? refuse(NOT_PUBLISHED, issues) : shop.policies.publish(request, author));
  }

  return [
    route("GET /v1/policy", { summary: "Read the live policy", guard: anyMember, reply: policyVersionSchema }, () =>
      shop.policies.current(),
    ),
    route(
      "PUT /v1/policy",
      {
        summary: "Publish a new version of the policy",
        ...takesPolicy,
        body: publishPolicySchema,
        reply: publishedSchema,
      },
      ({ body, caller }) => publish(body, caller),
    ),
    route(
      "GET /v1/policy/tools",
      {
        summary: "List the shop's own tools that a specialist can be given, and the actions that its sources have",
        guard: anyMember,
        reply: toolsSchema,
      },
      () => ({
        names: shop.policies.outsideTools(),
        actions: shop.policies.possibleActions(),
        ownActions: shop.policies.ownActions(),
      }),
    ),
    route(
      "POST /v1/policy/check",
      {
        summary: "Find the errors and warnings in a policy, and store nothing",
        guard: anyMember,
        body: checkPolicySchema,
        maxBodyBytes: MAX_POLICY_BYTES,
        reply: policyCheckSchema,
      },
      ({ body }) => check(body.policy),
    ),
    route(
      "POST /v1/policy/backtest",
      {
        summary: "Compare a policy with the live one on the stored requests",
        ...takesPolicy,
        body: backtestRequestSchema,
        reply: backtestSchema,
      },
      async ({ body }) => unwrap(await shop.policies.backtest(body)),
    ),
    route(
      "GET /v1/policy/versions",
      { summary: "List the policy's versions, newest first", guard, query: pageQuerySchema, reply: versionPageSchema },
      ({ query }) => shop.policies.history(query),
    ),
    route(
      "GET /v1/policy/versions/:version",
      { summary: "Read one version of the policy", guard, reply: policyVersionSchema },
      ({ params }) => unwrap(shop.policies.version(Number(params.version))),
    ),
    route("GET /v1/policy/draft", { summary: "Read your own draft", guard, reply: storedDraftSchema }, ({ caller }) =>
      shop.policies.draft(caller),
    ),
    route(
      "PUT /v1/policy/draft",
      { summary: "Save your own draft", ...takesPolicy, body: saveDraftSchema, status: 204 },
      ({ body, caller }) => unwrap(shop.policies.saveDraft(body, caller)),
    ),
    route("DELETE /v1/policy/draft", { summary: "Discard your own draft", guard, status: 204 }, ({ caller }) =>
      shop.policies.discardDraft(caller),
    ),
  ];
}
