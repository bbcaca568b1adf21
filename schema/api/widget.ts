import { z } from "zod";
import { emailSchema } from "../domain/customer.ts";
import { answerSchema } from "../domain/events.ts";

export const MAX_MESSAGE_LENGTH = 8000;

export const startConversationSchema = z.object({
  identityToken: z.string().min(1).max(8000).nullish(),
  locale: z.string().max(35).nullish(),
});

export const customerMessageSchema = z.object({
  id: z.guid("Must be a UUID"),
  text: z
    .string()
    .refine((text) => text.trim() !== "", "Must not be blank")
    .refine((text) => [...text].length <= MAX_MESSAGE_LENGTH, "A message holds at most 8,000 characters"),
  answer: answerSchema.optional(),
});
export type CustomerMessage = z.infer<typeof customerMessageSchema>;

export const requestCodeSchema = z.object({ email: emailSchema });

export const submitCodeSchema = z.object({
  code: z
    .string()
    .trim()
    .regex(/^\d{6}(\d{6})?$/, "Must be six or twelve digits"),
});

export const codeLengthSchema = z.object({ digits: z.literal([6, 12]) });
export type CodeLength = z.infer<typeof codeLengthSchema>;

/** Why a customer who asks for a person cannot use a mailed code. */
const obstacleSchema = z.enum(["gift", "lost_mailbox"]);
export type Obstacle = z.infer<typeof obstacleSchema>;

export const escalationSchema = z.object({ cannotVerify: obstacleSchema.nullish() });

/** `option` is the id of one of the proposal's `options`. Without it, the proposal's own remedy is meant. */
export const confirmationSchema = z.object({ option: z.string().max(100).optional() });

export const ratingSchema = z.object({ score: z.int().min(1).max(5) });

export const queueStatusSchema = z.object({
  /** 1 is next. Null when the chat is not waiting, or a person has claimed it. */
  place: z.int().nullable(),
  /** Whether staff still have the chat's latest ticket, which the agent may be helping beside. */
  ticketOpen: z.boolean(),
  /** Whether the shop is within its opening hours. */
  open: z.boolean(),
  opensAt: z.iso.datetime().nullable(),
  /** Whether a member of staff is at the console and not away. */
  staffed: z.boolean(),
  /** Most recent first replies came within this. Null when closed, unstaffed, overdue or measured too seldom. */
  waitMinutes: z.int().nullable(),
  /** Where missed replies go. Null when the shop cannot send mail. A proven address is null while verification has lapsed. */
  contact: z.object({ email: z.string().nullable(), proven: z.boolean() }).nullable(),
});
export type QueueStatus = z.infer<typeof queueStatusSchema>;

export const identifySchema = z.object({ identityToken: z.string().min(1).max(8000) });

/** The reply of `GET /v1/widget`: all that the widget needs before there is a conversation. */
export const widgetSettingsSchema = z.object({
  name: z.string(),
  color: z.string(),
  /** The colour as the widget's CSS, adjusted for contrast in light and dark. */
  styles: z.string(),
  logoUrl: z.string().nullable(),
  position: z.enum(["left", "right"]),
  greeting: z.string().nullable(),
  starters: z.array(z.string()),
  /** The launcher's names in the visitor's language, as the loader has no room for translations. */
  launcher: z.object({ open: z.string(), close: z.string() }),
  /** True when no model is configured. */
  guided: z.boolean(),
});
export type WidgetSettings = z.infer<typeof widgetSettingsSchema>;

export const widgetQuerySchema = z.object({ locale: z.string().default("en") });
