import { z } from "zod";
import { readAmount } from "../typed/amount.ts";
import { conditionSchema, reasonSchema } from "./action.ts";
import { readCountry } from "./country.ts";
import { toDecimal } from "./currency.ts";
import { outcomeSchema } from "./decision.ts";
import { hoursSchema } from "./hours.ts";
import { orderStatusSchema } from "./order.ts";
import { usageCapSchema } from "./own-actions/terms.ts";
import { dateRangeSchema, goodsCodesSchema, percentSchema, shopDateSchema } from "./returns/rule-terms.ts";
import { returnSettingsSchema } from "./returns/settings.ts";
import { timeZoneSchema } from "./time-zone.ts";
import { anyToolNameSchema } from "./tool-names.ts";

/** An amount for each currency, stored as `{ USD: "100.00" }` however it was typed. */
export const amountsSchema = z
  .record(z.string(), z.union([z.string(), z.number()], "Must be an amount"), {
    error: ({ input }) =>
      input === undefined || input === null ? undefined : 'Must name its currency, as in { USD: "6.00" }',
  })
  .transform((typed, context) => {
    const amounts: Record<string, string> = {};
    for (const [code, value] of Object.entries(typed)) {
      const currency = code.trim().toUpperCase();
      const refuse = (message: string): void => context.addIssue({ code: "custom", path: [code], message });
      if (!/^[A-Z]{3}$/.test(currency)) refuse("Must be a three-letter currency code, such as USD");
      else if (currency in amounts) refuse(`${currency} is listed twice`);
      else {
        const { money, fault } = readAmount(String(value), currency);
        if (money) amounts[currency] = toDecimal(money);
        else refuse(fault);
      }
    }
    return amounts;
  });
export type Amounts = z.infer<typeof amountsSchema>;

const days = z.int().min(0).max(3650);

const boundSchema = amountsSchema.refine((amounts) => Object.keys(amounts).length > 0, "Must name a currency");

const countrySchema = z.string().transform((typed, context) => {
  const code = readCountry(typed);
  if (!code) context.addIssue({ code: "custom", message: `Must be a country code such as US, not "${typed}"` });
  return code ?? z.NEVER;
});

const dayRangeSchema = z
  .strictObject({ min: days.optional(), max: days.optional() })
  .refine(({ min = 0, max = min }) => min <= max, { path: ["max"], message: "Must not be less than the minimum" });

const ruleFieldsSchema = z.strictObject({
  name: z.string().trim().min(1).max(100),
  when: z
    .strictObject({
      reasons: z.array(reasonSchema).min(1).optional(),
      statuses: z.array(orderStatusSchema).min(1).optional(),
      tags: z.array(z.string().trim().min(1)).min(1).optional(),
      products: goodsCodesSchema.optional(),
      skus: goodsCodesSchema.optional(),
      conditions: z.array(conditionSchema).min(1).optional(),
      placedBetween: dateRangeSchema.optional(),
      /** Bounds on what was paid for all the items in the request, without shipping. */
      amountOver: boundSchema.optional(),
      amountUpTo: boundSchema.optional(),
      countries: z.array(countrySchema).min(1).optional(),
      daysSinceDelivery: dayRangeSchema.optional(),
    })
    .default({}),
  /** Absent: the rule only sets terms, wherever it stands. */
  then: outcomeSchema.optional(),
  /** A refund that this rule does not deny goes to staff unless a photo belongs to its request. */
  requirePhoto: z.boolean().optional(),
  /** Replaces the policy's window for the lines that it matches. Null: no window. */
  windowDays: days.nullable().optional(),
  /** Keeps the policy's window open until the end of this day, and never shortens it. */
  windowUntil: shopDateSchema.optional(),
  /** A share of what the line's units cost. */
  restockingFee: percentSchema.optional(),
  /** Taken once for a return. */
  returnPostage: boundSchema.optional(),
  /** Shown to the customer in place of the built-in wording. */
  explanation: z.string().trim().max(1000).optional(),
});

