import { BUILT_IN_KINDS, TRAITS } from "../../../server/actions/traits.ts";
import { pathInWords } from "../core/words.ts";

/** The forms' labels, where a setting's place in the document would not tell them. */
const LABELS: [place: RegExp, label: string][] = [
  [/^timezone/, "time zone"],
  [/^refunds\.windowDays/, "refund window"],
  [/^refunds\.assumeDeliveredAfterDays/, "untracked parcels count as delivered"],
  [/^refunds\.shipping/, "shipping is refunded"],
  [/^refunds\.autoApproveUpTo/, "per order limit"],
  [/^refunds\.perCustomer\.amount/, "per customer limit"],
  [/^refunds\.perCustomer\.days/, "days that the customer limit covers"],
  [/^refunds\.perDay/, "per day limit"],
  [/^refunds\.rules/, "rules"],
  ...BUILT_IN_KINDS.map((kind): [RegExp, string] => [
    new RegExp(`^actions\\.${kind}$`),
    TRAITS[kind].words.setting ?? "$&",
  ]),
  [/^actions\.(\w+)$/, "own action.$1"],
  [/^maxPerCustomer\.(\w+)\.count/, "$1.times for one customer"],
  [/^maxPerCustomer\.(\w+)\.days/, "$1.within how many days"],
  [/^storeCredit\.bonusPercent/, "store credit bonus"],
  [/^goodwill\.lateDelivery\.afterDays/, "days late before goodwill"],
  [/^goodwill\.lateDelivery\.amount/, "goodwill credit"],
  [/^goodwill\.lateDelivery/, "goodwill for a late delivery"],
  [/^priceAdjustment\.days/, "days to ask for a price adjustment"],
  [/^returns\.sendWithinDays/, "days to send a return"],
  [/^returns\.shopPaysPostage/, "the shop pays return postage"],
  [/^returns\.prepaidLabels/, "prepaid labels"],
  [/^returns\.gramsPerItem/, "grams for each item"],
  [/^returns\.address\.line1/, "return address.street"],
  [/^returns\.address\.line2/, "return address.second line"],
  [/^returns\./, "return "],
  [/^escalation\.amounts/, "staff decide requests over"],
  [/^escalation\.repeatedFailures/, "failed attempts in a row"],
  [/^escalation\.topics/, "topics"],
  [/^mail$/, "who answers mail"],
  [/^shopName/, "your shop's name"],
  [/^staffLanguage/, "your team's language"],
  [/^budgets\.turn/, "budgets.answer"],
  [/^budgets\./, "budget for one "],
  [/^models\.(\w+)/, "$1 model"],
  [/^hours\.weekly/, "opening hours"],
  [/^hours\.holidays/, "holidays"],
  [/^responseMinutes/, "response target in minutes"],
  [/\.when\.placedBetween\.from/, ".first order date"],
  [/\.when\.placedBetween\.to/, ".last order date"],
  [/\.when\.placedBetween/, ".order dates"],
  [/\.when\.conditions.*/, ".state of the goods"],
  [/\.when\.products/, ".product ids"],
  [/\.when\.skus/, ".SKUs"],
  [/\.when\./, "."],
  [/\.windowUntil$/, ".last day of the window"],
  [/\.then$/, ".outcome"],
  [/\.prompt$/, ".instructions"],
  [/\.logoUrl$/, ".logo"],
  [/\.starters\b/, ".suggested questions"],
];

/** The one name of a setting, in errors and in lists of changes: "refunds.rules.0.then" is "Rule 1, outcome". */
export function fieldLabel(path: string): string {
  return pathInWords(LABELS.reduce((text, [place, label]) => text.replace(place, label), path));
}
