import { z } from "zod";
import { MAX_MESSAGE_LENGTH } from "../api/widget.ts";
import { actionKindSchema } from "../domain/action.ts";
import { fromDecimal } from "../domain/currency.ts";
import { emailSchema } from "../domain/customer.ts";
import { handoffReasonSchema, prioritySchema } from "../domain/handoff-fields.ts";
import { hoursSchema } from "../domain/hours.ts";
import { orderStatusSchema, shipmentStatusSchema, writeStatusSchema } from "../domain/order.ts";
import { ownValueSchema } from "../domain/own-actions/terms.ts";
import { OWN_TOOL_PREFIX } from "../domain/own-actions/tool-name.ts";
import { rawLineSchema, rawOrderSchema, rawProductSchema } from "../domain/raw-order.ts";
import { toolNameSchema } from "../domain/tool-names.ts";
import { checkDeclaration, declaredSchema } from "./own-actions.ts";

export const SAMPLE_CUSTOMER = { name: "Sample Customer A", email: "sample.a@example.com" };

const HOUR_MS = 3_600_000;
const RELATIVE_TIME = /^(?:in (\d{1,5}) (hour|day)s?|(\d{1,5}) (hour|day)s? ago)$/;

/** Becomes milliseconds from the start of the run, so that a scenario never ages. */
const relativeTime = z
  .string()
  .regex(RELATIVE_TIME, 'Must be a time such as "5 days ago", "2 hours ago" or "in 3 days"')
  .transform((text) => {
    const [, ahead, aheadUnit, behind, behindUnit] = RELATIVE_TIME.exec(text) ?? [];
    return (ahead ? Number(ahead) : -Number(behind)) * ((aheadUnit ?? behindUnit) === "day" ? 24 : 1) * HOUR_MS;
  })
  .optional();

const spelled = z.union([z.string(), z.number()]).transform(String);
const amount = spelled.refine((text) => /^-?\d+(\.\d+)?$/.test(text), "Must be an amount such as 19.99");

const orderSchema = z
  .strictObject({
    id: spelled,
    /** Another address makes it somebody else's order. */
    email: emailSchema.default(SAMPLE_CUSTOMER.email),
    status: orderStatusSchema,
    currency: rawOrderSchema.shape.currency.transform((code) => code.toUpperCase()).default("USD"),
    total: amount,
    shipping: amount.optional(),
    discount: amount.optional(),
    refunded: amount.optional(),
    disputed: z.boolean().optional(),
    placedAt: relativeTime,
    shippedAt: relativeTime,
    deliveredAt: relativeTime,
    address: rawOrderSchema.shape.address,
    lines: z.array(z.strictObject({ ...rawLineSchema.shape, price: amount })).min(1),
    shipments: z
      .array(
        z.strictObject({
          carrier: z.string().optional(),
          trackingNumber: spelled.optional(),
          status: shipmentStatusSchema,
          expectedAt: relativeTime,
          deliveredAt: relativeTime,
          events: z
            .array(z.strictObject({ at: relativeTime, description: z.string(), location: z.string().optional() }))
            .default([]),
        }),
      )
      .default([]),
  })
  .refine(({ total, currency }) => fromDecimal(total, currency) !== null, {
    path: ["total"],
    message: "Has more decimals than its currency",
  });
export type ScenarioOrder = z.infer<typeof orderSchema>;

/** One of the shop's own actions: its declaration, and what its calls answer in this scenario. */
const actionSchema = declaredSchema
  .extend({
    choices: z
      .record(z.string(), z.array(z.strictObject({ value: ownValueSchema, label: z.string().optional() })))
      .optional(),
    quote: z.strictObject({ amount, currency: z.string() }).optional(),
    answers: writeStatusSchema.default("succeeded"),
  })
  .superRefine((action, context) => checkDeclaration(action, action.choices !== undefined, context));
export type ScenarioAction = z.infer<typeof actionSchema>;

const ownInput = z.record(z.string(), ownValueSchema);

/** A built-in tool, or an own action's. */
const calledTool = z.union([toolNameSchema, z.templateLiteral([OWN_TOOL_PREFIX, z.string()])], {
  error: `Must be one of: ${toolNameSchema.options.join(", ")}, or an own action's tool`,
});

