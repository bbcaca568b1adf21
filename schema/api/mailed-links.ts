import { z } from "zod";

export const mailedLinkSchema = z.object({
  link: z.string().max(2000),
  locale: z.enum(["en", "es", "fr", "de", "pt", "ja", "zh", "ar"]).default("en"),
});

export const cardAnswerSchema = mailedLinkSchema.extend({
  answer: z.enum(["confirm", "decline"]),
  option: z.string().max(100).optional(),
});

/** `through` is the page's, so that nobody vouches for a mail that they were not shown. */
export const vouchingSchema = mailedLinkSchema.extend({ through: z.int() });

const lineSchema = z.object({ text: z.string(), note: z.string().optional(), amount: z.string() });
export type SheetLine = z.infer<typeof lineSchema>;

/** A card in words and formatted amounts, for a mail or a page. */
const sheetSchema = z.object({
  title: z.string(),
  subtitle: z.string(),
  lines: z.array(lineSchema),
  total: lineSchema.nullable(),
  notes: z.array(z.string()),
});
export type Sheet = z.infer<typeof sheetSchema>;

const pageSchema = z.object({ title: z.string(), paragraphs: z.array(z.string()) });

export const confirmPageSchema = pageSchema.extend({
  /** `working` ends by itself, so ask again. */
  state: z.enum(["open", "working", "confirmed", "with_staff", "declined", "replaced", "expired", "closed", "failed"]),
  /** While it is open: one for each remedy, the proposal's own first. `id` is absent when there is no choice. */
  options: z.array(
    z.object({
      id: z.string().optional(),
      title: z.string(),
      about: z.string(),
      sheet: sheetSchema,
      confirm: z.string(),
    }),
  ),
  receipt: sheetSchema.nullable(),
});
export type ConfirmPage = z.infer<typeof confirmPageSchema>;

export const verifyPageSchema = pageSchema.extend({
  state: z.enum(["open", "verified", "expired", "closed"]),
  /** While it is open: all that the button vouches for. */
  mails: z.array(z.object({ heading: z.string(), text: z.string() })),
  through: z.int(),
});
export type VerifyPage = z.infer<typeof verifyPageSchema>;
