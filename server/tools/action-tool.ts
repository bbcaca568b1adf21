import type { Action, ActionRequest } from "../../schema/domain/action.ts";
import type { VerifiedCustomer } from "../../schema/domain/customer.ts";
import type { Assessment } from "../../schema/domain/decision.ts";
import type { Order } from "../../schema/domain/order.ts";
import { isAccount, orderIdOf } from "../../schema/domain/own-actions/account.ts";
import type { Policy } from "../../schema/domain/policy.ts";
import type { JsonObject } from "../../schema/json.ts";
import type { Failure, Result } from "../../schema/result.ts";
import type { ToolSpec } from "../actions/behaviour.ts";
import { valuesText } from "../actions/custom/wording.ts";
import { describeSteps } from "../actions/step-wording.ts";
import { namedLines, TRAITS } from "../actions/traits.ts";
import type { AssessFailure } from "../ports/shop-api.ts";
import { sameUnits } from "../rules/continuation.ts";
import { neverCame } from "../rules/money/shipping.ts";
import { withoutFees } from "../rules/terms/deductions.ts";
import { whyReview } from "../rules/tickets/why-review.ts";
import type { TextKey } from "../texts/say.ts";
import { ONLY_THE_REST, type Refusal, refusalOf, type ToolAnswer } from "./answer.ts";
import type { CallScope } from "./call-scope.ts";
import { STAFF_HAVE_IT } from "./escalate-to-human.ts";
import { orderTool, type Tool } from "./tool.ts";

/** A request that the policy has not denied. */
export interface Assessed {
  order: Order;
  request: ActionRequest;
  assessment: Assessment;
  /** Null when the request can only go to a person. */
  action: Action | null;
  /** The assessment with the other remedies that may stand on its card. */
  withChoice(): Promise<Result<Assessment, AssessFailure>>;
}

const NEVER_ARRIVED: Refusal = {
  code: "not_allowed",
  message: "Goods that never arrived cannot be sent back. Ask for a refund instead.",
};

/** A tool that asks for a change to an order. `run` is never reached by a denied request, whatever the hooks did. */
export function actionTool<Input extends { order_id: string }>(
  spec: ToolSpec<Input> & { read: boolean; run(assessed: Assessed): ToolAnswer | Promise<ToolAnswer> },
): Tool {
  return orderTool<Input>({
    ...spec,
    async run({ order }, scope, input, customer) {
      const request = spec.request(input);
      const isMissing = "reason" in request && neverCame(request.reason);
      if (isMissing && TRAITS[request.kind].pays === "on_arrival") return NEVER_ARRIVED;
      return assessThen({ scope, customer, order, request }, spec.run);
    },
  });
}

/** Has the Shop decide a request, and calls `run` unless it is denied. */
export async function assessThen(
  {
    scope,
    customer,
    order,
    request,
  }: Pick<Assessed, "order" | "request"> & { scope: CallScope; customer: VerifiedCustomer },
  run: (assessed: Assessed) => ToolAnswer | Promise<ToolAnswer>,
  refuse: (failure: Failure<AssessFailure>) => Refusal = refusalOf,
): Promise<ToolAnswer> {
  const assessed = await scope.assess(customer, order, request);
  if (!assessed.ok) return refuse(assessed.error);
  const { policy } = scope.context;
  const assessment = assessed.value;
  const action = policy.mode === "answer_only" ? null : assessment.action;
  const withChoice = (): ReturnType<Assessed["withChoice"]> => scope.withChoice(customer, order, assessment);
  return denialOf(assessment, policy) ?? run({ order, request, assessment, action, withChoice });
}

export function denialOf({ decision }: Assessment, policy: Policy): Refusal | null {
  // In answer_only a person decides every request, refusals included.
  if (decision.outcome !== "deny" || policy.mode === "answer_only") return null;
  return policyDenied(decision.explanation, decision.rule);
}

export function policyDenied(explanation: string, ruleName: string | null = null): Refusal {
  const rule = ruleName ? ` (rule: ${ruleName})` : "";
  return {
    code: "policy_denied",
    message:
      `The shop's policy does not allow this${rule}. The explanation for the customer: "${explanation}" ` +
      "Pass that on, and mention that a person can take a second look. Do not try again with another reason.",
  };
}

