import type { ActionableAssessment } from "../../../schema/domain/decision.ts";
import type { EventOf, Offer } from "../../../schema/domain/events.ts";
import { ownMarksOf } from "../../actions/custom/wording.ts";
import { namedLines } from "../../actions/traits.ts";
import { withoutFees } from "../../rules/terms/deductions.ts";

/** What the customer may see of one remedy. */
export function offerOf({ action, decision, steps }: ActionableAssessment): Offer {
  return {
    kind: action.kind,
    ...ownMarksOf(action),
    amount: action.amount,
    needsReview: decision.outcome === "review",
    lines: withoutFees(namedLines(action)),
    ...(action.deductions && { deductions: action.deductions }),
    shipping: action.shipping,
    bonus: action.bonus,
    settlesAs: action.settlesAs,
    ...(steps && { sendsBack: true }),
    replacementOrder: action.replacement?.number,
    payments: action.payments,
    address: action.address,
    explanation: decision.explanation,
  };
}

/** A card's remedies: the one that it was made for, then the others. */
export function remediesOn(assessment: ActionableAssessment): ActionableAssessment[] {
  return [assessment, ...(assessment.alternatives ?? [])];
}

export function optionsOf(assessment: ActionableAssessment): EventOf<"proposal">["options"] {
  if (!assessment.alternatives) return undefined;
  return remediesOn(assessment).map((remedy) => ({ id: remedy.option ?? remedy.action.kind, ...offerOf(remedy) }));
}

/** The card as it stands once `option` is picked, with the rest as its alternatives. Null if it has no such option. */
export function withPicked(assessment: ActionableAssessment, option: string | undefined): ActionableAssessment | null {
  const { alternatives = [], ...asked } = assessment;
  if (option === undefined || option === asked.option) return assessment;
  const picked = alternatives.find((other) => other.option === option);
  if (!picked || !asked.option) return null;
  return {
    ...picked,
    alternatives: [{ ...asked, option: asked.option }, ...alternatives.filter((other) => other !== picked)],
    isSwitched: true,
  };
}
