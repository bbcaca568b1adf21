import { type Action, type ActionKind, settlesAsSchema } from "../../schema/domain/action.ts";
import type { Policy, RefundRule } from "../../schema/domain/policy.ts";
import type { CaseInputs } from "../../schema/stored/case-inputs.ts";
import { BEHAVIOURS } from "../actions/behaviours.ts";
import { givesCredit, modeOf, paysAtOnce, TRAITS } from "../actions/traits.ts";
import { type Candidate, candidatesFor, sureDenial } from "./conditions.ts";
import { deliveryOf } from "./delivery.ts";
import { type Finding, review, strictest } from "./finding.ts";
import { byEscalationAmount, byLimits, byUses, type CapTotals } from "./limits.ts";
import { neverCame } from "./money/shipping.ts";
import { type Facts, factsOf } from "./terms/facts.ts";
import { sets } from "./terms/givers.ts";
import { byChangedAnswer, byVagueReason } from "./terms/other-answers.ts";
import { byCharges } from "./terms/price.ts";
import { byWindow } from "./terms/window.ts";

export interface Verdict extends Finding {
  /** The rule of the strictest line, even where something stricter then decided. */
  rule: RefundRule | null;
  /** What would be carried out: a refund that must come back first is a return. */
  kind: ActionKind;
  /** What that return ends in, where it is not a refund. */
  settlesAs?: Action["settlesAs"];
  executable: boolean;
  /** A line's rule asks for a photo, whether or not one has come. */
  needsPhoto: boolean;
  /** Why the customer's word for the reason or the state is not enough. */
  doubt?: Finding;
}

/**
 * Whether a rule holds a kind that the rules can only deny. One that sends to staff does where it makes an exception to
 * a refusal below it, since the exception is theirs to make.
 */
function binds(rules: RefundRule[], rule: RefundRule, facts: Facts): boolean {
  if (rule.then !== "review") return rule.then === "deny";
  return candidatesFor(rules.slice(rules.indexOf(rule) + 1), facts).some((below) => binds(rules, below.rule, facts));
}

function byRules(
  { refunds: { rules } }: Policy,
  inputs: CaseInputs,
  lines: { facts: Facts; candidates: Candidate[] }[],
): Finding & { rule: RefundRule | null } {
  const isRuled = TRAITS[inputs.kind].rules === "decide";
  const allowed = { outcome: "refund", cause: "allowed", rule: null } as const;
  const [first = allowed, ...others] = lines.map(({ facts, candidates }): ReturnType<typeof byRules> => {
    const holds = ({ rule }: Candidate): boolean => isRuled || binds(rules, rule, facts);
    const [best] = candidates;
    if (!best?.rule.then) return isRuled ? { ...review("no_rule"), rule: null } : allowed;
    if (best.unchecked.length === 0 && best.rule.then === "deny") {
      const rule = sureDenial(rules, inputs, facts);
      if (rule) return { outcome: "deny", cause: "rule", rule };
      return { ...review("assumed_delivery"), wouldDeny: best.rule, rule: null };
    }
    if (best.unchecked.length === 0) {
      return holds(best) ? { outcome: best.rule.then, cause: "rule", rule: best.rule } : allowed;
    }
    const matters = candidates.some(holds) || candidates.some(({ rule }) => sets(rule, "window"));
    return matters ? { ...review("unknown_condition"), unsure: best, rule: null } : allowed;
  });
  return strictest(first, others);
}

function byPayment({ payback, source }: CaseInputs, kind: ActionKind): Finding | null {
  // A source pays back a cancelled order itself, but cannot where the money came by hand.
  if (payback === "manual" && paysAtOnce(kind)) return review("manual_payment");
  if (TRAITS[kind].pays !== "exact") return null;
  if (payback === "unclear") return review("unclear_payment");
  return payback === "split" && !source.actions.includes(kind) ? review("split_payment") : null;
}

function byActionMode(policy: Policy, { kind: asked, own }: CaseInputs, kind: ActionKind): Finding | null {
  const mode = modeOf(policy, kind, own?.actionId);
  if (mode === "automatic") return null;
  // With returns off, a refund that the rules would grant after a return is for staff to judge.
  return mode === "off" && asked === kind ? { outcome: "deny", cause: "action_off" } : review("action_review");
}

function byGround(policy: Policy, inputs: CaseInputs): Finding | null {
  const cause = BEHAVIOURS[inputs.kind].ground?.(policy, inputs);
  return cause ? { outcome: "deny", cause } : null;
}

export function canCarryOut(source: CaseInputs["source"], kind: ActionKind, amount: CaseInputs["amount"]): boolean {
  const canSettle = TRAITS[kind].pays !== "difference" || source.settlesExchanges || amount?.minor === 0;
  return source.actions.includes(kind) && canSettle;
}

