import { z } from "zod";
import { readMailbox } from "../typed/mailbox.ts";

/** The one spelling of an address that ownership and caps compare. Text that is no address never equals one. */
export function canonicalEmail(email: string): string {
  return readMailbox(email) ?? email.trim().replace(/[A-Z]/g, (capital) => capital.toLowerCase());
}

export const emailSchema = z
  .string()
  .refine((typed) => readMailbox(typed) !== null, "Must be an email address")
  .transform(canonicalEmail);

export const customerSchema = z.object({
  /** The identity token's `sub` when `verifiedBy` is `identity_token`, else Handrail's own id. */
  id: z.string(),
  email: z.string(),
  name: z.string().nullable(),
  /** `dmarc` is a mail that passed it, and `mail_link` the button behind a mailed link. */
  verifiedBy: z.enum(["code", "identity_token", "dmarc", "mail_link"]),
});
export type Customer = z.infer<typeof customerSchema>;

declare const verified: unique symbol;

/** Proof of identity. Only the Shop's identity code makes one, so no tool argument can become one. */
export type VerifiedCustomer = Customer & { readonly [verified]: true };