const refundRuleSchema = ruleFieldsSchema.superRefine((rule, context) => {
  const { when, then, requirePhoto, windowDays, windowUntil, restockingFee, returnPostage } = rule;
  const refuse = (field: keyof typeof rule, message: string): void =>
    context.addIssue({ code: "custom", path: [field], message });
  if ([then, windowDays, windowUntil, restockingFee, returnPostage].every((field) => field === undefined)) {
    refuse("then", "Is required, unless the rule sets a window, a restocking fee or return postage");
  } else if (!then && requirePhoto) refuse("requirePhoto", "Only a rule with an outcome can ask for a photo");
  if (windowUntil && windowDays !== undefined) {
    refuse("windowUntil", "A window has a number of days (windowDays) or a last day (windowUntil), not both");
  }
  if (windowUntil && when.placedBetween && windowUntil < when.placedBetween.from) {
    refuse("windowUntil", `Must not be before the first order date, ${when.placedBetween.from}`);
  }
});
export type RefundRule = z.infer<typeof refundRuleSchema>;

const refundsSchema = z.strictObject({
  windowDays: days.nullable().default(30),
  /** An untracked parcel counts as delivered this many days after shipping. Null: 7. */
  assumeDeliveredAfterDays: days.nullable().default(null),
  shipping: z.enum(["with_last_unit", "faults_only", "never"]).default("with_last_unit"),
  autoApproveUpTo: amountsSchema.default({}),
  perCustomer: z.strictObject({ days: days.min(1), amount: amountsSchema }).default({ days: 30, amount: {} }),
  perDay: amountsSchema.default({}),
  rules: z.array(refundRuleSchema).max(200).default([]),
});

const storeCreditSchema = z.strictObject({
  /** Added to the part of the credit that was paid with money. */
  bonusPercent: z
    .number("Must be a number from 0 to 100")
    .min(0, "Must be from 0 to 100")
    .max(100, "Must be from 0 to 100")
    .multipleOf(0.01, "Must have at most two decimals")
    .default(0),
});

const goodwillSchema = z.strictObject({
  /** Store credit for a tracked parcel that is more than `afterDays` late. Null: lateness is no ground. */
  lateDelivery: z.strictObject({ afterDays: days, amount: boundSchema }).nullable().default(null),
});

const actionModeSchema = z.enum(["automatic", "review", "off"]).default("automatic");

const modelId = z.string().trim().min(1).max(100);

/** The router's own answers, which no specialist can be named. */
const RESERVED_SPECIALISTS = ["unclear", "human"];

const specialistSchema = z.strictObject({
  id: z
    .string()
    .regex(/^[a-z][a-z0-9_]{0,39}$/, "Must be lower-case letters, digits and underscores")
    .refine((id) => !RESERVED_SPECIALISTS.includes(id), "This name is reserved for the router"),
  /** What it handles and what it does not. The router and the other specialists read this. */
  description: z.string().trim().min(1).max(2000),
  examples: z.array(z.string().trim().min(1).max(500)).max(1000).default([]),
  prompt: z.string().trim().min(1).max(20_000),
  tools: z.array(anyToolNameSchema),
  model: modelId.default("claude-sonnet-5-6"),
  effort: z.enum(["low", "medium", "high"]).default("low"),
});
export type Specialist = z.infer<typeof specialistSchema>;

