import type { Decision } from "../../../schema/domain/decision.ts";
import type { Cause } from "../finding.ts";

const UNCLEAR_ORDER = "Some details of the order could not be confirmed.";
const BY_HAND = "A person has to carry it out.";
const PAYMENT = "Because of how the order was paid, a person has to arrange it.";
const UNSURE_DELIVERY = "It is not certain whether or when the parcel arrived.";

/** Only what the customer could see for themselves. A limit, a flag, a dispute or a doubt about their word is not here. */
const REASONS: Partial<Record<Cause | (string & {}), string>> = {
  no_rule: "The shop's policy has no set answer for this reason, so a person looks at it.",
  no_photo: "The policy asks for a photo, and none has come.",
  late_fault: "The return window has passed, but a fault is reported.",
  assumed_delivery: UNSURE_DELIVERY,
  stale_tracking: UNSURE_DELIVERY,
  unconfirmed_delivery: UNSURE_DELIVERY,
  delivery_in_doubt: UNSURE_DELIVERY,
  never_arrived: "The items never arrived, so they cannot be sent back first.",
  nothing_to_return: "A download or a service cannot be sent back first.",
  already_returned: "The order is already marked as returned.",
  unshipped: "The items have not shipped, so a person must take them out of the parcel.",
  not_sent: "The order has not fully shipped.",
  new_country: "The new address may be in another country, where tax and shipping differ.",
  new_region: "The new address is in another region, where tax may differ.",
  stock_unknown: "The stock could not be checked.",
  replacement_order: "It is about goods that were themselves a replacement.",
  unknown_date: UNCLEAR_ORDER,
  unknown_status: UNCLEAR_ORDER,
  unreadable_amount: UNCLEAR_ORDER,
  unknown_condition: UNCLEAR_ORDER,
  no_postage: UNCLEAR_ORDER,
  unclear_payment: UNCLEAR_ORDER,
  manual_payment: PAYMENT,
  split_payment: PAYMENT,
  unsupported: BY_HAND,
  answer_only: BY_HAND,
};

/** For a model, which may repeat it. All other causes share one sentence, so that none can be told from another. */
export function whyReview({ cause }: Pick<Decision, "cause">): string {
  return REASONS[cause] ?? "The shop has a person approve some requests. Guess no other reason.";
}