/** The policy's answer to one request. It reads no clock and no store, so a stored case replays exactly. */
export function decide(policy: Policy, inputs: CaseInputs, totals: CapTotals): Verdict {
  const verdict = decideAsDeclared(policy, inputs, totals);
  if (verdict.outcome === "deny") return verdict;
  const again = (said: CaseInputs): Verdict => decideAsDeclared(policy, said, totals);
  const doubt = byChangedAnswer(policy, inputs, verdict, again) ?? byVagueReason(policy, inputs, verdict, again);
  if (!doubt) return verdict;
  // Staff read of it also where something else has sent the request to them.
  return { ...verdict, ...(verdict.outcome === "review" ? null : doubt), doubt };
}

function decideAsDeclared(policy: Policy, inputs: CaseInputs, totals: CapTotals): Verdict {
  const asked = TRAITS[inputs.kind];
  const rules = asked.rules === "none" ? [] : policy.refunds.rules;
  const lines = factsOf(policy, inputs).map((facts) => ({ facts, candidates: candidatesFor(rules, facts) }));
  const ruling = byRules(policy, inputs, lines);
  const { rule } = ruling;
  const reasonChanged = inputs.reason !== null && inputs.refusedReasons.some((refused) => refused !== inputs.reason);
  const unshipped = inputs.status === "paid" || inputs.status === "processing";
  const returnFirst = ruling.outcome === "return_first";
  const returned = inputs.status === "returned";
  const neverArrived = neverCame(inputs.reason);
  const canReturn = !unshipped && !returned && !neverArrived && !inputs.digital && policy.actions.return !== "off";
  const kind = returnFirst && canReturn ? "return" : inputs.kind;
  const { pays, capped, changesParcel } = TRAITS[kind];
  const mayStillShip = pays === "exact" && asked.claims === "units" && unshipped && !changesParcel;
  const settlesAs = kind === inputs.kind ? undefined : settlesAsSchema.options.find((other) => other === inputs.kind);
  const writes = settlesAs ? [kind, settlesAs] : [kind];
  const executable = inputs.quoted && writes.every((write) => canCarryOut(inputs.source, write, inputs.amount));
  const needsPhoto = asked.rules === "decide" && lines.some(({ candidates: [best] }) => best?.rule.requirePhoto);
  if (policy.mode === "answer_only") return { ...review("answer_only"), rule, kind, settlesAs, executable, needsPhoto };

  const noPhoto = needsPhoto && !inputs.hasPhoto ? review("no_photo") : null;
  // Staff want the photo also where the rule itself sends the claim to them.
  const isRuledForStaff = ruling.cause === "rule" && ruling.outcome === "review";
  const finding = strictest<Finding>((isRuledForStaff && noPhoto) || ruling, [
    inputs.quoted ? null : review("unreadable_amount"),
    inputs.status === "unknown" ? review("unknown_status") : null,
    returnFirst && inputs.digital ? review("nothing_to_return") : null,
    returnFirst && neverArrived && !unshipped ? review("never_arrived") : null,
    ...lines.map(({ facts }) => (asked.window ? byWindow(policy, facts) : null)),
    byCharges(policy, inputs, kind),
    inputs.disputed ? review("disputed") : null,
    inputs.flagged ? review("flagged") : null,
    asked.goodsTravelBack && asked.sendsGoods && deliveryOf(policy, inputs).status === "shipped"
      ? review("unconfirmed_delivery")
      : null,
    reasonChanged ? review("reason_changed") : null,
    inputs.deliveryInDoubt ? review("delivery_in_doubt") : null,
    mayStillShip && (returnFirst || !inputs.source.refundsUnshipped) ? review("unshipped") : null,
    returnFirst && returned ? review("already_returned") : null,
    // Credit takes nothing out of the parcel, so the customer would get the goods as well.
    givesCredit(kind) && asked.claims === "units" && unshipped ? review("unshipped") : null,
    byActionMode(policy, inputs, inputs.kind),
    returnFirst ? byActionMode(policy, inputs, "return") : null,
    byGround(policy, inputs),
    byPayment(inputs, kind),
    ...(inputs.holds ?? []).map(({ cause }) => review(cause)),
    executable ? null : review("unsupported"),
    capped ? byLimits(policy, inputs, totals) : null,
    byUses(policy, inputs),
    byEscalationAmount(policy, inputs),
    noPhoto,
    policy.mode === "approve_all" ? review("approve_all") : null,
  ]);
  // The original's dates and rules say nothing sure of the goods that replaced it.
  const isForStaff = inputs.holds?.some((hold) => hold.cause === "replacement_order" && hold.number);
  if (isForStaff && finding.cause !== "action_off") {
    return { ...review("replacement_order"), rule: null, kind, settlesAs, executable, needsPhoto };
  }
  // V8 is several times slower to add fields to an object that begins as a copy, and a backtest makes many.
  return { kind, settlesAs, executable, needsPhoto, ...finding, rule };
}
