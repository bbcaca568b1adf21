import { z } from "zod";
import type { Policy, Specialist } from "../../schema/domain/policy.ts";
import { grantedTools, type ToolName, toolNameSchema } from "../../schema/domain/tool-names.ts";
import { BEHAVIOURS } from "../actions/behaviours.ts";
import { BUILT_IN_KINDS, TRAITS } from "../actions/traits.ts";
import { actionTool, propose } from "./action-tool.ts";
import { readArticle } from "./articles/read-article.ts";
import { reportUnanswered } from "./articles/report-unanswered.ts";
import { escalateToHuman } from "./escalate-to-human.ts";
import { getCustomer } from "./get-customer.ts";
import { listOrders } from "./list-orders.ts";
import { lookupOrder } from "./lookup-order.ts";
import { loopInputsOf } from "./loop-inputs.ts";
import { NO_OUTSIDE_TOOLS, type OutsideTools } from "./outside.ts";
import { quoteRefund } from "./quote-refund.ts";
import { searchKnowledge } from "./search-knowledge.ts";
import { searchProducts } from "./search-products.ts";
import type { Tool } from "./tool.ts";
import { trackShipment } from "./track-shipment.ts";
import { transferToSpecialist } from "./transfer-to-specialist.ts";
import { withdrawCard } from "./withdraw-card.ts";

const tools: Partial<Record<ToolName, Tool>> = {
  get_customer: getCustomer,
  list_orders: listOrders,
  lookup_order: lookupOrder,
  track_shipment: trackShipment,
  quote_refund: quoteRefund,
  withdraw_card: withdrawCard,
  search_products: searchProducts,
  search_knowledge: searchKnowledge,
  read_article: readArticle,
  report_unanswered: reportUnanswered,
  transfer_to_specialist: transferToSpecialist,
  escalate_to_human: escalateToHuman,
};
for (const kind of BUILT_IN_KINDS) {
  tools[TRAITS[kind].tool] = actionTool({ ...BEHAVIOURS[kind].tool, read: false, run: propose });
}

export interface ToolDefinition {
  name: string;
  description: string;
  input_schema: { type: "object"; [keyword: string]: unknown };
}

export function findTool(name: string, outside: OutsideTools): Tool | undefined {
  const known = toolNameSchema.safeParse(name);
  return outside.get(name) ?? (known.success ? tools[known.data] : undefined);
}

export function isRead(name: string, outside: OutsideTools = NO_OUTSIDE_TOOLS): boolean {
  return findTool(name, outside)?.read ?? false;
}

/** All that a specialist may call. */
export function toolsOf(specialist: Specialist, outside: OutsideTools): string[] {
  const implied = [...outside].flatMap(([name, { shown }]) => (shown === "always" ? name : []));
  return [...grantedTools(specialist.tools), ...implied].filter((name) => findTool(name, outside));
}

/** The same bytes for the same policy, since they begin the prefix that the model caches. */
export function toolDefinitions(
  specialist: Specialist,
  policy: Policy,
  outside: OutsideTools = NO_OUTSIDE_TOOLS,
): ToolDefinition[] {
  const granted = toolsOf(specialist, outside);
  const alone = policy.specialists.every(({ id }) => id === specialist.id);
  return [...new Set([...toolNameSchema.options, ...outside.keys()])]
    .filter((name) => granted.includes(name) && !(alone && name === "transfer_to_specialist"))
    .flatMap((name) => {
      const tool = findTool(name, outside);
      if (!tool || tool.shown === "when_found") return [];
      const shown = tool.jsonSchema ?? toInputSchema(name, tool.schema({ agent: specialist.id, policy }));
      return { name, description: tool.description, input_schema: shown };
    });
}

/** Bounds are checked here and only cost tokens there, and a fallback shown as a default would invite its use. */
const UNSHOWN_KEYWORDS = ["default", "minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"];

function toInputSchema(name: string, schema: z.ZodType): ToolDefinition["input_schema"] {
  const { $schema: _dialect, ...shown } = z.toJSONSchema(schema, {
    override({ jsonSchema }) {
      for (const keyword of UNSHOWN_KEYWORDS) delete jsonSchema[keyword];
    },
  });
  return { ...shown, type: "object", properties: { ...shown.properties, ...loopInputsOf(name) } };
}
