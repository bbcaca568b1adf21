import { z } from "zod";
import { pageQuerySchema } from "./staff-api.ts";

const deliveryStatusSchema = z.enum(["pending", "delivered", "failed"]);
export type DeliveryStatus = z.infer<typeof deliveryStatusSchema>;

const queueKindSchema = z.enum(["webhook", "slack", "zendesk"]);
export type QueueKind = z.infer<typeof queueKindSchema>;

/** One ticket on its way to one outside queue. */
export const deliverySchema = z.object({
  /** Sent as `webhook-id` or `Idempotency-Key`, the same on a redelivery. */
  id: z.string(),
  ticketId: z.string(),
  ticketNumber: z.int(),
  channel: queueKindSchema,
  /** The host alone, since the rest of an address can be a secret. */
  host: z.string(),
  status: deliveryStatusSchema,
  attempts: z.int(),
  /** Why the last attempt failed. */
  error: z.string().nullable(),
  createdAt: z.iso.datetime(),
  updatedAt: z.iso.datetime(),
});
export type Delivery = z.infer<typeof deliverySchema>;

export const deliveryQuerySchema = pageQuerySchema.extend({ status: deliveryStatusSchema.optional() });
export type DeliveryQuery = z.infer<typeof deliveryQuerySchema>;

export const deliveryPageSchema = z.object({ items: z.array(deliverySchema), next: z.string().nullable() });
