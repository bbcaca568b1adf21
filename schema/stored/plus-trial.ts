import { z } from "zod";

/** What is known of whether mail to a plus address reaches Handrail. */
export const plusTrialSchema = z.object({
  /** The address and the ways in. Others are tried afresh. */
  route: z.string(),
  /** The trial mails sent so far, and where the last one went. */
  sent: z.number(),
  to: z.string().nullable(),
  /** When the next is sent. Null once one has arrived. */
  dueAt: z.number().nullable(),
});
export type PlusTrial = z.infer<typeof plusTrialSchema>;
