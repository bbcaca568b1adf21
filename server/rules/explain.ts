import type { Reason } from "../../schema/domain/action.ts";
import { formatMoney } from "../../schema/domain/currency.ts";
import type { Decision, Outcome } from "../../schema/domain/decision.ts";
import type { Policy } from "../../schema/domain/policy.ts";
import type { CaseInputs, Hold } from "../../schema/stored/case-inputs.ts";
import { endsAs, givesCredit, sendsAgain, TRAITS } from "../actions/traits.ts";
import { localDate } from "../normalize/calendar.ts";
import { translateDefault } from "../texts/policy-wording.ts";
import { say, sayDate, type TextKey } from "../texts/say.ts";
import type { Verdict } from "./decide.ts";
import type { Cause } from "./finding.ts";
import { CLAIMS, inWords, withArticle } from "./tickets/staff-words.ts";

/** A cause with no wording of its own gets its outcome's, so that limits, disputes and flags cannot be told apart. */
const CAUSE_TEXTS: Partial<Record<Cause, TextKey>> = {
  allowed: "decision.allowed",
  window: "decision.window",
  no_photo: "decision.needsPhoto",
  late_fault: "decision.lateFault",
  unknown_date: "decision.unclearOrder",
  unknown_status: "decision.unclearOrder",
  unreadable_amount: "decision.unclearOrder",
  unknown_condition: "decision.unclearOrder",
  no_postage: "decision.unclearOrder",
  unclear_payment: "decision.unclearOrder",
  manual_payment: "decision.paidByHand",
  split_payment: "decision.paidByHand",
  unsupported: "decision.byStaff",
  answer_only: "decision.byStaff",
  action_off: "decision.actionOff",
  no_goodwill: "decision.actionOff",
  not_paid: "decision.notPaid",
  not_late: "decision.notLate",
  no_price_drop: "decision.noPriceDrop",
  late_adjustment: "decision.lateAdjustment",
  undated_order: "decision.actionOff",
  goodwill_given: "decision.goodwillGiven",
};

const OUTCOME_TEXTS = {
  refund: "decision.refund",
  return_first: "decision.returnFirst",
  review: "decision.review",
  deny: "decision.deniedByRule",
} as const;

/** For a window that ended on a fixed day. */
const LAST_DAY_TEXTS: Partial<Record<Cause, TextKey>> = {
  window: "decision.lastDay",
  late_fault: "decision.faultAfterLastDay",
};

const CREDIT_TEXTS = {
  ...OUTCOME_TEXTS,
  refund: "decision.credit",
  return_first: "decision.creditAfterReturn",
} as const;

const REPLACEMENT_TEXTS = {
  ...OUTCOME_TEXTS,
  refund: "decision.replace",
  return_first: "decision.replaceAfterReturn",
} as const;

function forCustomer(verdict: Verdict, policy: Policy, locale: string): string {
  const { outcome, cause, rule, window } = verdict;
  const given = endsAs(verdict);
  const texts = givesCredit(given) ? CREDIT_TEXTS : sendsAgain(given) ? REPLACEMENT_TEXTS : OUTCOME_TEXTS;
  const worded = cause === "rule" ? rule : cause === "window" ? window?.setBy : null;
  const days = cause === "late_adjustment" ? policy.priceAdjustment.days : (window?.days ?? 0);
  const values = { rule: translateDefault(locale, worded?.name ?? ""), days };
  const explanation = translateDefault(locale, worded?.explanation ?? "");
  const lastDay = LAST_DAY_TEXTS[cause];
  if (!explanation && lastDay && window?.until) return say(locale, lastDay, { date: sayDate(locale, window.until) });
  // The wordings of the other causes speak of an order.
  if (TRAITS[given].pays === "quoted" && outcome === "review") return say(locale, texts.review);
  if (!explanation) return say(locale, CAUSE_TEXTS[cause] ?? texts[outcome], values);
  return outcome === "deny" ? say(locale, "decision.ownWording", { ...values, explanation }) : explanation;
}

