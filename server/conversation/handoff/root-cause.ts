import type { Assessment } from "../../../schema/domain/decision.ts";
import type { EventOf } from "../../../schema/domain/events.ts";
import type { Attempt, HandoffReason } from "../../../schema/domain/handoff-fields.ts";
import type { OwnWording } from "../../../schema/domain/own-actions/terms.ts";
import type { CaseFacts, Escalation } from "../../../schema/stored/case-facts.ts";
import { valuesText } from "../../actions/custom/wording.ts";
import { BUILT_IN_KINDS, nounOf, TRAITS } from "../../actions/traits.ts";
import { CLAIMS, stepName, withArticle } from "../../rules/tickets/staff-words.ts";
import { describeAction } from "../context/describe.ts";

const EXCERPT_LENGTH = 300;

export function excerpt(text: string): string {
  const line = text.replace(/\s+/g, " ").trim();
  return line.length > EXCERPT_LENGTH ? `${line.slice(0, EXCERPT_LENGTH).toWellFormed()}…` : line;
}

const OPENINGS: Record<HandoffReason, string> = {
  customer_request: "The customer asked for a person",
  needs_approval: "A request needs approval",
  policy_gap: "The policy does not cover the customer's request",
  verification_failed: "The customer could not be verified",
  source_failure: "The order system could not be reached",
  no_progress: "The assistant could not finish",
  sensitive: "The request is too sensitive for the assistant",
};

type Said = Pick<EventOf<"message">, "text" | "control">;

/** A button's label and a form's fields are not the customer's words, so they are never quoted as such. */
function whatWasSaid(said: Said[]): string {
  const typed = said.filter(({ control }) => !control);
  // The longest of the last few, as the very last is often just "a person, please".
  const [telling] = typed.slice(-4).sort((a, b) => b.text.length - a.text.length);
  if (telling) return `They wrote: "${excerpt(telling.text)}"`;
  const chosen = said.filter(({ control }) => control === "choices" || control === "suggestion").slice(-3);
  if (chosen.length === 0) return "They have not written anything yet.";
  return `They typed nothing, and chose ${chosen.map(({ text }) => `"${excerpt(text)}"`).join(", then ")}.`;
}

interface Findings {
  escalation: Escalation;
  facts: CaseFacts;
  /** The request that was last put to the policy. */
  asked: Assessment | undefined;
  orderId: string | undefined;
  said: Said[];
}

const FAILURES: Record<string, string> = {
  verification_required: "the customer has not verified their address",
  condition_required: "the customer has not said what state the goods are in",
  not_found: "none of the customer's orders has that number",
  ambiguous_order: "two of the customer's orders have that number",
  not_allowed: "that was refused",
  invalid_input: "the details that the assistant gave did not fit",
  source_unavailable: "the order system did not answer",
};

function lastStep({ tool, outcome, detail }: Attempt): string | null {
  if (tool === "verification") return "Their verification code was not accepted.";
  if (outcome === "ok") return null;
  if (outcome === "policy_denied" && detail) return `The policy refused it. ${detail}`;
  return `The assistant got as far as ${stepName(tool)}, but ${FAILURES[outcome] ?? "that failed"}.`;
}

/** The remedy that the customer last asked for on this order, where no tool could price it. */
function unpricedWish({ attempts }: CaseFacts, orderId: string | undefined): string | null {
  const tool = attempts.findLast((attempt) => attempt.orderId === (orderId ?? null))?.tool;
  const kind = tool === "quote_refund" ? "refund" : BUILT_IN_KINDS.find((each) => TRAITS[each].tool === tool);
  if (!kind) return null;
  return `The customer wants ${withArticle(TRAITS[kind].words.noun)}${orderId ? ` on order ${orderId}` : ""}.`;
}

function ownWish(own: OwnWording): string {
  return `The customer wants the ${nounOf({ kind: "custom", own })}${own.values.length > 0 ? ` (${valuesText(own)})` : ""}.`;
}

function wish({ action, decision }: Assessment, unpriced: string | null): string {
  if (!action) return `${unpriced ?? "The customer wants a change to their order."} ${decision.detail}`;
  const { reason, condition } = action;
  const what = action.own ? `the ${describeAction(action)}` : withArticle(describeAction({ ...action, reason: null }));
  const claims = [reason && CLAIMS[reason], condition && `the goods are ${condition}`].filter(Boolean);
  const why = claims.length > 0 ? ` They say that ${claims.join(", and that ")}.` : "";
  return `The customer wants ${what}.${why} ${decision.detail}`;
}

/** The diagnosis when no specialist gave one. */
export function writeRootCause({ escalation, facts, asked, orderId, said }: Findings): string {
  const { reason, failure } = escalation;
  const unpriced = escalation.own ? ownWish(escalation.own.wording) : unpricedWish(facts, orderId);
  const request = asked && wish(asked, unpriced);
  if (request && reason === "needs_approval") return request;

  const about = orderId && !request && reason === "customer_request" ? ` about order ${orderId}` : "";
  const opening = `${OPENINGS[reason]}${about}${failure ? `: ${failure}` : ""}.`;
  if (request) return `${opening} ${request}`;
  const last = facts.attempts.at(-1);
  const failed = last && lastStep(last);
  return [opening, failed && unpriced, failed, whatWasSaid(said)].filter(Boolean).join(" ");
}
