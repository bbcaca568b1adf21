import { z } from "zod";

const id = z.string().min(1);
const text = z.string().nullish();
const currency = z.string().regex(/^[A-Za-z]{3}$/);
const metadata = z.record(z.string(), z.unknown()).nullish();
const presentment_details = z.object({ presentment_amount: z.int(), presentment_currency: currency }).nullish();
/** A link to another object, expanded or not. */
const link = z.union([id, z.object({ id }).transform((object) => object.id)]).nullish();

/** A deleted customer has only its id. */
export const customerSchema = z.object({ id, email: text, name: text });
export type Customer = z.infer<typeof customerSchema>;

export const chargeSchema = z.object({
  id,
  status: z.string(),
  currency,
  amount: z.int(),
  amount_captured: z.int().nullish(),
  amount_refunded: z.int().nullish(),
  presentment_details,
  captured: z.boolean().nullish(),
  refunded: z.boolean().nullish(),
  disputed: z.boolean().nullish(),
  created: z.int(),
  customer: link,
  payment_intent: link,
  description: text,
  receipt_email: text,
  receipt_number: text,
  metadata,
  billing_details: z.object({ email: text, name: text }).nullish(),
  shipping: z
    .object({
      name: text,
      address: z
        .object({ line1: text, line2: text, city: text, state: text, postal_code: text, country: text })
        .nullish(),
    })
    .nullish(),
});
export type Charge = z.infer<typeof chargeSchema>;

export const sessionSchema = z.object({
  id,
  customer_details: z.object({ email: text }).nullish(),
  payment_intent: z
    .union([
      id.transform((intent) => ({ id: intent, latest_charge: null })),
      z.object({ id, latest_charge: chargeSchema.nullable().catch(null) }),
    ])
    .nullish(),
});
export type Session = z.infer<typeof sessionSchema>;

export const refundSchema = z.object({
  id,
  amount: z.int(),
  currency,
  presentment_details,
  status: text,
  charge: link,
  created: z.int().nullish(),
  failure_reason: text,
  metadata,
});
export type Refund = z.infer<typeof refundSchema>;

export const errorSchema = z.object({ error: z.object({ type: text, code: text, message: text }) });
