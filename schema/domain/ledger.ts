import { z } from "zod";
import { actionKindSchema, conditionSchema, deductionSchema, quotedLineSchema, settlesAsSchema } from "./action.ts";
import { moneySchema } from "./money.ts";
import { writeStatusSchema } from "./order.ts";
import { ownMarks } from "./own-actions/terms.ts";
import { customerRequestSchema } from "./request.ts";
import { arrivalSchema } from "./returns/arrivals.ts";
import { returnStepsSchema, tripSummarySchema } from "./returns/steps.ts";

const returnStateSchema = z.enum(["open", "received", "refunded", "cancelled"]);
export type ReturnState = z.infer<typeof returnStateSchema>;

export const ledgerEntrySchema = z.object({
  id: z.string(),
  /** The order's number. Null for an own action that takes no order. */
  orderId: z.string().nullable(),
  source: z.string(),
  kind: actionKindSchema,
  ...ownMarks,
  /** What it is for, whether or not that has been paid. A return and its refund have the same. */
  amount: moneySchema.nullable(),
  /** What has gone back to the customer by this entry. Only these add up. */
  refunded: moneySchema.nullable(),
  /** The store credit that it has given. It is no money, and never part of `refunded`. */
  credited: moneySchema.nullable(),
  /** The part of `amount` that the policy adds to store credit. */
  bonus: moneySchema.optional(),
  /** Already off `amount`. */
  deductions: z.array(deductionSchema).optional(),
  /** On a return: what is given once the goods are back. Absent: a refund. */
  settlesAs: settlesAsSchema.optional(),
  /** On a price adjustment: staff set the amount. */
  partRefund: z.literal(true).optional(),
  /** It is the refund of a return, which is an entry of its own. */
  forReturn: z.boolean(),
  status: writeStatusSchema,
  lines: z.array(quotedLineSchema),
  customerEmail: z.string(),
  conversationId: z.string().nullable(),
  proposalId: z.string().nullable(),
  ticketId: z.string().nullable(),
  requestId: z.string().nullable(),
  /** The member of staff who ordered it, or who marked its return as received. Null when the policy allowed it. */
  approvedBy: z.string().nullable(),
  /** The source's id for it. */
  reference: z.string().nullable(),
  /** The member of staff who settled it by hand. */
  settledBy: z.string().nullable(),
  /** How far a return, or an exchange that Handrail keeps, has got. It is `open` while any unit is still out. */
  returnState: returnStateSchema.nullable(),
  /** When a return's latest parcel arrived: an instant, or a plain date where the source gives no more. */
  receivedAt: z.string().nullable(),
  /** While the customer has goods to send back. */
  steps: returnStepsSchema.optional(),
  /** The deadline, the label and its tracking, for a return or an exchange that has opened. */
  trip: tripSummarySchema.optional(),
  /** Handrail keeps this return or exchange itself, as the source has none. */
  kept: z.boolean(),
  /** A return's parcels, oldest first. */
  arrivals: z.array(arrivalSchema),
  /** The units that an open return still expects. */
  outstanding: z.array(quotedLineSchema),
  /** On a return that has not ended: the part of `amount` that has yet to be paid out. */
  due: moneySchema.nullable(),
  /** The state of the goods: as the customer declared it or, on a parcel's payout, as staff found it. */
  condition: conditionSchema.optional(),
  /** Rises with each change of status, so that a late message never undoes a newer one. */
  revision: z.int(),
  createdAt: z.iso.datetime(),
  updatedAt: z.iso.datetime(),
});
export type LedgerEntry = z.infer<typeof ledgerEntrySchema>;

/** A return, with its request, which says who must act next. */
export const listedReturnSchema = ledgerEntrySchema.extend({
  request: customerRequestSchema.nullable(),
  /** Its source can be told to put units back into stock. */
  sourceRestocks: z.boolean(),
});
export type ListedReturn = z.infer<typeof listedReturnSchema>;