/** What the model may know of a quote. The decision's cause and detail are for staff, since they reveal limits. */
export function describeQuote({ decision, executable }: Assessment, action: Action): JsonObject {
  return {
    orderId: orderIdOf(action.order),
    kind: action.kind,
    ...(action.own && { action: action.own.sentence, values: valuesText(action.own) }),
    amount: action.amount && { ...action.amount },
    ...(action.bonus && { includedBonus: { ...action.bonus } }),
    ...(action.settlesAs && { endsIn: action.settlesAs }),
    includedShipping: action.shipping && { ...action.shipping },
    lines: withoutFees(namedLines(action)),
    ...(action.deductions && { deductions: action.deductions }),
    needsReview: decision.outcome === "review" || !executable,
    ...(decision.outcome === "review" && { whyReview: whyReview(decision) }),
    ...(decision.cause === "no_photo" && { needsPhoto: true }),
    explanation: decision.explanation,
  };
}

/** Puts the action in front of the customer, or hands the request to a person when code cannot offer it. */
export async function propose(assessed: Assessed): Promise<ToolAnswer> {
  const { assessment, action } = assessed;
  if (assessment.withStaff && assessment.action) return stillWithStaff(assessment, assessment.action);
  if (!action) return handOver(assessed);
  const offered = await assessed.withChoice();
  if (!offered.ok) return refusalOf(offered.error);
  const otherOptions = offered.value.alternatives?.map((other) => {
    const { orderId: _order, lines: _lines, ...terms } = describeQuote(other, other.action);
    return { option: other.option, ...terms };
  });
  const quote = describeQuote(assessment, action);
  const steps = assessment.steps && describeSteps(action.order.number, assessment.steps);
  const next = [
    "Nothing has happened yet. Code has shown the customer this proposal",
    otherOptions && ", with otherOptions to pick from,",
    quote.needsPhoto
      ? " and asked for a photo of the problem, with which you can propose it again. "
      : " and asked them to confirm it. ",
    ONLY_THE_REST,
    quote.needsReview && " Confirm only sends it to staff, who may or may not approve it.",
    action.replacement &&
      ` These goods came as a replacement, so the request is on the original order ${action.order.number}, at its price.`,
    steps && " They should send nothing yet. The receipt and a mail will give them these steps.",
  ];
  return {
    output: {
      state: "awaiting_confirmation",
      ...quote,
      ...(otherOptions && { otherOptions }),
      ...(steps && { stepsOnceOpened: steps }),
      next: next.filter(Boolean).join(""),
    },
    effects: [{ type: "propose", assessment: offered.value, remarks: remarksOn(assessed, action) }],
  };
}

/** What the customer might not notice on the card. */
function remarksOn({ request, assessment }: Assessed, action: Action): TextKey[] {
  const remarks: TextKey[] = [];
  if (action.kind !== request.kind && TRAITS[action.kind].claims === "order") remarks.push("fixed.whole");
  else if (countsDiffer(request, action)) remarks.push("fixed.recounted");
  if (action.kind !== request.kind && TRAITS[action.kind].goodsTravelBack) remarks.push("fixed.returnFirst");
  if (assessment.amends) remarks.push("own.amends");
  if (assessment.remedies?.length) remarks.push(action.own ? "own.again" : "fixed.further");
  return remarks;
}

function countsDiffer(request: ActionRequest, action: Action): boolean {
  if (action.replacement) return false;
  return "lines" in request && !sameUnits(request, { kind: request.kind, lines: namedLines(action) });
}

function stillWithStaff(assessment: Assessment, action: Action): ToolAnswer {
  const quote = describeQuote(assessment, action);
  const next = `Staff already have this request and have yet to decide, and code has told the customer so. ${ONLY_THE_REST} If they mean more units than it lists, ask for the total.`;
  return {
    output: { state: "with_staff", ...quote, next },
    effects: [{ type: "ask_again", assessment }],
  };
}

function handOver({ order, request, assessment }: Assessed): ToolAnswer {
  return {
    output: {
      state: "handed_to_staff",
      orderId: orderIdOf(order),
      next: `Nothing was changed. ${STAFF_HAVE_IT}`,
    },
    effects: [
      {
        type: "refer",
        escalation: {
          reason: "needs_approval",
          rootCause: null,
          recommendation:
            assessment.decision.outcome === "deny"
              ? { type: "deny", summary: null }
              : { type: assessment.action?.kind ?? request.kind, summary: null },
          ...(isAccount(order) ? { order: null, withoutOrder: true } : { order }),
          ...("own" in request && { own: { caseId: assessment.caseId, wording: request.own } }),
          lines: "lines" in request ? request.lines.map(({ id, quantity }) => ({ id, quantity })) : null,
        },
      },
    ],
  };
}