function describeHold(hold: Hold, show: (minor: number) => string): string {
  switch (hold.cause) {
    case "new_country":
      return "The new address may be in another country, where tax and shipping can differ from what was paid.";
    case "new_region":
      return "The new address is in another region, and the shop's system will work out tax and total again.";
    case "part_paid":
      return "The order is marked unpaid, but some money may have come in. Look up how much, and cancel it by hand.";
    case "not_sent":
      return "The order has not fully shipped. Check that these items have, or they would be sent twice.";
    case "stock_unknown":
      return `The stock of ${hold.names.join(" and ")} could not be read. Check that there is some to send.`;
    case "replacement_order":
      return hold.number
        ? `This is about replacement order ${hold.number}. It is valued at the original price, and settled on the original order.`
        : "This order replaces another, so the customer may have paid nothing for it. Their money is on the original order.";
    case "storefront_price":
      return "The storefront does not say whether today's price holds tax. Compare the prices, and give a part refund.";
    case "on_hold":
      return "The order is paid, but the shop has put it on hold.";
    case "swap_difference":
      return "Items were swapped for others at another price. Check that the amount is what the customer has paid in all.";
    case "total_unchecked":
      return "The total may have changed with the order's address. Look up what was really paid, and pay it back by hand.";
    case "total_changed":
      return `The order's total now reads ${show(hold.shown)}, but ${show(hold.paid)} was paid. The quote goes by what was paid.`;
    case "maybe_refunded":
      return `The shop has itself paid back ${show(hold.minor)} without naming the units. Check that it was not for these.`;
  }
}

const RULINGS: Record<Outcome, string> = {
  refund: "to allow it",
  return_first: "that the goods must come back first",
  review: "that staff decide",
  deny: "to refuse it",
};

