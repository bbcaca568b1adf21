import type { Reason } from "../../../schema/domain/action.ts";
import { ownActionIds } from "../../../schema/domain/own-actions/tool-name.ts";
import type { ModelFailureKind } from "../../../schema/stored/conversation-state.ts";
import { BUILT_IN_KINDS, TRAITS } from "../../actions/traits.ts";

// Code's names, as a sentence for staff has them.

/** Each follows "the customer says that". */
export const CLAIMS: Record<Reason, string> = {
  damaged: "the goods are damaged or faulty",
  wrong_item: "the wrong item came",
  missing_item: "an item was missing from the parcel",
  not_received: "the parcel never arrived",
  changed_mind: "they changed their mind",
  other: "they have another reason",
};

/** The API's own words are in the trace and the log. */
export const MODEL_FAILURES: Record<ModelFailureKind, string> = {
  transient: "the AI model did not answer",
  rejected: "the AI model's service turned the request down",
  truncated: "the AI model's reply was too long",
  malformed: "the AI model's reply could not be read",
  empty: "the AI model's reply was empty",
  thread_unusable: "the AI model could not read the chat",
  refused: "the AI model refused to answer",
  unknown_stop: "the AI model broke off its reply",
};

const STEPS: Record<string, string> = {
  list_orders: "listing the customer's orders",
  lookup_order: "looking up the order",
  track_shipment: "tracking the parcel",
  quote_refund: "pricing the refund",
  search_products: "searching the products",
  search_knowledge: "searching the help articles",
  read_article: "reading a help article",
  ...Object.fromEntries(BUILT_IN_KINDS.map((kind) => [TRAITS[kind].tool, `preparing the ${TRAITS[kind].words.noun}`])),
};

export function inWords(name: string): string {
  return name.replace(/_+|(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
}

/** "looking up the order". A tool of the shop's own keeps its name. */
export function stepName(tool: string): string {
  const [actionId] = ownActionIds([tool]);
  if (actionId) return `preparing the action "${inWords(actionId)}"`;
  return Object.hasOwn(STEPS, tool) ? (STEPS[tool] ?? "") : `using the tool "${inWords(tool)}"`;
}

/** "a refund", "an exchange", "store credit". */
export function withArticle(phrase: string): string {
  return phrase.startsWith("store credit") ? phrase : `${/^[aeiou]/.test(phrase) ? "an" : "a"} ${phrase}`;
}
