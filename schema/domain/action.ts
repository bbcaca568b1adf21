import { z } from "zod";
import { moneySchema } from "./money.ts";
import { addressSchema, orderRefSchema, paymentSchema, unitsSchema } from "./order.ts";
import { ownTermsSchema } from "./own-actions/terms.ts";

export const builtInKindSchema = z.enum([
  "refund",
  "cancel",
  "return",
  "exchange",
  "replace",
  "change_address",
  "price_adjustment",
  "remove_items",
  "store_credit",
  "goodwill",
]);
export type BuiltInKind = z.infer<typeof builtInKindSchema>;

/** `custom` is any of the shop's own actions. */
export const actionKindSchema = z.enum([...builtInKindSchema.options, "custom"]);
export type ActionKind = z.infer<typeof actionKindSchema>;

export const reasonSchema = z.enum(["damaged", "wrong_item", "missing_item", "not_received", "changed_mind", "other"]);
export type Reason = z.infer<typeof reasonSchema>;

/** The state of the goods, as the customer declares it. */
export const conditionSchema = z.enum(["unopened", "opened", "used"]);
export type Condition = z.infer<typeof conditionSchema>;

/** What the policy's terms keep of a refund. */
export const deductionSchema = z.object({ type: z.enum(["restocking_fee", "return_postage"]), amount: moneySchema });
export type Deduction = z.infer<typeof deductionSchema>;

/** The kinds that are asked for with units and a reason. Staff can order any of these on a ticket. */
export const remedyKindSchema = z.enum(["refund", "return", "replace", "store_credit"]);

/** What a return can end in, other than a refund. */
export const settlesAsSchema = actionKindSchema.extract(["store_credit", "replace"]);

/** A replacement order, with the units that it sent under the ids of its original's lines. */
const replacementSchema = orderRefSchema.omit({ source: true }).extend({ lines: z.array(unitsSchema) });
export type Replacement = z.infer<typeof replacementSchema>;

/** What is asked for. It holds no amount: the model, the customer and staff all leave that to code. */
const actionRequestSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: remedyKindSchema,
    lines: z.array(unitsSchema).min(1).max(100),
    reason: reasonSchema,
    /** It is quoted as a return that ends in this kind. Only a request that is made from an action has it. */
    afterReturn: z.literal(true).optional(),
    /** Only staff can ask for this. */
    noDeductions: z.boolean().optional(),
    condition: conditionSchema.optional(),
  }),
  z.object({ kind: z.literal("remove_items"), lines: z.array(unitsSchema).min(1).max(100) }),
  z.object({
    kind: z.literal("goodwill"),
    /** Staff set the amount, so it is quoted at all that was paid, for them to lower. */
    byStaff: z.literal(true).optional(),
  }),
  z.object({ kind: z.literal("cancel"), reason: reasonSchema }),
  z.object({
    kind: z.literal("price_adjustment"),
    lines: z.array(unitsSchema).min(1).max(100),
    /** Staff set the amount, so it is quoted at all that is still paid for the units, for them to lower. */
    byStaff: z.literal(true).optional(),
  }),
  z.object({ kind: z.literal("change_address"), address: addressSchema }),
  z.object({
    kind: z.literal("exchange"),
    condition: conditionSchema.optional(),
    lines: z
      .array(unitsSchema.extend({ variantId: z.string().min(1).max(200) }))
      .min(1)
      .max(100),
  }),
  z.object({
    kind: z.literal("custom"),
    actionId: z.string(),
    own: ownTermsSchema,
    /** The answer of its quote call, which only the Shop adds. Null: unreadable. Absent: it moves no money. */
    quoted: moneySchema.nullish(),
  }),
]);
export type ActionRequest = z.infer<typeof actionRequestSchema> & { replacement?: Replacement };
export type OwnRequest = Extract<ActionRequest, { kind: "custom" }>;

