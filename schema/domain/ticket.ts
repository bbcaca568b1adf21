import { z } from "zod";
import { handoffSchema } from "./handoff-fields.ts";
import { mailProofSchema } from "./mail/inbound-mail.ts";

export const ticketSchema = z.object({
  id: z.string(),
  /** Counts from 1, for people to say aloud. */
  number: z.int(),
  conversationId: z.string().nullable(),
  status: z.enum(["open", "claimed", "resolved"]),
  assignee: z.object({ id: z.string(), name: z.string() }).nullable(),
  handoff: handoffSchema,
  /** What the visitor left for replies by mail. Nothing proves that it is theirs. */
  contactEmail: z.string().nullable(),
  /** Set once a mail is on it. */
  mail: z
    .object({
      address: z.string().nullable(),
      /** That of its conversation's first mail. One that only staff may read gives none, as a ticket leaves Handrail. */
      subject: z.string().nullable(),
      /** That of its least proved mail. */
      proof: mailProofSchema,
      /** The chat that it began in, if it has since followed that chat's contact address into mail. */
      earlierConversationId: z.string().nullable(),
    })
    .nullable(),
  /** The ledger entry that its approval made. */
  entryId: z.string().nullable(),
  /** The customer's request that it is about, if it has an action or has had one. */
  requestId: z.string().nullable(),
  /** Rises when what staff would be deciding changes. */
  revision: z.int(),
  /** What staff made of the recommendation. Null until they approve, change or decline something. */
  decision: z.enum(["followed", "changed", "declined"]).nullable(),
  /** Since when the customer has waited for staff. Null once they are answered. */
  waitingSince: z.iso.datetime().nullable(),
  createdAt: z.iso.datetime(),
  updatedAt: z.iso.datetime(),
});
export type Ticket = z.infer<typeof ticketSchema>;
