import { z } from "zod";
import { modeSchema, storedEventSchema } from "../domain/events.ts";
import { customerRequestSchema } from "../domain/request.ts";
import { ticketSchema } from "../domain/ticket.ts";
import type { StoredTrace } from "../stored/trace.ts";

/** Least rights first. Each role may do all that the ones before it may. */
export const roleSchema = z.enum(["agent", "admin", "owner"]);
export type Role = z.infer<typeof roleSchema>;

export function hasRole(held: Role, needed: Role): boolean {
  return roleSchema.options.indexOf(held) >= roleSchema.options.indexOf(needed);
}

/** What a limited token may do beyond reading and noting. */
export const grantSchema = z.enum(["reply", "pay"]);
export type Grant = z.infer<typeof grantSchema>;

export const staffMemberSchema = z.object({
  id: z.string(),
  name: z.string(),
  /** Null for the admin token. */
  email: z.string().nullable(),
  role: roleSchema,
  /** The most they may approve on one order, as decimals by currency; nothing in an unlisted one. Null: no limit. */
  approvalLimit: z.record(z.string(), z.string()).nullable(),
  /** The name of the limited token that acts for them in this request. */
  token: z.string().optional(),
});
export type StaffMember = z.infer<typeof staffMemberSchema>;

export const pageQuerySchema = z.object({
  /** The `next` of the page before. */
  cursor: z
    .string()
    .regex(/^\d{1,15}$/, "Must be the `next` of an earlier page")
    .optional(),
  limit: z.coerce.number().int().min(1).max(200).default(100),
});
export type PageQuery = z.infer<typeof pageQuerySchema>;

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

export function pageOf<Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> {
  return z.object({ items: z.array(item), next: z.string().nullable() });
}

const ticketActivitySchema = z.object({
  id: z.int(),
  type: z.enum([
    "claimed",
    "taken_over",
    "assigned",
    "unassigned",
    "reopened",
    "replied",
    "note",
    "approved",
    "declined",
    "asked_to_verify",
    "verified",
    "order_attached",
    "resolved",
    "handed_back",
    "withdrawn",
    "settled",
    "drafted",
    "draft_sent",
    "draft_discarded",
    "updated",
    "mail_held",
    "bounced",
  ]),
  /** Null when the customer or Handrail did it. */
  staffName: z.string().nullable(),
  /** A reply, a note, an assignee's name, or the instruction of a hand-back. */
  text: z.string().nullable(),
  /** The `id` that a reply or note was sent with. */
  messageId: z.string().nullable(),
  at: z.iso.datetime(),
});
export type TicketActivity = z.infer<typeof ticketActivitySchema>;

/** The reply of `GET /v1/tickets/:id` and of every `POST` under it. Activity is oldest first. */
export const ticketDetailSchema = ticketSchema.extend({
  activity: z.array(ticketActivitySchema),
  request: customerRequestSchema.nullable(),
});
export type TicketDetail = z.infer<typeof ticketDetailSchema>;

export const settlingSchema = z.object({
  status: z.enum(["succeeded", "failed"]),
  note: z.string().trim().min(1, "Must not be blank").max(1000, "Must be at most 1,000 characters"),
  /** For store credit that went through: the code to give the customer. */
  code: z.string().trim().max(200, "Must be at most 200 characters").optional(),
});
export type Settling = z.infer<typeof settlingSchema>;

/** Each type of entry has further fields of its own. */
const traceEntrySchema: z.ZodType<{ type: string; at: string; afterSeq: number }> = z.looseObject({
  type: z.string(),
  at: z.iso.datetime(),
  afterSeq: z.int(),
});

export const transcriptSchema = z.object({
  mode: modeSchema,
  events: z.array(storedEventSchema),
  trace: z.array(traceEntrySchema),
  /** The address that replies are mailed to, while the customer reads them there. */
  mailTo: z.string().nullable(),
});
export type TranscriptReply = Omit<z.infer<typeof transcriptSchema>, "trace"> & { trace: StoredTrace[] };