const widgetSchema = z.strictObject({
  name: z.string().trim().min(1).max(60).default("Support"),
  color: z
    .string()
    .regex(/^#[0-9a-f]{6}$/i, "Must be a colour such as #0f766e")
    .default("#0f766e"),
  logoUrl: z
    .url({ protocol: /^https?$/ })
    .nullable()
    .default(null),
  position: z.enum(["left", "right"]).default("right"),
  /** Null: the widget's own greeting, in the visitor's language. */
  greeting: z.string().trim().min(1).max(500).nullable().default(null),
  starters: z.array(z.string().trim().min(1).max(120)).max(6).default([]),
});

const topicSchema = z.strictObject({
  name: z.string().trim().min(1).max(100),
  /** Tells the router and the specialists what counts. */
  description: z.string().trim().max(1000).default(""),
  /** Whole words or phrases. A message that holds one goes to a person before any model reads it. */
  keywords: z.array(z.string().trim().min(1).max(100)).max(100).default([]),
});
export type Topic = z.infer<typeof topicSchema>;

const escalationSchema = z.strictObject({
  topics: z.array(topicSchema).max(50).default([]),
  /** A request of any kind that is worth more goes to staff. A currency that is not listed has no such bound. */
  amounts: amountsSchema.default({}),
  /** A person takes over when one tool has failed this many times in a row. Null: never for that reason alone. */
  repeatedFailures: z.int().min(2).max(10).nullable().default(null),
});

const budgetUsd = z.preprocess((typed, context) => {
  if (typeof typed !== "string") return typed;
  const { money, fault } = readAmount(typed, "USD");
  if (!money) context.addIssue({ code: "custom", message: fault });
  return money ? Number(toDecimal(money)) : z.NEVER;
}, z.number().positive().max(1_000_000).nullable());

/** What all agents together may spend on models, in US dollars. Null: no limit. */
const budgetsSchema = z.strictObject({
  turn: budgetUsd.default(2),
  conversation: budgetUsd.default(25),
  day: budgetUsd.default(500),
});

const targetMinutes = z.int().min(1).max(43_200).nullable();

export const policySchema = z.strictObject({
  timezone: timeZoneSchema,
  mode: z.enum(["automatic", "approve_all", "answer_only"]),
  /** Any other key is the id of one of the shop's own actions, which a publish checks. */
  actions: z
    .object({
      cancel: actionModeSchema,
      change_address: actionModeSchema,
      return: actionModeSchema,
      exchange: actionModeSchema,
      price_adjustment: actionModeSchema.unwrap().default("off"),
      store_credit: actionModeSchema.unwrap().default("off"),
      goodwill: actionModeSchema.unwrap().default("off"),
      replace: actionModeSchema.unwrap().default("off"),
      remove_items: actionModeSchema.unwrap().default("off"),
    })
    .catchall(actionModeSchema.unwrap())
    .prefault({}),
  /** By an own action's id. It takes the place of the declaration's. */
  maxPerCustomer: z.record(z.string(), usageCapSchema).default({}),
  hours: hoursSchema.prefault({}),
  /** How soon staff should answer a waiting customer, by the ticket's priority. Null: no target. */
  responseMinutes: z
    .strictObject({
      urgent: targetMinutes.default(15),
      high: targetMinutes.default(60),
      normal: targetMinutes.default(240),
      low: targetMinutes.default(1440),
    })
    .prefault({}),
  /** The language that specialists write handoffs in, as a tag such as `de` or `pt-BR`. */
  staffLanguage: z
    .string()
    .regex(/^[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2})?$/, "Must be a language tag such as de or pt-BR")
    .default("en"),
  /** Who answers a mail: the agent, the agent once staff have sent its draft, or only staff. */
  mail: z.enum(["answer", "draft", "staff"]).default("draft"),
  /** What mails call the shop. Null: the widget's name, or the sender's in the configuration. */
  shopName: z.string().trim().min(1).max(60).nullable().default(null),
  secondLook: z.boolean().default(true),
  /** How the specialists should sound, in the shop's own words. Empty: as their prompts say. */
  tone: z.string().trim().max(2000).default(""),
  escalation: escalationSchema.prefault({}),
  budgets: budgetsSchema.prefault({}),
  refunds: refundsSchema,
  /** For how many days after the order's date a drop in price is paid back. */
  priceAdjustment: z.strictObject({ days: days.default(14) }).prefault({}),
  storeCredit: storeCreditSchema.prefault({}),
  goodwill: goodwillSchema.prefault({}),
  returns: returnSettingsSchema.prefault({}),
  models: z
    .strictObject({ router: modelId.default("claude-haiku-5-5"), fallback: modelId.default("claude-sonnet-5-5") })
    .prefault({}),
  specialists: z
    .array(specialistSchema)
    .min(1)
    .max(20)
    .refine((all) => new Set(all.map(({ id }) => id)).size === all.length, "Two specialists have the same id"),
  widget: widgetSchema.prefault({}),
});
export type Policy = z.infer<typeof policySchema>;

export interface PolicyVersion {
  version: number;
  policy: Policy;
}
