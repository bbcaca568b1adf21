import { z } from "zod";
import { emailSchema } from "../domain/customer.ts";

/** The reply of `GET /demo/inbox`, newest first. */
export interface DemoInbox {
  items: DemoMail[];
}

export interface DemoMail {
  id: number;
  to: string;
  subject: string;
  text: string;
  /** The verification code in the text, if it holds one. */
  code: string | null;
  at: string;
  /** What an answer to it carries, as a mail program would send it. */
  thread: Thread;
}

export const MAX_DEMO_PHOTO_BYTES = 15_000_000;

const headerValue = z
  .string()
  .max(4000)
  .regex(/^[ -~]*$/, "Must be printable ASCII");

const threadSchema = z.object({ replyTo: headerValue.nullable(), references: z.array(headerValue).max(100) });
type Thread = z.infer<typeof threadSchema>;

/** The body of `POST /demo/mail`: what a visitor writes to the sample shop. */
export const demoLetterSchema = z.object({
  from: emailSchema,
  subject: z.string().max(1000).default(""),
  text: z.string().max(120_000),
  /** Whether the sample receiver gives it a DMARC pass. */
  proved: z.boolean().default(false),
  photo: z.object({ name: z.string().max(255), base64: z.base64() }).optional(),
  thread: threadSchema.optional(),
});
export type DemoLetter = z.infer<typeof demoLetterSchema>;