function forStaff(
  { outcome, cause, rule, kind, settlesAs, figures, window, unsure, wouldDeny, unlisted, doubt }: Verdict,
  { refunds, timezone }: Policy,
  inputs: CaseInputs,
): string {
  const currency = (inputs.amount ?? inputs.itemsValue)?.currency ?? "";
  const show = (minor: number): string => (currency ? formatMoney({ minor, currency }) : `${minor} minor units`);
  const over =
    figures && cause !== "use_limit"
      ? `would come to ${show(figures.total)}, over the limit of ${show(figures.limit)}`
      : "";
  const span = window?.until ? `window that ended on ${window.until}` : `${window?.days}-day window`;
  const outside = `outside the ${span}${window?.setBy ? ` of the rule "${window.setBy.name}"` : ""}`;
  const guess = window
    ? `Going by the shipping date, it would have come ${window.elapsed} days ago, ${outside}`
    : `The rule "${wouldDeny?.name}" would refuse this, but that depends on whether or when it came`;
  const before = inputs.refusedReasons.some((refused) => refused !== inputs.reason) ? undefined : doubt?.changedFrom;
  const status = inputs.status === "unknown" ? "in an unknown state" : inWords(inputs.status);
  const claim = (reason: Reason | null): string => CLAIMS[reason ?? "other"];
  const day = (moment: string | null | undefined): string => (moment ? localDate(moment, timezone) : "an unknown day");
  const late = `It was delivered on ${day(inputs.deliveredAt)}, ${outside}`;
  const details: Record<Exclude<Cause, Hold["cause"]>, string> = {
    allowed: "The policy allows it.",
    rule: `The rule "${rule?.name}" says ${RULINGS[outcome]}.`,
    no_rule: `The order is ${status}, and the policy has no rule for such a claim, so staff decide.`,
    no_photo: "The policy asks for a photo, and the customer has sent none.",
    window: `${late}.`,
    late_fault: `${late}, but the customer reports a fault.`,
    unknown_date: "The delivery date is missing or unreadable, so the window cannot be checked.",
    assumed_delivery: `Nothing says when the parcel arrived. ${guess}.`,
    stale_tracking:
      "The parcel still shows as on its way, but may have arrived so long ago that the window has closed.",
    unconfirmed_delivery: "Nothing says that the parcel has arrived. Check that the customer has the items.",
    unknown_status: "The order's status could not be read.",
    unreadable_amount: inputs.own
      ? `The shop's quote was negative or had no readable amount and currency${inputs.own.onAccount ? "" : ", or it could not be held against what was paid for the order"}.`
      : "An amount on the order could not be read, so there is no quote.",
    unknown_condition: `The rule "${unsure?.rule.name}" may apply, but its condition on ${unsure?.unchecked.map(inWords).join(" and ")} cannot be checked for this order.`,
    flagged: "Staff have flagged this customer.",
    reason_changed: before
      ? `The customer first said that ${claim(before.reason)}, and now says that ${claim(inputs.reason)}, which the policy treats better.`
      : `The customer was refused when they said that ${inputs.refusedReasons.map(claim).join(" and that ")}, and now says that ${claim(inputs.reason)}.`,
    condition_changed: `The customer first declared the goods as ${doubt?.changedFrom?.condition}, and now as ${inputs.condition}, which the policy treats better.`,
    vague_reason:
      "The customer gave none of the usual reasons, so the terms for a change of mind have not been applied. Check that it is not one.",
    no_postage: `The rule "${unlisted?.name}" has no return postage in ${currency}, so none has been taken off.`,
    manual_payment: "The order's payment method cannot pay back by itself, so the money must go back by hand.",
    unclear_payment: "It is not clear how much each of the order's payments can take back, so refund it by hand.",
    split_payment: "The order was paid in several ways and its source cannot split a refund, so refund it by hand.",
    disputed: "The payment is disputed.",
    delivery_in_doubt: "The shop says that the order was delivered, but the carrier does not.",
    unshipped: "The order has not shipped. Check that these items are taken out of fulfilment.",
    already_returned: "The order is marked returned. Check that these items came back.",
    nothing_to_return: "The policy asks for a return first, but a download or a service cannot be sent back.",
    never_arrived: "The policy asks for a return first, but the customer says that the items never arrived.",
    unsupported: `The order's source cannot carry out this ${TRAITS[kind].words.noun}${settlesAs ? ` and its ${TRAITS[settlesAs].words.noun}` : ""}, so it must be done by hand.`,
    action_off: `The policy does not offer ${withArticle(TRAITS[inputs.kind].words.noun)}.`,
    no_goodwill: `The policy gives no goodwill for a late delivery in ${inputs.goodwill?.currency}.`,
    no_price_drop: "The same variant is not in stock for less than is still paid for these items.",
    late_adjustment: `It was ordered on ${day(inputs.placedAt)}, too long ago for a price adjustment.`,
    undated_order: "The order's date is missing or unreadable, so the time for a price adjustment cannot be checked.",
    not_paid: `The order is ${status}.`,
    not_late: "Nothing was paid, or no tracked parcel is later than the policy allows.",
    goodwill_given: "The order has already had goodwill.",
    action_review: "The policy leaves this kind of action to staff.",
    no_limit: `One of the policy's limits has no amount in ${currency}.`,
    order_limit: `${inputs.own?.onAccount ? "It" : "Refunds on this order"} ${over}.`,
    use_limit: `With this one, the customer would have had the action ${figures?.total} times in its period, over the limit of ${figures?.limit}.`,
    paid_before: "This action has already paid out on this order. Check that it is owed again.",
    customer_limit: `This customer's automatic refunds in ${refunds.perCustomer.days} days ${over}.`,
    daily_limit: `Today's automatic refunds ${over}.`,
    large_amount: `Large requests go to a person, and this one ${over}.`,
    approve_all: "The policy has staff approve every action.",
    answer_only: "The policy leaves every request to staff.",
  };
  // Staff read every hold, also where something else sent the request to them.
  const holds = (inputs.holds ?? []).map((hold) => describeHold(hold, show));
  const all: Partial<Record<Cause, string>> = details;
  return [all[cause], doubt && doubt.cause !== cause && all[doubt.cause], ...holds].filter(Boolean).join(" ");
}

/** Puts a verdict into words for the customer and for staff. */
export function explain(verdict: Verdict, policy: Policy, inputs: CaseInputs, locale: string): Decision {
  return {
    outcome: verdict.outcome,
    cause: verdict.cause,
    rule: ((verdict.cause === "window" && verdict.window?.setBy) || verdict.rule)?.name ?? null,
    explanation: forCustomer(verdict, policy, locale),
    detail: forStaff(verdict, policy, inputs),
  };
}
