import { z } from "zod";
import type { Action, ActionKind } from "./action.ts";
import type { ReturnSteps } from "./returns/steps.ts";

/** Least strict first. For a request other than a refund, `refund` means "goes ahead on Confirm". */
export const outcomeSchema = z.enum(["refund", "return_first", "review", "deny"]);
export type Outcome = z.infer<typeof outcomeSchema>;

export interface Decision {
  outcome: Outcome;
  /** A stable word for what decided, such as `rule`, `window` or `order_limit`. */
  cause: string;
  /** The policy rule that matched, if one did. */
  rule: string | null;
  /** For the customer, in their language. It never reveals a limit or a flag. */
  explanation: string;
  /** For staff, with the figures. */
  detail: string;
}

/** Code's answer to a request: what it comes to, and whether the policy allows it. */
export interface Assessment {
  /** The stored decision. */
  caseId: string;
  decision: Decision;
  /** A `return_first` decision turns a refund into a return. Null when an amount on the order is unreadable. */
  action: Action | null;
  /** False when the source cannot carry the action out, so that staff must do it elsewhere. */
  executable: boolean;
  /** Marks for the remedies that its lines had had by then, Handrail's and the shop's. Any later one answers this complaint. */
  remedies?: string[];
  /** Staff have this very request already, so there is nothing more to confirm. */
  withStaff?: boolean;
  /** It would take the place of an own action that waits for staff with other values. */
  amends?: boolean;
  /** How the goods would go back if it were confirmed today. */
  steps?: ReturnSteps;
  /** Set where a rule asks for a photo of these goods. */
  photo?: "given" | "missing";
  /** On a card with a choice: what this remedy is asked for as, which names it there. */
  option?: ActionKind;
  /** The other remedies on its card. They share its case, which only the one that is picked takes over. */
  alternatives?: RemedyOption[];
  /** The customer picked it over the first of `alternatives`, which the card was made for. */
  isSwitched?: boolean;
}

export type RemedyOption = ActionableAssessment & { option: ActionKind };

/** An assessment that can be put to the customer. */
export type ActionableAssessment = Assessment & { action: Action };
