import type { Action, ActionRequest } from "../../schema/domain/action.ts";
import type { Assessment } from "../../schema/domain/decision.ts";
import type { Order } from "../../schema/domain/order.ts";
import type { Policy } from "../../schema/domain/policy.ts";
import type { JsonObject } from "../../schema/json.ts";
import type { Result } from "../../schema/result.ts";
import type { ToolSpec } from "../actions/behaviour.ts";
import { describeSteps } from "../actions/step-wording.ts";
import { namedLines, TRAITS } from "../actions/traits.ts";
import type { AssessFailure } from "../ports/shop-api.ts";
import { sameUnits } from "../rules/continuation.ts";
import { neverCame } from "../rules/money/shipping.ts";
import { withoutFees } from "../rules/terms/deductions.ts";
import { whyReview } from "../rules/tickets/why-review.ts";
import { type Refusal, refusalOf, type ToolAnswer } from "./answer.ts";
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
      const assessed = await scope.assess(customer, order, request);
      if (!assessed.ok) return refusalOf(assessed.error);
      const { policy } = scope.context;
      const assessment = assessed.value;
      const action = policy.mode === "answer_only" ? null : assessment.action;
      const withChoice = (): ReturnType<Assessed["withChoice"]> => scope.withChoice(customer, order, assessment);
      return denialOf(assessment, policy) ?? spec.run({ order, request, assessment, action, withChoice });
    },
  });
}

export function denialOf({ decision }: Assessment, policy: Policy): Refusal | null {
  // In answer_only a person decides every request, refusals included.
  if (decision.outcome !== "deny" || policy.mode === "answer_only") return null;
  const rule = decision.rule ? ` (rule: ${decision.rule})` : "";
  return {
    code: "policy_denied",
    message:
      `The shop's policy does not allow this${rule}. The explanation for the customer: "${decision.explanation}" ` +
      "Pass that on, and mention that a person can take a second look. Do not try again with another reason.",
  };
}

/** What the model may know of a quote. The decision's cause and detail are for staff, since they reveal limits. */
export function describeQuote({ decision, executable }: Assessment, action: Action): JsonObject {
  return {
    orderId: action.order.number,
    kind: action.kind,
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
  const { request, assessment, action } = assessed;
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
    "Nothing has happened yet. The customer now sees this proposal with a Confirm button.",
    action.kind !== request.kind &&
      TRAITS[action.kind].claims === "order" &&
      "Nothing would be left of the order, so it became a cancellation.",
    TRAITS[action.kind].pays === "rest" && !action.amount && "Nothing has been paid, so no money goes back: say so.",
    action.replacement &&
      `These goods came as a replacement, so the request is on the original order ${action.order.number}, at its price.`,
    action.kind !== request.kind &&
      TRAITS[action.kind].goodsTravelBack &&
      `It became a return: the goods must come back before ${action.settlesAs ? `the ${TRAITS[action.settlesAs].words.noun} is given` : "any money is paid"}.`,
    assessment.remedies?.length &&
      "Other units of these lines have already had a remedy, and this is for further ones: say so. If they mean the same units, tell them to decline it.",
    countsDiffer(request, action) &&
      "Its lines take account of the customer's open requests on this order, so they differ from those you gave.",
    action.deductions && "The amount is what they get after the deductions listed. Name each deduction to them.",
    quote.needsReview && "Confirm only sends it to a member of staff, who may or may not approve it. Promise nothing.",
    quote.needsPhoto &&
      "Ask first for a photo of the problem: with one, you can propose this again. A photo that was sent for another request does not count.",
    steps && "They should send nothing yet. The receipt and a mail will give them these steps.",
    otherOptions &&
      "The same card offers otherOptions for the same units, and they pick one there. Mention them briefly and evenly, and call no tool for them. One whose kind is return is given once the goods are back.",
    "Ask them to check it and tap Confirm, then end your turn. A yes typed in the chat does not confirm it.",
    "Do not say that it is done until a server notice says so.",
  ];
  return {
    output: {
      state: "awaiting_confirmation",
      ...quote,
      ...(otherOptions && { otherOptions }),
      ...(steps && { stepsOnceOpened: steps }),
      next: next.filter(Boolean).join(" "),
    },
    effects: [{ type: "propose", assessment: offered.value }],
  };
}

function countsDiffer(request: ActionRequest, action: Action): boolean {
  if (action.replacement) return false;
  return "lines" in request && !sameUnits(request, { kind: request.kind, lines: namedLines(action) });
}

function stillWithStaff(assessment: Assessment, action: Action): ToolAnswer {
  const quote = describeQuote(assessment, action);
  const next = [
    "Staff already have this request and have yet to decide, so there is nothing to confirm. Tell the customer so.",
    quote.needsPhoto && "A photo of the problem would help, and reaches staff by itself.",
    "If they mean more units than it lists, ask for the total. Promise nothing.",
  ];
  return {
    output: { state: "with_staff", ...quote, next: next.filter(Boolean).join(" ") },
    effects: [{ type: "ask_again", assessment }],
  };
}

function handOver({ order, request, assessment }: Assessed): ToolAnswer {
  return {
    output: {
      state: "handed_to_staff",
      orderId: order.number,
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
          order,
          lines: "lines" in request ? request.lines.map(({ id, quantity }) => ({ id, quantity })) : null,
        },
      },
    ],
  };
}
