import { z } from "zod";
import { handoffReasonSchema, prioritySchema } from "../domain/handoff-fields.ts";
import { ticketSchema } from "../domain/ticket.ts";
import { pageQuerySchema } from "./staff.ts";

const CURSORS = { newest: /^\d{1,15}$/, queue: /^\d-\d{1,16}-\d{1,15}$/ };

export const ticketQuerySchema = pageQuerySchema
  .extend({
    /** One status, or several with commas: `open,claimed`. Absent: all. */
    status: z
      .string()
      .transform((list) => [...new Set(list.split(","))])
      .pipe(z.array(ticketSchema.shape.status))
      .optional(),
    assignee: z.enum(["me", "none"]).optional(),
    priority: prioritySchema.optional(),
    reason: handoffReasonSchema.optional(),
    /** Only the chats that staff took over, or only the rest. */
    takeover: z.enum(["true", "false"]).optional(),
    /** Only the tickets that were opened for a draft, or only the rest. */
    draft: z.enum(["true", "false"]).optional(),
    /** Only the tickets with a mail on them, or only the rest. */
    mail: z.enum(["true", "false"]).optional(),
    /** Words that must all appear, each as a word or the start of one. */
    q: z.string().trim().max(200, "Must be at most 200 characters").optional(),
    /** `queue`: by priority, then by how long the customer has waited. Absent: `newest`. */
    order: z.enum(["newest", "queue"]).optional(),
    cursor: z.string().optional(),
  })
  .refine(({ cursor, order = "newest" }) => cursor === undefined || CURSORS[order].test(cursor), {
    path: ["cursor"],
    message: "Must be the `next` of an earlier page",
  });
export type TicketQuery = z.infer<typeof ticketQuerySchema>;

const queuedTicketSchema = ticketSchema.extend({
  /** When the policy wants the customer answered. Null when no answer is owed, or there is no target. */
  dueAt: z.iso.datetime().nullable(),
  /** A bounce, or what else has brought a mail's ticket back since staff last answered it. */
  news: z.string().nullable(),
});
export type QueuedTicket = z.infer<typeof queuedTicketSchema>;

export const ticketPageSchema = z.object({ items: z.array(queuedTicketSchema), next: z.string().nullable() });

export const queueSummarySchema = z.object({
  /** `all` is every ticket that is not resolved. */
  counts: z.object({ mine: z.int(), unassigned: z.int(), all: z.int(), resolved: z.int() }),
  /** The number of the newest unclaimed ticket, or 0. */
  newest: z.int(),
});
export type QueueSummary = z.infer<typeof queueSummarySchema>;

/** Says only what to read again, so a stream that outlives its sign-in shows no ticket and no text. */
export type QueueChange = { type: "tickets_changed" } | { type: "chat_changed"; conversationId: string };
