import { z } from "zod";

export const toolNameSchema = z.enum([
  "get_customer",
  "list_orders",
  "lookup_order",
  "track_shipment",
  "quote_refund",
  "process_refund",
  "cancel_order",
  "change_address",
  "start_return",
  "exchange_items",
  "search_products",
  "search_knowledge",
  "transfer_to_specialist",
  "escalate_to_human",
]);
export type ToolName = z.infer<typeof toolNameSchema>;
