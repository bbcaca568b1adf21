import type { Policy } from "../../../schema/domain/policy.ts";
import { BUILT_IN_KINDS, modeOf, TRAITS } from "../../actions/traits.ts";
import type { Assumption, Part } from "../policy/schemas.ts";
import { isMoney } from "./cost.ts";

const ASSUMED: Record<Assumption, string> = {
  opened: "the customer was never asked the state of the goods, which are counted as opened",
  other_goods: "no SKU or product was stored, and the items are counted as none that a rule names",
  order_date: "no order date was stored, and the day of shipping or delivery stands in for it",
  even_prices: "only the items' total was stored, and a fee is worked out as if each line cost the same",
};

/** Says of each figure whether it is money, and whether another figure holds it. */
export function labelOf(part: Part): string {
  if (part === "restocking_fee") return "Restocking fees kept";
  if (part === "return_postage") return "Return postage kept";
  if (part === "bonus") return "Bonus, within store credit";
  const { words, counts } = TRAITS[part];
  const name = words.noun.charAt(0).toUpperCase() + words.noun.slice(1);
  return `${name}${isMoney(part) ? ", within what is paid" : counts === "units" ? ", at the goods' price" : " given"}`;
}

/** Sentences on what the figures rest on, beyond the stored cases. */
export function notesOn(live: Policy, draft: Policy, assumed: Map<Assumption, number>, unseenTags: string[]): string[] {
  const turnedOn = BUILT_IN_KINDS.filter((kind) => modeOf(live, kind) === "off" && modeOf(draft, kind) !== "off");
  return [
    ...[...assumed].map(
      ([assumption, count]) =>
        `In ${count.toLocaleString("en")} ${count === 1 ? "request" : "requests"} ${ASSUMED[assumption]}.`,
    ),
    ...unseenTags.map((tag) => `No past request was for an item tagged “${tag}”. Check that your shop spells it so.`),
    ...turnedOn.map(
      (kind) =>
        `No ${TRAITS[kind].words.noun} is offered now, so only customers who asked for it are counted as taking it.`,
    ),
  ];
}
