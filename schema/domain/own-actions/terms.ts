import { z } from "zod";

export const ownValueSchema = z.union([z.string(), z.number(), z.boolean()]);
export type OwnValue = z.infer<typeof ownValueSchema>;
export type OwnInput = Record<string, OwnValue>;

/** What a customer is shown of one of the shop's own actions. It is kept as worded, so it outlives the declaration. */
const ownWordingSchema = z.object({
  title: z.string(),
  /** The declaration's `confirm`, filled in. */
  sentence: z.string(),
  /** Every input that is sent. `choice` is the shop's label for the value. */
  values: z.array(
    z.object({ name: z.string(), label: z.string(), value: ownValueSchema, choice: z.string().optional() }),
  ),
});
export type OwnWording = z.infer<typeof ownWordingSchema>;

export const ownTermsSchema = ownWordingSchema.extend({
  /** The values that say which of the customer's things it is for. Requests that agree in it are one request. */
  about: z.string(),
  /** As the conversation's record has it. */
  customerId: z.string(),
});
export type OwnTerms = z.infer<typeof ownTermsSchema>;

/** On an event, an entry or a request whose `kind` is `custom`. */
export const ownMarks = { actionId: z.string().optional(), own: ownWordingSchema.optional() };

export const OWN_ACTION_ID = /^[a-z][a-z0-9_]{0,49}$/;

/** How often one customer may have an action before staff decide. */
export const usageCapSchema = z.strictObject(
  { count: z.int().min(1).max(100), days: z.int().min(1).max(3650) },
  { error: ({ input }) => (typeof input === "object" ? undefined : "Must hold fields, as in { count: 2, days: 30 }") },
);
export type UsageCap = z.infer<typeof usageCapSchema>;

const optionSchema = z.object({ value: ownValueSchema, label: z.string() });
export type Option = z.infer<typeof optionSchema>;

/** One control of guided mode's form. With `options` it is a list, whatever its type. */
export const formFieldSchema = z.object({
  name: z.string(),
  label: z.string(),
  type: z.enum(["text", "email", "date", "integer", "number"]),
  options: z.array(optionSchema).optional(),
  minimum: z.number().optional(),
  maximum: z.number().optional(),
  maxLength: z.int().optional(),
  example: z.string().optional(),
  mayBeEmpty: z.boolean().optional(),
  /** What was entered last time. */
  value: ownValueSchema.optional(),
});
export type FormField = z.infer<typeof formFieldSchema>;
