import { z } from "zod";
import { actionKindSchema, actionSchema } from "./action.ts";
import { customerSchema } from "./customer.ts";
import { moneySchema } from "./money.ts";
import { orderRefSchema } from "./order.ts";

export const handoffReasonSchema = z.enum([
  "customer_request",
  "needs_approval",
  "policy_gap",
  "verification_failed",
  "source_failure",
  "no_progress",
  "sensitive",
]);
export type HandoffReason = z.infer<typeof handoffReasonSchema>;

export const recommendationTypeSchema = z.enum([...actionKindSchema.options, "investigate", "reply", "deny"]);
export type RecommendationType = z.infer<typeof recommendationTypeSchema>;

export const prioritySchema = z.enum(["low", "normal", "high", "urgent"]);
export type Priority = z.infer<typeof prioritySchema>;

const evidenceSchema = z.object({
  kind: z.enum(["message", "photo", "order", "shipment", "decision", "ledger", "conflict"]),
  text: z.string(),
  /** The message, photo, tracking number, case or ledger entry that it stands on. */
  ref: z.string().nullable(),
  /** The chat that holds the photo, which need not be the ticket's. */
  conversationId: z.string().optional(),
});
export type Evidence = z.infer<typeof evidenceSchema>;

const attemptSchema = z.object({
  tool: z.string(),
  orderId: z.string().nullable(),
  /** `ok`, or the error's code. */
  outcome: z.string(),
  detail: z.string().nullable(),
});
export type Attempt = z.infer<typeof attemptSchema>;

export const handoffSchema = z.object({
  customerId: z.string().nullable(),
  customer: customerSchema.omit({ id: true }).nullable(),
  /** Staff's own check of an unverified customer. It lets them act on the order, and gives the chat nothing. */
  identityCheck: z.object({ email: z.string(), staffName: z.string(), note: z.string() }).optional(),
  reason: handoffReasonSchema,
  /** Staff took the chat from an agent that had not given up. The `reason` is then `no_progress`. */
  takeover: z.literal(true).optional(),
  /** It opened while the agent went on helping. */
  aside: z.literal(true).optional(),
  /** The customer has joined the queue on such a ticket since, so the agent is silent. */
  inQueue: z.literal(true).optional(),
  /** The customer has threatened to dispute a payment with their bank. */
  chargeback: z.literal(true).optional(),
  /** The customer's other chats about this matter. They are sent a copy of each reply. */
  otherChats: z.array(z.string()).optional(),
  /** The ticket was opened for a draft of a mail. The `reason` is then `needs_approval`, and there is no action. */
  draft: z.literal(true).optional(),
  rootCause: z.string(),
  /** What the customer may know of why staff decide. */
  whyReview: z.string().optional(),
  amount: moneySchema.nullable(),
  /** `order_value` is all that remains paid, which nobody has asked for. Absent with no amount, and on some old tickets. */
  amountIs: z.enum(["disputed", "order_value", "difference"]).optional(),
  /** The part of `amount` that is shipping, where that is known. */
  shipping: moneySchema.nullish(),
  recommendedAction: z.object({ type: recommendationTypeSchema, summary: z.string(), action: actionSchema.nullable() }),
  orderId: z.string().nullable(),
  order: orderRefSchema.nullable(),
  /** The order's lines that it is about, where it names any. */
  lineIds: z.array(z.string()).optional(),
  evidence: z.array(evidenceSchema),
  attempted: z.array(attemptSchema),
  openConcerns: z.array(z.string()),
  priority: prioritySchema,
});
export type Handoff = z.infer<typeof handoffSchema>;

/** The address whose orders staff may act on from this ticket. It is no proof of who is in the chat. */
export function ownerEmailOf({ customer, identityCheck }: Handoff): string | null {
  return customer?.email ?? identityCheck?.email ?? null;
}