export const quotedLineSchema = unitsSchema.extend({
  name: z.string(),
  /** What these units cost the customer, discounts and tax included. */
  amount: moneySchema,
  /** The restocking fee for each state under that day's policy, in hundredths of a percent. Absent: none has one. */
  fees: z.record(conditionSchema, z.int()).optional(),
  /** In an exchange: the variant that they become. */
  variantId: z.string().optional(),
  variantName: z.string().optional(),
  /** In an exchange: their share of the price difference, in minor units. Absent: none. */
  difference: z.int().optional(),
});
export type QuotedLine = z.infer<typeof quotedLineSchema>;

/** Of `outOf` minor units that are still paid on an order, `inMoney` are not credit or a gift card. */
const moneyShareSchema = z.object({ inMoney: z.int(), outOf: z.int() });
export type MoneyShare = z.infer<typeof moneyShareSchema>;

/** `hundredths` of a percent, on the share that was paid with money. */
const bonusRateSchema = moneyShareSchema.extend({ hundredths: z.int() });
export type BonusRate = z.infer<typeof bonusRateSchema>;

/** A request with its quote: the exact thing that a customer confirms or a member of staff approves. */
export const actionSchema = z.object({
  kind: actionKindSchema,
  /** For an own action that takes no order, the customer's account. */
  order: orderRefSchema,
  /** Which of the shop's own actions it is, and with what. */
  actionId: z.string().optional(),
  own: ownTermsSchema.optional(),
  /** The units that it claims. A cancellation lists all that remain; an address change has none. */
  lines: z.array(quotedLineSchema),
  /** Units that get part of their price back and stay unclaimed. Each `amount` is that part. */
  adjusted: z
    .array(quotedLineSchema.extend({ /** How many of the line's units were unclaimed then. */ outOf: z.int() }))
    .optional(),
  /** Staff have waived the restocking fee and the return postage. */
  noDeductions: z.literal(true).optional(),
  reason: reasonSchema.nullable(),
  condition: conditionSchema.optional(),
  address: addressSchema.nullable(),
  /**
   * What goes back to the customer. For an exchange it is the signed price difference, positive when the
   * customer owes. Null where no money moves.
   */
  amount: moneySchema.nullable(),
  /** Already off `amount`. The lines and shipping still hold all that was paid, so no later remedy gives these back. */
  deductions: z.array(deductionSchema).optional(),
  /** The full quote, where staff chose to refund less. The lines and shipping still hold all of it. */
  loweredFrom: moneySchema.optional(),
  /** The part of `amount` that the policy adds to store credit. It is no part of what was paid. */
  bonus: moneySchema.optional(),
  /** As on the day of the quote, so that each part of a return earns its own bonus. */
  bonusRate: bonusRateSchema.optional(),
  /** Staff set the amount of this goodwill, and the policy needs no ground for it. */
  byStaff: z.literal(true).optional(),
  /** On a return: what is given once the goods are back. Absent: a refund. */
  settlesAs: settlesAsSchema.optional(),
  /** The part of `amount` that is shipping. */
  shipping: moneySchema.nullable(),
  /** How `amount` is shared out, on an order that was paid in several ways. */
  payments: z.array(paymentSchema.extend({ amount: moneySchema })).optional(),
  /** In a ledger entry: it is a swap before shipping, so nothing comes back. */
  beforeShipping: z.literal(true).optional(),
  /** Minor units that the shop had paid back outside Handrail. A change to it outdates the quote. */
  refundedElsewhere: z.int(),
  /** In a ledger entry, and in the quote for a new address: the minor units paid before Handrail's first write. */
  paid: z
    .object({ total: z.int(), lines: z.array(z.object({ id: z.string(), quantity: z.int(), minor: z.int() })) })
    .optional(),
  /** On a new address: the order had yet to be paid, so its total may still change. */
  beforePayment: z.literal(true).optional(),
  /** The complaint is about the goods of this replacement. `order` and `lines` are those of its original. */
  replacement: replacementSchema.optional(),
  /** On what a return pays out: that return's ledger key. It takes over the claim on its lines. */
  forReturn: z.string().optional(),
  /** Beside `forReturn`: the parcel that it pays, from 1. Absent: the first. */
  parcel: z.int().optional(),
  /** Beside `forReturn`: staff have said that the units that came go back into stock. */
  restock: z.literal(true).optional(),
});
export type Action = z.infer<typeof actionSchema>;
