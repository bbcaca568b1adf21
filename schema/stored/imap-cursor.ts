import { z } from "zod";

/** Times are Unix milliseconds. */
const placeSchema = z.object({
  /** The user and the folder. */
  mailbox: z.string(),
  /** The host and UIDVALIDITY, under which alone the UIDs below mean anything. Null until the first connection. */
  numbering: z.string().nullable(),
  /** Each mail up to here is stored, old or stuck. */
  lastUid: z.number(),
  /** The highest UID when this numbering was first seen. */
  lastFoundUid: z.number(),
  /** Mail that arrived before this is not Handrail's to answer. */
  notBefore: z.number(),
  /** When the folder was last read to its end, to within an hour. */
  readAt: z.number(),
  /** Mail that keeps failing. It is tried again now and then, and holds up no other. */
  stuck: z.array(z.object({ uid: z.number(), arrivedAt: z.number() })),
});

/** How far the IMAP folder has been read. */
export const imapCursorSchema = placeSchema.extend({
  /** The mailbox that was read last, until this one has opened. The change may be a typing mistake. */
  previous: placeSchema.optional(),
});
export type ImapCursor = z.infer<typeof imapCursorSchema>;
