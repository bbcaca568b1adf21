import { z } from "zod";
import { OWN_TOOL_PREFIX } from "./own-actions/tool-name.ts";

const ACTION_TOOLS = [
  "process_refund",
  "cancel_order",
  "change_address",
  "start_return",
  "exchange_items",
  "adjust_price",
  "replace_items",
  "remove_items",
  "issue_store_credit",
  "offer_goodwill",
] as const;
export type ActionToolName = (typeof ACTION_TOOLS)[number];

const ARTICLE_TOOLS = ["read_article", "report_unanswered"] as const;

/** No policy needs to name these, as they come with others. A shop's own tool may take the place of one. */
export const IMPLIED_TOOLS = [...ARTICLE_TOOLS, "withdraw_card"] as const;
export type ImpliedToolName = (typeof IMPLIED_TOOLS)[number];

/** The tools that a specialist has, given those that the policy names. */
export function grantedTools(named: readonly string[]): string[] {
  const articles = named.includes("search_knowledge") ? ARTICLE_TOOLS : [];
  const proposes =
    named.some((name) => name.startsWith(OWN_TOOL_PREFIX)) || ACTION_TOOLS.some((tool) => named.includes(tool));
  const cards = proposes ? ["withdraw_card"] : [];
  return [...new Set([...named, ...articles, ...cards])];
}

export const toolNameSchema = z.enum([
  "get_customer",
  "list_orders",
  "lookup_order",
  "track_shipment",
  "quote_refund",
  ...ACTION_TOOLS,
  "withdraw_card",
  "search_products",
  "search_knowledge",
  ...ARTICLE_TOOLS,
  "transfer_to_specialist",
  "escalate_to_human",
]);

/** A built-in tool's name or an outside one's, in the form that the model's API takes. */
export const anyToolNameSchema = z
  .string()
  .regex(/^[\w-]{1,64}$/, "Must be 1 to 64 letters, digits, dashes and underscores");

export type ToolName = z.infer<typeof toolNameSchema>;
