import { z } from "zod";

const draftSchema = z.object({
  id: z.string(),
  to: z.string(),
  subject: z.string(),
  /** Markdown, which staff may edit. */
  text: z.string(),
  /** What follows the text in the mail, as plain text: an order, a card to confirm, a link to verify. */
  cards: z.array(z.string()),
  createdAt: z.iso.datetime(),
});
export type ShownDraft = z.infer<typeof draftSchema>;

export const draftReplySchema = z.object({ draft: draftSchema.nullable() });

export const discardDraftSchema = z.object({ id: z.string().min(1).max(100) });

export const sendDraftSchema = discardDraftSchema.extend({
  /** Sent as the member's own words, unless it is the draft's. */
  text: z.string().trim().max(20_000, "Must be at most 20,000 characters").optional(),
  keepCards: z.boolean().default(true),
});
export type DraftSending = z.infer<typeof sendDraftSchema>;

export const alertSettingsSchema = z.object({ newTickets: z.boolean() });

/** Not `available` without mail, in the demo, or to the admin token, which has no address. */
export const alertsSchema = alertSettingsSchema.extend({ available: z.boolean() });
export type Alerts = z.infer<typeof alertsSchema>;
