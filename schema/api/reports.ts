import { z } from "zod";
import { actionKindSchema } from "../domain/action.ts";
import { handoffReasonSchema } from "../domain/handoff-fields.ts";
import { writeStatusSchema } from "../domain/order.ts";
import { pageQuerySchema } from "./staff.ts";

/** A day in the shop's time zone. */
const day = z.iso.date("Must be a date such as 2026-01-31").regex(/^2/, "Must be in the years 2000 to 2999");

export const LONGEST_PERIOD = 366;

/** `days` days that end with `to`, which is today unless given. `from` takes the place of `days`. */
export const periodQuerySchema = z.object({
  from: day.optional(),
  to: day.optional(),
  days: z.coerce.number().int().min(1).max(LONGEST_PERIOD).default(30),
});
export type PeriodQuery = z.infer<typeof periodQuerySchema>;

const chatOutcomeSchema = z.enum([
  "resolved",
  "refused",
  "unhelped",
  "abandoned",
  "escalated",
  "reopened",
  "active",
  "unknown",
]);
export type ChatOutcome = z.infer<typeof chatOutcomeSchema>;

const refundsSchema = z.object({ currency: z.string(), automatic: z.int(), staff: z.int() });
export type Refunds = z.infer<typeof refundsSchema>;

/** What the entries of one kind came to in one currency, in minor units. Only `refunded` is money that left the shop. */
const remedyFiguresSchema = z.object({
  kind: actionKindSchema,
  currency: z.string(),
  count: z.int(),
  refunded: z.int(),
  /** Store credit given, with its `bonus`. */
  credited: z.int(),
  bonus: z.int(),
  restockingFees: z.int(),
  returnPostage: z.int(),
  /** Revenue that a refund would have paid back. */
  kept: z.int(),
});
export type RemedyFigures = z.infer<typeof remedyFiguresSchema>;

/** How often one of the shop's own actions was carried out, by who allowed it, and how often it failed. */
const ownActionFiguresSchema = z.object({
  actionId: z.string(),
  title: z.string(),
  automatic: z.int(),
  staff: z.int(),
  failed: z.int(),
});
export type OwnActionFigures = z.infer<typeof ownActionFiguresSchema>;

const chatsSchema = z.record(chatOutcomeSchema, z.int());

export const reportSchema = z.object({
  from: z.string(),
  to: z.string(),
  timezone: z.string(),
  days: z.array(z.object({ date: z.string(), chats: chatsSchema, refunds: z.array(refundsSchema) })),
  chats: chatsSchema,
  /** Minor units, for each currency. */
  refunds: z.array(refundsSchema),
  remedies: z.array(remedyFiguresSchema),
  ownActions: z.array(ownActionFiguresSchema),
  /** Most frequent first. */
  handoffReasons: z.array(z.object({ reason: handoffReasonSchema, count: z.int() })),
  /** Those of the `no_progress` tickets that staff opened by taking a chat over. */
  takeovers: z.int(),
  /** Those of the other `no_progress` tickets that have a mail on them. */
  mailForStaff: z.int(),
  /** Those of the `needs_approval` tickets that are for a draft of a mail. */
  drafts: z.int(),
  firstReply: z.object({
    answered: z.int(),
    waiting: z.int(),
    medianSeconds: z.int().nullable(),
    p90Seconds: z.int().nullable(),
  }),
  /** How many chats gave each score, from 1 to 5. */
  ratings: z.array(z.int()),
  decisions: z.object({ followed: z.int(), changed: z.int(), declined: z.int() }),
  /** Requests that needed staff, and those among them that only `approve_all` held back. */
  reviews: z.object({ total: z.int(), wouldBeAutomatic: z.int() }),
  cost: z.object({
    microdollars: z.int(),
    perChat: z.int().nullable(),
    agents: z.array(z.object({ agent: z.string(), calls: z.int(), microdollars: z.int() })),
  }),
});
export type Report = z.infer<typeof reportSchema>;

export const ledgerFilterSchema = z.object({
  kind: actionKindSchema.optional(),
  status: writeStatusSchema.optional(),
  by: z.enum(["policy", "staff"]).optional(),
  /** A whole order number or customer address. */
  q: z.string().trim().max(254).optional(),
  from: day.optional(),
  to: day.optional(),
});
export type LedgerFilter = z.infer<typeof ledgerFilterSchema>;

export const ledgerQuerySchema = pageQuerySchema.extend(ledgerFilterSchema.shape);
export type LedgerQuery = z.infer<typeof ledgerQuerySchema>;

export const returnsQuerySchema = pageQuerySchema.extend({ q: ledgerFilterSchema.shape.q });
export type ReturnsQuery = z.infer<typeof returnsQuerySchema>;
