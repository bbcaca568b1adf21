import { z } from "zod";
import { actionKindSchema, quotedLineSchema, settlesAsSchema } from "./action.ts";
import { moneySchema } from "./money.ts";
import { ownMarks } from "./own-actions/terms.ts";
import { returnStepsSchema } from "./returns/steps.ts";

export const OPEN_STATES = ["with_staff", "under_way"] as const;

/** A write that fails puts its request back `with_staff`. */
const requestStateSchema = z.enum([...OPEN_STATES, "done", "declined", "withdrawn", "superseded"]);
export type RequestState = z.infer<typeof requestStateSchema>;

const nextStepSchema = z.enum([
  "staff_decide",
  /** The write failed, and staff are following it up. */
  "staff_retry",
  /** The source has accepted the write and has not finished. */
  "shop_completes",
  /** The source gave no clear answer, and Handrail is asking it. */
  "being_checked",
  "customer_sends_items",
  /** The returned goods have arrived. */
  "refund_follows",
]);
export type NextStep = z.infer<typeof nextStepSchema>;

/** Where one thing that a customer asked for stands. It holds nothing that the customer may not hear. */
export const customerRequestSchema = z.object({
  id: z.string(),
  /** The order's number. Null for an own action that takes no order. */
  orderId: z.string().nullable(),
  kind: actionKindSchema,
  ...ownMarks,
  /** On a return that ends in something other than a refund. */
  settlesAs: settlesAsSchema.optional(),
  lines: z.array(quotedLineSchema),
  amount: moneySchema.nullable(),
  state: requestStateSchema,
  /** Null once it has ended. */
  next: nextStepSchema.nullable(),
  /** The ticket on which staff must act. */
  ticketId: z.string().nullable(),
  /** When a return's goods arrived: an instant, or a plain date where the source gives no more. */
  receivedAt: z.string().nullable(),
  /** What has gone back for the earlier parcels of a return that has yet to end. */
  refundedSoFar: moneySchema.optional(),
  /** While the customer has goods to send back. */
  steps: returnStepsSchema.optional(),
  /** Goods did not come in time, and are awaited no longer. */
  lapsed: z.literal(true).optional(),
  /** Goods that staff or the source have stopped waiting for, with the reason that staff gave. */
  closed: z.object({ lines: z.array(quotedLineSchema), reason: z.string().nullable() }).optional(),
  /** Goods that came, and that staff did not accept. */
  notAccepted: z.array(quotedLineSchema).optional(),
  createdAt: z.iso.datetime(),
  updatedAt: z.iso.datetime(),
});
export type CustomerRequest = z.infer<typeof customerRequestSchema>;

/** Whether it has its remedy, its own or a larger request's. One that was declined or withdrawn can still get one. */
export function isAnswered({ state }: { state: RequestState }): boolean {
  return state === "under_way" || state === "done" || state === "superseded";
}