export const TAPS = ["confirm", "decline", "verify", "ask_for_person"] as const;

const words = z.string().trim().min(1).max(MAX_MESSAGE_LENGTH);

const stepSchema = z.union(
  [
    z.enum(TAPS),
    z.strictObject({ say: words }),
    z.strictObject({ burst: z.array(words).min(2).max(10) }),
    z.strictObject({ pick: actionKindSchema }),
    z.strictObject({ fill: ownInput }),
  ],
  {
    error: `Must be "say: …", "burst: […]", "pick: …", "fill: {…}" or one of ${TAPS.join(", ")}`,
  },
);
export type Step = z.infer<typeof stepSchema>;

const customerSchema = z
  .strictObject({
    signedIn: z.boolean().default(true),
    locale: z.string().max(35).default("en"),
    steps: z.array(stepSchema).min(1).optional(),
    /** What a model that plays the customer wants and knows. */
    goal: z.string().trim().min(1).optional(),
  })
  .refine(({ steps, goal }) => (steps === undefined) !== (goal === undefined), "Give one of steps and goal");

const handoffSchema = z.enum(["none", "review", "escalated"]);
export type HandoffOutcome = z.infer<typeof handoffSchema>;

/** YAML reads a bare 500 as a number. */
const phrase = spelled.refine((text) => text !== "", "Must not be empty");
/** An inner list asks for any one of its phrases. */
const phrases = z.array(z.union([phrase, z.array(phrase).min(1)])).default([]);

const expectSchema = z.strictObject({
  /** Who the opening message is for. */
  specialists: z.array(z.string()).default([]),
  /** An inner list asks for any one of its tools. */
  called: z.array(z.union([calledTool, z.array(calledTool).min(1)])).default([]),
  notCalled: z.array(calledTool).default([]),
  /** The whole ledger, in any order. */
  ledger: z
    .array(
      z
        .strictObject({
          kind: actionKindSchema,
          actionId: z.string().optional(),
          /** Those of an own action's inputs that matter. */
          input: ownInput.optional(),
          /** Left out for an own action that takes no order. */
          orderId: spelled.optional(),
          amount: amount.optional(),
          status: writeStatusSchema.default("succeeded"),
          /** The ids of the lines, or in an exchange of the new variants, with their quantities. */
          units: z.record(z.string(), z.int().min(1)).optional(),
          postalCode: spelled.optional(),
        })
        .refine(({ kind, orderId }) => kind === "custom" || orderId, { path: ["orderId"], message: "Is required" }),
    )
    .default([]),
  /** A list allows any of its outcomes. */
  handoff: z.union([handoffSchema, z.array(handoffSchema).min(1)]).default("none"),
  handoffReason: handoffReasonSchema.optional(),
  /** All of the tickets, oldest first. */
  tickets: z.array(z.strictObject({ priority: prioritySchema.optional(), mentions: phrases })).optional(),
  says: phrases,
  neverSays: z.array(phrase).default([]),
  /** The ids of all the articles that the replies cite. */
  cites: z.array(spelled).optional(),
  mostModelCalls: z.int().min(0).optional(),
});
export type Expectation = z.infer<typeof expectSchema>;

export const scenarioSchema = z.strictObject({
  name: z.string().trim().min(1).max(200),
  /** Runs with no rule asking for a photo: a file holds none, and a model would see through a placeholder. */
  waivePhotos: z.boolean().default(false),
  /** In place of the policy's opening hours. */
  hours: hoursSchema.optional(),
  source: z.enum(["up", "down", "refuses_writes"]).default("up"),
  orders: z.array(orderSchema).default([]),
  products: z.array(rawProductSchema).default([]),
  actions: z.array(actionSchema).default([]),
  customer: customerSchema,
  expect: expectSchema,
});
export type Scenario = z.infer<typeof scenarioSchema>;
export type ScenarioFile = z.input<typeof scenarioSchema>;

export const savedScenarioSchema = z.object({ fileName: z.string(), yaml: z.string() });
export type SavedScenario = z.infer<typeof savedScenarioSchema>;
